"""A contest closes once and gives one result, whatever dies on the way."""

import pytest

from bot.play import Join, MakeMoves, Play, Reason, StartTournament, State
from engine.moves import DEAL
from tests.support.acting import HOUR, MEMBER, entry_of, start_tournament, state_of, terms
from tests.support.contests import DAY
from tests.support.internals import CONTEST_KEPT_FOR, lose_reports_to_the_standings
from tests.support.leaderboards import leaderboard
from tests.support.workers import shared_workers


async def test_a_move_after_the_deadline_does_not_count_even_before_the_close_runs(ann, clock):
    contest = await start_tournament(ann, [ann])
    await ann.deal()
    clock.now += HOUR
    assert await ann.refused(MakeMoves([DEAL])) is Reason.ATTEMPT_OVER
    await clock.advance(0)
    result = (await entry_of(ann, contest)).result
    assert (result.moves, result.over) == (1, True)


async def test_a_win_counts_once_if_it_is_saved_but_never_reported(
    play, ann, bob, clock, known_deal, monkeypatch
):
    contest = await start_tournament(ann, [ann, bob])
    lose_reports_to_the_standings(monkeypatch)
    await ann.win()
    clock.play = Play(play.services.store, clock, shared_workers())
    assert not (await entry_of(ann, contest)).has_won
    await clock.advance(10)
    assert (await entry_of(ann, contest)).has_won
    await clock.advance(HOUR)
    (rated,) = await leaderboard(play)
    tally = await ann.tally()
    assert (rated.won, rated.played) == (tally.won, tally.played) == (1, 1)


@pytest.mark.usefixtures("any_move_is_rated")
async def test_an_idle_group_is_left_with_no_contest_no_weekly_table_and_no_job(
    play, ann, bob, clock, redis_server
):
    contest = await start_tournament(ann, [ann, bob])
    await ann.deal()
    await clock.advance(HOUR)
    assert redis_server.command("KEYS", "*board:2027-W*")
    await clock.advance(CONTEST_KEPT_FOR - 1)
    assert await state_of(play, contest) is State.CLOSED
    assert not redis_server.command("KEYS", "*board:2027-W*")
    await clock.advance(1)
    assert not redis_server.command("KEYS", f"*t:{contest.id}*")
    await clock.advance(400 * DAY)
    assert not redis_server.command("KEYS", "*jobs:any*")
    assert not redis_server.command("KEYS", "*scorer*")


@pytest.mark.parametrize("kind", [{}, {"race": True}, {"knockout": True}])
@pytest.mark.parametrize(("late", "state"), [(HOUR - 1, State.RUNNING), (6 * DAY, State.CANCELLED)])
async def test_a_start_that_falls_in_downtime_is_skipped_if_all_its_time_has_passed(
    play, ann, bob, clock, kind, late, state
):
    starts = clock.now + DAY
    contest = (await ann.do(StartTournament(MEMBER, terms(HOUR, **kind), None, starts))).contest
    for player in (ann, bob):
        await player.do(Join(MEMBER))
    await clock.advance(DAY + late)
    assert await state_of(play, contest) is state
