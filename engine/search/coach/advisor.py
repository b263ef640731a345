"""Choosing a plan. It gets only the view, and each hidden card is a blank.

A wide search lists the ways to the next new card. The best few are tried against guesses at that
card, each followed by a narrow search, and the weaker ones drop out after each round.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.hints import Plan
from engine.moves import DEAL
from engine.search import kernel as k
from engine.search.coach import beam
from engine.search.coach.guesses import Guess, dealt_rows, turned_cards, unseen_cards
from engine.search.coach.nodes import CERTAIN
from engine.search.coach.searcher import Searcher, chance_of, log_odds_of
from engine.search.coach.weights import trained_network
from engine.search.tables import action_of, pack_view
from engine.tactics.plans import views_along
from engine.view import View

_LAST_WIDTH, _LAST_PATIENCE = 512, 20
"""The limits of a second search, which runs only if the first finds nothing."""
_DECIDED = 6.0
"""Beyond these log-odds either way, guesses are not worth their time."""
_MAX_WAYS_LOOKED_AT = 200
_WAYS_TO_ONE_CARD = 3
_MOVE_CHARGES = {1: 0.0005, 2: 0.0015, 4: 0.003}
"""By suits, the share of its chance to win that the coach gives up to save a move."""
_MAX_MOVE_CHARGE = 0.05
"""The most log-odds charged for a move. More only puts off moves that must be made."""


@dataclass(frozen=True, slots=True)
class Effort:
    width: int = 192
    patience: int = 12
    rounds: tuple[int, ...] = (6, 2)
    """How many ways go into each round of guesses."""
    margin: float = 0.15
    """A way that trails by more than these log-odds is out; each round halves it."""
    rows: int = 16
    """How many rows are guessed in each round, for a plan that deals."""
    guess_width: int = 6
    guess_patience: int = 4
    network_in_turns: int = 6
    """How many guesses at a turned card weigh as much as the network's own value."""
    network_in_deals: int = 24
    """How many guesses at a dealt row weigh as much as the network's own value."""


_FULL = Effort()
_FULL_FOR_ONE_DECK = Effort(rounds=(16, 6, 2), margin=0.6, network_in_turns=2, network_in_deals=6)
"""The network knows these games less well, and their small tables leave time for more guesses."""


@dataclass(slots=True)
class Option:
    plan: Plan
    table: k.Array
    """The table after the plan, and before any deal."""
    value: float
    """The log-odds of winning, as the network sees them."""
    value_in_guesses: int
    """How many guesses the network's value counts for."""
    guesses: int = 0
    guessed_weight: float = 0
    guessed_chances: float = 0

    @property
    def deals(self) -> bool:
        return self.plan[-1] == DEAL

    @property
    def merit(self) -> float:
        """The value, corrected by the guesses. It compares only with one of as many rounds."""
        if not self.guesses:
            return self.value
        worth = self.value_in_guesses
        guessed = log_odds_of(self.guessed_chances / self.guessed_weight)
        return (worth * self.value + self.guesses * guessed) / (worth + self.guesses)


class Advisor:
    """Chooses a plan for one table. It uses a `Searcher`, so only the newest advisor is usable."""

    def __init__(self, view: View, effort: Effort | None = None) -> None:
        self._view = view
        self._effort = effort or (_FULL_FOR_ONE_DECK if view.variant.decks == 1 else _FULL)
        self._start = pack_view(view)
        self._unseen = unseen_cards(view)
        self._unseen_counts = np.bincount(np.array(self._unseen, int), minlength=64)
        self._searcher = Searcher(view.variant, view.suits, trained_network(view.suits))
        self._searcher.unseen[:] = self._unseen_counts
        # The surer the win, the more log-odds go to the same share of the chance.
        odds = math.exp(self._searcher.judge(self._start, view.stock, dealing=False))
        self._charge = min(_MOVE_CHARGES[view.suits] * (1 + odds), _MAX_MOVE_CHARGE)
        self._searcher.charge_for_moves(self._charge)

    def best(self, unlike: Sequence[Plan] = (), rival: Option | None = None) -> Option | None:
        """The best plan, or None if there is none. A ``rival`` is tried on the same guesses."""
        options = self._options(unlike)
        margin = self._effort.margin
        for number, kept in enumerate(self._effort.rounds if self._unseen else ()):
            options = [
                o for o in options[:kept] if self._score(o) > self._score(options[0]) - margin
            ]
            if len(options) + bool(rival) < 2 or (options and abs(options[0].value) > _DECIDED):
                break
            for option in [*options, rival] if rival else options:
                self._try_guesses(option, number)
            options.sort(key=self._score, reverse=True)
            margin /= 2
        return options[0] if options else None

    def option_for(self, plan: Plan) -> Option:
        """A player's own plan, which must end by turning a card or dealing."""
        table, stock = pack_view(views_along(self._view, plan)[-1]), self._view.stock
        return self._option(
            plan, table, self._searcher.judge(table, stock, dealing=plan[-1] == DEAL)
        )

    def _option(self, plan: Plan, table: k.Array, value: float) -> Option:
        effort = self._effort
        worth = effort.network_in_deals if plan[-1] == DEAL else effort.network_in_turns
        return Option(plan, table, value, worth)

    def _score(self, option: Option) -> float:
        return option.merit - self._charge * len(option.plan)

    def _options(self, unlike: Sequence[Plan]) -> list[Option]:
        """The best ways, less those that are much the same as a better one."""
        searcher, effort, stock = self._searcher, self._effort, self._view.stock
        ending = searcher.search(self._start, stock, effort.width, effort.patience)
        if ending == beam.NOTHING:
            ending = searcher.search(self._start, stock, _LAST_WIDTH, _LAST_PATIENCE, splits=True)
        options: list[Option] = []
        costs_by_card: dict[int, set[int]] = {}
        for way in searcher.ways()[:_MAX_WAYS_LOOKED_AT]:
            node = searcher.nodes[way]
            if ending == beam.TURN:
                costs = costs_by_card.setdefault(int(node["move"]) >> 8, set())
                if node["cost"] in costs or len(costs) == _WAYS_TO_ONE_CARD:
                    continue
            table = self._start.copy()
            moves = searcher.follow(way, table)
            plan = tuple(map(action_of, [*moves, 0] if ending == beam.DEAL else moves))
            if any(_is_like(plan, other) for other in unlike):
                continue
            if ending == beam.TURN:
                costs.add(int(node["cost"]))
            options.append(self._option(plan, table, float(node["value"])))
            if len(options) == max(effort.rounds, default=1) or node["value"] == CERTAIN:
                break
        return options[:1] if ending == beam.RUN else options

    def _try_guesses(self, option: Option, number: int) -> None:
        if option.deals:
            guesses = dealt_rows(self._unseen, number, self._effort.rows)
        else:
            guesses = turned_cards(self._unseen, number)
        for guess in guesses:
            option.guesses += 1
            option.guessed_weight += guess.weight
            option.guessed_chances += guess.weight * self._chance_after(option, guess)

    def _chance_after(self, option: Option, guess: Guess) -> float:
        searcher, effort = self._searcher, self._effort
        table, stock = option.table.copy(), self._view.stock
        if option.deals:
            stock = searcher.deal_blanks(table, stock)
        searcher.show(table, iter(guess.cards))
        ending = searcher.search(table, stock, effort.guess_width, effort.guess_patience)
        if ending == beam.NOTHING and searcher.was_cut:
            ending = searcher.search(table, stock, 6 * effort.guess_width, effort.patience)
        searcher.unseen[:] = self._unseen_counts
        if ending == beam.NOTHING:
            return float(searcher.is_cleared(table, stock))
        return chance_of(searcher.nodes["value"][searcher.best_way])


def _is_like(plan: Plan, other: Plan) -> bool:
    """Whether the plan begins as the other does, or only adds to the other's moves."""
    return plan[0] == other[0] or (other != (DEAL,) and Counter(plan) >= Counter(other))
