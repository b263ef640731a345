"""One search at a time over the visible cards, for one variant and number of suits."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from engine.cards import RUN_LENGTH, Card, Pile, ends_in_whole_run
from engine.search import kernel as k
from engine.search.coach import playing
from engine.search.coach.layout import TABLE_LENGTH, WORK
from engine.search.compiling import Box, new_box
from engine.search.costs import cost_table
from engine.search.tables import CELL
from engine.search.tuned import PLANNING
from engine.variants import Variant

KNOWN_VARIANTS = ("spider", "relaxed", "spiderette", "wisp", "spiderwort", "gigantic")
"""The variants in the order of the network's inputs. Any other is treated as Spider."""


def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def log_odds_of(chance: float) -> float:
    chance = min(max(chance, 1e-8), 1 - 1e-8)
    return math.log(chance / (1 - chance))


def table_row(
    face_down: Sequence[int], face_up: Sequence[Pile], stock: int, unseen: Sequence[Card]
) -> k.Array:
    """The table in the form that `coach.tables` describes. Whole runs leave it."""
    row = [stock]
    for down, pile in zip(face_down, face_up, strict=True):
        while ends_in_whole_run(pile):
            pile = pile[:-RUN_LENGTH]
        row += [down, *pile, 0]
    row += unseen
    return np.array(row + [0] * (TABLE_LENGTH - len(row)), CELL)


def unseen_in(table: k.Array, columns: int) -> k.Array:
    """The part of a table's row that has the unseen cards."""
    numbers, start = table.tolist(), 1
    for _ in range(columns):
        start = numbers.index(0, start + 1) + 1
    return table[start : numbers.index(0, start)]


@cache
def _shared_work() -> Box:
    return new_box(WORK)


class Searcher:
    """Runs the coach's beam. All searchers share one workspace, so only the newest is usable."""

    def __init__(self, variant: Variant, suits: int, network: Box) -> None:
        self.work = work = _shared_work()
        work["costs"] = cost_table(PLANNING[suits])
        work["variant"] = KNOWN_VARIANTS.index(variant.key) if variant.key in KNOWN_VARIANTS else 0
        work["places"], work["deals_onto_gaps"] = variant.columns, variant.deals_onto_gaps
        work["column_count"] = work["steps"] = 0
        self.nodes: k.Array = work["nodes"]
        self.network = network

    def search(self, table: k.Array, width: int, patience: int, *, splits: bool = False) -> int:
        """Search for ways to the next new card, and return how they end, such as `beam.TURN`."""
        playing.search_table(self.work, self.network, table, width, patience, splits)
        return int(self.work["ending"])

    def judge(self, table: k.Array, *, dealing: bool) -> float:
        """The network's log-odds of winning from this table, with no search."""
        return playing.judge_table(self.work, self.network, table, dealing)

    def chances_after(
        self, table: k.Array, guesses: k.Array, width: int, turns: int, *, dealing: bool
    ) -> k.Array:
        """A row for each guess at the unseen cards, with the chance after each further turn."""
        values, limits = np.empty((len(guesses), turns)), (width, 4 + width // 2)
        playing.play_on(self.work, self.network, table, dealing, guesses, *limits, values)
        chances: k.Array = 1 / (1 + np.exp(-values))
        return chances

    @property
    def steps(self) -> int:
        """How much work this searcher has done: a step for each table met, and two to judge it."""
        return int(self.work["steps"])

    @property
    def was_cut(self) -> bool:
        """Whether the last search left some table unexplored."""
        return bool(self.work["is_cut"])

    @property
    def best_value(self) -> float | None:
        """The log-odds at the end of the last search's best way, if it found one."""
        return float(self.nodes["value"][self.work["best_way"]]) if self.work["way_count"] else None

    def ways(self) -> k.Array:
        """The nodes at which the last search's ways end."""
        ways: k.Array = self.work["ways"][: self.work["way_count"]]
        return ways

    def runs_at(self, ways: k.Array) -> k.Array:
        """For each, how many runs in suit are face up. A lone card is one."""
        columns = self.work["tables"][ways, : self.work["places"]]
        runs: k.Array = self.work["columns"]["runs"][columns].sum(axis=1)
        return runs

    def moves_to(self, way: int) -> list[int]:
        moves = []
        while way:
            moves.append(int(self.nodes["move"][way]))
            way = int(self.nodes["parent"][way])
        return moves[::-1]

    def table_at(self, way: int) -> k.Array:
        table = np.zeros(TABLE_LENGTH, CELL)
        playing.table_at(self.work, way, table)
        return table
