"""The chat's buttons to the table, and one game in both places."""

import asyncio

import pytest

from engine.moves import DEAL
from tests.support.contests import club
from tests.support.sockets import connect, key_of, table_of
from tests.support.tables import nearly_won
from tests.support.world import World


@pytest.fixture(params=["telegram", "discord"])
async def either(request, redis_url, no_errors_logged):
    async with World(redis_url, request.param, table=True) as world:
        yield world


async def test_with_no_public_address_the_chats_do_not_offer_it(world):
    ann = world.person()
    assert "Play" not in (await ann.say("/new")).last.buttons
    assert "/play" not in (await ann.say("/help")).text


async def test_boards_joins_and_the_daily_post_carry_play_and_no_secret(either):
    group, ann = club(either, "Ann")
    assert "/play" in (await ann.say("/help")).text
    assert "Play" in (await ann.say("/new")).last.buttons
    assert "Play" in (await ann.say("/board", group)).last.buttons
    assert any("Play" in board.buttons for board in (await ann.say("/daily", group)).messages)
    await either.advance(1)
    assert "Play" in (await either.posts(group))[-1].buttons
    await ann.say("/play", group)
    assert not any("key=" in str(post) for post in await either.posts(group))


async def test_play_on_a_telegram_post_leads_through_the_private_chat_to_the_contest(redis_url):
    async with World(redis_url, "telegram", table=True) as world:
        group, ann = club(world, "Ann")
        lobby = (await ann.say("/tournament start seed:a", group)).last
        invitation = (await ann.tap(lobby, "Play")).last
        (button,) = invitation.source.rows[0]
        async with table_of(ann, start=button["web_app"]["url"].partition("?start=")[2]) as page:
            assert page.table["title"].startswith("Friendly tournament")
        assert "play" in [command["command"] for command in world.server.menus["default", ""]]


async def test_play_on_a_discord_post_joins_and_gives_a_link_that_only_they_see(redis_url):
    async with World(redis_url, "discord", table=True) as world:
        group, ann, bob = club(world, "Ann", "Bob")
        lobby = (await ann.say("/tournament start race seed:a", group)).last
        invitation = (await bob.tap(lobby, "Play")).last
        assert invitation.private
        link = invitation.buttons["Play"]
        async with connect(link) as page:
            welcome = await page.hello("link", key_of(link), start=link.partition("&start=")[2])
            assert (await page.next("contests"))["lobby"]["id"] == welcome["awaits"]
            await ann.say("/tournament go", group)
            await world.advance(1)
            assert "Friendly race" in (await page.next("offer"))["text"]


async def catches_up(world, group):
    while not await world.store.count(f"jobs:{world.platforms[0]}", "due"):
        await asyncio.sleep(0.01)
    await world.advance(0)
    (board,) = await world.posts(group)
    return board


async def test_the_chat_is_quiet_until_they_leave_or_finish_and_then_its_board_is_edited(either):
    group, ann = club(either, "Ann")
    board = (await ann.say("/new seed:a", group)).last
    async with table_of(ann) as page:
        await page.play(DEAL)
        await either.advance(600)
        assert [post.png for post in await either.posts(group)] == [board.png]
    edited = await catches_up(either, group)
    assert (edited.id, edited.png) == (board.id, either.picture((await ann.game()).view()))
    assert edited.text.startswith("Ann · ")

    await ann.give(nearly_won())
    await ann.say("/board", group)
    async with table_of(ann) as page:
        await page.ask("move", source=1, count=1)
        assert "You won!" in (await catches_up(either, group)).text


async def test_a_chat_move_on_one_replica_reaches_a_page_on_another(redis_url, no_errors_logged):
    async with (
        World(redis_url, "telegram", table=True) as one,
        World(redis_url, "telegram") as other,
    ):
        here, there = one.person(), other.person()
        assert here.key == there.key
        async with table_of(here) as page:
            await there.say("/deal")
            assert (await page.next("table"))["table"]["revision"] == 1
