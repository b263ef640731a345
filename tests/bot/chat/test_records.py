"""A number on a board was earned. The world's clock starts at 08:00 UTC."""

import random
import re
from datetime import date, timedelta
from itertools import groupby

import pytest

from bot.players.keys import STATS, player_space
from bot.players.statistics import Stats, Streak
from bot.storage.records import load
from engine.moves import DEAL
from tests.support.contests import DAY, club, places, table_of, win
from tests.support.tables import WINNING_SEED, dead_end, won_game


async def win_in(person, seconds):
    first, *rest = won_game().actions()
    await person.play([first])
    person.world.now += seconds
    return await person.play(rest)


async def stats(person):
    return (await person.say("/stats")).text


async def test_a_won_deal_played_again_changes_nothing_and_says_so(telegram):
    ann = telegram.person()
    await ann.say(f"/new {WINNING_SEED}")
    await win_in(ann, 300)
    before = await stats(ann)
    assert "fastest 5:00" in before
    assert "had this deal before" in (await ann.say("/restart")).text
    assert "You won" in (await ann.say("/redo 999")).text
    await ann.say(f"/new {WINNING_SEED}")
    await win(ann)
    assert await stats(ann) == before


@pytest.mark.parametrize("way_back", [[], ["/new wisp yes", f"/new spider {WINNING_SEED} yes"]])
async def test_an_export_costs_the_records_however_they_come_back_to_the_deal(telegram, way_back):
    ann = telegram.person()
    for text in (f"/new {WINNING_SEED}", "/export", *way_back):
        await ann.say(text)
    assert "No record" in (await win(ann)).text
    assert "won 1" in await stats(ann)
    assert "Best score" not in await stats(ann)


@pytest.mark.parametrize("seed", range(3))
async def test_no_commands_improve_a_record_a_streak_or_a_rating_without_a_fresh_game(
    telegram, seed
):
    """The only deal that this player can win is one whose cards they have been shown."""
    chance, (group, ann, bob) = random.Random(seed), club(telegram, "Ann", "Bob")
    for text in (f"/new {WINNING_SEED}", chance.choice(["/export", "/check", "/deal"])):
        await ann.say(text)
    again = [f"/new spider 1 {WINNING_SEED} yes", f"/new relaxed 1 {WINNING_SEED} yes", "/restart"]
    others = ["/redo 999", "/undo 9", "/resign", "/resume", "/games 1", "/new wisp yes", "/join"]
    others += [f"/tournament start {WINNING_SEED}", "/tournament start", "/tournament end"]
    wins = 0
    for _ in range(22):
        await ann.say(chance.choice(again + others), group)
        await bob.say("/join", group)
        saved = await ann.saved()
        if saved.game.seed == WINNING_SEED and not saved.revision and chance.random() < 0.5:
            wins += "You won" in (await win(ann)).text
        await telegram.advance(chance.choice([0, 60, DAY]))
    record = await load(telegram.store, player_space(ann.key), STATS, Stats)
    assert wins
    for tally in record.tallies.values():
        assert (tally.best_scores, tally.fewest_moves, tally.best_streak) == ({}, None, 0)
    assert record.daily.best == 0
    assert not table_of((await ann.say("/leaderboard all", group)).text)


async def test_go_back_says_first_what_it_costs(world):
    ann = world.person()
    warning = (await ann.tap(await ann.give(dead_end()), "Go back")).last
    assert "set no record" in warning.text
    assert not (await ann.saved()).assisted
    assert "no longer be won" in (await ann.tap(warning, "Go back")).text


@pytest.mark.parametrize("seed", range(20))
def test_a_streak_comes_from_the_set_of_days_won_though_some_come_late(seed):
    chance = random.Random(seed)
    won = [day for day in range(40) if chance.random() < 0.75]
    streak = Streak()
    for day in sorted(won * 2, key=lambda day: day + chance.uniform(0, 2.5)):
        streak.extend((date(2027, 1, 1) + timedelta(day)).isoformat())
    runs = [
        len(list(run)) for _start, run in groupby(enumerate(won), lambda pair: pair[1] - pair[0])
    ]
    assert (streak.length, streak.best) == (runs[-1], max(runs))


async def test_no_move_is_no_gain_and_a_tie_of_all_is_none_either(telegram):
    group, ann, bob, idle = club(telegram, "Ann", "Bob", "Idle")
    await ann.say("/tournament start", group)
    for person in (ann, bob, idle):
        await person.say("/join", group)
    for person in (ann, bob):
        await person.play([DEAL])
    await telegram.advance(DAY)
    rated = table_of((await ann.say("/leaderboard all", group)).text)
    assert [(name, rating[:4]) for _place, name, rating in rated] == [
        ("Ann", "1000"),
        ("Bob", "1000"),
    ]


@pytest.mark.parametrize("trick", ["disqualify Cy", "cancel", "end"])
async def test_a_starter_who_is_no_admin_cannot_turn_the_ratings(telegram, known_deal, trick):
    group, _admin, bob, cy = club(telegram, "Ann", "Bob", "Cy")
    await bob.say("/tournament start", group)
    for person in (bob, cy):
        await person.say("/join", group)
    await bob.play(won_game().actions()[:30])
    await (cy.play([DEAL]) if trick == "end" else win(cy))
    assert "Only its" not in (await bob.say(f"/tournament {trick}", group)).text
    await telegram.advance(DAY)
    assert places((await bob.say("/leaderboard all", group)).text) == ["1 Cy", "2 Bob"]


async def test_a_contests_game_has_one_time_and_it_never_runs_backwards(telegram, known_deal):
    group, ann = club(telegram, "Ann")
    await ann.say("/tournament start time", group)
    await ann.say("/join", group)
    telegram.now += 20 * 60
    assert "Time bonus (20:00)" in (await win_in(ann, -3600)).text
    assert "fastest 20:00" in await stats(ann)
    assert table_of((await ann.say("/standings", group)).text)[0][2].endswith("20:00")


async def test_a_long_absence_is_left_out_of_a_casual_record(telegram):
    ann = telegram.person()
    await ann.say(f"/new {WINNING_SEED}")
    await win_in(ann, 8 * 3600)
    assert "fastest 1:00" in await stats(ann)


async def test_one_piece_of_advice_is_one_hint(telegram):
    group, ann = club(telegram, "Ann")
    await ann.say("/tournament start hints", group)
    for text in ("/join", "/deal", "/hint", "/hint", "/hint"):
        await ann.say(text, group)
    assert re.search(r"\b1 hint\b", (await ann.say("/standings", group)).text)
    bob = telegram.person("Bob")
    await bob.give(dead_end())
    assert "Hint:" not in (await bob.say("/hint")).text
    assert (await bob.game()).hints == 0
