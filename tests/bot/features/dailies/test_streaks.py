"""Days in a row with a win, for a player and for a group."""

import random
from datetime import date, timedelta
from itertools import groupby

import pytest

from bot.play import PlayDaily
from tests.support.acting import MEMBER
from tests.support.contests import DAY
from tests.support.internals import Streak
from tests.support.leaderboards import group_streak


async def test_a_streak_grows_with_each_days_win_and_ends_with_a_missed_day(
    play, ann, clock, known_deal
):
    for days in (1, 2):
        await ann.do(PlayDaily(MEMBER))
        assert (await ann.win()).game.placing.streak == days
        await clock.advance(DAY)
    assert await group_streak(play) == 2
    assert (await ann.statistics()).daily.length_on("2027-01-17") == 2
    await clock.advance(DAY)
    streak = (await ann.statistics()).daily
    assert (streak.length_on("2027-01-18"), streak.best) == (0, 2)
    assert await group_streak(play) == 0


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
