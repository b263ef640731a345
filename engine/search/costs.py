"""What makes a table look bad, as the look-up table that the kernel reads."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.cards import KING
from engine.search import kernel as k

_SCALE = 16


@dataclass(frozen=True, slots=True)
class Weights:
    """Costs; lower is better. A card lying on the next higher of its suit costs nothing."""

    suit_break: float = 5
    """A card on the next higher rank of another suit."""
    rank_break: float = 10
    """A card on any rank but the next higher."""
    blocking: float = 0
    """Extra for a card that is no lower than the card that it covers."""
    foot: float = 10
    """A column's first card."""
    king_foot: float = 10
    """A King as a column's first card, where it has nowhere better to be."""
    on_blank: float = 10
    """A card on one that is unknown."""
    face_down: float = 0
    any_face_down: float = 0
    """A column with face-down cards, times the square root of their number."""
    tangle: float = 0
    """Levels off with the work to clear a column, so it pays to keep some nearly clear."""
    tangle_span: float = 6
    long_run: float = 0
    """Subtracted for a run, by the square of its length."""
    free_ace: float = 0
    """An Ace at a column's end, where it takes no card."""
    free_blank: float = 0
    first_gap: float = 5
    """Subtracted for the first empty column."""
    next_gap: float = 5
    completed: float = 10
    """Subtracted for a run that has left."""
    move: float = 0


@lru_cache(maxsize=16)
def cost_table(weights: Weights) -> k.Array:
    w, table, n = weights, np.zeros((k.SINGLE + 1, 64)), np.arange(64)
    under, card = n[:, None], n[None, :]
    kinds = [
        (under == 0) & (card & 15 == KING),
        under == 0,
        (under == k.BLANK) | (card == k.BLANK),
        under - card == 1,
        (under & 15) - (card & 15) == 1,
        card & 15 >= under & 15,
    ]
    prices = [w.king_foot, w.foot, w.on_blank, 0, w.suit_break, w.rank_break + w.blocking]
    table[k.PAIR : k.PAIR + 64] = np.select(kinds, prices, w.rank_break)
    table[k.RUN] = -w.long_run * np.maximum(n - 1, 0) ** 2 / 12
    table[k.DOWN] = w.face_down * n + w.any_face_down * np.sqrt(n)
    table[k.CURVE] = w.tangle * (1 - np.exp(-n / max(abs(w.tangle_span), 0.5)))
    table[k.END] = w.free_ace * (n & 15 == 1) + w.free_blank * (n == k.BLANK)
    table[k.GAPS, 1:] = -w.first_gap - w.next_gap * n[:-1]
    table[k.SINGLE, [k.PER_RUN, k.PER_MOVE]] = -w.completed - 12 * w.long_run, w.move
    table *= _SCALE
    table[k.TANGLE : k.TANGLE + 64] = np.select(kinds, [4, 2, 2, 0, 1, 2], 2)
    return np.rint(table).astype(np.int64)
