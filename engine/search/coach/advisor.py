"""Choosing a plan. It gets only the view, and each hidden card is a blank.

A wide search lists the ways to the next new card, and gives the table its value. The best few are
then compared by playing on from them.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engine.hints import Plan
from engine.moves import DEAL
from engine.search import kernel as k
from engine.search.coach import beam
from engine.search.coach.comparing import Comparison, Option, score
from engine.search.coach.guesses import unseen_cards
from engine.search.coach.nodes import CERTAIN
from engine.search.coach.searcher import Searcher, table_row
from engine.search.coach.weights import trained_network
from engine.search.tables import action_of
from engine.tactics.plans import views_along
from engine.variants import GIGANTIC, SPIDER, Variant
from engine.view import View

_DECIDED = 4.5
"""Beyond these log-odds either way, the widest search is not worth its time."""
_LAST_WIDTH, _LAST_PATIENCE = 512, 20
"""The limits of a last search, which splits runs freely, and runs only if nothing was found."""
_MOST_WAYS_LOOKED_AT, _MOST_OPTIONS, _MOST_OF_A_FAMILY = 400, 12, 2
_MOVE_CHARGES = {1: 0.00033, 2: 0.0009, 4: 0.0027}
"""By suits, the share of its chance to win that the coach gives up to save a move."""
_GIGANTIC_MOVE_CHARGES = _MOVE_CHARGES | {4: 0.0054}
"""With the usual charge, its four-suit wins are 7% longer and no more frequent."""
_MOVES_FOR_A_RUN = 2
"""How many moves each run in suit is expected to take later, so that a join is never put off."""


@dataclass(frozen=True, slots=True)
class Effort:
    width: int = 96
    patience: int = 16
    widest: int = 0
    """The width of a second search, if the first left tables unexplored and the game is open."""
    steps: int = 0
    """Plans are compared only until so many steps have been taken in all."""


def full_effort(variant: Variant) -> Effort:
    """A game of more than two decks has more turns to hint and review, so each gets less."""
    if variant.decks > SPIDER.decks:
        return Effort(96, 20, widest=384, steps=150_000)
    return Effort(96, 20, widest=1024, steps=550_000)


class Advisor:
    """Advises on one table. It uses a `Searcher`, so only the newest advisor is usable."""

    def __init__(self, view: View, effort: Effort | None = None) -> None:
        self._view, self._effort = view, effort or full_effort(view.variant)
        self._unseen = unseen_cards(view)
        network = trained_network(view.variant, view.suits)
        self._searcher = Searcher(view.variant, view.suits, network)
        self._comparison = Comparison(self._searcher, self._unseen, view)
        self._ending = self._search(self._table_of(view))
        self.value = self._searcher.best_value
        """The table's log-odds of winning, as the network sees them; None if it has no way on."""

    def best(self, unlike: Sequence[Plan] = ()) -> Option | None:
        """The best plan that is unlike all of these, if there is one. It can be asked only once."""
        options = self._options(unlike)
        if len(options) < 2 or self._ending == beam.RUN or not self._unseen:
            return options[0] if options else None
        return self._comparison.best_of(options, self._effort.steps)

    def lead_over(self, best: Option, plan: Plan, rounds: int) -> float:
        """The log-odds by which it beats a player's own plan, which turns a card or deals."""
        table = self._table_of(views_along(self._view, plan)[-1])
        own = Option(plan, table, self._searcher.judge(table, dealing=plan[-1] == DEAL), 0)
        if own.deals == best.deals and (table == best.table).all():
            return 0
        return self._comparison.lead(best, own, rounds)

    def _table_of(self, view: View) -> k.Array:
        return table_row(view.face_down, view.face_up, view.stock, self._unseen)

    def _search(self, start: k.Array) -> int:
        searcher, effort = self._searcher, self._effort
        ending = searcher.search(start, effort.width, effort.patience)
        if effort.widest and searcher.was_cut and abs(searcher.best_value or 0) < _DECIDED:
            ending = searcher.search(start, effort.widest, effort.patience)
        if ending == beam.NOTHING:
            ending = searcher.search(start, _LAST_WIDTH, _LAST_PATIENCE, splits=True)
        return ending

    def _options(self, unlike: Sequence[Plan]) -> list[Option]:
        """The best ways, less those that are much the same as a better one."""
        searcher, options = self._searcher, list[Option]()
        ways = searcher.ways()
        ends = searcher.nodes[["family", "cost", "value", "spent"]][ways]
        moves = ends["spent"] + _MOVES_FOR_A_RUN * searcher.runs_at(ways)
        by_suits = _GIGANTIC_MOVE_CHARGES if self._view.variant == GIGANTIC else _MOVE_CHARGES
        charges = by_suits[self._view.suits] * moves
        costs_by_family: dict[int, set[int]] = {}
        for at in (-score(ends["value"], charges)).argsort(kind="stable")[:_MOST_WAYS_LOOKED_AT]:
            way, (family, cost, value, _spent) = int(ways[at]), ends[at].item()
            costs = costs_by_family.setdefault(family, set())
            if cost in costs or len(costs) == _MOST_OF_A_FAMILY:
                continue
            plan = tuple(map(action_of, searcher.moves_to(way) + [0] * (self._ending == beam.DEAL)))
            if any(_is_like(plan, other) for other in unlike):
                continue
            costs.add(cost)
            options.append(Option(plan, searcher.table_at(way), value, float(charges[at])))
            if len(options) == (_MOST_OPTIONS if self._effort.steps else 1) or value == CERTAIN:
                break
        return options


def _is_like(plan: Plan, other: Plan) -> bool:
    """Whether the plan begins as the other does, or only adds to the other's moves."""
    return plan[0] == other[0] or (other != (DEAL,) and Counter(plan) >= Counter(other))
