"""A contest closes once and gives one result, whatever dies on the way."""

from bot.play import MakeMoves, Play, Reason, State
from engine.moves import DEAL
from tests.support.acting import HOUR, entry_of, start_tournament, state_of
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


async def test_an_old_contest_is_deleted_unless_it_is_one_of_the_groups_last(
    play, ann, clock, redis_server
):
    first = await start_tournament(ann, [ann])
    for _ in range(2):
        await clock.advance(DAY)
        last = await start_tournament(ann)
    await clock.advance(DAY)
    assert redis_server.command("KEYS", f"*t:{first.id}*")
    await clock.advance(CONTEST_KEPT_FOR)
    assert not redis_server.command("KEYS", f"*t:{first.id}*")
    assert await state_of(play, last) is State.CLOSED
