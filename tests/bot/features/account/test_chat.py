"""Settings, statistics and /forget on Telegram and on Discord."""

import json
import re

from bot.play import MakeMoves, NewGame, Reason, Resign
from engine.moves import DEAL
from engine.variants import SUIT_COUNTS, VARIANTS
from renderers.theme import theme_named
from tests.support.acting import Actor
from tests.support.contests import club, moment, win
from tests.support.internals import everything_stored, player_space
from tests.support.tables import WINNING_SEED, nearly_won


async def test_settings_change_the_picture_or_do_without_it(world):
    ann = world.person()
    await ann.say("/new 4")
    await ann.tap((await ann.say("/settings two")).last, "Dark")
    theme = theme_named("dark", four_colours=False)
    assert (await ann.say("/board")).last.png == world.picture(
        (await ann.game()).view(), theme=theme
    )
    await ann.say("/settings text")
    board = (await ann.tap((await ann.say("/board")).last, "Deal")).last
    assert (board.png, "10: (4 down)" in board.text) == (None, True)


async def test_a_casual_win_names_the_records_that_it_set(world):
    ann = world.person()
    await ann.give(nearly_won())
    await ann.say("/move 2 3")
    assert "New record – first win" in (await ann.say("/move 3 1")).text
    await ann.give(nearly_won())
    assert "best score, fewest moves, longest winning streak!" in (await ann.say("/move 2 1")).text
    statistics = (await ann.say("/stats")).last
    assert "Played 2, won 2, streak 2 (best 2)\nWin rate: 100%\nBest score" in statistics.text
    assert "fewest moves 1, fastest 0:00" in statistics.text
    assert statistics.png


async def test_forget_asks_first_and_then_leaves_no_trace(world):
    group, zebedee = club(world, "Zebedee")
    for text in ("/tournament start", "/join", "/deal"):
        await zebedee.say(text, group)
    await zebedee.say("/new")
    question = (await zebedee.say("/forget")).last
    assert await zebedee.saved()
    await zebedee.tap(question, "Erase")
    stored = await everything_stored(world.store)
    assert "Zebedee" not in stored
    (own,) = [
        json.loads(space) for space in stored.splitlines() if player_space(zebedee.key) in space
    ]
    assert all(record["expires"] for record in own["records"].values())
    assert (await zebedee.say("/join", group)).refuses(Reason.ATTEMPT_USED)


async def test_statistics_too_long_for_a_caption_go_on_in_another_message(telegram):
    ann = telegram.person()
    player = Actor(telegram.router.play, str(ann.id), "telegram")
    for variant in VARIANTS.values():
        for suits in SUIT_COUNTS:
            for action in (NewGame(variant, suits, proven=False), MakeMoves([DEAL]), Resign()):
                await player.do(action)
    assert (await ann.say("/stats")).text.count("Played 1") == 18


def everything_in(answer):
    return " ".join([answer.text, *(d for m in answer.messages for d in m.buttons.values())])


async def test_the_seed_is_in_no_text_or_link_until_it_is_asked_for(world, known_random_deal):
    ann = world.person()
    for command in ("/new random", "/score", "/deal", "/games", "/resign", "/score"):
        shown = everything_in(await ann.say(command))
        assert not re.search(r"seed:|ZWFzeQ|start%3D", shown), command
    await ann.tap((await ann.say("/board")).last, "Play on")
    assert (await ann.look()).counts_for_records
    assert WINNING_SEED in (await ann.say("/score seed")).text
    assert "No record since move 1: you were given the seed." in (await ann.say("/deal")).text


async def test_a_game_that_the_coach_wins_is_a_win_and_no_record(world, known_random_deal):
    ann = world.person()
    await ann.say("/new random")
    assert "No record: you took a hint." in (await ann.say("/hint")).text
    assert "record –" not in (await win(ann)).text
    assert "won 1, streak 0 (best 0)" in (await ann.say("/stats")).text


async def test_the_daily_streak_is_the_same_wherever_it_is_asked(world, known_deal):
    group, ann = club(world, "Ann")
    await ann.say("/daily America/Los_Angeles", group)
    await ann.say("/daily", group)
    await win(ann)
    for now, streak in (("2027-01-16T18:00", 1), ("2027-01-17T00:01", 0)):
        world.now = moment(now, "America/Los_Angeles")
        for place in (group, None):
            assert f"Daily streak: {streak} " in (await ann.say("/stats", place)).text
