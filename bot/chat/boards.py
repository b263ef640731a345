"""The reply that shows a game: its picture, caption and buttons."""

from dataclasses import replace

from bot.chat import keyboards
from bot.chat.buttons import Button, Keyboard, Style
from bot.chat.card_buttons import NAME, NEVER_MIND, rank_rows
from bot.chat.challenges import rematch_button, share_button
from bot.chat.keyboards import MOVE_ROWS, PICK
from bot.chat.launchers import TableTarget
from bot.chat.links import SHARED_PAYLOAD, passing_on, way_in
from bot.chat.replies import Board, LiveGame, Placement, Reply
from bot.chat.viewer import Viewer
from bot.play import Entered, Permit, Snapshot
from bot.wording import contests
from bot.wording.endings import ending_lines, to_beat_text, yesterday_text
from bot.wording.languages import _
from bot.wording.moves import turned_text
from bot.wording.names import board_labels
from bot.wording.positions import question_text
from bot.wording.puzzles import puzzle_headline, task_text
from bot.wording.quoting import plain
from bot.wording.scores import cheer, itemised, uncounted_text
from engine.moves import Action
from engine.view import View


def board_reply(
    viewer: Viewer,
    game: Snapshot,
    news: str = "",
    *,
    hint: Action | None = None,
    offer: Button | None = None,
    footer: Keyboard = (),
    undo: int = 1,
    skippable: bool = True,
    as_text: bool = False,
) -> Reply:
    """``footer`` replaces the moves, and ``offer`` goes below them; Undo takes back ``undo``."""
    is_stuck = game.is_stuck
    if game.question:
        hint, footer = game.question.action, footer or rank_rows(viewer, game, game.question)
        news = f"{news} {question_text(game, game.question)}".strip()
        offer = viewer.game_button(game, _("Back"), NAME, NEVER_MIND)
    elif footer:
        offer = viewer.game_button(game, _("Back"), "board")
    board = board_picture(viewer, game.view, hint)
    as_text = as_text or viewer.player.text_board
    lines = [
        _title(viewer, game),
        news,
        turned_text(game) if as_text else "",
        _ending(game, is_stuck),
    ]
    if not game.is_over or game.view.won:
        lines.append(uncounted_text(game))
    if game.is_over:
        lines += [*ending_lines(game), *_lines_to_share(viewer, game)]
    elif game.match:
        lines.insert(1, to_beat_text(game.match))
    elif game.puzzle:
        lines[0] = _("Puzzle") + f" · {task_text(game.puzzle)}"
    if as_text:
        lines.append(board.description())
    if game.is_over:
        buttons = _afterwards(viewer, game)
    else:
        if footer:
            middle = footer[:MOVE_ROWS]
        elif is_stuck:
            middle = (_ways_out(viewer, game),)
        else:
            middle = keyboards.offered_rows(viewer, game, hint, MOVE_ROWS)
        buttons = (
            keyboards.control_row(viewer, game, hint, undo),
            *keyboards.padded(viewer, middle, MOVE_ROWS),
            _last_row(viewer, game, offer),
        )
    return Reply(
        "\n".join(filter(None, lines)),
        None if as_text else board,
        buttons,
        placement=Placement.IN_PLACE,
        role=LiveGame(
            game.board_name,
            is_skippable=skippable and not game.is_over,
            is_over=game.is_over,
        ),
    )


def entry_reply(viewer: Viewer, entered: Entered) -> Reply:
    """A contest's board. The first comes with the rules."""
    if not entered.is_new:
        return board_reply(viewer, entered.game)
    news = _("One attempt. Undo stops at a turned card or a deal. /games switches games.")
    if entered.yesterday:
        news = f"{yesterday_text(entered.yesterday)}\n{news}"
    return replace(board_reply(viewer, entered.game, news), placement=Placement.NEW)


def board_picture(viewer: Viewer, view: View, hint: Action | None = None) -> Board:
    return Board(view, board_labels(), viewer.player.look, hint)


def _title(viewer: Viewer, game: Snapshot) -> str:
    title = contests.title_of_game(game)
    is_seen_by_others = viewer.chat.is_group and not game.is_secret
    return f"{plain(viewer.user.name)} · {title}" if is_seen_by_others else title


def _ending(game: Snapshot, is_stuck: bool) -> str:
    view = game.view
    if game.puzzle:
        return puzzle_headline(game, game.puzzle) if game.is_over else ""
    if view.won:
        return f"🎉 {cheer(game.scoring, view)}\n{itemised(game.score_items)}"
    if game.is_over and (game.placing or game.match) and not game.is_casual:
        return _("Your attempt is over.")
    if game.is_over and not game.is_casual and not game.side:
        return _("Your attempt is over. /standings shows the table, /games your other games.")
    if game.is_over:
        return _("You resigned with a score of {score}.").format(score=view.score)
    if is_stuck and game.contest:
        return _("No moves left. Your result stands as it is; see /standings.")
    if is_stuck:
        return _("No moves left: nothing can turn a card or complete a run. /undo, or /new.")
    return ""


def _lines_to_share(viewer: Viewer, game: Snapshot) -> list[str]:
    if game.contest is None or game.placing is None:
        return []
    link = way_in(viewer.services, viewer.chat.platform, SHARED_PAYLOAD + game.id)
    return [_("To share:"), f"{contests.share_line(game.contest, game.view)} {link}"]


def _last_row(viewer: Viewer, game: Snapshot, offer: Button | None) -> tuple[Button, ...]:
    if offer is None and game.is_finishable:
        offer = viewer.game_button(game, _("Finish"), "finish", style=Style.PRIMARY)
    if offer is None and game.is_casual and not game.revision and not game.match:
        offer = viewer.game_button(game, _("Another game…"), PICK, keyboards.GAME)
    if offer is None and game.puzzle:
        offer = viewer.game_button(game, _("Give up"), "resign")
    first = offer or viewer.game_button(game, _("More…"), PICK, keyboards.MORE)
    launcher = viewer.services.launchers.get(viewer.chat.platform)
    play = (
        launcher.button(viewer.chat, TableTarget(game_id=game.id), viewer.user.id)
        if launcher
        else None
    )
    return (first, play) if play else (first,)


def _extras(viewer: Viewer, game: Snapshot) -> tuple[Button, ...]:
    extras: tuple[Button, ...] = ()
    if game.match and game.match.lead is not None:
        extras += (rematch_button(game.match),)
    elif game.is_casual:
        extras += (viewer.button(_("Duel on a fresh deal"), "challenge", "duel"),)
    if game.contest and game.placing:
        line = contests.share_line(game.contest, game.view)
        payload = SHARED_PAYLOAD + game.id
        extras += passing_on(viewer.services, viewer.chat.platform, _("Share"), payload, line)
    if game.contest and game.contest.day and not viewer.player.reminders:
        extras += (viewer.button(_("Remind me"), "remind", "on"),)
    return extras


def _afterwards(viewer: Viewer, game: Snapshot) -> Keyboard:
    if game.is_casual:
        again = viewer.game_button(game, _("Play again"), "new", "again", Style.PRIMARY)
        onwards: Keyboard = ((again, share_button(viewer, game)),)
    elif game.side:
        onwards = keyboards.after_side_game_row(viewer, game.side)
    else:
        onwards = keyboards.after_contest_row(viewer, game.id)
    ways_back = [
        (Permit.RESUME, _("Play on"), "resume"),
        (Permit.REPLAY, _("Replay"), "replay"),
        (Permit.REVIEW, _("Review"), "review"),
        (Permit.RESTART, _("Restart"), "restart"),
    ]
    looking_back = keyboards.permitted(viewer, game, ways_back)
    return tuple(row for row in (*onwards, _extras(viewer, game), looking_back) if row)


def _ways_out(viewer: Viewer, game: Snapshot) -> tuple[Button, ...]:
    ways = [
        (Permit.CHECK, _("Go back"), "check"),
        (Permit.RESTART, _("New game"), "new"),
        (Permit.RESTART, _("Restart"), "restart"),
        (Permit.MOVE, _("Resign"), "resign"),
    ]
    return keyboards.permitted(viewer, game, ways)
