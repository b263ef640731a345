"""Comparing plans by playing on from each, with the same guesses at the unseen cards.

It goes in rounds. A plan stays in for as long as another round is likely to gain more than its
steps are worth, so the effort goes where the choice is close and the game is open.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import NormalDist, fmean
from typing import Any

import numpy as np

from engine.cards import Card
from engine.hints import Plan
from engine.moves import DEAL
from engine.search import kernel as k
from engine.search.coach.guesses import Guesses, dealt_rows, turned_cards
from engine.search.coach.searcher import Searcher, chance_of, log_odds_of
from engine.variants import SPIDER
from engine.view import View

_NORMAL = NormalDist()
_WIDTH = 10
"""Of the beam that plays on from each guess."""
_DOUBT, _DOUBT_FALL = 0.3, 0.6
"""The network's usual error in telling two plans apart, in log-odds, once the stock is empty; and
how fast that falls with the deals to come."""
_STEP_PRICES = {1: 2e-8, 2: 4e-8, 4: 1e-7}
"""By suits, the chance to win that a step must be expected to gain in a game of two decks."""
_USUAL_ROUND = 8000
"""In steps."""


@dataclass(frozen=True, slots=True)
class _Method:
    guess: Callable[[list[Card], int], Guesses]
    turns: int
    """How many are played on from each guess. The chances after each count alike."""
    network_rounds: float
    """How many rounds weigh as much as the network's own value."""
    doubt_left: float
    """The share of the network's error that is left after a round."""


_AFTER_A_TURN = _Method(turned_cards, 2, 0.1, 0.2)
_AFTER_A_DEAL = _Method(dealt_rows, 1, 2, 1.5)


def score(log_odds: k.Array | float, charge: k.Array | float) -> Any:
    """What plans are ranked by: the logarithm of the chance to win, less the charge for moves."""
    return -np.logaddexp(0, -log_odds) - charge


@dataclass(slots=True)
class Option:
    plan: Plan
    table: k.Array
    """The table after the plan, and before any deal."""
    value: float
    """The log-odds of winning, as the network sees them."""
    charge: float
    """The share of the chance to win that its moves are charged."""
    chances: list[float] = field(default_factory=list)
    """What each round made of it."""
    steps_in_a_round: int = _USUAL_ROUND

    @property
    def deals(self) -> bool:
        return self.plan[-1] == DEAL

    @property
    def method(self) -> _Method:
        return _AFTER_A_DEAL if self.deals else _AFTER_A_TURN

    def merit(self, rounds: int) -> float:
        """Its log-odds, as the network and so many rounds see them."""
        if not rounds:
            return self.value
        trust = rounds / (rounds + self.method.network_rounds)
        return self.value + trust * (log_odds_of(fmean(self.chances[:rounds])) - self.value)


class Comparison:
    def __init__(self, searcher: Searcher, unseen: list[Card], view: View) -> None:
        self._searcher, self._unseen = searcher, unseen
        # In a small game each card counts for more, and there are fewer turns to pay for.
        size = view.variant.runs / SPIDER.runs
        self._doubt = _DOUBT / min(size, 1) / (1 + _DOUBT_FALL * view.deals_left)
        self._step_price = _STEP_PRICES[view.suits] * size**3
        self._guesses: dict[tuple[bool, int], Guesses] = {}

    def best_of(self, options: list[Option], last_step: int) -> Option:
        """The options come best first. No round begins that would go far past ``last_step``."""
        rounds = 0
        while len(options := self._worth_a_round(options, rounds)) > 1:
            steps_left = last_step - self._searcher.steps
            if steps_left < sum(option.steps_in_a_round for option in options[:2]):
                break
            rounds += 1
            for count, option in enumerate(options):
                if count > 1 and self._searcher.steps > last_step:
                    del options[count:]
                    break
                self._play(option, rounds)
            options.sort(key=lambda option: -score(option.merit(rounds), option.charge))
        return options[0]

    def lead(self, option: Option, other: Option, rounds: int) -> float:
        """The log-odds by which one plan is better than another, after so many rounds."""
        self._play(option, rounds)
        self._play(other, rounds)
        return option.merit(rounds) - other.merit(rounds)

    def _play(self, option: Option, rounds: int) -> None:
        searcher, method = self._searcher, option.method
        for number in range(len(option.chances), rounds):
            key, before = (option.deals, number), searcher.steps
            if key not in self._guesses:
                self._guesses[key] = method.guess(self._unseen, number)
            guesses = self._guesses[key]
            after = searcher.chances_after(
                option.table, guesses.orders, _WIDTH, method.turns, dealing=option.deals
            )
            option.chances.append(float((after.mean(axis=1) * guesses.shares).sum()))
            option.steps_in_a_round = searcher.steps - before

    def _worth_a_round(self, options: list[Option], rounds: int) -> list[Option]:
        leader = options[0]
        merit = leader.merit(rounds)
        doubt = self._doubt * (leader.method.doubt_left / math.sqrt(rounds) if rounds else 1)
        doubt *= chance_of(-merit)  # From log-odds to a share of the chance.
        kept, best = [leader], score(merit, leader.charge)
        for option in options[1:]:
            behind = (best - score(option.merit(rounds), option.charge)) / doubt
            gain = chance_of(merit) * doubt * (_NORMAL.pdf(behind) - behind * _NORMAL.cdf(-behind))
            if gain > self._step_price * option.steps_in_a_round * (rounds + 1):
                kept.append(option)
        return kept
