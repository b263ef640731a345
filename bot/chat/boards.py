"""The reply that shows a game: its picture, caption and buttons."""

from dataclasses import dataclass, field, replace

from bot.chat.buttons import Button, Keyboard, Style
from bot.chat.keyboards import MORE, MOVE_ROWS, PICK, control_row, offered_rows, padded, permitted
from bot.chat.replies import Board, Placement, Reply
from bot.chat.viewer import Viewer
from bot.core.links import TableTarget
from bot.core.snapshots import Permit, Snapshot
from bot.players.games import Uncounted
from bot.players.live_boards import LiveGame
from bot.wording.feature import GameText
from bot.wording.languages import _
from bot.wording.moves import turned_text
from bot.wording.names import board_labels
from bot.wording.quoting import plain
from bot.wording.scores import cheer, itemised, uncounted_text
from engine.moves import Action
from engine.view import View


@dataclass(slots=True)
class BoardDraft:
    """The parts of a board that features may amend in `ChatFeature.on_board`."""

    text: GameText
    hint: Action | None = None
    """The action that the picture and the buttons point out."""
    footer: Keyboard = ()
    """Rows that take the place of the moves."""
    offer: Button | None = None
    """The button in the last row; Menu… if there is none."""
    beside: list[Button] = field(default_factory=list)
    """More buttons for that row."""
    onward: list[Button] = field(default_factory=list)
    """Once the game is over, the first row: what to play next."""
    extras: list[Button] = field(default_factory=list)
    """Once the game is over, the second row."""
    keeping: list[Button] = field(default_factory=list)
    """Once the game is over, the last row: what to do with it from here on."""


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
    """Show a game. ``undo`` is how many moves the Undo button takes back."""
    if footer:
        offer = viewer.game_button(game, _("Back"), "board")
    elif offer is None and game.is_finishable:
        offer = viewer.game_button(game, _("Finish"), "finish", style=Style.PRIMARY)
        if game.finish_would_cost:
            offer = replace(offer, label=_("Finish (no record)"), style=Style.PLAIN)
    draft = draft_board(viewer, game, hint, footer, offer)
    text, is_stuck = draft.text, game.is_stuck
    board = board_picture(viewer, game.view, draft.hint)
    as_text = as_text or viewer.player.text_board
    lines = [
        _title(viewer, game, text),
        text.to_beat,
        f"{news} {text.question}".strip(),
        turned_text(game) if as_text else "",
        text.headline or _ending(game, is_stuck),
        uncounted_text(game) if _says_uncounted(game) else "",
        *text.results,
        board.description() if as_text else "",
    ]
    if game.is_over:
        buttons = _rows_when_over(viewer, game, draft)
    else:
        buttons = _rows_in_play(viewer, game, draft, is_stuck, undo)
    caption = "\n".join(filter(None, lines))
    picture = None if as_text else board
    role = LiveGame(game.board_name, skippable and not game.is_over, is_over=game.is_over)
    return Reply(caption, picture, buttons, placement=Placement.IN_PLACE, role=role)


def draft_board(
    viewer: Viewer,
    game: Snapshot,
    hint: Action | None = None,
    footer: Keyboard = (),
    offer: Button | None = None,
) -> BoardDraft:
    """Collect what the features add to a game's board."""
    draft = BoardDraft(viewer.wording.describe(game), hint, footer, offer)
    for subscriber in viewer.services.features.on_board:
        subscriber(viewer, game, draft)
    if game.is_over and (game.is_aside or not game.is_casual):
        casual_id = viewer.player.casual
        command = "history" if casual_id else "new"
        draft.onward.append(viewer.button(_("Casual game"), command, casual_id))
    return draft


def board_picture(viewer: Viewer, view: View, hint: Action | None = None) -> Board:
    return Board(view, board_labels(), viewer.player.look, hint)


def _title(viewer: Viewer, game: Snapshot, text: GameText) -> str:
    title = f"{text.kind} · {text.task}" if text.task else text.title
    is_seen_by_others = viewer.chat.is_group and not game.is_secret
    return f"{plain(viewer.user.name)} · {title}" if is_seen_by_others else title


def _says_uncounted(game: Snapshot) -> bool:
    """A named deal is the player's own choice, so only its first board and its win remind them."""
    is_reminded = game.uncounted_because is not Uncounted.NAMED_DEAL or not game.revision
    return game.view.won or (is_reminded and not game.is_over)


def _ending(game: Snapshot, is_stuck: bool) -> str:
    view = game.view
    if view.won:
        return f"🎉 {cheer(game.scoring, view)}\n{itemised(game.score_items)}"
    if game.is_over and (game.placing or game.match or game.is_aside) and game.contest:
        return _("Your attempt is over.")
    if game.is_over and not game.is_casual and not game.side:
        return _("Your attempt is over. /standings shows the table, /history your other games.")
    if game.is_over:
        return _("You resigned with a score of {score}.").format(score=view.score)
    if is_stuck and game.contest:
        return _("No moves left. Your result stands as it is; see /standings.")
    if is_stuck:
        return _("No moves left: nothing can turn a card or complete a run. /undo, or /new.")
    return ""


def _rows_in_play(
    viewer: Viewer, game: Snapshot, draft: BoardDraft, is_stuck: bool, undo: int
) -> Keyboard:
    if draft.footer:
        middle = draft.footer[:MOVE_ROWS]
    elif is_stuck:
        ways_out = [
            (Permit.CHECK, _("Go back"), "check"),
            (Permit.RESTART, _("New game"), "new"),
            (Permit.RESTART, _("Restart"), "restart"),
            (Permit.MOVE, _("Resign"), "resign"),
        ]
        middle = (permitted(viewer, game, ways_out),)
    else:
        middle = offered_rows(viewer, game, draft.hint, MOVE_ROWS)
    offer = draft.offer or viewer.game_button(game, _("Menu…"), PICK, MORE)
    launcher = viewer.services.launchers.get(viewer.chat.platform)
    table = launcher.button(viewer.chat, TableTarget(game.id), viewer.user.id) if launcher else None
    return (
        control_row(viewer, game, draft.hint, undo),
        *padded(viewer, middle, MOVE_ROWS),
        (offer, *draft.beside, *filter(None, [table])),
    )


def _rows_when_over(viewer: Viewer, game: Snapshot, draft: BoardDraft) -> Keyboard:
    ways_back = [
        (Permit.RESUME, _("Play on"), "resume"),
        (Permit.REPLAY, _("Replay"), "replay"),
        (Permit.REVIEW, _("Review"), "review"),
        (Permit.RESTART, _("Restart"), "restart"),
    ]
    keyboard = (draft.onward, draft.extras, permitted(viewer, game, ways_back), draft.keeping)
    return tuple(tuple(row) for row in keyboard if row)
