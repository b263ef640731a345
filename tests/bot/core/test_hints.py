"""Help from the visible cards: hints, the chance to win, and finishing an open game."""

import pytest

from bot.play import Check, Finish, Hint, LookForFinish, NewGame, PlayDaily, Reason, Restart, Solve
from engine.lines import Verdict
from engine.variants import SPIDER
from tests.support.acting import PRIVATE, entry_of, start_tournament
from tests.support.internals import BusyError, WorkError
from tests.support.tables import WINNING_SEED, before_the_last_hidden_card, dead_end
from tests.support.workers import fail_searches


async def test_a_hint_keeps_a_game_counting_and_the_solver_does_not(ann):
    await ann.do(NewGame(seed=WINNING_SEED))
    hinted = await ann.act(Hint())
    assert hinted.plan
    assert hinted.game.counts_for_records
    checked = await ann.act(Check())
    assert checked.verdict is Verdict.WON
    assert not checked.game.counts_for_records
    assert not (await ann.act(Restart())).game.counts_for_records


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


async def test_finish_needs_every_card_shown_counts_its_moves_and_is_no_assistance(ann):
    game, last = before_the_last_hidden_card()
    await ann.give(game)
    assert await ann.refused(Finish()) is Reason.CARDS_HIDDEN
    await ann.move(last)
    assert (await ann.do(LookForFinish())).game.is_finishable
    finished = await ann.do(Finish())
    assert finished.view.won
    assert finished.view.moves == game.moves + 1 + len(finished.steps)
    assert finished.game.counts_for_records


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
