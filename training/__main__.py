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
from training.calibration import Calibration
from training.learner import untrained
from training.networks import Course, Training

_NETWORKS = Path(weights.__file__).with_name("networks")
COURSES = (
    Course(4, 400, 8, 32, 1.2e-3),
    Course(2, 80, 10, 20, 1.5e-4),
    Course(1, 40, 10, 16, 1e-4),
)
"""The first starts from random weights, and each of the others from the one before, as it is
stored. Those learn slowly: they have few losses to learn from, and would forget more than they
gain."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--progress", type=Path, default=Path(".training"), help="a folder")
    given = parser.parse_args()
    folder = given.progress / f"seed-{given.seed}"
    folder.mkdir(parents=True, exist_ok=True)
    network = untrained(np.random.default_rng(given.seed))
    with ProcessPoolExecutor() as workers:
        for course in COURSES:
            stored = weights.rounded(Training(course, network, given.seed, folder).run(workers))
            np.savez_compressed(_NETWORKS / weights.file_name(course.suits), weights=stored)
            network = stored.astype(np.float32) / SCALE
        fitted: dict[str, dict[str, list[float]]] = {"chance": {}, "grades": {}}
        for course in COURSES:
            fits = Calibration(course.suits, given.seed, folder, workers)
            fitted["grades"] |= fits.grades()
            fitted["chance"] |= fits.chances()
    (_NETWORKS / calibration.FILE_NAME).write_text(json.dumps(fitted, indent=1) + "\n")


if __name__ == "__main__":
    main()
