"""Every word of a command is used, or it is named in a refusal and nothing is done."""

import json

import pytest

from bot.players.names import alias_of
from tests.support.contests import club
from tests.support.internals import COMMANDS, UNLISTED, everything_stored

JUNK = "zzyzx"
PHRASES = [
    *("/new wisp 2 sun yes", "/move 3 7", "/deal fill", "/hint play", "/undo 1", "/board text 3"),
    *("/score seed", "/solve play 2", "/resign yes", "/forget yes", "/games 1", "/puzzle next"),
    *("/challenge duel wisp", "/challenge waiting", "/challenge withdraw", "/daily world"),
    *("/daily calendar", "/daily 09:00 berlin wisp", "/daily off", "/standings daily 2"),
    *("/leaderboard all 2", "/leaderboard season january", "/settings dark chance on"),
    *("/settings remind 19:00 berlin", "/settings remind off", "/tutorial 2"),
    *("/tournament start saturday 18:00 2h race", "/tournament extend 1h"),
    *("/history wins wisp 2 suits", "/history star", "/together wisp 2 turns", "/watch link"),
    *("/setup home here", "/setup daily 09:00", "/help coach"),
    *("/tournament repeat off", "/tournament restrict on", "/tournament plan more"),
]
TAKE_ANY_TEXT = {"/tournament disqualify", "/tournament reinstate", "/tournament link", "/card"}
"""Their text is a name, a code or a card, and they say when there is no such one."""


def every_command():
    for name, command in (COMMANDS | UNLISTED).items():
        yield f"/{name}"
        yield from (f"/{name} {subcommand.name}" for subcommand in command.subcommands)


async def lasting_state(chat):
    """Everything stored, less the notes of which requests have been handled."""
    state = {}
    for space in map(json.loads, (await everything_stored(chat.store)).splitlines()):
        for name, record in space.get("records", {}).items():
            state[space["name"], name] = json.loads(record["data"]) | {"handled": ""}
    return state


@pytest.fixture
async def admin_in_play(chat):
    group, ann = club(chat, "Ann")
    for command in ("/tournament start", "/daily", "/new", "/deal"):
        await ann.say(command, group)
    await chat.advance(60)
    return group, ann


async def test_a_word_that_means_nothing_is_named_wherever_it_stands(chat, admin_in_play):
    group, ann = admin_in_play
    before = await lasting_state(chat)
    for phrase in sorted({*PHRASES, *every_command()} - TAKE_ANY_TEXT):
        words = phrase.split()
        for place in range(1, len(words) + 1):
            typed = " ".join([*words[:place], JUNK, *words[place:]])
            assert JUNK in (await ann.say(typed, group)).text, typed
    assert await lasting_state(chat) == before


async def test_a_second_value_never_replaces_the_first(chat, admin_in_play):
    group, ann = admin_in_play
    before = await lasting_state(chat)
    for typed, named in {
        "/new 1 2": "2",
        "/new easy hard": "hard",
        "/new seed:a seed:b": "seed:",
        "/daily 09:00 10:00": "10:00",
        "/daily 09:00 off": "off",
        "/daily wisp climb": "climb",
        "/daily berlin london": "london",
        "/daily at 4": "at 4",
        "/settings dark light": "light",
        "/settings german english": "en",
        "/settings chance on off": "off",
        "/settings language dark": "language dark",
        "/settings remind 19:00 20:00": "20:00",
        "/standings 1 2": "2",
        "/standings daily tournament": "tournament",
        "/leaderboard week all": "all",
        "/leaderboard 1 2": "2",
        "/leaderboard season january february": "february",
        "/tournament start score time": "time",
        "/tournament start race knockout": "knockout",
        "/tournament extend 1h 2h": "2h",
    }.items():
        answer = await ann.say(typed, group)
        assert named in answer.notice.partition("“")[2].partition("”")[0], (typed, answer.text)
    assert await lasting_state(chat) == before


async def test_a_name_that_cannot_be_seen_gives_way_to_an_alias(world):
    group, ann = club(world, "\u3164\u2800\u115f\ufe0f\u0301\u200b\uffa0")
    assert alias_of(ann.key) in (await ann.say("/new", group)).text
    await ann.say("/daily", group)
    assert f"1) {alias_of(ann.key)}" in (await ann.say("/standings", group)).text
