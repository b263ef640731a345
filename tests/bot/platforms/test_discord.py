import asyncio

import pytest

from bot.platforms.discord import replies
from engine.game import Game
from engine.moves import DEAL
from engine.variants import GIGANTIC, SPIDER
from tests.support.internals import COMMANDS
from tests.support.tables import played


@pytest.fixture
def slow_store(discord, monkeypatch):
    """Every request outlasts the bot's patience."""
    read = discord.store.read

    async def slow_read(space, names):
        await asyncio.sleep(0.05)
        return await read(space, names)

    monkeypatch.setattr(replies, "DEFER_AFTER_SECONDS", 0.01)
    monkeypatch.setattr(discord.store, "read", slow_read)


async def test_every_command_is_a_slash_command_and_no_intent_is_privileged(discord):
    ann = discord.person()
    assert {name.split()[0] for name in ann.user.available_commands()} == {*COMMANDS, "games"}
    assert [name for name, wanted in discord.discord.client.intents if wanted] == ["guilds"]


async def test_the_seed_field_takes_spaces_and_any_sign(discord):
    ann = discord.person()
    await ann.user.slash("new", seed='Wisp "4» x')
    assert await ann.game() == Game.new(SPIDER, 1, 'wisp "4» x')


async def test_a_refusal_in_a_server_is_ephemeral(discord):
    ann, group = discord.person(), discord.group()
    await ann.say("/new", group)
    answer = await ann.say("/move x", group)
    assert answer.notice
    assert not answer.messages


async def test_markdown_in_a_name_is_escaped_and_mentions_are_off(discord):
    answer = await discord.person("**big**").say("/new", discord.group())
    assert answer.last.source.content.startswith(r"\*\*big\*\*")
    assert discord.discord.client.allowed_mentions.to_dict() == {"parse": []}


async def test_the_picture_has_alt_text_within_the_limit(discord):
    game = Game.new(GIGANTIC, 4, "a")
    board = await discord.person().give(played(game, [DEAL] * 10))
    alt_text = board.source.attachments[0].description
    assert "\n13: (5 down)" in alt_text
    assert len(alt_text) <= 1024


async def test_slow_work_is_deferred_and_then_answered(discord, slow_store):
    ann, group = discord.person(), discord.group()
    result = await ann.member(group).slash(group[1], "new")
    assert {"type": 5} in [call.json for call in discord.env.http_requests]
    board = (await ann.answer(result)).last
    answer = await ann.tap(board, "Deal")
    assert (await ann.game()).moves == 1
    assert len(group[1].history()) == 1
    assert group[1].last_message.content.endswith("Played: Deal.")
    assert not answer.notice


async def test_a_deferred_refusal_stays_private(discord, slow_store):
    ann, bob, group = discord.person(), discord.person(), discord.group()
    await ann.say("/new")
    assert "can't read" in (await ann.say("/move x", group)).notice
    assert not group[1].history(viewer=bob.member(group))


async def test_a_missed_deadline_loses_no_move(discord):
    ann = discord.person()
    await ann.say("/new")
    discord.env.inject_error("POST", "/interactions/*/*/callback", status=404, code=10062)
    await ann.user.slash("deal")
    assert (await ann.game()).moves == 1


async def test_a_second_persons_tap_on_a_user_installed_board_is_refused_as_usual(discord):
    ann, bob, group = discord.person(), discord.person("Bob"), discord.group()
    for person in (ann, bob):
        discord.clients[person.id]["authorizing_integration_owners"] = {"1": str(ann.id)}
        person.member(group)
    welcome = (await ann.say("/start", group)).last
    board = (await ann.say("/new", group)).last
    assert "another player's game" in (await bob.tap(board, "Deal")).notice
    assert not (await bob.tap(welcome, "Play")).last.text.startswith("Bob · ")
