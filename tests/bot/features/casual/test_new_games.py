"""Starting a casual game: its deal, and the game that it replaces."""

import threading

import pytest

from bot.play import MakeMoves, NewGame, Reason, Uncounted
from engine.coaching import Grade
from engine.lines import read_line
from engine.moves import DEAL
from engine.search.grading import grade
from engine.variants import WISP
from tests.support.internals import (
    BusyError,
    give_streak,
    is_stocking_deals,
    keep_deals_ready,
    shipped_deals,
)
from tests.support.tables import played
from tests.support.waiting import until
from tests.support.workers import fail_searches, shared_workers


async def test_a_streak_is_ended_only_when_that_is_meant(ann, store):
    await give_streak(store, ann.user.key)
    await ann.do(NewGame())
    await ann.act(MakeMoves([DEAL]))
    assert (await ann.act(NewGame())).reason is Reason.WOULD_DROP_GAME
    started = await ann.act(NewGame(suits=2, drop=True))
    assert started.is_proven
    assert await ann.play.games(ann.user) == [started.game]


async def test_a_new_game_is_proven_whether_or_not_one_was_ready(play, ann, monkeypatch):
    keep_deals_ready(monkeypatch, 1)
    for _ in range(2):
        assert (await ann.do(NewGame(WISP, 4))).is_proven
        saved = await ann.saved()
        assert played(saved.game, read_line(saved.proof)).won
        assert saved.game.seed not in [proof.seed for proof in shipped_deals(WISP, 4)]
        await until(lambda: not is_stocking_deals(play))
        fail_searches(monkeypatch, BusyError())


@pytest.mark.parametrize(
    "action", [NewGame(proven=False), NewGame(seed="a")], ids=["random", "named"]
)
async def test_a_random_or_named_deal_is_not_proven(ann, action):
    assert not (await ann.do(action)).is_proven


async def test_a_grade_is_kept_until_another_game_is_chosen(ann):
    for action, wanted in (
        (NewGame(WISP, 2, grade=Grade.EASY), Grade.EASY),
        (NewGame(), Grade.EASY),
        (NewGame(grade=Grade.HARD), Grade.HARD),
    ):
        started = await ann.do(action)
        assert (started.grade, started.is_proven) == (wanted, True)
        assert grade((await ann.game()).opening) is wanted
    assert (await ann.do(NewGame(suits=1))).grade is None


async def test_a_shipped_deal_sets_no_record_for_a_player_who_has_kept_the_workers_busy(
    ann, monkeypatch
):
    assert (await ann.do(NewGame())).game.counts_for_records
    fail_searches(monkeypatch, BusyError())
    started = await ann.do(NewGame())
    assert (started.is_proven, started.game.uncounted_because) == (True, Uncounted.NAMED_DEAL)
    monkeypatch.setattr(shared_workers(), "warm", threading.Event())
    assert (await ann.do(NewGame())).game.counts_for_records
