"""The value network: the log-odds of winning from a table where something is about to be shown.

Each column's features pass through a layer that all columns share. The results and the table's own
features are summed, and pass through a small head. The hand-made cost is added at the end, so the
network has only to learn where that is wrong.
"""

from engine.search.coach.features import column_features, fixed_features, table_features
from engine.search.coach.layout import HEAD_UNITS, UNITS
from engine.search.coach.vectors import add_rows
from engine.search.compiling import Record, inner

_USUAL_COST = 12000
PER_COST = 1 / 2500
"""What one unit of the hand-made cost is worth, in log-odds."""


@inner
def prior(cost: int) -> float:
    return (_USUAL_COST - cost) * PER_COST


@inner
def _list_active(work: Record, sums: Record) -> int:
    """The units above zero are the only ones that the next layer hears."""
    count = 0
    for unit in range(UNITS):
        work.active[count] = unit
        count += sums[unit] > 0
    return count


@inner
def _value_column(work: Record, network: Record, number: int) -> None:
    for unit in range(UNITS):
        work.sums[unit] = work.column_sums[unit] = 0
    add_rows(work.sums, network.column_inputs, work.features, column_features(work, number), None)
    active = _list_active(work, work.sums)
    add_rows(work.column_sums, network.column_outputs, work.active, active, work.sums)
    for unit in range(UNITS):
        work.column_vectors[number, unit] = work.column_sums[unit]
    work.columns[number].is_valued = 1


@inner
def prepare(work: Record, network: Record) -> None:
    """Once for each search."""
    for unit in range(UNITS):
        work.fixed_sums[unit] = 0
    add_rows(work.fixed_sums, network.table_inputs, work.features, fixed_features(work), None)


@inner
def value(work: Record, network: Record, node: int, dealing: int) -> float:
    for place in range(work.places):
        if not work.columns[work.tables[node, place]].is_valued:
            _value_column(work, network, work.tables[node, place])
    for unit in range(UNITS):
        work.sums[unit] = work.fixed_sums[unit]
    add_rows(work.sums, work.column_vectors, work.tables[node], work.places, None)
    count = table_features(work, node, dealing)
    add_rows(work.sums, network.table_inputs, work.features, count, None)
    for unit in range(HEAD_UNITS):
        work.head_sums[unit] = network.head_bias[unit]
    active = _list_active(work, work.sums)
    add_rows(work.head_sums, network.head_inputs, work.active, active, work.sums)
    total = prior(work.nodes[node].cost)
    for unit in range(HEAD_UNITS):
        total += max(work.head_sums[unit], 0) * network.outputs[dealing, unit]
    return total
