"""The reply that shows a game: its picture, caption and buttons."""

from bot.commands.context import Context
from bot.commands.keyboards import MAX_ROWS, controls, move_rows
from bot.commands.sharing import challenge_button
from bot.contests import words
from bot.i18n import _
from bot.liveboards import CASUAL
from bot.messages import Board, Button, Keyboard, Reply, Style, plain
from bot.players import SavedGame
from bot.wording.names import board_labels, game_title
from bot.wording.scores import score_lines
from engine.advice import no_moves_left
from engine.moves import Action
from engine.scoring import earns_praise
from engine.view import View


def show(
    context: Context,
    saved: SavedGame,
    news: str = "",
    *,
    hint: Action | None = None,
    offer: Button | None = None,
    footer: Keyboard = (),
    undo: int = 1,
    skippable: bool = True,
    as_text: bool = False,
) -> Reply:
    """``offer`` gets a row above the moves and ``footer`` goes below; Undo takes back ``undo``."""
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
    board, as_text = picture_of(context, view, hint), as_text or context.player.text_board
    if as_text:
        lines.append(board.description())

    if offer is None and saved.finishable and view.is_open:
        offer = context.button(_("Finish"), "finish", "", saved.stamp, Style.PRIMARY)
    buttons: Keyboard = (controls(context, saved, view, hint, undo), *([(offer,)] if offer else ()))
    if saved.is_over:
        buttons = _afterwards(context, saved)
    elif is_stuck:
        buttons += (_ways_out(context, saved),)
    else:
        room = MAX_ROWS - len(buttons) - len(footer)
        buttons += move_rows(context, saved, view, hint, room) + footer
    return Reply(
        "\n".join(filter(None, lines)),
        None if as_text else board,
        buttons,
        in_place=True,
        skippable=skippable and not saved.is_over,
        game=context.player.active or CASUAL,
        final=saved.is_over,
    )


def picture_of(context: Context, view: View, hint: Action | None = None) -> Board:
    return Board(view, board_labels(), context.player.look, hint)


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


def _afterwards(context: Context, saved: SavedGame) -> Keyboard:
    def button(label: str, command: str, text: str = "", style: Style = Style.PLAIN) -> Button:
        return context.button(label, command, text, saved.stamp, style)

    first = context.after_contest_row(saved) if context.player.active else ()
    if context.is_secret:
        return first
    again = button(_("Play again"), "new", "again", Style.PRIMARY)
    looking_back = button(_("Replay"), "replay"), button(_("Review"), "review")
    return (
        *(first or [(again, challenge_button(context, saved))]),
        (*looking_back, button(_("Restart"), "restart")),
    )


def _ways_out(context: Context, saved: SavedGame) -> tuple[Button, ...]:
    ways = {_("Resign"): "resign"}
    if not context.contest:
        ways = {_("Go back"): "check", _("New game"): "new", _("Restart"): "restart"} | ways
    return tuple(context.button(label, way, "", saved.stamp) for label, way in ways.items())
