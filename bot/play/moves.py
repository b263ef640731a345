"""Moving, dealing, collecting, undoing and redoing."""

import asyncio
from collections.abc import Iterator, Sequence
from itertools import repeat

from bot.play.actions import FillAndDeal, MakeMoves, Redo, Step, ToBestPlace, Undo
from bot.play.outcomes import Event, Moved, Played, Redone, RunCompleted, Turned, Undone, Won
from bot.play.permissions import LoadedGame
from bot.play.seat import Seat
from bot.play.snapshots import Permit
from bot.players.games import SavedGame
from engine import errors
from engine.cards import Suit, ends_in_whole_run, suit_of
from engine.game import Game
from engine.lines import read_line, write_line
from engine.moves import DEAL, Move
from engine.moves import Action as TableAction
from engine.notation import TypedMove
from engine.pasting.unknown_cards import about_to_show
from engine.position import play
from engine.rules import cards_taken, check
from engine.tactics.carrying import carry, meant_by
from engine.tactics.drops import best_drop
from engine.tactics.merits import fill_gaps
from engine.view import View

_STEPS_AT_A_STRETCH = 20


async def make_moves(seat: Seat, game: LoadedGame, action: MakeMoves) -> Played:
    return await play_steps(seat, game, action.steps)


async def retrace(seat: Seat, game: LoadedGame, action: Undo | Redo) -> Played:
    return await play_steps(seat, game, [action])


async def fill_and_deal(seat: Seat, game: LoadedGame, _action: FillAndDeal) -> Played:
    position = game.saved.game.position
    fills: list[Move] = []
    while moves := fill_gaps(position.view()):
        for move in moves:
            position, _step = play(position, move)
        fills += moves
    return await play_steps(seat, game, [*fills, DEAL])


async def play_steps(
    seat: Seat, game: LoadedGame, steps: Sequence[Step], *, may_be_named: bool = False
) -> Played:
    """Play until the first refusal. If that is of the very first step, it is raised.

    It also stops before showing an unknown card, unless that has just been named.
    """
    game.require(Permit.MOVE)
    saved = game.saved
    if not may_be_named:
        saved.stop_waiting()
    runs_before = saved.game.position.view().runs
    events: list[Event] = []
    stopped_by = None
    try:
        for number, step in enumerate(_one_at_a_time(saved, steps), 1):
            if number % _STEPS_AT_A_STRETCH == 0:
                await asyncio.sleep(0)  # Other players need not wait for a long redo.
            if saved.is_over:
                break
            events += _play_step(game, step, seat.now)
            if saved.waiting:
                break
    except errors.RefusalError as error:
        if not events:
            raise game.refused(error) from None
        stopped_by = error
    if not saved.waiting:
        saved.stop_waiting()
    if not saved.view().is_open:
        saved.finishable = False
    await seat.save(game)
    runs_gained = saved.view().runs - runs_before
    return Played(game.snapshot(), tuple(events), stopped_by=stopped_by, runs_gained=runs_gained)


def consequences(before: Game, after: Game) -> Iterator[Event]:
    """What followed by itself from the one action between these two."""
    old, new = before.position.view(), after.position.view()
    if new.runs > old.runs:
        completed = _completed_runs(new)
        for suit in _completed_runs(old):
            if suit in completed:
                completed.remove(suit)
        yield from map(RunCompleted, completed)
    for column, (was_down, is_down) in enumerate(zip(old.face_down, new.face_down, strict=True)):
        if is_down < was_down:
            yield Turned(column, before.position.face_down[column][-1])
    if new.won:
        yield Won()


def _completed_runs(view: View) -> list[Suit]:
    """The suit of each, whether it has left the table or is kept there."""
    suits = list(view.removed)
    if view.keeps_runs:
        for pile in view.face_up:
            for end, card in enumerate(pile, 1):
                if ends_in_whole_run(pile[:end]):
                    suits.append(suit_of(card))
    return suits


def _one_at_a_time(saved: SavedGame, steps: Sequence[Step]) -> Iterator[Step]:
    """It is lazy, because the length of an undo depends on the steps before it."""
    for step in steps:
        if isinstance(step, Undo):
            yield from repeat(step, saved.undo_length() if step.count is None else step.count)
        elif isinstance(step, Redo):
            yield from repeat(step, saved.redo_length() if step.count is None else step.count)
        else:
            yield step


def _play_step(game: LoadedGame, step: Step, now: float) -> list[Event]:
    """Raises the engine's RefusalError, and then changes nothing."""
    saved = game.saved
    before = saved.game
    if isinstance(step, Undo | Redo):
        is_undo = isinstance(step, Undo)
        obstacle = game.obstacle_to(Permit.UNDO if is_undo else Permit.REDO)
        if isinstance(obstacle, errors.RefusalError):
            raise obstacle
        if saved.unknown and not is_undo and _must_wait(saved, read_line(before.undone)[-1:]):
            return []
        saved.update(before.undo() if is_undo else before.redo(), now)
        saved.set_plan(())
        return [Undone()] if is_undo else [Redone(), *consequences(before, saved.game)]

    view = before.position.view()
    if isinstance(step, ToBestPlace):
        step = best_drop(view, step.source, step.count)
    meant, actions = _resolve(view, step)
    if saved.puzzle and meant == DEAL:
        raise errors.NoDealInPuzzleError
    if _must_wait(saved, actions):
        return []
    events: list[Event] = [Moved(meant, cards_taken(view, meant), cost=len(actions))]
    after = before
    for action in actions:
        before, after = after, after.play(action)
        events += consequences(before, after)
    depth_before = saved.depth
    saved.update(after, now)
    saved.note_step(depth_before)
    plan = saved.planned()
    keeps_to_plan = bool(plan) and plan[0] == meant
    saved.set_plan(plan[1:] if keeps_to_plan else ())
    if saved.puzzle and saved.puzzle.aim.is_met(after.opening.view(), after.position.view()):
        saved.puzzle.is_solved = True
        saved.ended = now
    return events


def _must_wait(saved: SavedGame, actions: Sequence[TableAction]) -> bool:
    """If the actions would show an unknown card, they are noted for when it has been named."""
    must_wait = bool(saved.unknown and about_to_show(saved.game, actions, saved.unnamed))
    saved.waiting = write_line(actions) if must_wait else ""
    return must_wait


def _resolve(
    view: View, step: TableAction | TypedMove
) -> tuple[TableAction, Sequence[TableAction]]:
    """What the step means, and the actions that do it: several, for mixed suits."""
    if not isinstance(step, Move | TypedMove):
        return step, [step]
    try:
        move = step = step.resolve(view) if isinstance(step, TypedMove) else step
        check(view, move)
    except errors.MixedSuitsError:
        assert step.target is not None
        meant = meant_by(view, step.source, step.target, step.count)
        if meant and (moves := carry(view, meant)):
            return meant, moves
        raise
    return move, [move]
