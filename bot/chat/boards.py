"""The reply that shows a game: its picture, caption and buttons."""

from dataclasses import replace

from bot.chat import keyboards
from bot.chat.buttons import MAX_ROWS, Button, Keyboard, Style
from bot.chat.challenges import share_button
from bot.chat.doors import Start
from bot.chat.replies import Board, LiveGame, Placement, Reply
from bot.chat.viewer import Viewer
from bot.play import Entered, Permit, Snapshot
from bot.players.keys import CASUAL
from bot.wording import contests
from bot.wording.languages import _
from bot.wording.names import board_labels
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
    """``offer`` gets a row above the moves and ``footer`` goes below; Undo takes back ``undo``."""
    is_stuck = game.is_stuck
    board = board_picture(viewer, game.view, hint)
    as_text = as_text or viewer.player.text_board
    lines = [_title(viewer, game), news, _ending(game, is_stuck)]
    if not game.is_over or game.view.won:
        lines.append(uncounted_text(game))
    if game.is_over and game.contest and game.contest.day:
        lines += [_("To share:"), contests.share_line(game.contest, game.view)]
    if as_text:
        lines.append(board.description())

    if game.is_over:
        buttons = _afterwards(viewer, game)
    else:
        buttons = (keyboards.control_row(viewer, game, hint, undo), *_offer(viewer, game, offer))
        if is_stuck:
            buttons += (_ways_out(viewer, game),)
        else:
            room = MAX_ROWS - len(buttons) - len(footer)
            buttons += keyboards.offered_rows(viewer, game, hint, room) + footer
        buttons = _with_play_button(viewer, game, buttons)
    return Reply(
        "\n".join(filter(None, lines)),
        None if as_text else board,
        buttons,
        placement=Placement.IN_PLACE,
        role=LiveGame(
            CASUAL if game.is_casual else game.id,
            is_skippable=skippable and not game.is_over,
            is_over=game.is_over,
        ),
    )


def entry_reply(viewer: Viewer, entered: Entered) -> Reply:
    """A contest's board. The first comes with the rules."""
    if not entered.is_new:
        return board_reply(viewer, entered.game)
    news = _("One attempt. Undo stops at a turned card or a deal. /games switches games.")
    return replace(board_reply(viewer, entered.game, news), placement=Placement.NEW)


def board_picture(viewer: Viewer, view: View, hint: Action | None = None) -> Board:
    return Board(view, board_labels(), viewer.player.look, hint)


def _title(viewer: Viewer, game: Snapshot) -> str:
    title = contests.title_of_game(game)
    is_seen_by_others = viewer.chat.is_group and not game.is_secret
    return f"{plain(viewer.user.name)} · {title}" if is_seen_by_others else title


def _ending(game: Snapshot, is_stuck: bool) -> str:
    view = game.view
    if view.won:
        return f"🎉 {cheer(game.scoring, view)}\n{itemised(game.score_items)}"
    if game.is_over and not game.is_casual:
        return _("Your attempt is over. /standings shows the table, /games your other games.")
    if game.is_over:
        return _("You resigned with a score of {score}.").format(score=view.score)
    if is_stuck and game.contest:
        return _("No moves left. Your result stands as it is; see /standings.")
    if is_stuck:
        return _("No moves left: nothing can turn a card or complete a run. /undo, or /new.")
    return ""


def _offer(viewer: Viewer, game: Snapshot, offer: Button | None) -> Keyboard:
    if offer is None and game.is_finishable:
        offer = viewer.game_button(game, _("Finish"), "finish", style=Style.PRIMARY)
    return ((offer,),) if offer else ()


def _with_play_button(viewer: Viewer, game: Snapshot, buttons: Keyboard) -> Keyboard:
    door = viewer.services.doors.get(viewer.chat.platform)
    button = door.button(viewer.chat, Start(game_id=game.id), viewer.user.id) if door else None
    if door is None or button is None:
        return buttons
    controls, *moves = buttons
    return (*buttons, (button,)) if door.has_spare_row else ((*controls, button), *moves)


def _afterwards(viewer: Viewer, game: Snapshot) -> Keyboard:
    if game.is_casual:
        again = viewer.game_button(game, _("Play again"), "new", "again", Style.PRIMARY)
        onwards: Keyboard = ((again, share_button(viewer, game)),)
    else:
        onwards = keyboards.after_contest_row(viewer, game.id)
    ways_back = [
        (Permit.RESUME, _("Play on"), "resume"),
        (Permit.REPLAY, _("Replay"), "replay"),
        (Permit.REVIEW, _("Review"), "review"),
        (Permit.RESTART, _("Restart"), "restart"),
    ]
    looking_back = _permitted(viewer, game, ways_back)
    return (*onwards, looking_back) if looking_back else onwards


def _ways_out(viewer: Viewer, game: Snapshot) -> tuple[Button, ...]:
    ways = [
        (Permit.CHECK, _("Go back"), "check"),
        (Permit.RESTART, _("New game"), "new"),
        (Permit.RESTART, _("Restart"), "restart"),
        (Permit.MOVE, _("Resign"), "resign"),
    ]
    return _permitted(viewer, game, ways)


def _permitted(
    viewer: Viewer, game: Snapshot, ways: list[tuple[Permit, str, str]]
) -> tuple[Button, ...]:
    """A button for each label and command that the game permits."""
    return tuple(
        viewer.game_button(game, label, command)
        for permit, label, command in ways
        if permit in game.allowed
    )
