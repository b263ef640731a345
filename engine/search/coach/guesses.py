"""Guesses at the next cards, from the unseen ones. The same cards always give the same guesses."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from engine.cards import Card, rank_of, suits_of_game, whole_deck
from engine.search import kernel as k
from engine.search.tables import CELL
from engine.view import View

_ROWS = 16


@dataclass(frozen=True, slots=True)
class Guesses:
    orders: k.Array
    """Each row has every unseen card, in the order in which they would show."""
    shares: k.Array
    """How likely each is. They add up to 1."""


def unseen_cards(view: View) -> list[Card]:
    """The cards that are face down or in the stock, sorted by rank."""
    seen = view.seen_cards()
    left = whole_deck(view.variant.runs, suits_of_game(view.suits, seen))
    left.subtract(seen)
    return sorted(sorted(left.elements()), key=rank_of)


def turned_cards(unseen: list[Card], number: int) -> Guesses:
    """One guess for each rank. Each ``number`` takes another of that rank's cards."""
    ranks = [list(copies) for _rank, copies in groupby(unseen, rank_of)]
    orders = _shuffles(unseen, number, len(ranks))
    for place, (order, copies) in enumerate(zip(orders, ranks, strict=True)):
        spread = copies[::2] + copies[1::2]  # So that twins do not come one after the other.
        at = (order == spread[(number + place) % len(copies)]).argmax()
        order[0], order[at] = order[at], order[0]
    return Guesses(orders, np.array(list(map(len, ranks))) / len(unseen))


def dealt_rows(unseen: list[Card], number: int) -> Guesses:
    return Guesses(_shuffles(unseen, number, _ROWS), np.full(_ROWS, 1 / _ROWS))


def _shuffles(unseen: list[Card], number: int, count: int) -> k.Array:
    cards = np.tile(np.array(unseen, CELL), (count, 1))
    return np.random.default_rng(number).permuted(cards, axis=1)
