"""Checking and solving a game, which use its hidden cards."""

from dataclasses import replace

from bot.play import (
    Check,
    FollowSolution,
    NewGame,
    Resign,
    Restart,
    Solve,
    Uncounted,
    Undo,
)
from engine.errors import TooManyMovesError
from engine.game import MAX_MOVES
from engine.lines import Verdict
from engine.variants import WISP
from tests.support.internals import shipped_deals
from tests.support.tables import dead_end, short_win


async def test_check_says_how_far_back_the_last_win_lies(ann):
    await ann.do(NewGame(WISP, 4, seed=shipped_deals(WISP, 4)[0].seed))
    assert (await ann.do(Check())).verdict is Verdict.WON
    await ann.deal(5)
    checked = await ann.do(Check())
    assert checked.verdict is Verdict.LOST
    await ann.do(Undo(checked.moves_back))
    assert (await ann.do(Check())).verdict is Verdict.WON
    await ann.do(Resign())
    assert (await ann.tally("wisp 4")).assisted == 1


async def test_check_proves_a_dead_end_lost(ann):
    await ann.give(dead_end())
    assert (await ann.do(Check())).verdict is Verdict.LOST


async def test_a_win_by_the_solvers_line_counts_but_sets_no_record(ann):
    await ann.do(NewGame(WISP, 2))
    await ann.do(Solve())
    assert (await ann.do(FollowSolution())).view.won
    tally = await ann.tally("wisp 2")
    assert (tally.won, tally.streak, tally.fewest_moves, tally.best_scores) == (1, 0, None, {})


async def test_a_deal_solved_after_resigning_does_not_count_when_restarted(ann):
    for action in (NewGame(WISP), Resign(), Solve()):
        await ann.do(action)
    assert (await ann.do(Restart())).game.uncounted_because is Uncounted.PLAYED_BEFORE


async def test_a_solution_that_would_pass_the_limit_on_moves_is_refused(ann):
    await ann.give(replace(short_win().restart(), moves=MAX_MOVES - 10))
    assert isinstance((await ann.act(Solve())).error, TooManyMovesError)
