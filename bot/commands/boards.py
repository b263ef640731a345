"""The reply that shows a game: its picture, caption and buttons."""

from collections.abc import Sequence

from bot.commands.context import Context
from bot.contests import words
from bot.i18n import _
from bot.messages import Board, Button, Keyboard, Reply, Style, plain
from bot.players import SavedGame
from bot.wording.names import action_label, board_labels, game_title
from bot.wording.scores import score_lines
from engine.advice import no_moves_left, useful_moves
from engine.moves import Action, Collect, Move
from engine.rules import collectable
from engine.scoring import earns_praise
from engine.view import View

_PER_ROW = 4
_MOVE_BUTTONS = 16
"""Discord allows five rows, and the first is for Deal, Hint and Undo."""


def show(
    context: Context,
    saved: SavedGame,
    news: str = "",
    *,
    hint: Action | None = None,
    offer: Button | None = None,
    skippable: bool = True,
) -> Reply:
    view, user = saved.view(), context.request.user
    title = game_title(view.variant, view.suits, saved.game.scoring)
    if context.contest:
        title = words.title(context.contest)
    if context.request.chat.is_group and not context.is_secret:
        title = f"{plain(user.name)} · {title}"
    is_stuck = not saved.is_over and no_moves_left(view)
    lines = [title, news, _outcome(context, saved, view, is_stuck)]
    if saved.is_over and context.contest and context.contest.day:
        lines += [_("To share:"), words.share_line(context.contest, view)]
    return Reply(
        "\n".join(filter(None, lines)),
        picture_of(context, view, hint),
        _keyboard(context, saved, view, hint, offer, is_stuck),
        in_place=True,
        skippable=skippable and not saved.is_over,
    )


def picture_of(context: Context, view: View, hint: Action | None = None) -> Board:
    return Board(view, board_labels(), hint)


def rows(buttons: Sequence[Button], width: int = _PER_ROW) -> Keyboard:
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


def _outcome(context: Context, saved: SavedGame, view: View, is_stuck: bool) -> str:
    if view.won:
        praise = earns_praise(saved.game.scoring, view)
        cheer = _("You won in under 100 moves. Superb!") if praise else _("You won!")
        return f"🎉 {cheer}\n{score_lines(saved)}"
    if saved.is_over and context.player.active:
        return _("Your attempt is over. /standings shows the table, /games your other games.")
    if is_stuck and context.contest:
        return _("No moves left. Your result stands as it is; see /standings.")
    if saved.is_over:
        return _("You resigned with a score of {score}.").format(score=view.score)
    if is_stuck:
        return _("No moves left: nothing can turn a card or complete a run. /undo, or /new.")
    return ""


def _keyboard(
    context: Context,
    saved: SavedGame,
    view: View,
    hint: Action | None,
    offer: Button | None,
    is_stuck: bool,
) -> Keyboard:
    def button(label: str, command: str, style: Style = Style.PLAIN) -> Button:
        return context.button(label, command, "", saved.stamp, style)

    if saved.is_over and context.player.active:
        return context.after_contest_row(saved)
    if saved.is_over:
        return ((button(_("New game"), "new", Style.PRIMARY), button(_("Restart"), "restart")),)
    deal_style = Style.PRIMARY if hint and not isinstance(hint, Move | Collect) else Style.PLAIN
    controls = (
        button(_("Deal ({count})").format(count=view.deals_left), "deal", deal_style),
        button(_("Hint"), "hint"),
        button(_("Undo"), "undo"),
    )
    if is_stuck and context.contest:
        return controls, (button(_("Resign"), "resign"),)
    if is_stuck:
        return controls, (button(_("New game"), "new"), button(_("Restart"), "restart"))
    first = [hint] if isinstance(hint, Move | Collect) else []
    actions = dict.fromkeys([*first, *map(Collect, collectable(view)), *useful_moves(view)])
    moves = [
        action_button(
            context, saved, view, action, Style.PRIMARY if action == hint else Style.PLAIN
        )
        for action in list(actions)[:_MOVE_BUTTONS]
    ]
    if offer is None and saved.finishable and view.is_open:
        offer = button(_("Finish"), "finish", Style.PRIMARY)
    return (*controls, offer) if offer else controls, *rows(moves)
