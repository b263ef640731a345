"""Train the coach's networks by self-play: python -m training.networks [SUITS ...]

The network for four suits starts from nothing, and the others start from that one. Each is written
into the package as it improves. docs/coach.md describes the method.
"""

import argparse
import math
import os
import time
from dataclasses import dataclass
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Before NumPy loads: training keeps to one core.

import numpy as np

from engine.search.coach import weights
from engine.variants import VARIANTS
from training.learner import BATCH, Learner, untrained
from training.self_play import play_game

_FOLDER = Path(weights.__file__).with_name("networks")
_SHARES = {
    "spider": 0.83,
    "relaxed": 0.04,
    "spiderette": 0.05,
    "wisp": 0.05,
    "spiderwort": 0.02,
    "gigantic": 0.01,
}
_USES = 4
"""How often a sample is learned from, on average."""
_FIRST_SAMPLES = 10_000
_GAMES_IN_A_REPORT = 4000


@dataclass(frozen=True, slots=True)
class Course:
    games: int
    first_width: int
    last_width: int
    first_rate: float
    last_rate: float = 4e-5

    def width(self, progress: float) -> int:
        return round(self.first_width * math.pow(self.last_width / self.first_width, progress**2))

    def rate(self, progress: float) -> float:
        left = (1 + math.cos(math.pi * progress)) / 2
        return self.last_rate + left * (self.first_rate - self.last_rate)


COURSES = {
    4: Course(170_000, 10, 28, 1.5e-3),
    2: Course(75_000, 10, 24, 1e-3),
    1: Course(120_000, 10, 24, 1e-3),
}


def train(suits: int, course: Course) -> None:
    random = np.random.default_rng(suits)
    start = untrained(random) if suits == 4 else weights.trained_network(4)
    learner = Learner(weights.network_from(weights.weights_of(start)), random)
    learned, results = _USES * _FIRST_SAMPLES, []
    for game in range(1, course.games + 1):
        progress = game / course.games
        variant = VARIANTS[random.choice(list(_SHARES), p=list(_SHARES.values()))]
        result = play_game(learner, variant, suits, course.width(progress), random)
        if variant.key == "spider":
            results.append(result)
        while learned < _USES * learner.remembered:
            learner.step(course.rate(progress))
            learned += BATCH
        if game % _GAMES_IN_A_REPORT == 0 or game == course.games:
            halved = weights.weights_of(learner.playing).astype(np.float16)
            np.save(_FOLDER / weights.file_name(suits), halved)
            print(
                f"{suits} suits, {game} games, {time.process_time() / 60:.1f} min:",
                f"won {np.mean(results):.1%} of Spider at width {course.width(progress)}",
                flush=True,
            )
            results.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suits", type=int, nargs="*", help="default: 4 2 1")
    for suits in parser.parse_args().suits or COURSES:
        train(suits, COURSES[suits])


if __name__ == "__main__":
    main()
