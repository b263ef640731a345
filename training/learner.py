"""Fitting a network to remembered games, by Adam on the cross-entropy.

A batch is made of stretches of play, and each table's target comes from what the network now makes
of the tables after it. Targets that were stored with the games would soon be out of date.
"""

import numba
import numpy as np

from engine.search import kernel as k
from engine.search.coach.layout import NETWORK, UNITS
from engine.search.coach.weights import network_from, weights_of
from engine.search.compiling import Box, new_box
from training.samples import END, SAMPLE_LENGTH

BATCH, _STRETCH = 512, 16
_LAMBDA = 0.6
"""A table's target is this much of the next one's target, and the rest of that one's chance."""
_MEMORY = 1_500_000
_AVERAGING = 0.002
"""How far the playing network moves towards the learning one in each step."""
_DECAY = 0.5
_FAINT = 5e-5
"""Adam's epsilon, set high so that a feature that is seldom seen moves its weights less."""
_FIRST_SPREADS = {
    "column_inputs": 0.1,
    "column_outputs": 0.02,
    "table_inputs": 0.03,
    "head_inputs": 0.1,
    "outputs": 0.02,
}


def untrained(random: np.random.Generator) -> Box:
    network = new_box(NETWORK)
    for name, spread in _FIRST_SPREADS.items():
        network[name] = random.normal(0, spread, network[name].shape)
    return network


class Learner:
    def __init__(self, network: Box, random: np.random.Generator) -> None:
        self.playing = network
        """A running average of the network that learns, which plays better than that does."""
        self._learning, self._gradient = network_from(weights_of(network)), new_box(NETWORK)
        self._moments = np.zeros((2, len(weights_of(network))), np.float32)
        self._random = random
        self.samples = np.zeros((_MEMORY, SAMPLE_LENGTH), np.int16)
        self.priors, self.results = np.zeros((2, _MEMORY), np.float32)
        """A result is NaN unless the game ended after that table."""
        self.dealing = np.zeros(_MEMORY, np.int64)
        self.remembered = self._steps = 0

    def next_slot(self) -> int:
        """Where to write a new sample, over the oldest."""
        slot = self.remembered % _MEMORY
        self.remembered += 1
        self.results[slot] = np.nan
        return slot

    def step(self, rate: float) -> float:
        """Learn from one batch. Returns its mean squared error."""
        oldest, newest = max(self.remembered - _MEMORY, 0), self.remembered - _STRETCH
        starts = self._random.integers(oldest, newest + 1, size=BATCH // _STRETCH)
        batch = (starts[:, None] + np.arange(_STRETCH)).ravel() % _MEMORY
        error = self._find_gradient(batch)
        self._steps += 1
        rate *= min(1, self._steps / 200) * np.sqrt(1 - 0.999**self._steps)
        learning, playing, gradient = map(
            weights_of, (self._learning, self.playing, self._gradient)
        )
        _adam(learning, playing, gradient, self._moments[0], self._moments[1], np.float32(rate))
        return error

    def _find_gradient(self, batch: k.Array) -> float:
        network, gradient, dealing = self._learning, self._gradient, self.dealing[batch]
        samples = self.samples[batch]
        sums, pooled = np.zeros((2, BATCH, UNITS), np.float32)
        columns = np.zeros((BATCH, 13, UNITS), np.float32)
        _sum_inputs(
            samples, network["table_inputs"], network["column_inputs"], sums, columns, pooled
        )
        hidden = np.maximum(sums + pooled @ network["column_outputs"], 0)
        head = np.maximum(hidden @ network["head_inputs"] + network["head_bias"], 0)
        values = (head * network["outputs"][dealing]).sum(axis=1) + self.priors[batch]
        chances = 1 / (1 + np.exp(-values.clip(-30, 30)))
        errors = chances - _targets(chances, self.results[batch])

        at_value = errors[:, None] / BATCH
        for kind in range(2):
            gradient["outputs"][kind] = (at_value * head)[dealing == kind].sum(axis=0)
        at_head = at_value * network["outputs"][dealing] * (head > 0)
        gradient["head_bias"][:] = at_head.sum(axis=0)
        gradient["head_inputs"][:] = hidden.T @ at_head
        at_hidden = at_head @ network["head_inputs"].T * (hidden > 0)
        gradient["column_outputs"][:] = pooled.T @ at_hidden
        at_pooled = at_hidden @ network["column_outputs"].T
        inputs = gradient["table_inputs"], gradient["column_inputs"]
        _spread_to_inputs(samples, *inputs, at_hidden, columns, at_pooled)
        return float((errors**2).mean())


@numba.njit(cache=True)
def _targets(chances: k.Array, results: k.Array) -> k.Array:
    """The last table of a stretch has nothing after it, so it is its own target."""
    targets = chances.copy()
    for at in range(len(chances) - 1, -1, -1):
        if not np.isnan(results[at]):
            targets[at] = results[at]
        elif (at + 1) % _STRETCH:
            targets[at] = _LAMBDA * targets[at + 1] + (1 - _LAMBDA) * chances[at + 1]
    return targets


@numba.njit(fastmath=True, cache=True)
def _sum_inputs(
    samples: k.Array,
    table_inputs: k.Array,
    column_inputs: k.Array,
    sums: k.Array,
    columns: k.Array,
    pooled: k.Array,
) -> None:
    units = sums.shape[1]
    for number, sample in enumerate(samples):
        at = place = 0
        while sample[at] != END:
            feature = sample[at]
            for unit in range(units):
                sums[number, unit] += table_inputs[feature, unit]
            at += 1
        while sample[at + 1] != END:
            at += 1
            while sample[at] != END:
                feature = sample[at]
                for unit in range(units):
                    columns[number, place, unit] += column_inputs[feature, unit]
                at += 1
            for unit in range(units):
                pooled[number, unit] += max(columns[number, place, unit], np.float32(0))
            place += 1


@numba.njit(fastmath=True, cache=True)
def _spread_to_inputs(
    samples: k.Array,
    table_inputs: k.Array,
    column_inputs: k.Array,
    at_sums: k.Array,
    columns: k.Array,
    at_pooled: k.Array,
) -> None:
    """The reverse of `_sum_inputs`: add each sum's gradient to the inputs that made it."""
    units = at_sums.shape[1]
    at_column = np.empty(units, np.float32)
    for number, sample in enumerate(samples):
        at = place = 0
        while sample[at] != END:
            feature = sample[at]
            for unit in range(units):
                table_inputs[feature, unit] += at_sums[number, unit]
            at += 1
        while sample[at + 1] != END:
            at += 1
            for unit in range(units):
                is_active = np.float32(columns[number, place, unit] > 0)
                at_column[unit] = at_pooled[number, unit] * is_active
            while sample[at] != END:
                feature = sample[at]
                for unit in range(units):
                    column_inputs[feature, unit] += at_column[unit]
                at += 1
            place += 1


@numba.njit(fastmath=True, cache=True, error_model="numpy")
def _adam(
    learning: k.Array,
    playing: k.Array,
    gradient: k.Array,
    means: k.Array,
    squares: k.Array,
    rate: np.float32,
) -> None:
    """Also clears the gradient."""
    tiny = np.float32(1e-15)  # Keeps an unused weight's numbers out of the slow, subnormal range.
    for at in range(len(learning)):
        slope = gradient[at] + tiny
        means[at] += np.float32(0.1) * (slope - means[at])
        squares[at] += np.float32(0.001) * (slope * slope - squares[at])
        push = means[at] / (np.sqrt(squares[at]) + np.float32(_FAINT))
        learning[at] -= rate * (push + np.float32(_DECAY) * learning[at])
        playing[at] += np.float32(_AVERAGING) * (learning[at] - playing[at])
        gradient[at] = 0
