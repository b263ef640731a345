"""Moves, undos and the events that they cause."""

import asyncio
from unittest import mock

import pytest

from bot.play import (
    MakeMoves,
    Moved,
    NewGame,
    Permit,
    Reason,
    Redo,
    Replay,
    RunCompleted,
    Turned,
    Undo,
    Undone,
    Won,
)
from engine.errors import NothingToUndoError, SameColumnError
from engine.game import Game
from engine.moves import DEAL, Move
from tests.support.tables import WINNING_SEED, won_game


@pytest.fixture
async def ann(ann):
    await ann.do(NewGame(seed=WINNING_SEED))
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


async def test_a_move_builds_its_view_once(ann):
    move = MakeMoves(won_game().actions()[:1])
    with mock.patch.object(Game, "view", autospec=True, side_effect=Game.view) as view:
        await ann.act(move)
    assert view.call_count == 1


async def test_undo_and_redo_count_as_moves(ann):
    await ann.deal(3)
    undone = await ann.do(Undo(9))
    assert undone.steps == [Undone()] * 3
    game = await ann.game()
    assert (game.position, game.moves) == (game.opening, 6)
    redone = await ann.do(Redo())
    assert (redone.view.deals_left, redone.view.moves) == (4, 7)


async def test_a_long_redo_lets_other_requests_in(ann):
    await ann.give(won_game().restart())
    turns, turns_with_a_redo, redo = 0, set(), Game.redo

    async def count_turns():
        nonlocal turns
        while True:
            await asyncio.sleep(0)
            turns += 1

    def noting_the_turn(game):
        turns_with_a_redo.add(turns)
        return redo(game)

    counting = asyncio.create_task(count_turns())
    with mock.patch.object(Game, "redo", noting_the_turn):
        await ann.do(Redo(100))
    counting.cancel()
    assert len(turns_with_a_redo) >= 5
