"""Fit the chance to win and the grades to the present networks: python -m training.calibration

Run it after `training.networks`. It plays deals named "calibrate …", which no benchmark uses.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from engine.position import play
from engine.search import advice, grading
from engine.search import kernel as k
from engine.search.coach import calibration
from engine.search.coach.advisor import Advisor
from engine.seeds import deal_table
from engine.variants import RELAXED, SPIDER, SUIT_COUNTS, VARIANTS, Variant

_FILE = Path(calibration.__file__).with_name("networks") / calibration.FILE_NAME
_GAMES = {"spider": 1000, "spiderette": 400, "wisp": 400, "spiderwort": 80, "gigantic": 80}
_GRADED_DEALS = 45
_CAUTION = 3
"""How hard each weight is pulled towards where it starts, against the evidence of whole games."""


def _games(variant: Variant, suits: int, count: int) -> k.Array:
    """A row for each hint: its terms, whether the game was won, and its share of that game."""
    rows = []
    for number in range(count):
        position, hints = deal_table(variant, suits, f"calibrate {number}"), []
        while not (view := position.view()).is_open and (best := Advisor(view).best()):
            hints.append(calibration.terms(view, best.value))
            for action in best.plan:
                position, _step = play(position, action)
        is_won = view.is_open and advice.advise(view).chance == 1
        rows += [(*terms, is_won, 1 / len(hints)) for terms in hints]
    return np.array(rows)


def _fit(rows: k.Array, start: k.Array) -> k.Array:
    """Logistic regression, by Newton's method."""
    terms, outcomes = rows[:, :-2], rows[:, -2]
    share = rows[:, -1].mean()  # The hints of one game together are only one piece of evidence.
    pull = _CAUTION * np.diag([10, 1, 1])
    weights = start.copy()
    for _ in range(20):
        chances = 1 / (1 + np.exp(-terms @ weights))
        slope = share * terms.T @ (chances - outcomes) + pull @ (weights - start)
        curvature = share * (terms.T * chances * (1 - chances)) @ terms + pull
        weights -= np.linalg.solve(curvature, slope)
    return weights


def fit_chances(suits: int) -> dict[str, list[float]]:
    """The other variants have fewer games, so they start from Spider's weights."""
    spider = _fit(_games(SPIDER, suits, _GAMES["spider"]), np.array(calibration.UNCORRECTED))
    fitted = {}
    for variant in VARIANTS.values():
        weights = spider
        if variant not in (SPIDER, RELAXED):
            weights = _fit(_games(variant, suits, _GAMES[variant.key]), spider)
        fitted[calibration.kind_name(variant, suits)] = weights.round(3).tolist()
    return fitted


def fit_grades(suits: int) -> dict[str, list[float]]:
    fitted = {}
    for variant in VARIANTS.values():
        deals = [deal_table(variant, suits, f"calibrate {n}") for n in range(_GRADED_DEALS)]
        thirds = np.quantile(list(map(grading.ease, deals)), [1 / 3, 2 / 3])
        fitted[calibration.kind_name(variant, suits)] = thirds.round(3).tolist()
    return fitted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suits", type=int, nargs="*", help="default: 1 2 4")
    for suits in parser.parse_args().suits or SUIT_COUNTS:
        for part, fit in (("grades", fit_grades), ("chance", fit_chances)):
            fitted = fit(suits)
            print(part, fitted, flush=True)
            data = json.loads(_FILE.read_text())
            data[part] |= fitted
            _FILE.write_text(json.dumps(data, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
