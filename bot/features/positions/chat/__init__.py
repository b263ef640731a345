"""/position: a game from another app or from real cards."""

from dataclasses import replace
from itertools import islice

from bot.chat.boards import board_reply
from bot.chat.command import Command, Option
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.playing import ask_for_hint
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.chat.requests import MAX_TEXT, Request
from bot.features.positions.actions import StudyPosition
from bot.features.positions.chat.naming import NAME_CARD, ask_for_card, name_card, read_typed_cards
from bot.features.positions.text import how_to_paste_text, position_fault_text, welcome_text
from bot.players.player import Player
from bot.wording.languages import N_, _
from engine.any_game import each_game
from engine.errors import RefusalError
from engine.notation import parse_moves
from engine.pasting.sketches import PositionError
from engine.pasting.typed_positions import looks_like_a_position, without_fence
from engine.tablefile import TableFileError
from engine.variants import SPIDER

MAX_UPLOAD = 50_000
"""In bytes. It is read in the bot's own process, so it must be quick to read and to replay."""
_PASTE = Option("cards", N_("Leave this out to get a box for many lines"))
_FILE = Option("file", N_("A table file, or a position as text"), is_file=True)


async def _position(context: Context) -> Reply:
    upload = context.request.upload
    if max(upload.size if upload else 0, len(context.text)) > MAX_UPLOAD:
        raise DeclinedError(
            _("That is over the limit of {limit} kB.").format(limit=MAX_UPLOAD // 1000)
        )
    if not upload and not context.text:
        return Reply(how_to_paste_text())
    try:
        data = await upload.read() if upload else context.text.encode(errors="replace")
        table, *others = islice(each_game(data), 2)
    except (PositionError, TableFileError) as error:
        raise DeclinedError(position_fault_text(error)) from None
    game = (await context.act(StudyPosition(table))).game
    await context.activate(game.id)
    news = welcome_text(game, has_others=bool(others))
    if table.unknown and not game.is_over:
        return await ask_for_hint(context, news, placement=Placement.NEW)
    return replace(board_reply(context, game, news), placement=Placement.NEW)


def _read_paste(request: Request, _player: Player) -> Request | None:
    """Take a file, or a message that holds a position rather than moves, for /position."""
    text = without_fence(request.text).strip()
    is_typed = looks_like_a_position(text) and _has_a_layout(text) and not _is_a_chain(text)
    is_paste = request.upload or text.startswith("{") or is_typed
    return replace(request, command="position") if is_paste else None


def _is_a_chain(text: str) -> bool:
    """Whether it is moves, which may be typed as their buttons show them, each with its card."""
    try:
        return len(text) <= MAX_TEXT and bool(parse_moves(text, SPIDER.columns))
    except RefusalError:
        return False


def _has_a_layout(text: str) -> bool:
    """Whether it is more than one line of cards, such as a row that was dealt."""
    return "\n" in text or ":" in text or len(text.replace(",", " ").split()) > 20


CHAT = ChatFeature(
    commands=(
        Command(
            "position",
            N_("Get advice on a game from elsewhere"),
            _position,
            options=(_PASTE, _FILE),
            place=190,
            takes_names=True,
            takes_a_paste=True,
        ),
        Command(NAME_CARD, "", name_card),
    ),
    on_bare_text=(_read_paste,),
    on_typed_move=(read_typed_cards,),
    on_board=(ask_for_card,),
)
