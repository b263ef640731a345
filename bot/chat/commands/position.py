"""/position: a game from another app or from real cards, and saying which cards it shows."""

from dataclasses import replace
from itertools import islice

from bot.chat.boards import board_reply
from bot.chat.card_buttons import FOR_COLUMN, NEVER_MIND, cards_of_rank, suit_row
from bot.chat.context import Context
from bot.chat.playing import ask_for_hint
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.chat.requests import MAX_TEXT
from bot.play.actions import NameCards, StudyPosition
from bot.play.refusals import Reason, RefusedError
from bot.play.snapshots import Permit, Snapshot
from bot.players.games import Side
from bot.wording.languages import _
from bot.wording.moves import played_text
from bot.wording.positions import how_to_paste_text, position_fault_text, welcome_text
from engine.any_game import each_game
from engine.cards import Card, Suit, rank_of
from engine.errors import RefusalError
from engine.notation import parse_moves
from engine.pasting.sketches import PositionError
from engine.pasting.typed_positions import looks_like_a_position, without_fence
from engine.pasting.written_cards import read_card, read_named_cards
from engine.tablefile import TableFileError
from engine.variants import SPIDER

MAX_UPLOAD = 50_000
"""In bytes. It is read in the bot's own process, so it must be quick to read and to replay."""


def is_a_paste(text: str) -> bool:
    """Whether a message with no command holds a position rather than moves."""
    text = without_fence(text).strip()
    return text.startswith("{") or (
        looks_like_a_position(text) and _has_a_layout(text) and not _is_a_chain(text)
    )


def _is_a_chain(text: str) -> bool:
    """Moves may be typed as their buttons show them, each with its card."""
    try:
        return len(text) <= MAX_TEXT and bool(parse_moves(text, SPIDER.columns))
    except RefusalError:
        return False


def _has_a_layout(text: str) -> bool:
    """A dealt row, named on one line, has none."""
    return "\n" in text or ":" in text or len(text.replace(",", " ").split()) > 20


async def position(context: Context) -> Reply:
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


async def card(context: Context) -> Reply:
    """The answer to "Which card turned up?"."""
    game = await context.look(Permit.MOVE)
    if game.question is None:
        raise RefusedError(Reason.NOTHING_TO_NAME)
    text, _mark, column = context.text.partition(FOR_COLUMN)
    if column and column != str(game.question.columns[0] + 1):
        return replace(board_reply(context, game), placement=Placement.REDRAW)
    if text.strip().casefold() == NEVER_MIND:
        return await _name(context, [])
    reply = await answer_if_cards(context, game, text)
    if reply is None:
        raise DeclinedError(_("Name each card like 9S, 10H or AD, from left to right."))
    return reply


async def answer_if_cards(context: Context, game: Snapshot, text: str) -> Reply | None:
    """None unless the game waits for cards and the text names some, or only a rank."""
    if game.question is None or game.side is not Side.POSITION:
        return None
    if cards := read_named_cards(text, game.view.suits):
        return await _name(context, cards)
    rank = rank_of(read_card(text.strip(), suit=Suit.SPADES) or 0)
    if cards := cards_of_rank(game.question, rank):
        if len(cards) == 1:
            return await _name(context, cards)
        return board_reply(context, game, footer=suit_row(context, game, game.question, rank))
    return None


async def _name(context: Context, cards: list[Card]) -> Reply:
    """They came for advice, so it follows each new card unasked."""
    played = await context.act(NameCards(cards))
    if played.steps and not played.game.is_over:
        return await ask_for_hint(context, played_text(played))
    return board_reply(context, played.game, played_text(played))
