"""Fitting the chance to win and the grades to the networks, from the coach's own games.

The deals are named "calibrate …", which no benchmark uses. Each game's result has the luck of its
cards taken out, as far as a narrow search can measure that. Since luck is zero on average this
biases nothing, and one game then tells as much as several.
"""

import random
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from tqdm import tqdm

from engine.position import Position, play
from engine.search import advice, grading
from engine.search import kernel as k
from engine.search.coach import calibration
from engine.search.coach.advisor import Advisor
from engine.search.coach.comparing import Option
from engine.search.coach.guesses import unseen_cards
from engine.search.coach.searcher import Searcher
from engine.search.coach.weights import trained_network
from engine.search.tables import CELL
from engine.seeds import deal_table
from engine.tactics.plans import turning_columns, views_along
from engine.variants import RELAXED, SPIDER, VARIANTS, Variant

GAMES = {"spider": 700, "spiderette": 350, "wisp": 350, "spiderwort": 40, "gigantic": 30}
"""For each number of suits. Relaxed Spider takes Spider's fit."""
MORE_GAMES = {("gigantic", 4): 300}
"""Only one such game in ten gets into trouble, and the low chances need games that do."""
GRADED_DEALS = 150
_IN_A_TASK = 10
_WIDTH, _ROWS = 10, 24
"""Of the search that measures luck, and how many other rows a deal is set against."""
_EASY, _TROUBLE, _MORE_TRIES = 2.3, 1.0, 3
"""A game that begins easy and gets into trouble is played on from there this many more times."""
_CAUTION = np.diag([10.0, 10, 5, 1, 1])
"""How hard each weight is pulled towards where it starts, against the evidence of whole games."""


def luck_of(position: Position, option: Option, chance: random.Random) -> float:
    """How much better the cards that the plan shows are than those that it might have shown."""
    view = position.view()
    unseen, turning = unseen_cards(view), turning_columns(views_along(view, option.plan)[-1])
    if option.deals:
        size = min(view.stock, view.variant.columns)
        firsts = [list(position.stock[:size]), *(chance.sample(unseen, size) for _ in range(_ROWS))]
        shares = [0, *[1 / _ROWS] * _ROWS]
    elif turning:
        cards = list(dict.fromkeys([position.face_down[turning[0]][-1], *unseen]))
        firsts, shares = [[c] for c in cards], [unseen.count(c) / len(unseen) for c in cards]
    else:
        return 0
    orders = []
    for first in firsts:
        rest = chance.sample(unseen, len(unseen))
        for card in first:
            rest.remove(card)
        orders.append(first + rest)
    searcher = Searcher(view.variant, view.suits, trained_network(view.variant, view.suits))
    after = searcher.chances_after(
        option.table, np.array(orders, CELL), _WIDTH, 1, dealing=option.deals
    )
    return float(after[0, 0] - after[:, 0] @ shares)


def _play(position: Position, chance: random.Random, *, may_branch: bool = True) -> list[k.Array]:
    """For each game, a row for each hint: its terms, and the result less the luck from there on."""
    games, hints, lucks = [], list[tuple[float, ...]](), []
    while not (view := position.view()).is_open:
        advisor = Advisor(view)
        if advisor.value is None or (best := advisor.best()) is None:
            break
        hints.append(calibration.terms(view, advisor.value))
        lucks.append(luck_of(position, best, chance))
        if may_branch and hints[0][0] > _EASY and advisor.value < _TROUBLE:
            may_branch = False
            for _ in range(_MORE_TRIES):
                games += _play(_reshuffled(position, chance), chance, may_branch=False)
        for action in best.plan:
            position, _step = play(position, action)
    is_won = view.is_open and advice.Appraisal(view).chance == 1
    return [*games, np.column_stack([hints, is_won - np.cumsum(lucks[::-1])[::-1]])]


def _reshuffled(position: Position, chance: random.Random) -> Position:
    hidden = [*position.stock, *(card for pile in position.face_down for card in pile)]
    chance.shuffle(hidden)
    face_down = tuple(tuple(hidden.pop() for _ in pile) for pile in position.face_down)
    return replace(position, face_down=face_down, stock=tuple(hidden))


def _hints_on(deal: Position, name: str) -> k.Array:
    return np.concatenate(_play(deal, random.Random(name)))


def _ease_of(deal: Position, _name: str) -> k.Array:
    return np.array([grading.ease(deal)])


def _measure_some(
    measure: Callable[[Position, str], k.Array], variant: Variant, suits: int, names: list[str]
) -> k.Array:
    return np.concatenate([measure(deal_table(variant, suits, name), name) for name in names])


def fit(rows: k.Array, games: int, start: k.Array) -> k.Array:
    """Logistic regression, by Newton's method."""
    terms, results = rows[:, :-1], rows[:, -1]
    share = 3 * games / len(rows)  # A game's hints are one piece of evidence, if a good one.
    weights = start.copy()
    for _ in range(30):
        chances = 1 / (1 + np.exp(-terms @ weights))
        slope = share * terms.T @ (chances - results) + _CAUTION @ (weights - start)
        curvature = share * (terms.T * chances * (1 - chances)) @ terms + _CAUTION
        weights -= np.linalg.solve(curvature, slope) / 2
    return weights


class Calibration:
    """The fits for one number of suits. It keeps each task's result in a folder."""

    def __init__(self, suits: int, seed: int, folder: Path, workers: Executor) -> None:
        self._suits, self._seed, self._folder, self._workers = suits, seed, folder, workers

    def chances(self) -> dict[str, list[float]]:
        """The other variants have fewer games, so they start from Spider's weights."""
        fitted, spider = {}, np.array(calibration.UNCORRECTED)
        for variant in VARIANTS.values():
            weights = spider
            if variant is not RELAXED:
                games = MORE_GAMES.get((variant.key, self._suits), GAMES[variant.key])
                weights = fit(self._measure("chance", _hints_on, variant, games), games, spider)
            spider = weights if variant is SPIDER else spider
            fitted[calibration.kind_name(variant, self._suits)] = weights.round(3).tolist()
        return fitted

    def grades(self) -> dict[str, list[float]]:
        fitted = {}
        for variant in VARIANTS.values():
            eases = self._measure("grades", _ease_of, variant, GRADED_DEALS)
            thirds = np.quantile(eases, [1 / 3, 2 / 3])
            fitted[calibration.kind_name(variant, self._suits)] = thirds.round(3).tolist()
        return fitted

    def _measure(
        self, what: str, measure: Callable[[Position, str], k.Array], variant: Variant, deals: int
    ) -> k.Array:
        title = f"{what}-{variant.key}-{self._suits}"
        names = [f"calibrate {self._seed} {number}" for number in range(deals)]
        tasks = {
            self._folder / f"{title}-{first}.npy": names[first : first + _IN_A_TASK]
            for first in range(0, deals, _IN_A_TASK)
        }
        left = {file: some for file, some in tasks.items() if not file.exists()}
        results = self._workers.map(
            partial(_measure_some, measure, variant, self._suits), left.values()
        )
        done = len(tasks) - len(left)
        for file, rows in zip(left, tqdm(results, title, len(tasks), initial=done), strict=True):
            np.save(unfinished := file.with_suffix(".new.npy"), rows)
            unfinished.replace(file)
        return np.concatenate([np.load(file) for file in tasks])
