"""Train and calibrate the coach: python -m training

It writes the networks and their calibration into the package. If it is stopped, the same command
goes on from where it was. docs/coach.md describes the method.
"""

import argparse
import json
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Before NumPy loads: the workers have the other cores.

import numpy as np

from engine.search.coach import calibration, weights
from engine.search.coach.layout import SCALE
from engine.variants import SUIT_COUNTS
from training.calibration import Calibration
from training.learner import untrained
from training.networks import ALL_VARIANTS, ONE_DECK, Course, Training

_NETWORKS = Path(weights.__file__).with_name("networks")
COURSES = (
    Course(ALL_VARIANTS, 4, 400, 8, 32, 1.2e-3),
    Course(ALL_VARIANTS, 2, 80, 10, 20, 1.5e-4),
    Course(ALL_VARIANTS, 1, 40, 10, 16, 1e-4),
    Course(ONE_DECK, 1, 250, 12, 24, 5e-4),
)
"""The first starts from random weights. Each other starts from the network before it, as that is
stored, and learns slowly, or it would forget more than it gains."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--progress", type=Path, default=Path(".training"), help="a folder")
    given = parser.parse_args()
    folder = given.progress / f"seed-{given.seed}"
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as workers:
        start = untrained(np.random.default_rng(given.seed))
        for course in COURSES:
            stored = weights.rounded(Training(course, start, given.seed, folder).run(workers))
            np.savez_compressed(_NETWORKS / course.name, weights=stored)
            start = stored.astype(np.float32) / SCALE
        fitted: dict[str, dict[str, list[float]]] = {"chance": {}, "grades": {}}
        for suits in SUIT_COUNTS[::-1]:
            fits = Calibration(suits, given.seed, folder, workers)
            fitted["grades"] |= fits.grades()
            fitted["chance"] |= fits.chances()
    (_NETWORKS / calibration.FILE_NAME).write_text(json.dumps(fitted, indent=1) + "\n")


if __name__ == "__main__":
    main()
