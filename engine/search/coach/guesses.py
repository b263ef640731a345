"""Guesses at the next cards, from the unseen ones. The same cards always give the same guesses."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from engine.cards import Card, rank_of, suits_of_game, whole_deck
from engine.view import View


@dataclass(frozen=True, slots=True)
class Guess:
    cards: list[Card]
    """Every unseen card, in the order in which they would show."""
    weight: float = 1


def unseen_cards(view: View) -> list[Card]:
    """The cards that are face down or in the stock, sorted by rank."""
    seen = view.seen_cards()
    left = whole_deck(view.variant.runs, suits_of_game(view.suits, seen))
    left.subtract(seen)
    return sorted(left.elements(), key=rank_of)


def turned_cards(unseen: list[Card], number: int) -> list[Guess]:
    """One guess for each rank. Each ``number`` takes the next suit that the rank may have."""
    shuffled: list[Card] = np.random.default_rng(number).permutation(unseen).tolist()
    guesses = []
    for rank, group in groupby(unseen, rank_of):
        copies = list(group)
        kinds = sorted(set(copies))
        card = kinds[(number + rank) % len(kinds)]
        rest = shuffled.copy()
        rest.remove(card)
        guesses.append(Guess([card, *rest], len(copies)))
    return guesses


def dealt_rows(unseen: list[Card], number: int, count: int) -> list[Guess]:
    rows = np.random.default_rng(number).permuted(np.tile(unseen, (count, 1)), axis=1)
    return [Guess(row) for row in rows.tolist()]
