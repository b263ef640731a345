"""Help from the visible cards: hints, the chance to win, and finishing an open game."""

import pytest

from bot.play import (
    Check,
    Finish,
    Hint,
    LookForFinish,
    NewGame,
    PlayDaily,
    Reason,
    Solve,
    Uncounted,
)
from engine.variants import SPIDER
from tests.support.acting import PRIVATE, entry_of, start_tournament
from tests.support.internals import BusyError, WorkError
from tests.support.tables import (
    before_the_last_hidden_card,
    dead_end,
    nearly_won_but_tangled,
    whole_table,
)
from tests.support.workers import fail_searches


async def test_the_first_hint_says_that_the_game_has_stopped_counting(ann):
    await ann.do(NewGame())
    await ann.deal()
    first, second = await ann.do(Hint()), await ann.do(Hint())
    assert (first.stopped_counting, second.stopped_counting) == (True, False)
    game = (await ann.deal()).game
    assert (game.uncounted_because, game.uncounted_since) == (Uncounted.HINTED, 1)


async def test_a_table_with_no_moves_left_gets_no_hint(ann):
    await ann.give(dead_end())
    hinted = await ann.do(Hint())
    assert (hinted.game.is_stuck, hinted.plan, hinted.stopped_counting) == (True, (), False)


async def test_a_finish_that_only_joins_runs_is_no_hint(ann):
    await ann.give(whole_table("KS QS JS TS", "9S 8S 7S", "6S 5S 4S 3S 2S", "AS", suits=1))
    assert not (await ann.look()).finish_would_cost
    finished = await ann.do(Finish())
    assert (finished.view.won, finished.view.moves) == (True, 3)
    assert finished.game.records_set


async def test_asking_again_gives_other_plans_and_counts_as_one_hint(ann):
    await ann.do(NewGame(SPIDER, 2, seed="careless"))
    hints = [await ann.do(Hint()) for _ in range(4)]
    assert [hint.place for hint in hints] == [1, 2, 3, 1]
    assert [hint.is_again for hint in hints] == [False, False, False, True]
    assert len({hint.plan[0] for hint in hints}) == 3
    assert hints[3].plan == hints[0].plan
    assert all(0 <= hint.chance <= 1 for hint in hints)
    assert (await ann.game()).hints == 1


async def test_a_ranked_games_hints_show_in_the_standings_and_give_no_chance(play, ann):
    contest = await start_tournament(ann, [ann], hints=True)
    await ann.deal()
    hints = [await ann.do(Hint()) for _ in range(3)]
    assert all(hint.plan and hint.chance is None for hint in hints)
    assert await play.chance(await ann.look()) is None
    assert (await entry_of(ann, contest)).result.hints == 1


async def test_a_hint_that_finds_nothing_is_not_counted(ann):
    await ann.give(dead_end())
    assert not (await ann.do(Hint())).plan
    assert (await ann.game()).hints == 0


async def test_finish_needs_every_card_shown_and_counts_its_moves(ann):
    game, last = before_the_last_hidden_card()
    await ann.give(game)
    assert await ann.refused(Finish()) is Reason.CARDS_HIDDEN
    await ann.move(last)
    assert (await ann.do(LookForFinish())).game.is_finishable
    finished = await ann.do(Finish())
    assert finished.view.won
    assert finished.view.moves == game.moves + 1 + len(finished.steps)
    assert finished.game.counts_for_records


async def test_a_finish_that_takes_the_solver_is_a_hint(ann):
    await ann.give(nearly_won_but_tangled())
    assert (await ann.look()).finish_would_cost
    finished = await ann.do(Finish())
    assert (finished.view.won, finished.game.uncounted_because) == (True, Uncounted.HINTED)


@pytest.mark.parametrize(
    ("error", "reason"), [(BusyError, Reason.WORKERS_BUSY), (WorkError, Reason.SEARCH_FAILED)]
)
async def test_a_failed_search_changes_nothing_and_a_hint_does_without(
    ann, monkeypatch, error, reason
):
    await ann.do(NewGame(seed="a"))
    before = await ann.saved()
    fail_searches(monkeypatch, error)
    for action in (Check(), Solve(), PlayDaily(PRIVATE)):
        assert await ann.refused(action) is reason
    assert await ann.saved() == before
    assert (await ann.do(Hint())).plan
