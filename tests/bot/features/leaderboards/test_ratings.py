import random
from collections import Counter

import pytest

from bot.features.leaderboards.rules.ratings import rating_changes
from tests.support.acting import ADMIN, HOUR, MEMBER, Actor, start_tournament
from tests.support.contests import DAY
from tests.support.leaderboards import leaderboard, rated_places


@pytest.mark.usefixtures("any_move_is_rated")
async def test_no_move_is_no_gain_and_a_tie_of_all_is_none_either(play, ann, bob, cy, clock):
    await start_tournament(ann, [ann, bob, cy])
    for player in (ann, bob):
        await player.deal()
    await clock.advance(HOUR)
    assert [(row.name, row.rating) for row in await leaderboard(play)] == [
        ("Ann", 1000),
        ("Bob", 1000),
    ]


@pytest.mark.usefixtures("any_move_is_rated")
async def test_the_weeks_leaderboard_starts_afresh(play, ann, clock):
    await start_tournament(ann, [ann])
    await ann.deal()
    await clock.advance(HOUR)
    assert await rated_places(play, period="week") == ["1 Ann"]
    await clock.advance(7 * DAY)
    assert await rated_places(play, period="week") == []
    assert await rated_places(play, period="all") == ["1 Ann"]


async def play_tournament(clock, deals_by_player, origin=MEMBER):
    """With no card turned, fewer deals rank higher."""
    players = list(deals_by_player)
    await start_tournament(players[0], players, origin=origin, length=60)
    for player, deals in deals_by_player.items():
        await player.deal(deals)
    await clock.advance(60)


async def ratings(play):
    return {row.name: row.rating for row in await leaderboard(play)}


async def test_a_contest_in_which_nobody_reaches_a_podium_is_unrated(play, bob, cy, clock):
    await play_tournament(clock, {bob: 1, cy: 2})
    assert await leaderboard(play) == []


@pytest.mark.usefixtures("any_move_is_rated")
async def test_members_contests_move_a_rating_once_a_day_and_an_admins_always(play, bob, cy, clock):
    for _ in range(3):
        await play_tournament(clock, {bob: 1, cy: 2})
    assert await ratings(play) == {"Bob": 1030, "Cy": 970}
    await play_tournament(clock, {bob: 1, cy: 2}, ADMIN)
    assert await ratings(play) == {"Bob": 1054, "Cy": 946}
    await clock.advance(DAY)
    await play_tournament(clock, {bob: 2, cy: 1})
    assert await ratings(play) == {"Bob": 1015, "Cy": 985}


@pytest.mark.usefixtures("any_move_is_rated")
async def test_a_player_who_has_had_their_rating_for_the_day_feeds_nobody(
    play, ann, bob, cy, clock
):
    await play_tournament(clock, {bob: 1, cy: 2})
    await play_tournament(clock, {ann: 1, cy: 2})
    assert await ratings(play) == {"Bob": 1030, "Ann": 1000, "Cy": 970}


@pytest.mark.usefixtures("any_move_is_rated")
async def test_43_newcomers_who_tie_gain_the_same(play, clock):
    players = [Actor(play, f"P{number}") for number in range(45)]
    await play_tournament(clock, dict.fromkeys(players, 1) | dict.fromkeys(players[43:], 2))
    assert Counter((await ratings(play)).values()) == {1001: 43, 971: 2}


def test_in_any_field_ties_are_level_last_place_gains_nothing_and_two_cannot_both_gain():
    chance = random.Random(0)
    for _ in range(2000):
        size = chance.choice([2, 2, 3, 8, 43])
        before = [chance.choice([400, 1000, 1000, 1037, 2200]) for _ in range(size)]
        places = [chance.randrange(min(size, 6)) for _ in range(size)]
        results = list(zip(before, places, rating_changes(before, places), strict=True))
        assert len(set(results)) == len({result[:2] for result in results})
        assert all(change <= 0 for _rating, place, change in results if place == max(places))
        assert size > 2 or results[0][2] == -results[1][2]
