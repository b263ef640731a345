"""Moving, dealing, collecting, undoing and redoing."""

import asyncio
from collections.abc import Iterator, Sequence
from itertools import repeat

from bot.core.actions import FillAndDeal, MakeMoves, Redo, Step, ToBestPlace, Undo
from bot.core.loaded_game import LoadedGame
from bot.core.outcomes import Event, Moved, Played, Redone, RunCompleted, Turned, Undone, Won
from bot.core.permissions import obstacle_to
from bot.core.snapshots import Permit
from bot.core.transaction import PlayerTransaction
from bot.players.games import SavedGame
from engine import errors
from engine.card_moves import CardMove
from engine.cards import Suit, ends_in_whole_run, suit_of
from engine.game import Game
from engine.lines import read_line
from engine.moves import DEAL, Move
from engine.moves import Action as TableAction
from engine.notation import TypedMove
from engine.position import play
from engine.rules import cards_taken, check
from engine.saving.steps import pop
from engine.tactics.carrying import carry, meant_by
from engine.tactics.drops import best_drop
from engine.tactics.merits import fill_gaps
from engine.view import View

_STEPS_BETWEEN_YIELDS = 20


async def make_moves(tx: PlayerTransaction, game: LoadedGame, action: MakeMoves) -> Played:
    return await play_steps(tx, game, action.steps)


async def undo_or_redo(tx: PlayerTransaction, game: LoadedGame, action: Undo | Redo) -> Played:
    return await play_steps(tx, game, [action])


async def fill_and_deal(tx: PlayerTransaction, game: LoadedGame, _action: FillAndDeal) -> Played:
    position = game.saved.game.position
    fills: list[Move] = []
    while moves := fill_gaps(position.view()):
        for move in moves:
            position, _step = play(position, move)
        fills += moves
    return await play_steps(tx, game, [*fills, DEAL])


async def play_steps(
    tx: PlayerTransaction, game: LoadedGame, steps: Sequence[Step], *, resumes_waiting: bool = False
) -> Played:
    """Play until the first refusal, which is raised if it is of the very first step.

    Play also stops at an action that the game's rules hold back. Unless ``resumes_waiting``, any
    action that was held back before is dropped.
    """
    game.require(Permit.MOVE)
    saved = game.saved
    if not resumes_waiting:
        saved.stop_waiting()
    runs_before = saved.game.position.view().runs
    events: list[Event] = []
    stopped_by = None
    try:
        for number, step in enumerate(_one_at_a_time(saved, steps), 1):
            if number % _STEPS_BETWEEN_YIELDS == 0:
                await asyncio.sleep(0)  # Other players need not wait for a long redo.
            if saved.is_over:
                break
            game.rules.before_step(game, is_undo=isinstance(step, Undo))
            before = saved.game
            news = _play_step(game, step, tx.now)
            if news:
                game.rules.after_step(game, before, _action_in(news[0], saved.game))
            events += news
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
    await tx.save(game)
    runs_gained = saved.view().runs - runs_before
    return Played(game.snapshot(), tuple(events), stopped_by=stopped_by, runs_gained=runs_gained)


def consequences(before: Game, after: Game) -> Iterator[Event]:
    """The events that followed by themselves from the one action between these two games."""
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


def _action_in(event: Event, after: Game) -> TableAction | None:
    """The action that a step's first event stands for; None if it was an undo."""
    if isinstance(event, Moved):
        return event.action
    return after.last_step.action if isinstance(event, Redone) and after.last_step else None


def _completed_runs(view: View) -> list[Suit]:
    """The suit of each completed run, whether it has left the table or is kept there."""
    suits = list(view.removed)
    if view.keeps_runs:
        for pile in view.face_up:
            for end, card in enumerate(pile, 1):
                if ends_in_whole_run(pile[:end]):
                    suits.append(suit_of(card))
    return suits


def _one_at_a_time(saved: SavedGame, steps: Sequence[Step]) -> Iterator[Step]:
    """Split each undo and redo into single moves, lazily: its length depends on earlier steps."""
    for step in steps:
        if isinstance(step, Undo):
            yield from repeat(step, saved.undo_length() if step.count is None else step.count)
        elif isinstance(step, Redo):
            yield from repeat(step, saved.redo_length() if step.count is None else step.count)
        else:
            yield step


def _play_step(game: LoadedGame, step: Step, now: float) -> list[Event]:
    """Play one step. Raises the engine's RefusalError, and then changes nothing."""
    saved = game.saved
    before = saved.game
    if isinstance(step, Undo | Redo):
        is_undo = isinstance(step, Undo)
        obstacle = obstacle_to(Permit.UNDO if is_undo else Permit.REDO, game)
        if isinstance(obstacle, errors.RefusalError):
            raise obstacle
        if not is_undo and not game.rules.may_play_now(saved, read_line(pop(before.undone)[1])):
            return []
        saved.update(before.undo() if is_undo else before.redo(), now)
        saved.set_plan(())
        return [Undone()] if is_undo else [Redone(), *consequences(before, saved.game)]

    view = before.position.view()
    if isinstance(step, ToBestPlace):
        step = best_drop(view, step.source, step.count)
    elif isinstance(step, CardMove):
        step = step.resolve(view)
    meant, actions = _resolve(view, step)
    if not game.rules.may_play_now(saved, actions):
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
    game.rules.after_move(saved, now)
    return events


def _resolve(
    view: View, step: TableAction | TypedMove
) -> tuple[TableAction, Sequence[TableAction]]:
    """What the step means, and the actions that do it: several, for mixed suits."""
    if not isinstance(step, Move | TypedMove):
        return step, [step]
    try:
        if isinstance(step, TypedMove):
            step = step.resolve(view)
        check(view, step)
    except errors.MixedSuitsError:
        assert step.target is not None
        meant = meant_by(view, step.source, step.target, step.count)
        if meant and (moves := carry(view, meant)):
            return meant, moves
        raise
    return step, [step]
