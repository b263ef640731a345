"""Fifty players of known skill play a daily for two months. Two of them also try to cheat."""

import random
from statistics import correlation

import pytest

from bot.contests.contest import Contest, Kind, State
from bot.contests.entries import Entry, Result
from bot.contests.ranking import Row
from bot.play import Chat
from tests.support.acting import CLUB, START, terms
from tests.support.contests import DAY
from tests.support.leaderboards import leaderboard, season

PLAYERS, DAYS, LUCK = 50, 60, 15
"""A player's skill is their number. Each day's luck has this standard deviation."""
CHEATS = (24, 25)


async def close(play, group, name, ends, order, *, is_by_member):
    """Give the features a closed contest, in which all have won, in this order."""
    contest = Contest(
        id=name,
        kind=Kind.TOURNAMENT,
        terms=terms(),
        seed="",
        state=State.CLOSING,
        starts=ends - 60,
        ends=ends,
        home=group.key,
        venues=[],
        is_by_member=is_by_member,
    )
    won = Result(won=True, over=True, runs=8, moves=100)
    rows = [
        Row(place, f"test:{skill}", Entry(name=str(skill), group=group.key, result=won))
        for place, skill in enumerate(order, 1)
    ]
    await play.services.rules_of(contest).count_results(play.services, contest, rows, {})


async def places_after(play, group, scheme):
    chance = random.Random(0)
    for day in range(DAYS):
        now = START + day * DAY
        form = {skill: chance.gauss(skill, LUCK) for skill in range(PLAYERS)}
        field = [s for s in sorted(form, key=form.get, reverse=True) if chance.random() < 0.8]
        await close(play, group, f"d{day}", now, field, is_by_member=False)
        for number in range(3 if scheme else 0):
            await close(play, group, f"m{day}x{number}", now, scheme(day), is_by_member=True)
    return {int(row.name): row.place for row in await leaderboard(play, group)}


@pytest.mark.parametrize(
    "scheme",
    [lambda day: CHEATS, pytest.param(lambda day: CHEATS[:: (-1) ** day], marks=pytest.mark.long)],
    ids=["one always loses", "they take turns"],
)
async def test_the_ratings_order_the_honest_and_the_two_gain_no_place(play, scheme):
    fair = await places_after(play, Chat("test", "fair", is_group=True), None)
    rigged = await places_after(play, CLUB, scheme)
    honest = [skill for skill in range(PLAYERS) if skill not in CHEATS]
    assert correlation(honest, [rigged[skill] for skill in honest]) < -0.95
    assert all(rigged[cheat] >= fair[cheat] for cheat in CHEATS)


async def test_beating_one_friend_gives_no_podium_points_in_a_large_group(play):
    await close(play, CLUB, "first", START - 40 * DAY, range(PLAYERS), is_by_member=False)
    await close(play, CLUB, "second", START, CHEATS, is_by_member=True)
    assert [points for _name, points in await season(play)] == [4, 4]
