"""Fitting a network to remembered games, by Adam on the cross-entropy.

A batch is made of stretches of play, and each table's target comes from what the network now makes
of the tables after it. Targets that were stored with the games would soon be out of date.
"""

import numba
import numpy as np

from engine.search import kernel as k
from engine.search.coach.layout import MOST_FEATURES, MOST_PLACES, PRODUCTS, WEIGHTS
from engine.search.coach.searcher import Searcher
from engine.search.coach.weights import by_layer
from engine.search.tables import CELL
from engine.variants import SPIDER
from training.samples import END, GOES_ON, STOPS, describe

BATCH, STRETCH = 768, 16
WEIGHT_COUNT = WEIGHTS.itemsize // 4
_LAMBDA = 0.6
"""A table's target is this much of the next one's target, and the rest of that one's chance."""
_DEAL_WEIGHT = 0.5
"""What a table that is dealt on counts for, since its target is far noisier."""
_AVERAGING = 0.002
"""How far the playing network moves towards the learning one in each step."""
_DECAY = 0.15
_FAINT = 3e-5
"""Adam's epsilon, set high so that a feature that is seldom seen moves its weights less."""
_FIRST_SPREADS = {
    "column_inputs": 0.1,
    "column_outputs": 0.02,
    "table_inputs": 0.03,
    "head_inputs": 0.1,
    "outputs": 0.05,
}


def untrained(random: np.random.Generator) -> k.Array:
    weights = np.zeros(WEIGHT_COUNT, np.float32)
    layers = by_layer(weights)
    for name, spread in _FIRST_SPREADS.items():
        layers[name] = random.normal(0, spread, layers[name].shape)
    return weights


class Learner:
    def __init__(self, suits: int, weights: k.Array) -> None:
        self.state = np.zeros((4, WEIGHT_COUNT), np.float32)
        """The weights that learn; their running average, which plays better; Adam's moments."""
        self.state[:2] = weights
        self.steps = 0
        self._suits = suits
        self._gradient = np.zeros(WEIGHT_COUNT, np.float32)
        self._of_tables = np.zeros((BATCH, 2 * MOST_FEATURES), CELL)
        self._columns = np.zeros((BATCH, MOST_PLACES + 1), CELL)
        self._of_columns = np.zeros((BATCH * MOST_PLACES, MOST_FEATURES), CELL)

    @property
    def playing(self) -> k.Array:
        weights: k.Array = self.state[1]
        return weights

    def step(self, batch: k.Array, rate: float) -> float:
        """Learn from `BATCH` samples. Returns their mean squared error."""
        error = self._find_gradient(batch)
        self.steps += 1
        rate *= min(1, self.steps / 200) * np.sqrt(1 - 0.999**self.steps)
        learning, playing, means, squares = self.state
        _adam(learning, playing, self._gradient, means, squares, np.float32(rate))
        return error

    def _find_gradient(self, batch: k.Array) -> float:
        weights, gradient = by_layer(self.state[0]), by_layer(self._gradient)
        tables, variants, dealing = (batch[x].astype(CELL) for x in ("table", "variant", "dealing"))
        work, priors = Searcher(SPIDER, self._suits, None).work, np.zeros(BATCH)
        lists = self._of_tables, self._columns, self._of_columns
        of_columns = self._of_columns[: describe(work, tables, variants, dealing, *lists, priors)]

        columns = np.maximum(_sum_rows(weights["column_inputs"], of_columns), 0)
        pooled = _sum_rows(columns, self._columns)
        sums = _sum_rows(weights["table_inputs"], self._of_tables)
        sums = np.maximum(sums + pooled @ weights["column_outputs"], 0)
        left, right = sums[:, :PRODUCTS], sums[:, PRODUCTS:]
        products = left * right
        head = np.maximum(products @ weights["head_inputs"] + weights["head_bias"], 0)
        values = (head * weights["outputs"][dealing]).sum(axis=1) + priors.astype(np.float32)
        chances = 1 / (1 + np.exp(-values.clip(-30, 30)))
        errors = chances - _targets(chances, batch["result"].copy(), dealing)

        at_value = np.where(dealing, _DEAL_WEIGHT * errors, errors)[:, None] / BATCH
        for kind in range(2):
            gradient["outputs"][kind] = (at_value * head)[dealing == kind].sum(axis=0)
        at_head = at_value * weights["outputs"][dealing] * (head > 0)
        gradient["head_bias"][:] = at_head.sum(axis=0)
        gradient["head_inputs"][:] = products.T @ at_head
        at_products = at_head @ weights["head_inputs"].T
        at_sums = np.hstack([at_products * right, at_products * left]) * (sums > 0)
        gradient["column_outputs"][:] = pooled.T @ at_sums
        _add_to_rows(gradient["table_inputs"], self._of_tables, at_sums)
        at_columns = np.zeros_like(columns)
        _add_to_rows(at_columns, self._columns, at_sums @ weights["column_outputs"].T)
        _add_to_rows(gradient["column_inputs"], of_columns, at_columns * (columns > 0))
        return float((errors**2).mean())


@numba.njit(cache=True)
def _targets(chances: k.Array, results: k.Array, dealing: k.Array) -> k.Array:
    """A table with nothing after it is its own target. A deal's luck reaches no earlier table."""
    targets = chances.copy()
    for at in range(len(chances) - 1, -1, -1):
        if results[at] not in (GOES_ON, STOPS):
            targets[at] = results[at]
        elif results[at] == GOES_ON and (at + 1) % STRETCH:
            share = 0 if dealing[at + 1] else _LAMBDA
            targets[at] = share * targets[at + 1] + (1 - share) * chances[at + 1]
    return targets


@numba.njit(fastmath=True, cache=True)
def _sum_rows(matrix: k.Array, lists: k.Array) -> k.Array:
    """For each list, the sum of those rows of the matrix."""
    sums = np.zeros((len(lists), matrix.shape[1]), np.float32)
    for number, rows in enumerate(lists):
        total = sums[number]
        for row in rows:
            if row == END:
                break
            term = matrix[row]
            for unit in range(len(total)):
                total[unit] += term[unit]
    return sums


@numba.njit(fastmath=True, cache=True)
def _add_to_rows(matrix: k.Array, lists: k.Array, terms: k.Array) -> None:
    """The reverse of `_sum_rows`: add each term to the rows in its list."""
    for number, rows in enumerate(lists):
        term = terms[number]
        if not term.any():
            continue
        for row in rows:
            if row == END:
                break
            total = matrix[row]
            for unit in range(len(term)):
                total[unit] += term[unit]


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
