"""Saying no: to words that make no sense, and to what the play layer refuses."""

from dataclasses import replace

from bot.chat.boards import draft_board
from bot.chat.buttons import MAX_ROWS, PER_ROW, Keyboard, rows
from bot.chat.contest_messages import messages_about
from bot.chat.keyboards import fill_button, move_button, new_game_row
from bot.chat.replies import Placement, Reply
from bot.chat.viewer import Viewer
from bot.core.groups import read_group
from bot.core.refusals import Reason, Refusal
from bot.wording.languages import _
from bot.wording.quoting import plain
from engine.errors import GapsError, HowManyError, RefusalError, WhichMoveError
from engine.moves import Move


class DeclinedError(Exception):
    """Stop with this answer. Whatever the command had changed is dropped."""

    def __init__(self, text: str, buttons: Keyboard = ()) -> None:
        super().__init__(text)
        self.reply = _saying_no(text, buttons)


def unknown_words(words: str, example: str) -> DeclinedError:
    complaint = _("I don't know “{word}”; try {example}.")
    return DeclinedError(complaint.format(word=plain(words), example=example))


def contradiction(word: str, example: str) -> DeclinedError:
    complaint = _("“{word}” contradicts an earlier word; try {example}.")
    return DeclinedError(complaint.format(word=plain(word), example=example))


def anonymous_refusal() -> DeclinedError:
    text = _("I can't tell who you are while you post anonymously. Write to me in private.")
    return DeclinedError(text)


async def refusal_reply(viewer: Viewer, refusal: Refusal) -> Reply:
    reply = _saying_no(viewer.wording.refusal(refusal), await _ways_forward(viewer, refusal))
    is_pointer = refusal.reason is Reason.UNREACHABLE
    return replace(reply, placement=Placement.POINTER) if is_pointer else reply


def _saying_no(text: str, buttons: Keyboard) -> Reply:
    return Reply(text, buttons=buttons) if buttons else Reply(notice=text)


async def _ways_forward(viewer: Viewer, refusal: Refusal) -> Keyboard:
    """The buttons that would get the player past a refusal."""
    game, error = refusal.game, refusal.error
    is_over = refusal.reason in (Reason.GAME_OVER, Reason.ATTEMPT_OVER)
    if is_over and game and not game.is_casual:
        return (tuple(draft_board(viewer, game).onward),)
    if is_over or refusal.reason is Reason.NO_GAME:
        return new_game_row(viewer)
    if refusal.reason is Reason.UNREACHABLE:
        group = await read_group(viewer.services.core, refusal.group_key)
        messages = await messages_about(viewer.services, refusal.contest_id, group)
        return ((messages.join_button(as_link=True),),) if messages else ()
    if isinstance(error, GapsError) and game:
        return ((fill_button(viewer, game),),)
    return rows([move_button(viewer, game, move) for move in moves_to_offer(error)]) if game else ()


def moves_to_offer(error: RefusalError | None) -> list[Move]:
    """The moves between which a player must choose, when their words did not."""
    if isinstance(error, HowManyError):
        return [Move(error.source, error.target, count) for count in range(1, error.most + 1)]
    return list(error.moves[: MAX_ROWS * PER_ROW]) if isinstance(error, WhichMoveError) else []
