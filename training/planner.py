"""A planner that plays by the hand-made cost alone, for tuning that cost and as a baseline.

Like the coach, it sees only the view. A wide search lists the ways to turn a card, or to get ready
for a deal. The best of them are then tried against guesses at the unseen cards, each followed by a
narrow search. That is what finds the empty columns that can be won back.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from engine.moves import Action, Collect
from engine.rules import collectable
from engine.search import kernel as k
from engine.search.coach.guesses import unseen_cards
from engine.search.costs import Weights, cost_table
from engine.search.tables import (
    CELL,
    action_of,
    filling_moves,
    new_beam,
    new_work,
    pack_view,
    way_to,
)
from engine.search.tuned import PLANNING
from engine.view import View
from training.planner_kernel import explore, outlook

_MAX_PLIES = 60

_Way: TypeAlias = tuple[k.Array, int, list[int]]
"""The table that it leads to, its place in the search, and any further moves."""


@dataclass(frozen=True, slots=True)
class Effort:
    width: int = 128
    patience: int = 10
    turn_rounds: tuple[tuple[int, int], ...] = ((48, 0), (8, 26))
    """In each round, how many ways are left and how many guesses each gets; 0 leaves it blank."""
    deal_rounds: tuple[tuple[int, int], ...] = ((24, 8), (6, 40))
    guess_width: int = 4
    guess_patience: int = 4
    last_width: int = 384
    """The width of a second search, which runs only if the first finds nothing."""


def plan(view: View, weights: Weights | None = None, effort: Effort | None = None) -> list[Action]:
    """Actions that end by turning a card, dealing or completing a run; none if none are found."""
    if view.won:
        return []
    if runs := collectable(view):
        return [Collect(runs[0])]
    effort = effort or Effort()
    planner = _Planner(view, weights or PLANNING[view.suits], effort)
    moves = planner.choose(effort.width, effort.patience, 0)
    if not moves:
        moves = planner.choose(effort.last_width, 2 * effort.patience, k.SPLITS)
    return list(map(action_of, moves))


class _Planner:
    def __init__(self, view: View, weights: Weights, effort: Effort) -> None:
        self._view, self._effort, self._costs = view, effort, cost_table(weights)
        self._columns = view.variant.columns
        self._start = pack_view(view)
        self._unseen = np.array(unseen_cards(view) or [k.BLANK], CELL)
        self._row = np.full(min(view.stock, self._columns), k.BLANK, CELL)
        self._beam = new_beam(effort.guess_width * _MAX_PLIES, self._start)
        self._work = new_work(self._start, effort.guess_width, effort.guess_width * _MAX_PLIES)

    def choose(self, width: int, patience: int, mode: int) -> list[int]:
        hidden, start = int(self._start[k.HIDDEN]), self._start
        tables, facts = new_beam(width * _MAX_PLIES, start)
        work = new_work(start, width, width * _MAX_PLIES)
        rules = (self._columns, mode, hidden)
        size, _ = explore(tables, facts, (width, patience), rules, self._costs, work)
        order = facts[:size, k.SCORE].argsort(kind="stable")
        turning = order[tables[order, k.HIDDEN] < hidden]
        if len(turning):
            ways: list[_Way] = [
                (tables[at], at, []) for at in turning[: self._effort.turn_rounds[0][0]]
            ]
            return self._best(ways, facts, self._effort.turn_rounds, is_deal=False)
        if self._view.stock:
            return self._dealing(tables, facts, order)
        completing = order[tables[order, k.REMOVED] > 0]
        return way_to(facts, completing[0]) if len(completing) else []

    def _dealing(self, tables: k.Array, facts: k.Array, order: k.Array) -> list[int]:
        ways = []
        # What looks no better than dealing at once could only win by the luck of the guesses.
        for at in order[: min(order.argmin() + 1, self._effort.deal_rounds[0][0])]:
            fills, table = list[int](), tables[at]
            if not self._view.variant.deals_onto_gaps:
                fills, table = filling_moves(
                    table, self._columns, self._row, self._costs, self._work
                )
            ways.append((table, at, fills))
        return [*self._best(ways, facts, self._effort.deal_rounds, is_deal=True), 0]

    def _best(
        self,
        ways: list[_Way],
        facts: k.Array,
        rounds: tuple[tuple[int, int], ...],
        *,
        is_deal: bool,
    ) -> list[int]:
        limits = (self._effort.guess_width, self._effort.guess_patience)
        for kept, count in rounds:
            ways = ways[:kept]
            if len(ways) == 1:
                break
            guesses, scores = self._guesses(count, is_deal), []
            for table, at, more in ways:
                self._beam[1][0, k.SPENT] = facts[at, k.SPENT] + len(more)
                rules = (self._columns, 0, 0)
                scores.append(
                    outlook(table, guesses, *self._beam, limits, rules, self._costs, self._work)
                )
            ways = [ways[at] for at in np.argsort(scores, kind="stable")]
        _table, at, more = ways[0]
        return way_to(facts, at) + more

    def _guesses(self, count: int, is_deal: bool) -> k.Array:
        """Guess the next cards, in the same way for every table that looks the same."""
        size, unseen = len(self._row) if is_deal else 2, self._unseen
        if not count:
            return np.full((1, size), k.BLANK, CELL)
        count = count if is_deal else min(count, len(unseen))
        guesses = np.random.default_rng(count).permuted(
            np.tile(unseen, (count, 1 + (len(unseen) < size))), axis=1
        )
        if not is_deal:
            guesses[:, 0] = unseen[(2 * np.arange(count) + 1) * len(unseen) // (2 * count)]
        return np.ascontiguousarray(guesses[:, :size])
