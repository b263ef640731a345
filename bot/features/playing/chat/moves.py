"""/move, /deal, /undo, /redo and /collect, and picking a move with buttons."""

from dataclasses import replace

from bot.chat.boards import board_reply
from bot.chat.buttons import MAX_ROWS, rows
from bot.chat.command import Suggestions
from bot.chat.context import Context
from bot.chat.keyboards import (
    FILL,
    GAME,
    MORE,
    more_rows,
    move_button,
    offered_moves,
    padded,
    picking_rows,
)
from bot.chat.playing import check_for_finish, play_and_show, play_typed
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Reply
from bot.core.actions import FillAndDeal, MakeMoves, Redo, Undo
from bot.core.snapshots import Permit, Snapshot
from bot.features.casual.actions import NewGame
from bot.features.casual.chat.starting import chooser, start_or_ask
from bot.wording.languages import _, ngettext
from bot.wording.moves import first_move_text
from bot.wording.names import action_label
from bot.wording.quoting import plain
from bot.wording.refusals import explain
from engine import errors
from engine.game import MAX_MOVES
from engine.moves import DEAL, Collect
from engine.notation import parse_moves
from engine.rules import collectable

_MOST_SUGGESTED = 25


async def move(context: Context) -> Reply:
    game = await context.require_game(Permit.MOVE)
    if not context.text:
        shown = await context.look()
        return board_reply(context, shown, first_move_text(shown.view))
    for subscriber in context.services.features.on_typed_move:
        if answer := await subscriber(context, game):
            return answer
    try:
        chain = parse_moves(context.text, game.variant.columns)
    except errors.RefusalError as error:
        raise DeclinedError(explain(error, (await context.look()).view)) from None
    return await play_typed(context, chain)


async def suggest_moves(context: Context) -> Suggestions:
    """Offer moves. What they typed comes first, so that Enter never plays something else."""
    game = await context.tx.look(context.player.active_game)
    if game is None or game.is_over:
        return []
    typed = context.text
    view = game.view
    offered = [
        (action_label(view, move), f"{move.source + 1} {move.target + 1} x{move.count}")
        for move in offered_moves(view, _MOST_SUGGESTED, advising=Permit.RANK_MOVES in game.allowed)
    ]
    fitting = [(label, text) for label, text in offered if text.startswith(typed)]
    return [(typed, typed), *fitting] if typed else fitting


async def deal(context: Context) -> Reply:
    """Deal a row, or with no game on, a new game."""
    fills_gaps = context.text.casefold() == FILL
    context.note_ignored("" if fills_gaps else context.text)
    game = await context.active_game()
    if game is None or (game.is_over and game.is_casual):
        return await start_or_ask(context, NewGame())
    return await play_and_show(context, FillAndDeal() if fills_gaps else MakeMoves([DEAL]))


async def pick(context: Context) -> Reply:
    """Show other buttons under the board: the chooser, More…, or a step of picking a move."""
    game = await context.look(Permit.MOVE)
    if context.text == GAME:
        return board_reply(context, game, footer=chooser(context, game))
    if context.text == MORE:
        return board_reply(context, game, footer=more_rows(context, game))
    picked = [int(word) - 1 for word in context.text.split()[:2] if word.isdecimal()]
    question = (_("From which column?"), _("To where?"), _("Which cards?"))[len(picked)]
    buttons = picking_rows(context, game, picked)
    news = question if len(buttons) > 1 else _("No card can move.")
    return replace(board_reply(context, game, news), buttons=padded(context, buttons, MAX_ROWS))


async def blank(context: Context) -> Reply:
    return Reply(notice=_("No other move is worth a button. Other… lists them all."))


async def undo(context: Context) -> Reply:
    played = await context.act(Undo(await _number_of_moves(context)))
    await check_for_finish(context)
    count = len(played.steps)
    news = ngettext("Took back {count} move.", "Took back {count} moves.", count)
    return board_reply(context, played.game, news.format(count=count))


async def redo(context: Context) -> Reply:
    played = await context.act(Redo(await _number_of_moves(context)))
    await check_for_finish(context)
    count = len(played.steps)
    news = ngettext("Played {count} move again.", "Played {count} moves again.", count)
    return board_reply(context, played.game, news.format(count=count))


async def collect(context: Context) -> Reply:
    await context.require_game(Permit.MOVE)
    if context.text:
        column = _number(context, _("“{text}” is not a column; try /collect 3.")) - 1
    else:
        column = _only_whole_run(context, await context.look())
    return await play_and_show(context, MakeMoves([Collect(column)]))


def _only_whole_run(context: Context, game: Snapshot) -> int:
    """The column of the one run that can be collected. Declines if there is none, or several."""
    view = game.view
    if not view.keeps_runs:
        raise DeclinedError(explain(errors.RunsLeaveByThemselvesError(), view))
    ready = collectable(view)
    if not ready:
        raise DeclinedError(explain(errors.NothingToCollectError(None), view))
    if len(ready) > 1:
        buttons = [move_button(context, game, Collect(column)) for column in ready]
        question = _("Which run? For example, /collect {column}.").format(column=ready[0] + 1)
        raise DeclinedError(question, rows(buttons))
    return ready[0]


async def _number_of_moves(context: Context) -> int | None:
    await context.require_game(Permit.MOVE)
    complaint = _("“{text}” is not a number of moves; try /undo 3 or /redo 3.")
    return _number(context, complaint) if context.text else None


def _number(context: Context, complaint: str) -> int:
    digits = context.text.rstrip(". ")
    if not digits.isdecimal() or not int(digits):
        raise DeclinedError(complaint.format(text=plain(context.text)))
    return min(int(digits), MAX_MOVES)
