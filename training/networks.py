"""Training a network by self-play, in rounds: the workers play one while the last is learned from.

Each round is seeded, and ends by saving all that the next needs. So a course gives the same network
whatever the number of cores, and however often it is stopped.
"""

import math
from collections import deque
from collections.abc import Mapping
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from tqdm import tqdm

from engine.search import kernel as k
from engine.search.coach.weights import network_name, rounded
from engine.variants import VARIANTS
from training.learner import BATCH, STRETCH, Learner
from training.samples import SAMPLE
from training.self_play import play_games

ALL_VARIANTS = {
    "spider": 0.68,
    "relaxed": 0.04,
    "spiderette": 0.13,
    "wisp": 0.13,
    "spiderwort": 0.013,
    "gigantic": 0.007,
}
ONE_DECK = {"spiderette": 0.6, "wisp": 0.4}
"""Shares of a course's games."""
_USES = 2.5
"""How often a sample is learned from, on average."""
_LAST_RATE = 2e-5


@dataclass(frozen=True, slots=True)
class Course:
    shares: Mapping[str, float]
    """Of its games, by variant. The network is the one that the first of them plays with."""
    suits: int
    rounds: int
    first_width: int
    last_width: int
    first_rate: float
    tasks: int = 20
    """How many go to the workers in each round."""
    games_in_a_task: int = 50
    memory: int = 3_000_000
    """How many of the latest samples are learned from."""

    @property
    def name(self) -> str:
        return network_name(VARIANTS[next(iter(self.shares))], self.suits)

    def width(self, number: int) -> int:
        growth = math.pow(self.last_width / self.first_width, (number / self.rounds) ** 2)
        return round(self.first_width * growth)

    def rate(self, number: int) -> float:
        left = (1 + math.cos(math.pi * number / self.rounds)) / 2
        return _LAST_RATE + left * (self.first_rate - _LAST_RATE)


class Training:
    """One course, which keeps its progress in a folder."""

    def __init__(self, course: Course, start: k.Array, seed: int, folder: Path) -> None:
        self._course, self._seed = course, seed
        self._file = folder / f"progress-{course.name}.npz"
        self._memory_file = folder / f"samples-{course.name}"
        self._learner = Learner(course.suits, start)
        self._player = rounded(start)
        """The network that plays the next round."""
        self.rounds_done = self._remembered = 0
        if self._file.exists():
            with np.load(self._file) as saved:
                self._learner.state[:], self._player = saved["state"], saved["player"]
                self.rounds_done, self._remembered, self._learner.steps = saved["counts"].tolist()

    def run(self, workers: Executor, until: int | None = None) -> k.Array:
        """Go on to the end, or until so many rounds are done. Returns the weights."""
        course, results = self._course, deque[float](maxlen=5000)
        rounds = range(self.rounds_done, until or course.rounds)
        if not rounds:
            return self._learner.playing
        memory = np.memmap(
            self._memory_file, SAMPLE, "r+" if self.rounds_done else "w+", shape=course.memory
        )
        playing = self._start_round(workers, rounds.start)
        progress = tqdm(rounds, course.name, course.rounds, initial=rounds.start)
        for number in progress:
            played, self._player = playing, rounded(self._learner.playing)
            playing = self._start_round(workers, number + 1) if number + 1 in rounds else []
            samples, outcomes = zip(*(task.result() for task in played), strict=True)
            self._learn(memory, np.concatenate(samples, dtype=SAMPLE))
            self._save(memory)
            results.extend(result for some in outcomes for result in some)
            progress.set_postfix(width=course.width(number), won=f"{fmean(results or [0]):.1%}")
        if self.rounds_done == course.rounds:
            self._memory_file.unlink()
        return self._learner.playing

    def _start_round(
        self, workers: Executor, number: int
    ) -> list[Future[tuple[k.Array, list[float]]]]:
        course = self._course
        games = course.shares, course.suits, course.width(number), course.games_in_a_task
        seeds = [(self._seed, course.suits, number, task) for task in range(1, course.tasks + 1)]
        return [workers.submit(play_games, self._player, *games, seed) for seed in seeds]

    def _learn(self, memory: k.Array, samples: k.Array) -> None:
        course, number = self._course, self.rounds_done
        memory[(self._remembered + np.arange(len(samples))) % len(memory)] = samples
        self._remembered += len(samples)
        random = np.random.default_rng((self._seed, course.suits, number))
        # Early games are soon far weaker than the network, so at most the later half is kept.
        oldest = max(self._remembered - len(memory), (self._remembered - len(samples)) // 2)
        for _ in range(math.ceil(_USES * len(samples) / BATCH)):
            starts = random.integers(oldest, self._remembered - STRETCH, size=BATCH // STRETCH)
            batch = (starts[:, None] + np.arange(STRETCH)).ravel() % len(memory)
            self._learner.step(np.asarray(memory[batch]), course.rate(number))
        self.rounds_done += 1

    def _save(self, memory: "np.memmap") -> None:
        memory.flush()
        counts = [self.rounds_done, self._remembered, self._learner.steps]
        unfinished = self._file.with_suffix(".new.npz")
        np.savez(unfinished, state=self._learner.state, player=self._player, counts=counts)
        unfinished.replace(self._file)
