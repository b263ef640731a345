"""One search at a time over the visible cards, for one variant and number of suits."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from engine.cards import ACE, rank_of
from engine.search import kernel as k
from engine.search.coach import beam
from engine.search.coach.layout import WORK
from engine.search.compiling import Box, new_box
from engine.search.costs import cost_table
from engine.search.tables import CELL
from engine.search.tuned import PLANNING
from engine.variants import Variant

_KNOWN_VARIANTS = ("spider", "relaxed", "spiderette", "wisp", "spiderwort", "gigantic")
"""The variants in the order of the network's inputs. Any other is treated as Spider."""


def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def log_odds_of(chance: float) -> float:
    chance = min(max(chance, 1e-8), 1 - 1e-8)
    return math.log(chance / (1 - chance))


@cache
def _shared_work() -> Box:
    return new_box(WORK)


class Searcher:
    """Runs the coach's beam. All searchers share one workspace, so only the newest is usable."""

    def __init__(self, variant: Variant, suits: int, network: Box) -> None:
        self.work = work = _shared_work()
        work["costs"] = cost_table(PLANNING[suits])
        work["variant"] = (
            _KNOWN_VARIANTS.index(variant.key) if variant.key in _KNOWN_VARIANTS else 0
        )
        work["places"], work["deals_onto_gaps"] = variant.columns, variant.deals_onto_gaps
        work["column_count"] = 0
        self.unseen: k.Array = work["unseen"]
        """How many there are of each card. The caller sets this, and `show` keeps it up."""
        self.nodes: k.Array = work["nodes"]
        self._network = network
        self._places = variant.columns
        self._moves = np.zeros(256, CELL)

    def charge_for_moves(self, log_odds: float) -> None:
        self.work["move_charge"] = log_odds

    def search(
        self, table: k.Array, stock: int, width: int, patience: int, *, splits: bool = False
    ) -> int:
        """Search for ways to the next new card, and return how they end, such as `beam.TURN`."""
        beam.load(self.work, self._network, table, stock)
        return beam.search(self.work, self._network, width, patience, splits)

    def judge(self, table: k.Array, stock: int, *, dealing: bool) -> float:
        """The network's log-odds of winning from this table, with no search."""
        beam.load(self.work, self._network, table, stock)
        return beam.judge_first(self.work, self._network, dealing)

    @property
    def was_cut(self) -> bool:
        """Whether the last search left some table unexplored."""
        return bool(self.work["is_cut"])

    @property
    def best_way(self) -> int:
        return int(self.work["best_way"])

    def ways(self) -> list[int]:
        """The nodes at which the last search's ways end, best first."""
        ways = self.work["ways"][: self.work["way_count"]]
        ranked: list[int] = ways[(-self.nodes["score"][ways]).argsort(kind="stable")].tolist()
        return ranked

    def follow(self, way: int, table: k.Array) -> list[int]:
        """Play a way on the table, in place, and return its moves."""
        count = beam.follow(self.work, way, table, np.empty_like(table), self._moves)
        moves: list[int] = self._moves[:count].tolist()
        return moves

    def deal_blanks(self, table: k.Array, stock: int) -> int:
        """Deal a row of blanks onto the table, in place, and return how many cards are left."""
        row = np.full(min(stock, self._places), k.BLANK, CELL)
        k.play(table.copy(), table, self._places, 0, row)
        return stock - len(row)

    def show(self, table: k.Array, cards: Iterator[int]) -> None:
        """Put the next of these cards in place of each free blank."""
        while (cell := beam.free_blank(table, self._places)) >= 0:
            table[cell] = card = next(cards)
            self.unseen[card] -= 1
            if rank_of(card) == ACE:  # It may complete a run, which a deal of nothing takes away.
                k.play(table.copy(), table, self._places, 0, table[:0])

    def is_cleared(self, table: k.Array, stock: int) -> bool:
        return not stock and not table[k.LENGTHS : k.LENGTHS + self._places].any()
