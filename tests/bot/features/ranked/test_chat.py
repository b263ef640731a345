"""Joining, leaving and the standings on Telegram and on Discord."""

import re

import pytest

from bot.play import Reason
from tests.support.contests import club


async def test_nothing_gives_a_ranked_deal_away_before_the_close(world):
    group, ann = club(world, "Ann")
    await ann.say("/tournament start 4", group)
    answers = [await ann.say("/join", group)]
    seed = (await ann.game()).seed.removeprefix("seed:")
    assert re.fullmatch("[0-9a-f]{32}", seed)
    for command in ("/board", "/board text", "/deal", "/move 1 1", "/move 1 2 9", "/score"):
        answers.append(await ann.say(command, group))
    refused = {"/export": Reason.SECRET, "/restart": Reason.NO_RESTART, "/hint": Reason.HINTS_OFF}
    for command, reason in refused.items():
        answers.append(await ann.say(command, group))
        assert answers[-1].refuses(reason)
    await world.advance(60)
    assert seed not in repr(answers)
    for post in await world.posts(group):
        assert not post.png
        assert not re.search(r"[♠♥♦♣]|\d down|/move", post.text + str(post.buttons))

    await ann.say("/tournament end", group)
    await world.advance(0)
    assert seed.encode() in (await ann.say("/export")).last.file


@pytest.mark.parametrize("command", ["/leave", "/resign"])
async def test_leaving_a_lobby_keeps_the_casual_game(world, command):
    group, ann, bob = club(world, "Ann", "Bob")
    await bob.say("/new")
    await ann.say("/tournament start race", group)
    await bob.say("/join", group)
    assert "left the race" in (await bob.say(command, group)).text
    assert not (await bob.look()).is_over
    assert "Bob" not in (await ann.say("/standings", group)).text
