"""The buttons under a board, and picking any other move with them."""

from functools import partial

from bot.chat.buttons import PER_ROW, Button, Keyboard, Style, rows
from bot.chat.viewer import Viewer
from bot.core.snapshots import Permit, Snapshot
from bot.wording.languages import _
from bot.wording.names import action_label
from engine.cards import card_name, run_length
from engine.moves import DEAL, Action, Collect, Move
from engine.rules import collectable, legal_moves
from engine.tactics.carrying import carries
from engine.tactics.merits import gain, is_sideways, useful_moves
from engine.view import View

PICK = "pick"
FILL = "fill"
GAME = "game"
MORE = "more"
BLANK = "blank"
MOVE_ROWS = 3
_OFFERED_AT_ONCE = 12


def new_game_row(viewer: Viewer) -> Keyboard:
    return ((viewer.button(_("New game"), "new", style=Style.PRIMARY),),)


def fill_button(viewer: Viewer, game: Snapshot) -> Button:
    return viewer.game_button(game, _("Fill the gaps and deal"), "deal", FILL, Style.PRIMARY)


def move_button(
    viewer: Viewer, game: Snapshot, action: Action, style: Style = Style.PLAIN
) -> Button:
    if isinstance(action, Move):
        command, text = "move", f"{action.source + 1} {action.target + 1} {action.count}"
    elif isinstance(action, Collect):
        command, text = "collect", str(action.column + 1)
    else:
        command, text = "deal", ""
    label = action_label(game.view, action)
    if style is Style.PLAIN and isinstance(action, Move) and is_sideways(game.view, action):
        label = f"({label})"
    return viewer.game_button(game, label, command, text, style)


def padded(viewer: Viewer, keyboard: Keyboard, height: int) -> Keyboard:
    """Add blank rows up to a height, so that no button jumps under the thumb between boards."""
    blanks = [viewer.button("·", BLANK, str(row)) for row in range(len(keyboard), height)]
    return (*keyboard, *rows(blanks, 1))


def more_rows(viewer: Viewer, game: Snapshot) -> Keyboard:
    ways = [
        (Permit.RESTART, _("New game"), "new"),
        (Permit.RESTART, _("Restart"), "restart"),
        (Permit.CHECK, _("Go back"), "check"),
        (Permit.MOVE, _("Resign"), "resign"),
        (Permit.MOVE, _("Score"), "score"),
        (Permit.MOVE, _("Your games"), "history"),
        *((Permit.MOVE, _(label), name) for label, name in viewer.services.features.more_buttons),
    ]
    return rows(permitted(viewer, game, ways), 3)


def permitted(
    viewer: Viewer, game: Snapshot, ways: list[tuple[Permit, str, str]]
) -> tuple[Button, ...]:
    """A button for each label and command that the game permits."""
    return tuple(
        viewer.game_button(game, label, command)
        for permit, label, command in ways
        if permit in game.allowed
    )


def control_row(
    viewer: Viewer, game: Snapshot, hint: Action | None = None, undo: int = 1
) -> tuple[Button, ...]:
    """Make the first row, which is the same on every board of a game."""
    deal = _("Deal ({count})").format(count=game.view.deals_left)
    deal_button = viewer.game_button(game, deal, "deal", style=_style_of(DEAL, hint))
    return (
        deal_button if game.has_deals else viewer.game_button(game, _("Restart"), "restart"),
        *permitted(viewer, game, [(Permit.HINT, _("Hint"), "hint")]),
        viewer.game_button(game, _("Undo"), "undo", str(undo) if undo > 1 else ""),
        viewer.game_button(game, _("Any move…"), PICK),
    )


def offered_rows(viewer: Viewer, game: Snapshot, hint: Action | None, room: int) -> Keyboard:
    """Up to ``room`` rows of moves, with the hinted one first."""
    most = room * PER_ROW
    hinted = [hint] if isinstance(hint, Move | Collect) else []
    collections = map(Collect, collectable(game.view))
    moves = offered_moves(game.view, most, advising=Permit.RANK_MOVES in game.allowed)
    actions = list(dict.fromkeys([*hinted, *collections, *moves]))[:most]
    return rows([move_button(viewer, game, action, _style_of(action, hint)) for action in actions])


def offered_moves(view: View, most: int, *, advising: bool) -> list[Move]:
    """Choose moves to offer: best first if ``advising``, else by column; idle ones come last."""
    columns, down = view.face_up, view.face_down
    merits = {move: gain(columns, down, move) for move in useful_moves(view)}
    for move, steps in carries(view):
        merit = gain(columns, down, move)
        if merit > 0 or not columns[move.target]:
            merits[move] = merit - (len(steps) - 1)
    moves = sorted(merits, key=lambda move: -merits[move]) if advising else _by_column([*merits])
    # Splitting a run onto another card rarely looks good, but may as well fill the last rows.
    splits = [move for move in legal_moves(columns) if columns[move.target] and move not in merits]
    moves = sorted(moves + splits, key=partial(is_sideways, view))
    return moves[:most]


def every_move(view: View) -> list[Move]:
    """Every legal move and every carry, by column."""
    return _by_column([*legal_moves(view.face_up), *(move for move, _steps in carries(view))])


def picking_rows(viewer: Viewer, game: Snapshot, picked: list[int]) -> Keyboard:
    """Offer a column, then a target, then a count. A later step with few moves offers those."""
    moves = [
        move
        for move in every_move(game.view)
        if [move.source, move.target][: len(picked)] == picked
    ]
    by_next_choice: dict[int, list[Move]] = {}
    for move in moves:
        next_choice = (move.source, move.target, move.count)[len(picked)]
        by_next_choice.setdefault(next_choice, []).append(move)

    buttons = []
    for choice, group in by_next_choice.items():
        if picked and (len(group) == 1 or len(moves) <= _OFFERED_AT_ONCE):
            buttons += [move_button(viewer, game, move) for move in group]
        else:
            buttons.append(_narrowing_button(viewer, game, [*picked, choice]))
    back = viewer.game_button(game, _("Back"), "board")
    return (*control_row(viewer, game)[:-1], back), *rows(buttons)


def _narrowing_button(viewer: Viewer, game: Snapshot, picked: list[int]) -> Button:
    numbers = [str(column + 1) for column in picked]
    if len(picked) == 1:
        pile = game.view.face_up[picked[0]]
        label = f"{numbers[0]}: {card_name(pile[-run_length(pile)])} …"
    else:
        label = f"{numbers[0]}→{numbers[1]} …"
    return viewer.game_button(game, label, PICK, " ".join(numbers))


def _style_of(action: Action, hint: Action | None) -> Style:
    return Style.PRIMARY if action == hint else Style.PLAIN


def _by_column(moves: list[Move]) -> list[Move]:
    return sorted(moves, key=lambda move: (move.source, move.target, -move.count))
