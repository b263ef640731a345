"""The shared table and watching, on the page."""

import json

import pytest

from bot.core.refusals import Reason
from engine.game import Game
from engine.moves import DEAL
from engine.variants import SPIDER
from tests.support.browser import PHONE
from tests.support.contests import club
from tests.support.internals import sentence_for
from tests.support.mini_app import PHONE_APP, launch_url
from tests.support.shared_tables import board_in, shared_game, start_together
from tests.support.sockets import table_of
from tests.support.tables import reshuffled, won_game

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def open_at(new_window, person, start):
    window = await new_window(PHONE)
    await window.page.add_init_script(PHONE_APP)
    url = f"{person.world.settings.public_url}?start={start}"
    return await window.open(launch_url(url, person.launch_data()))


async def test_two_pages_and_the_chat_play_one_table(site, new_window):
    group, ann, bob, cy = club(site, "Ann", "Bob", "<b>Cy")
    await start_together(site, ann, group)
    one, other = [await open_at(new_window, p, f"together_{group['id']}") for p in (bob, cy)]
    await one.says("Also here: <b>Cy", "#company")
    move = won_game().actions()[0]
    await other.down(*await other.point(move.source + 1))
    await other.move(*await other.point(move.target + 1))
    await one.says("<b>Cy", ".ring.holder")
    await other.up()
    await one.says("<b>Cy", ".ring.mover")
    await ann.tap(await board_in(site, group), "Deal")
    await one.says("Ann: Deal", "#company")
    assert await one.page.locator(".ring.holder").count() == 0
    await one.press_button("Undo", is_dimmed=True)
    await one.says("Only Ann can take that move back")
    await other.page.close()
    await one.page.locator("#company", has_not_text="Also here").wait_for()
    await ann.say("/together new 2 turns", group)
    await one.says("Ann's turn", "#company")
    await one.choose("Sit down")
    await one.says("Then Bob", "#company")


async def test_only_a_member_opens_a_groups_table(site):
    group, ann = club(site, "Ann")
    await start_together(site, ann, group)
    shared = await shared_game(site.store, group)
    async with table_of(site.person("Eve"), start=f"together_{group['id']}") as eve:
        assert eve.welcome["refusal"]["reason"] == "not_at_this_table"
        assert (await eve.ask("deal", game=shared.id))["refusal"]["reason"] == "no_game"
        answer = await eve.ask("together", start=f"together_{group['id']}")
        assert answer["refusal"]["reason"] == "not_at_this_table"
    assert await shared_game(site.store, group) == shared


async def test_an_activity_lands_at_its_channels_table_or_can_start_one(discord_site):
    group, ann, bob = club(discord_site, "Ann", "Bob")
    start = f"together_{group[0].id}.{group[1].id}"
    async with table_of(ann, start=start) as first:
        assert "company" not in first.table
        await first.ask("together", start=start)
        async with table_of(bob, start=start) as second:
            await second.play(DEAL)
            assert (await first.next("table"))["table"]["company"]["mover"] == "Bob"
    assert "Bob: Deal" in (await board_in(discord_site, group)).text
    async with table_of(bob, start=f"together_{group[0].id}.1") as elsewhere:
        assert "company" not in elsewhere.table


async def test_a_watcher_sees_each_move_and_can_play_none_until_the_player_stops_it(
    site, new_window
):
    group, ann, bob = club(site, "Ann", "Bob")
    board = (await ann.say("/new", group)).last
    await bob.tap(board, "Watch")
    window = await open_at(new_window, bob, "watch")
    await window.says("Watching Ann", "#status")
    await ann.tap(board, "Deal")
    await window.shows(1)
    await window.play(DEAL)
    await window.says(sentence_for(Reason.NOT_YOUR_GAME))
    own = await open_at(new_window, ann, "")
    await own.choose("Watch")
    await own.says("Watching your game: Bob", "dialog")
    await own.press_button("Stop the watching")
    await window.says("You have stopped watching.")
    assert (await ann.saved()).revision == 1


async def test_a_watcher_is_sent_the_same_however_the_hidden_cards_lie(site):
    async def all_that_is_sent(game):
        group, ann, bob = club(site, "Ann", "Bob")
        await ann.give(game)
        watched = (await bob.tap((await ann.say("/board", group)).last, "Watch")).last
        async with table_of(bob, start="watch") as page:
            answers = [
                await page.ask(kind) for kind in ("deal", "hint", "export", "review", "finish")
            ]
        assert all(answer["refusal"] for answer in answers)
        frames = json.dumps([page.welcome["table"], *(a | {"id": ""} for a in answers)])
        return watched.text, watched.png, frames.replace(page.table["game"], "")

    game = Game.new(SPIDER, 4, "a")
    shuffles = [reshuffled(game.position, seed) for seed in range(3)]
    sent = [
        await all_that_is_sent(Game(p, p, game.scoring, f"seed:{n}"))
        for n, p in enumerate(shuffles)
    ]
    assert sent[0] == sent[1] == sent[2]
