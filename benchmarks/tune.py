"""Tune the searches' weights by self-play: python -m benchmarks.tune TASK SUITS GENERATIONS

It runs CMA-ES from the present weights and prints new ones for engine/search/tuned.py. Each
generation plays fresh deals named "tune …", which no benchmark uses.
"""

import argparse
import statistics
from dataclasses import asdict, replace

import numpy as np
from cmaes import CMA

from engine.position import play
from engine.search import tuned
from engine.search.solver import Beam, Budget
from engine.seeds import deal_table
from engine.variants import SPIDER
from training.planner import Effort, plan

QUICK = Effort(24, 6, ((10, 0),), ((4, 3),), 3, 3, 64)
STEPS = {"long_run": 0.3, "move": 0.1, "tangle": 3, "completed": 3, "first_gap": 2, "next_gap": 2}
FIXED = {"rank_break"}


def planning(position, weights):
    while actions := plan(position.view(), weights, QUICK):
        for action in actions:
            position, step = play(position, action)
            if step.turned:
                break
    view = position.view()
    return -(view.won + view.turned / 44 + view.runs / 8)


def solving(position, weights):
    return Beam(position, weights, 12).run(Budget(10**9)) is None


def shortening(position, weights):
    line = Beam(position, weights, 96).run(Budget(10**9))
    return len(line) if line else 100 + 15 * position.suits


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("task", choices=["planning", "solving", "shortening"])
    parser.add_argument("suits", type=int)
    parser.add_argument("generations", type=int)
    given = parser.parse_args()
    loss, start, deals = {
        "planning": (planning, tuned.PLANNING[given.suits], 70),
        "solving": (solving, tuned.SOLVING[0], 40),
        "shortening": (shortening, tuned.SHORTENING[given.suits], 8),
    }[given.task]
    unused = set() if given.task == "planning" else {"on_blank", "free_blank"}
    names = [name for name in asdict(start) if name not in FIXED | unused]
    steps = STEPS | ({"move": 1} if given.task == "shortening" else {})

    def weights(point):
        moved = zip(names, point.tolist(), strict=True)
        return replace(
            start, **{n: round(getattr(start, n) + x * steps.get(n, 1), 2) for n, x in moved}
        )

    search = CMA(np.zeros(len(names)), 1.5, seed=1, population_size=20)
    for generation in range(given.generations):
        tables = [deal_table(SPIDER, given.suits, f"tune {generation} {n}") for n in range(deals)]
        points = [search.ask() for _ in range(search.population_size)]
        losses = [statistics.mean(loss(table, weights(p)) for table in tables) for p in points]
        search.tell(list(zip(points, losses, strict=True)))
        print(generation, f"{statistics.mean(losses):.3f}", weights(search.mean), flush=True)


if __name__ == "__main__":
    main()
