"""/position: a game from another app or from real cards, and saying which cards it turns up."""

from dataclasses import replace
from itertools import islice

from bot.chat.boards import BoardDraft, board_reply
from bot.chat.buttons import MAX_PER_ROW, Button, Keyboard, rows
from bot.chat.command import Command, Option
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.playing import ask_for_hint
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.chat.requests import MAX_TEXT, Request
from bot.chat.viewer import Viewer
from bot.core.refusals import Reason, RefusedError
from bot.core.snapshots import GameSummary, Permit, Question, Snapshot
from bot.features.positions.actions import NameCards, StudyPosition
from bot.features.positions.text import (
    how_to_name_text,
    how_to_paste_text,
    other_files_text,
    other_suit_text,
    position_fault_text,
    welcome_text,
)
from bot.players.player import Player
from bot.wording.languages import N_, _
from bot.wording.moves import played_text
from engine.any_game import each_game
from engine.cards import ACE, KING, Card, card_code, card_name, rank_name, rank_of
from engine.errors import RefusalError
from engine.json_text import TableFileError, holds_json
from engine.notation import parse_moves
from engine.pasting.sketches import PositionError
from engine.pasting.typed_lines import without_fence
from engine.pasting.typed_positions import looks_like_a_position
from engine.pasting.written_cards import read_named_cards, read_rank
from engine.variants import SPIDER

MAX_UPLOAD = 50_000
"""The most bytes in a paste or a file. The bot's own process reads it, so that must be quick."""
_PASTE = Option("cards", N_("Leave this out to get a box for many lines"))
_FILE = Option("file", N_("A table file, or a position as text"), is_file=True)
_NAME_CARD = "card"
_NEVER_MIND = "cancel"
_FOR_COLUMN = "#"
"""Precedes the column that a button was drawn for, so that a double tap names only one card."""


async def _position(context: Context) -> Reply:
    upload = context.request.upload
    if max(upload.size if upload else 0, len(context.text)) > MAX_UPLOAD:
        complaint = _("That is over the limit of {limit} kB.")
        raise DeclinedError(f"{complaint.format(limit=MAX_UPLOAD // 1000)} {other_files_text()}")
    if not upload and not context.text:
        return Reply(how_to_paste_text())
    try:
        data = await upload.read() if upload else context.text.encode(errors="replace")
        table, *others = islice(each_game(data, context.text if upload else ""), 2)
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
    is_paste = request.upload or holds_json(text) or is_typed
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


def _ask_for_card(viewer: Viewer, game: Snapshot, draft: BoardDraft) -> None:
    """Put the ranks under the board of a game that waits for a card."""
    if game.question:
        draft.hint = game.question.action
        draft.footer = draft.footer or _rank_rows(viewer, game, game.question)
        draft.offer = viewer.game_button(game, _("Back"), _NAME_CARD, _NEVER_MIND)


async def _read_typed_cards(context: Context, game: GameSummary) -> Reply | None:
    if not game.waits_for_cards:
        return None
    return await _answer_if_cards(context, await context.look(), context.text)


async def _card(context: Context) -> Reply:
    """Take the player's answer to which card turned up."""
    game = await context.look(Permit.MOVE)
    if game.question is None:
        raise RefusedError(Reason.NOTHING_TO_NAME)
    text, _mark, column = context.text.partition(_FOR_COLUMN)
    if column and column != str(game.question.columns[0] + 1):
        return replace(board_reply(context, game), placement=Placement.REDRAW)
    if text.strip().casefold() == _NEVER_MIND:
        return await _name_cards(context, [])
    if reply := await _answer_if_cards(context, game, text):
        return reply
    raise DeclinedError(how_to_name_text())


async def _answer_if_cards(context: Context, game: Snapshot, text: str) -> Reply | None:
    """Name the cards in the text, or offer the suits of a bare rank. None if it has neither."""
    if game.question is None:
        return None
    if named := read_named_cards(text, game.view):
        if complaint := other_suit_text(game, named):
            raise DeclinedError(complaint)
        return await _name_cards(context, named)
    rank = read_rank(text)
    if cards := _cards_of_rank(game.question, rank):
        if len(cards) == 1:
            return await _name_cards(context, cards)
        return board_reply(context, game, footer=_suit_row(context, game, game.question, rank))
    return None


async def _name_cards(context: Context, cards: list[Card]) -> Reply:
    """Name the cards. The player came for advice, so a hint follows unasked."""
    played = await context.act(NameCards(cards))
    if played.steps and not played.game.is_over:
        return await ask_for_hint(context, played_text(played))
    return board_reply(context, played.game, played_text(played))


def _rank_rows(viewer: Viewer, game: Snapshot, question: Question) -> Keyboard:
    """Make a button for each rank that it could be. A rank with one card left shows that card."""
    buttons = []
    for rank in range(ACE, KING + 1):
        cards = _cards_of_rank(question, rank)
        if len(cards) == 1:
            buttons.append(_card_button(viewer, game, question, cards[0]))
        elif cards:
            buttons.append(_button(viewer, game, question, rank_name(rank), rank_name(rank)))
    return rows(buttons, MAX_PER_ROW)


def _suit_row(viewer: Viewer, game: Snapshot, question: Question, rank: int) -> Keyboard:
    return rows([_card_button(viewer, game, question, c) for c in _cards_of_rank(question, rank)])


def _cards_of_rank(question: Question, rank: int) -> list[Card]:
    return [card for card in question.candidates if rank_of(card) == rank]


def _card_button(viewer: Viewer, game: Snapshot, question: Question, card: Card) -> Button:
    return _button(viewer, game, question, card_name(card), card_code(card))


def _button(viewer: Viewer, game: Snapshot, question: Question, label: str, word: str) -> Button:
    column = question.columns[0] + 1
    return viewer.game_button(game, label, _NAME_CARD, f"{word} {_FOR_COLUMN}{column}")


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
        Command(_NAME_CARD, "", _card),
    ),
    on_bare_text=(_read_paste,),
    on_typed_move=(_read_typed_cards,),
    on_board=(_ask_for_card,),
)
