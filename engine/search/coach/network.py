"""The value network: the log-odds of winning from a table where something is about to be shown.

Each column's features pass through a layer that all columns share. The results and the table's own
features are summed. The sums are multiplied in pairs, which lets it weigh a need against a supply,
and pass through a small head. The hand-made cost is added at the end, so the network has only to
learn where that is wrong. What is done for every table is done in integers.
"""

import numpy as np

from engine.search.coach.features import column_features, fixed_features, table_features
from engine.search.coach.layout import COLUMN_UNITS, HEAD_UNITS, PRODUCTS, SCALE, SCALE_BITS, UNITS
from engine.search.coach.vectors import add_products, add_rows
from engine.search.compiling import Record, inner

_USUAL_COST = 12000
_ZERO = np.int16(0)
_STEPS = 2
"""Judging a table takes about as long as finding two."""
PER_COST = 1 / 2500
"""What one unit of the hand-made cost is worth, in log-odds."""


@inner
def prior(cost: int) -> float:
    return (_USUAL_COST - cost) * PER_COST


@inner
def _value_column(work: Record, network: Record, number: int) -> None:
    for unit in range(COLUMN_UNITS):
        work.column_units[unit] = 0
    for unit in range(UNITS):
        work.column_sums[unit] = 0
    count = column_features(work, number)
    add_rows(work.column_units, network.column_inputs, work.features, count, None)
    active = 0
    for unit in range(COLUMN_UNITS):
        work.active[active] = unit
        active += work.column_units[unit] > 0
    add_rows(work.column_sums, network.column_outputs, work.active, active, work.column_units)
    for unit in range(UNITS):
        work.column_vectors[number, unit] = np.int32(np.rint(work.column_sums[unit]))
    work.columns[number].valued_for = work.deals_left


@inner
def prepare(work: Record, network: Record) -> None:
    """Once for each search."""
    for unit in range(UNITS):
        work.fixed_sums[unit] = 0
    add_rows(work.fixed_sums, network.table_inputs, work.features, fixed_features(work), None)


@inner
def value(work: Record, network: Record, node: int, dealing: int) -> float:
    for place in range(work.places):
        if work.columns[work.tables[node, place]].valued_for != work.deals_left:
            _value_column(work, network, work.tables[node, place])
    count = table_features(work, node, dealing)
    for unit in range(UNITS):
        work.sums[unit] = work.fixed_sums[unit]
    add_rows(work.sums, work.column_vectors, work.tables[node], work.places, None)
    add_rows(work.sums, network.table_inputs, work.features, count, None)
    for unit in range(PRODUCTS):
        one, other = max(work.sums[unit], _ZERO), max(work.sums[PRODUCTS + unit], _ZERO)
        product = np.int32(np.int32(one) * np.int32(other) + np.int32(SCALE // 2))
        work.products[unit] = min(np.int32(product >> SCALE_BITS), np.int32(2**15 - 1))
    for unit in range(HEAD_UNITS):
        work.head_sums[unit] = network.head_bias[unit]
    add_products(work.head_sums, work.products, network.head_inputs)
    total = 0
    for unit in range(HEAD_UNITS):
        total += max(work.head_sums[unit], 0) * network.outputs[dealing, unit]
    work.steps += _STEPS
    log_odds: float = prior(work.nodes[node].cost) + total / (SCALE * SCALE * SCALE)
    return log_odds
