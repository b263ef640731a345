"""Saying which card showed: by typing it, or with buttons for its rank and then its suit."""

from dataclasses import replace

from bot.chat.boards import BoardDraft, board_reply
from bot.chat.buttons import MAX_PER_ROW, Button, Keyboard, rows
from bot.chat.context import Context
from bot.chat.playing import ask_for_hint
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.chat.viewer import Viewer
from bot.core.refusals import Reason, RefusedError
from bot.core.snapshots import GameSummary, Permit, Question, Snapshot
from bot.features.positions.actions import NameCards
from bot.features.positions.text import how_to_name_text
from bot.wording.languages import _
from bot.wording.moves import played_text
from engine.cards import ACE, KING, Card, Suit, card_code, card_name, rank_name, rank_of
from engine.pasting.written_cards import read_card, read_named_cards

NAME_CARD = "card"
_NEVER_MIND = "cancel"
_FOR_COLUMN = "#"
"""Before the column that a button was drawn for, so that a double tap names only one card."""


def ask_for_card(viewer: Viewer, game: Snapshot, draft: BoardDraft) -> None:
    """Put the ranks under the board of a game that waits for a card."""
    if game.question:
        draft.hint = game.question.action
        draft.footer = draft.footer or _rank_rows(viewer, game, game.question)
        draft.offer = viewer.game_button(game, _("Back"), NAME_CARD, _NEVER_MIND)


async def read_typed_cards(context: Context, game: GameSummary) -> Reply | None:
    if not game.waits_for_cards:
        return None
    return await _answer_if_cards(context, await context.look(), context.text)


async def name_card(context: Context) -> Reply:
    """The answer to "Which card turned up?"."""
    game = await context.look(Permit.MOVE)
    if game.question is None:
        raise RefusedError(Reason.NOTHING_TO_NAME)
    text, _mark, column = context.text.partition(_FOR_COLUMN)
    if column and column != str(game.question.columns[0] + 1):
        return replace(board_reply(context, game), placement=Placement.REDRAW)
    if text.strip().casefold() == _NEVER_MIND:
        return await _name(context, [])
    reply = await _answer_if_cards(context, game, text)
    if reply is None:
        raise DeclinedError(how_to_name_text())
    return reply


async def _answer_if_cards(context: Context, game: Snapshot, text: str) -> Reply | None:
    """None unless the game waits for cards and the text names some, or only a rank."""
    if game.question is None:
        return None
    if cards := read_named_cards(text, game.view.suits):
        return await _name(context, cards)
    rank = rank_of(read_card(text.strip(), suit=Suit.SPADES) or 0)
    if cards := _cards_of_rank(game.question, rank):
        if len(cards) == 1:
            return await _name(context, cards)
        return board_reply(context, game, footer=_suit_row(context, game, game.question, rank))
    return None


async def _name(context: Context, cards: list[Card]) -> Reply:
    """Name the cards. The player came for advice, so a hint follows unasked."""
    played = await context.act(NameCards(cards))
    if played.steps and not played.game.is_over:
        return await ask_for_hint(context, played_text(played))
    return board_reply(context, played.game, played_text(played))


def _rank_rows(viewer: Viewer, game: Snapshot, question: Question) -> Keyboard:
    """A rank that only one card has left is offered as that card."""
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
    return viewer.game_button(
        game, label, NAME_CARD, f"{word} {_FOR_COLUMN}{question.columns[0] + 1}"
    )
