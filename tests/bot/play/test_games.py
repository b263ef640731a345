"""Casual games, with no chat anywhere."""

import asyncio
import subprocess
import sys
from unittest import mock

import pytest

from bot.play import (
    Change,
    Check,
    Export,
    GameRef,
    Hint,
    Limits,
    MakeMoves,
    Moved,
    NewGame,
    Permit,
    Play,
    Reason,
    Redo,
    Replay,
    Resign,
    Restart,
    RunCompleted,
    Turned,
    Undo,
    Undone,
    Won,
    open_store,
)
from engine.errors import NothingToUndoError, SameColumnError
from engine.game import Game
from engine.lines import Verdict
from engine.moves import DEAL, Move
from tests.support.acting import Actor
from tests.support.tables import ROOT, WINNING_SEED, won_game
from tests.support.world import shared_workers


@pytest.fixture
async def ann(play):
    ann = Actor(play, "Ann")
    await ann.act(NewGame(seed=WINNING_SEED))
    return ann


async def test_a_whole_game_is_won_and_every_event_is_told(ann):
    events = []
    for number, action in enumerate(won_game().actions(), 1):
        outcome = await ann.act(MakeMoves([action]))
        assert outcome.revision == outcome.view.moves == number
        events += outcome.events
    kinds = [type(event) for event in events]
    assert [kinds.count(kind) for kind in (Turned, RunCompleted, Won)] == [44, 8, 1]
    assert [event.action for event in events if isinstance(event, Moved)] == won_game().actions()
    turned = [event.card for event in events if isinstance(event, Turned) and event.column == 0]
    assert turned == list(reversed(won_game().opening.face_down[0]))
    assert outcome.game.is_over
    assert Permit.MOVE not in outcome.allowed
    assert (await ann.act(Undo())).reason is Reason.GAME_OVER
    assert (await ann.act(Replay())).whole_game.actions() == won_game().actions()


async def test_a_refusal_is_data_and_changes_nothing(ann):
    before = await ann.look()
    refusal = await ann.act(MakeMoves([Move(2, 2, 1)]))
    assert refusal.reason is Reason.ILLEGAL
    assert isinstance(refusal.error, SameColumnError)
    assert isinstance((await ann.act(Undo())).error, NothingToUndoError)
    assert refusal.game == before == await ann.look()


async def test_a_chain_keeps_what_it_played_before_a_refusal(ann):
    outcome = await ann.act(MakeMoves([DEAL, Undo(), Redo(), Move(2, 2, 1), DEAL]))
    assert outcome.revision == 3
    assert Undone() in outcome.events
    assert isinstance(outcome.stopped_by, SameColumnError)


async def test_a_repeated_request_and_an_old_revision_play_nothing(ann):
    start = ann.ref
    await ann.act(MakeMoves([DEAL]), "once")
    assert (await ann.act(MakeMoves([DEAL]), "once")).reason is Reason.REPEATED
    ann.ref = start
    refusal = await ann.act(MakeMoves([DEAL]))
    assert (refusal.reason, refusal.game.revision) == (Reason.OUT_OF_DATE, 1)


async def test_requests_that_arrive_together_play_in_order(ann):
    ann.ref = ref = GameRef(ann.ref.id)
    actions = won_game().actions()[:20]
    await asyncio.gather(
        *(ann.play.act(ann.user, str(n), ref, MakeMoves([a])) for n, a in enumerate(actions))
    )
    assert (await ann.act(Export())).whole_game.actions() == actions


async def test_nobody_can_name_another_players_game(ann):
    bob = Actor(ann.play, "Bob")
    bob.ref = ann.ref
    assert (await bob.act(Resign())).reason is Reason.NO_GAME
    assert (await bob.look()).reason is Reason.NO_GAME


async def test_a_game_under_way_is_dropped_only_when_that_is_meant(ann):
    await ann.act(MakeMoves([DEAL]))
    assert (await ann.act(NewGame())).reason is Reason.WOULD_DROP_GAME
    started = await ann.act(NewGame(suits=2, drop=True))
    assert started.is_proven
    assert await ann.play.games(ann.user) == [started.game]


async def test_a_hint_keeps_a_game_counting_and_the_solver_does_not(ann):
    hinted = await ann.act(Hint())
    assert hinted.plan
    assert hinted.game.counts_for_records
    checked = await ann.act(Check())
    assert checked.verdict is Verdict.WON
    assert not checked.game.counts_for_records
    assert not (await ann.act(Restart())).game.counts_for_records


async def test_past_the_limit_a_request_is_refused(store):
    ann = Actor(Play(store, workers=shared_workers(), limits=Limits(1, lambda: 0)), "Ann")
    await ann.act(NewGame(seed="a"))
    refusals = [await ann.act(MakeMoves([DEAL])) for _ in range(2)]
    assert [(r.reason, r.was_told) for r in refusals] == [
        (Reason.TOO_MANY_REQUESTS, False),
        (Reason.TOO_MANY_REQUESTS, True),
    ]


async def test_a_move_builds_its_view_once(ann):
    move = MakeMoves(won_game().actions()[:1])
    with mock.patch.object(Game, "view", autospec=True, side_effect=Game.view) as view:
        await ann.act(move)
    assert view.call_count == 1


@pytest.mark.parametrize("where", ["redis_url", "cluster_url", "sqlite"])
async def test_a_save_is_announced_to_whoever_watches_that_player(where, request, tmp_path):
    url = None if where == "sqlite" else request.getfixturevalue(where)
    stores = [await open_store(url, tmp_path) for _ in range(2)]
    here, elsewhere = (Play(store, workers=shared_workers()) for store in stores)
    watcher = elsewhere if url else here
    ann = Actor(here, "Ann")
    with watcher.watch(ann.user) as changes:
        if url:
            assert await anext(changes) == Change()  # It has begun to listen.
        await Actor(here, "Bob").act(NewGame(seed="a"))
        await ann.act(NewGame(seed="a"), "start")
        await ann.act(Undo(), "refused")
        await ann.act(MakeMoves([DEAL]), "deal")
        assert await anext(changes) == Change(ann.ref.id, "start")
        assert await anext(changes) == Change(ann.ref.id, "deal")
        assert (await watcher.look(ann.user, ann.ref.id)).revision == 1
    for part in (here, elsewhere, *stores):
        await part.close()


def test_importing_it_loads_no_picture_catalogue_or_chat():
    check = "import sys, bot.play; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True).split()
    assert "bot.play.service" in loaded
    heavy = ("PIL", "babel", "numba", "renderers", "bot.wording", "bot.chat", "telegram", "discord")
    assert [name for name in loaded if name.startswith(heavy)] == []
