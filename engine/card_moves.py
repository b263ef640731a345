"""Moves that are named by their cards, such as ``5 on 6`` or ``9S 10S``, and not by columns."""

import contextlib
import re
from dataclasses import dataclass
from typing import NamedTuple

from engine import errors
from engine.cards import Card, parse_card, rank_of
from engine.moves import Move
from engine.rules import cards_taken, complete_move, legal_moves
from engine.tactics.carrying import carries
from engine.view import View

_RANK = r"ace|jack|queen|king|10|[1-9atjqk]"
_PHRASE = re.compile(
    rf"""
    (?P<rank>{_RANK}) (?P<suit>[♠♥♦♣shdc])?
    (?: \s* (?P<on>onto|on) \s* | \s* (?:to|-*>|-) \s* | \s+ )
    (?: (?P<onto_rank>{_RANK}) (?P<onto_suit>[♠♥♦♣shdc])?
      | (?:(?:an?|the)\s+)? (?:gap|empty|space) (?:\s+column)? )
    """,
    re.VERBOSE,
)


class NamedCard(NamedTuple):
    card: Card
    has_suit: bool
    """If not, it means any card of that rank."""

    def means(self, card: Card) -> bool:
        return card == self.card if self.has_suit else rank_of(card) == rank_of(self.card)


@dataclass(frozen=True, slots=True)
class CardMove:
    text: str
    card: NamedCard
    onto: NamedCard | None
    """None means an empty column."""
    columns: tuple[int, int] | None
    """The columns that its words could also name."""

    def resolve(self, view: View) -> Move:
        """The one move that it means. Raises WhichMoveError if there are more, or none."""
        meant = _moves_of(view, self.card, self.onto)
        if len(meant) == 1:
            return meant[0]
        if meant:
            raise errors.WhichMoveError(self.text, tuple(meant), is_ambiguous=True)
        others = _moves_of(view, self.onto, self.card) if self.onto else []
        if self.columns:
            with contextlib.suppress(errors.RefusalError):
                by_column = complete_move(view, *self.columns)
                others += [by_column] if by_column in legal_moves(view.face_up) else []
        raise errors.WhichMoveError(self.text, tuple(dict.fromkeys(others)), is_ambiguous=False)


def read_card_move(text: str) -> CardMove | None:
    """Read text in lower case. Two bare numbers are columns, unless "on" stands between them."""
    match = _PHRASE.fullmatch(text)
    if match is None:
        return None
    rank, onto_rank = match["rank"], match["onto_rank"] or ""
    are_numbers = (rank + onto_rank).isdecimal() and not (match["suit"] or match["onto_suit"])
    if are_numbers and onto_rank and not match["on"]:
        return None
    onto = _named(onto_rank, match["onto_suit"]) if onto_rank else None
    columns = (int(rank) - 1, int(onto_rank) - 1) if are_numbers and onto_rank else None
    return CardMove(text, _named(rank, match["suit"]), onto, columns)


def _named(rank: str, suit: str | None) -> NamedCard:
    letter = {"10": "t", "1": "a"}.get(rank, rank[0])
    return NamedCard(parse_card(letter + (suit or "s")), has_suit=bool(suit))


def _moves_of(view: View, card: NamedCard, onto: NamedCard | None) -> list[Move]:
    """The moves of such a card onto such a place. One empty column stands for them all."""

    def fits(move: Move) -> bool:
        target = view.face_up[move.target]
        is_there = bool(target) and onto.means(target[-1]) if onto else move.target in view.gaps[:1]
        return is_there and card.means(cards_taken(view, move)[0])

    plain = list(filter(fits, legal_moves(view.face_up)))
    return plain or [move for move, _steps in carries(view) if fits(move)]
