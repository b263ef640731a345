"""The buttons under a live board, and picking any other move with them."""

from collections.abc import Sequence

from bot.commands.context import Context
from bot.i18n import _
from bot.messages import Button, Keyboard, Style
from bot.players import SavedGame
from bot.wording.names import action_label
from engine.advice import gain, useful_moves
from engine.cards import card_name, run_length
from engine.carrying import carries
from engine.moves import DEAL, Action, Collect, Move
from engine.rules import collectable, legal_moves
from engine.view import View

MAX_ROWS = 5
"""Discord's limit."""
PER_ROW = 4
PICK = "pick"
_OFFERED_AT_ONCE = 12


def rows(buttons: Sequence[Button], width: int = PER_ROW) -> Keyboard:
    return tuple(tuple(buttons[at : at + width]) for at in range(0, len(buttons), width))


def action_button(
    context: Context, saved: SavedGame, view: View, action: Action, style: Style = Style.PLAIN
) -> Button:
    if isinstance(action, Move):
        command, text = "move", f"{action.source + 1} {action.target + 1} {action.count}"
    elif isinstance(action, Collect):
        command, text = "collect", str(action.column + 1)
    else:
        command, text = "deal", ""
    return context.button(action_label(view, action), command, text, saved.stamp, style)


def controls(
    context: Context, saved: SavedGame, view: View, hint: Action | None = None, undo: int = 1
) -> tuple[Button, ...]:
    """Always the first row, so that these never move under the thumb."""
    deal, stamp = _("Deal ({count})").format(count=view.deals_left), saved.stamp
    return (
        context.button(deal, "deal", "", stamp, Style.PRIMARY if hint == DEAL else Style.PLAIN),
        context.button(_("Hint"), "hint", "", stamp),
        context.button(_("Undo"), "undo", str(undo) if undo > 1 else "", stamp),
        context.button(_("Other…"), PICK, "", stamp),
    )


def move_rows(
    context: Context, saved: SavedGame, view: View, hint: Action | None, room: int
) -> Keyboard:
    first = [hint] if isinstance(hint, Move | Collect) else []
    offered = offered_moves(view, room * PER_ROW, advising=context.contest is None)
    actions = list(dict.fromkeys([*first, *map(Collect, collectable(view)), *offered]))
    return rows(
        [
            action_button(context, saved, view, a, Style.PRIMARY if a == hint else Style.PLAIN)
            for a in actions[: room * PER_ROW]
        ]
    )


def offered_moves(view: View, most: int, *, advising: bool) -> list[Move]:
    """Best first, or where advice would be unfair, by column."""
    columns, down = view.face_up, view.face_down
    merits = {move: gain(columns, down, move) for move in useful_moves(view)}
    for move, steps in carries(view):
        if (merit := gain(columns, down, move)) > 0 or not columns[move.target]:
            merits[move] = merit - len(steps) + 1
    moves = sorted(merits, key=lambda move: -merits[move] if advising else _place(move))
    # Splitting a run onto another card rarely looks good, but may as well fill the last rows.
    splits = [m for m in legal_moves(columns) if columns[m.target] and m not in merits]
    moves = (moves + splits)[:most]
    return moves if advising else sorted(moves, key=_place)


def picker(context: Context, saved: SavedGame, view: View, picked: list[int]) -> Keyboard:
    """A column, then a target, then a count; a step with few outcomes offers them directly."""
    moves = sorted([*legal_moves(view.face_up), *(move for move, _s in carries(view))], key=_place)
    moves = [m for m in moves if [m.source, m.target][: len(picked)] == picked]
    groups: dict[int, list[Move]] = {}
    for move in moves:
        groups.setdefault((move.source, move.target, move.count)[len(picked)], []).append(move)
    buttons = []
    for column, group in groups.items():
        if len(group) == 1 or len(moves) <= _OFFERED_AT_ONCE:
            buttons += [action_button(context, saved, view, move) for move in group]
            continue
        pile, path = view.face_up[column], [number + 1 for number in (*picked, column)]
        label = (
            f"{path[0]}→{path[1]} …"
            if picked
            else f"{path[0]}: {card_name(pile[-run_length(pile)])} …"
        )
        buttons.append(context.button(label, PICK, " ".join(map(str, path)), saved.stamp))
    back = context.button(_("Back"), "board", "", saved.stamp)
    return (*controls(context, saved, view)[:-1], back), *rows(buttons)


def _place(move: Move) -> int:
    return move.source << 8 | move.target << 4 | 15 - move.count
