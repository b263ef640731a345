"""The tables that the learner remembers, and their features for one batch."""

import numpy as np

from engine.search import kernel as k
from engine.search.coach.features import column_features, fixed_features, table_features
from engine.search.coach.layout import TABLE_LENGTH, WORK_BOX
from engine.search.coach.network import prior
from engine.search.coach.searcher import KNOWN_VARIANTS
from engine.search.coach.tables import count_unseen, read_table
from engine.search.compiling import FLOATS, ROW, ROWS, Box, Record, compiled, inner
from engine.variants import VARIANTS

SAMPLE = np.dtype(
    [("table", "u1", (TABLE_LENGTH,)), ("variant", "u1"), ("dealing", "u1"), ("result", "f4")],
    align=True,
)
"""A table at a plan's end. Its result is the chance with which its game ended, or one of these:"""
GOES_ON, STOPS = -1, -2
"""The next sample is of the same game; or the game was left here, so nothing is to be learned."""
END = -1
"""Closes each list of features, or of columns."""
_PLACES = np.array([VARIANTS[key].columns for key in KNOWN_VARIANTS])


@inner
def _copy_features(work: Record, count: int, row: k.Array, at: int) -> int:
    for feature in range(count):
        row[at + feature] = work.features[feature]
    row[at + count] = END
    return at + count


@compiled(WORK_BOX, ROWS, ROW, ROW, ROWS, ROWS, ROWS, FLOATS)
def describe(
    work_box: Box,
    tables: k.Array,
    variants: k.Array,
    dealing: k.Array,
    of_tables: k.Array,
    columns: k.Array,
    of_columns: k.Array,
    priors: k.Array,
) -> int:
    """List each table's features and columns, and the features of each distinct column.

    Returns how many of those columns there are.
    """
    work, distinct = work_box[()], 0
    work.column_count = 0
    for number in range(len(tables)):
        work.variant, work.places = variants[number], _PLACES[variants[number]]
        read_table(work, tables[number])
        count_unseen(work)
        priors[number] = prior(work.nodes[0].cost)
        at = _copy_features(work, fixed_features(work), of_tables[number], 0)
        _copy_features(work, table_features(work, 0, dealing[number]), of_tables[number], at)
        for place in range(work.places):
            column = work.tables[0, place]
            if work.columns[column].valued_for != work.deals_left:
                work.columns[column].valued_for = work.deals_left
                work.column_vectors[column, 0] = distinct  # Unused here, so it holds the row.
                _copy_features(work, column_features(work, column), of_columns[distinct], 0)
                distinct += 1
            columns[number, place] = work.column_vectors[column, 0]
        columns[number, work.places] = END
    return distinct
