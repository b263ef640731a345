"""Playing: /move, /deal, /undo, /redo, /collect and /hint."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import TypeAlias

from bot.commands.boards import show
from bot.commands.context import Context, DeclinedError
from bot.commands.finishing import offer_finish
from bot.commands.hinting import show_hint
from bot.commands.keyboards import action_button, picker, rows
from bot.commands.lifecycle import start_game
from bot.i18n import _, ngettext
from bot.messages import Button, Reply, Style, plain
from bot.players import SavedGame
from bot.wording.names import action_label, moves_name
from bot.wording.refusals import explain
from engine import errors
from engine.advice import fill_gaps
from engine.carrying import carry, meant_by
from engine.game import MAX_MOVES
from engine.moves import DEAL, Action, Collect, Move
from engine.notation import Instruction, TypedMove, Word, parse_moves
from engine.position import play
from engine.rules import check, collectable
from engine.view import View

Order: TypeAlias = Instruction | Action

_NAMED_IN_FULL = 8
_FILL = "fill"


async def move(context: Context) -> Reply:
    saved = await context.live_game()
    if not context.text:
        return show(context, saved, _("Tap a move, or name two columns: /move 3 7."))
    view = saved.view()
    try:
        chain = parse_moves(context.text, view.variant.columns)
    except errors.RefusalError as error:
        raise DeclinedError(explain(error, view)) from None
    return await play_chain(context, saved, chain)


async def deal(context: Context) -> Reply:
    saved = await context.find_game()
    if saved is None or (saved.is_over and not context.player.active):
        return await start_game(context, "")
    saved = await context.live_game()
    fills: list[Action] = []
    if context.text.casefold() == _FILL:
        position = saved.game.position
        while moves := fill_gaps(position.view()):
            position = reduce(lambda table, move: play(table, move)[0], moves, position)
            fills += moves
    return await play_chain(context, saved, [*fills, DEAL])


async def pick(context: Context) -> Reply:
    saved = await context.live_game()
    picked = [int(word) - 1 for word in context.text.split()[:2] if word.isdecimal()]
    question = (_("From which column?"), _("To where?"), _("Which cards?"))[len(picked)]
    buttons = picker(context, saved, saved.view(), picked)
    news = question if buttons[1:] else _("No card can move.")
    return replace(show(context, saved, news), buttons=buttons)


async def hint(context: Context) -> Reply:
    """``/hint play`` plays the whole of the plan that the last hint began."""
    saved = await context.live_game()
    if context.text.casefold() == "play" and saved.plan:
        return await play_chain(context, saved, saved.planned())
    return await play_chain(context, saved, [Word.HINT])


async def undo(context: Context) -> Reply:
    return await _retrace(context, Word.UNDO)


async def redo(context: Context) -> Reply:
    return await _retrace(context, Word.REDO)


async def collect(context: Context) -> Reply:
    saved = await context.live_game()
    view = saved.view()
    if context.text:
        column = _number(context, _("“{text}” is not a column; try /collect 3.")) - 1
    elif not view.keeps_runs:
        raise DeclinedError(explain(errors.RunsLeaveByThemselvesError(), view))
    elif not (ready := collectable(view)):
        raise DeclinedError(explain(errors.NothingToCollectError(None), view))
    elif len(ready) > 1:
        buttons = [action_button(context, saved, view, Collect(column)) for column in ready]
        question = _("Which run? For example, /collect {column}.").format(column=ready[0] + 1)
        raise DeclinedError(question, rows(buttons))
    else:
        column = ready[0]
    return await play_chain(context, saved, [Collect(column)])


async def play_chain(context: Context, saved: SavedGame, chain: Sequence[Order]) -> Reply:
    """Play until the first refusal, and answer with one board."""
    if Word.HINT in chain:
        context.require_hints()
    runs, played, problem = saved.view().runs, [], ""
    offer, steps = None, 1
    for order in chain:
        if saved.is_over:
            break
        if order is Word.HINT:
            continue
        try:
            before = saved.game.moves
            played.append(_obey(context, saved, order))
            steps = saved.game.moves - before
        except errors.RefusalError as error:
            if not played and context.request.tap and isinstance(error, errors.GapsError):
                refusal = explain(error, saved.view())
                return show(context, saved, refusal, offer=_fill_button(context, saved))
            if not played:
                raise _declined(context, saved, error) from None
            problem = _("Then I stopped: {reason}").format(reason=explain(error, saved.view()))
            offer = _fill_button(context, saved) if isinstance(error, errors.GapsError) else None
            break
    news = [_played_text(played)] if played else []
    if saved.view().runs > runs and not saved.is_over:
        news.append(_("Run completed!"))
    if problem:
        news.append(problem)
    elif Word.HINT in chain and not saved.is_over:
        return await show_hint(context, saved, " ".join(news))
    offer_finish(context, saved)
    await context.save(saved)
    return show(context, saved, " ".join(news), offer=offer, undo=steps, skippable=not problem)


def _obey(context: Context, saved: SavedGame, order: Order) -> str:
    """Carry out one order, and return its name."""
    game = saved.game
    if order is Word.UNDO or order is Word.REDO:
        step = game.last_step
        if order is Word.UNDO and context.contest and step and (step.turned or step.dealt):
            raise errors.CardSeenError
        saved.update(game.undo() if order is Word.UNDO else game.redo(), context.now)
        saved.set_plan(())
        return _("Undo") if order is Word.UNDO else _("Redo")
    view = game.position.view()
    meant, actions = _resolve(view, order)
    for action in actions:
        game = game.play(action)
    saved.update(game, context.now)
    plan = saved.planned()
    saved.set_plan(plan[1:] if plan[:1] == (meant,) else ())
    label = action_label(view, meant)
    return f"{label} ({moves_name(len(actions))})" if len(actions) > 1 else label


def _resolve(view: View, order: Order) -> tuple[Action, Sequence[Action]]:
    """What the order means, and the actions that do it: several, for mixed suits."""
    if not isinstance(order, TypedMove):
        action = DEAL if isinstance(order, Word) else order
        return action, [action]
    try:
        move = order.resolve(view)
        check(view, move)
    except errors.MixedSuitsError:
        assert order.target is not None
        meant = meant_by(view, order.source, order.target, order.count)
        if meant and (steps := carry(view, meant)):
            return meant, steps
        raise
    return move, [move]


def _fill_button(context: Context, saved: SavedGame) -> Button:
    return context.button(_("Fill the gaps and deal"), "deal", _FILL, saved.stamp, Style.PRIMARY)


def _declined(context: Context, saved: SavedGame, error: errors.RefusalError) -> DeclinedError:
    view = saved.view()
    if isinstance(error, errors.GapsError):
        return DeclinedError(explain(error, view), ((_fill_button(context, saved),),))
    if not isinstance(error, errors.HowManyError):
        return DeclinedError(explain(error, view))
    moves = [Move(error.source, error.target, count) for count in range(1, error.most + 1)]
    buttons = [action_button(context, saved, view, move) for move in moves]
    return DeclinedError(explain(error, view), rows(buttons))


def _played_text(played: list[str]) -> str:
    if len(played) <= _NAMED_IN_FULL:
        return _("Played: {moves}.").format(moves=", ".join(played))
    return ngettext(
        "Played {count} move, ending with: {moves}.",
        "Played {count} moves, ending with: {moves}.",
        len(played),
    ).format(count=len(played), moves=", ".join(played[-3:]))


async def _retrace(context: Context, word: Word) -> Reply:
    saved = await context.live_game()
    complaint = _("“{text}” is not a number of moves; try /undo 3 or /redo 3.")
    wanted = _number(context, complaint) if context.text else 1
    done = 0
    try:
        while done < wanted:
            _obey(context, saved, word)
            done += 1
    except errors.RefusalError as error:
        if not done:
            raise _declined(context, saved, error) from None
    offer_finish(context, saved)
    await context.save(saved)
    if word is Word.UNDO:
        news = ngettext("Took back {count} move.", "Took back {count} moves.", done)
    else:
        news = ngettext("Played {count} move again.", "Played {count} moves again.", done)
    return show(context, saved, news.format(count=done))


def _number(context: Context, complaint: str) -> int:
    digits = context.text.rstrip(". ")
    if not digits.isdecimal() or not int(digits):
        raise DeclinedError(complaint.format(text=plain(context.text)))
    return min(int(digits), MAX_MOVES)
