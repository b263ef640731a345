"""A table as the learner stores it: the features of the table, then those of each column."""

from engine.search import kernel as k
from engine.search.coach.features import column_features, fixed_features, table_features
from engine.search.coach.layout import WORK_BOX
from engine.search.coach.network import prior
from engine.search.compiling import INT, ROW, Box, compiled

SAMPLE_LENGTH = 704
END = -1
"""Closes each list of features. An empty list closes the sample."""


@compiled(WORK_BOX, INT, INT, ROW)
def write_sample(work_box: Box, node: int, dealing: int, sample: k.Array) -> float:
    """Returns the part of the table's value that is not learned."""
    work, at = work_box[()], 0
    for part in range(-2, work.places):
        if part == -2:
            count = fixed_features(work)
        elif part == -1:
            count = table_features(work, node, dealing)
        else:
            count = column_features(work, work.tables[node, part])
        for number in range(count):
            sample[at + number] = work.features[number]
        at += count
        if part != -2:
            sample[at] = END
            at += 1
    sample[at] = END
    return prior(work.nodes[node].cost)
