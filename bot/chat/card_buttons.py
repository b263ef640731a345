"""Buttons for saying which card showed in a game from elsewhere: its rank, and then its suit."""

from bot.chat.buttons import MAX_PER_ROW, Button, Keyboard, rows
from bot.chat.viewer import Viewer
from bot.play.snapshots import Question, Snapshot
from engine.cards import ACE, KING, Card, card_code, card_name, rank_name, rank_of

NAME = "card"
NEVER_MIND = "cancel"
FOR_COLUMN = "#"
"""Before the column that a button was drawn for, so that a double tap names only one card."""


def rank_rows(viewer: Viewer, game: Snapshot, question: Question) -> Keyboard:
    """A rank that only one card has left is offered as that card."""
    buttons = []
    for rank in range(ACE, KING + 1):
        cards = cards_of_rank(question, rank)
        if len(cards) == 1:
            buttons.append(_card_button(viewer, game, question, cards[0]))
        elif cards:
            buttons.append(_button(viewer, game, question, rank_name(rank), rank_name(rank)))
    return rows(buttons, MAX_PER_ROW)


def suit_row(viewer: Viewer, game: Snapshot, question: Question, rank: int) -> Keyboard:
    return rows([_card_button(viewer, game, question, c) for c in cards_of_rank(question, rank)])


def cards_of_rank(question: Question, rank: int) -> list[Card]:
    return [card for card in question.candidates if rank_of(card) == rank]


def _card_button(viewer: Viewer, game: Snapshot, question: Question, card: Card) -> Button:
    return _button(viewer, game, question, card_name(card), card_code(card))


def _button(viewer: Viewer, game: Snapshot, question: Question, label: str, word: str) -> Button:
    return viewer.game_button(game, label, NAME, f"{word} {FOR_COLUMN}{question.columns[0] + 1}")
