"""What the network is told about a column and a table, as the numbers of its active inputs.

Each function fills ``work.features`` and returns how many there are. No feature names a suit or a
column's place, since neither matters.
"""

import math

import numpy as np

from engine.cards import KING
from engine.search.coach.layout import COLUMN_FEATURES, TABLE_FEATURES
from engine.search.compiling import Record, inner

_BITS = np.array([number.bit_count() for number in range(2**15)], np.int8)
_MOST_RUNS = 10
"""Runs deeper in a column than this are only counted."""


def _starts(room: int, *shapes: tuple[int, ...]) -> list[int]:
    """Where each group of features begins, given how many values each of its parts can take."""
    starts = [0]
    for shape in shapes:
        starts.append(starts[-1] + math.prod(shape))
    assert starts.pop() <= room
    return starts


_DOWN, _STAGE, _RUNS, _BLOCKS, _FOOT, _HEAD, _TAIL, _LENGTH, _LIES_ON = _starts(
    COLUMN_FEATURES, (2, 8), (7,), (16,), (12,), (2, 14), (5, 14), (5, 14), (5, 14), (5, 8)
)
(
    _VARIANT,
    _UNSEEN,
    _SURPLUS,
    _GAPS,
    _RUNS_LEFT,
    _HIDDEN,
    _RANK,
    _FITTING,
    _TAKING,
    _SUITED,
    _JOINS,
    _PEELING,
    _MISSING,
    _NEAR,
    _LINKS,
) = _starts(
    TABLE_FEATURES,
    (8,),
    (13, 9),
    (12, 7),
    (2, 11, 4),
    (17,),
    (48,),
    (13, 4, 3),
    (2, 13),
    (2, 13),
    (2, 9),
    (2, 4),
    (4, 4, 5, 3),
    (2, 4, 5, 5),
    (4, 14),
    (4, 13),
)


@inner
def _lies_on(head: int, under: int, down: int) -> int:
    if not under:
        return 1 if down else 0
    fall = (under & 15) - (head & 15)
    if fall > 0:
        return 1 + min(fall, 3)
    return 5 + min(-fall, 2)


@inner
def column_features(work: Record, number: int) -> int:
    found, column = work.features, work.columns[number]
    found[0] = _DOWN + 8 * (column.card == 0) + min(column.down, 7)
    found[1] = _STAGE + min(work.deals_left, 6)
    found[2] = _RUNS + min(column.runs, 15)
    found[3] = _BLOCKS + min(column.blocks, 11)
    count = 4
    for depth in range(min(column.runs, _MOST_RUNS)):
        place, under = min(depth, 4), work.columns[column.less_run]
        found[count] = _HEAD + 14 * place + (column.head & 15)
        found[count + 1] = _TAIL + 14 * place + (column.card & 15)
        found[count + 2] = _LENGTH + 14 * place + column.run
        found[count + 3] = _LIES_ON + 8 * place + _lies_on(column.head, under.card, under.down)
        count += 4
        if not under.card:
            found[count] = _FOOT + 14 * (under.down > 0) + (column.head & 15)
            count += 1
        column = under
    return count


@inner
def fixed_features(work: Record) -> int:
    """What no move changes: the variant, and which ranks are still to be seen."""
    found, unseen = work.features, work.unseen_ranks
    found[0] = _VARIANT + work.variant
    for rank in range(1, KING + 1):
        found[rank] = _UNSEEN + 9 * (rank - 1) + min(unseen[rank], 8)
    for rank in range(1, KING):
        surplus = max(-3, min(unseen[rank + 1] - unseen[rank], 3))
        found[KING + rank] = _SURPLUS + 7 * (rank - 1) + surplus + 3
    return 2 * KING


@inner
def _peel(work: Record, node: int, free: int) -> int:
    """The ranks that could come free if a free card could take any number of runs.

    What would be left of each column goes in ``work.peeled``.
    """
    for place in range(work.places):
        work.peeled[place] = work.tables[node, place]
    before = 0
    while free != before:
        before = free
        for place in range(work.places):
            column = work.columns[work.peeled[place]]
            while column.card and free >> (column.head & 15) & 2:
                work.peeled[place] = column.less_run
                column = work.columns[column.less_run]
                free |= 1 << (column.card & 15)
    return free


@inner
def table_features(work: Record, node: int, dealing: int) -> int:
    """``dealing`` is 1 for a table that is about to be dealt on, and otherwise 0."""
    found, gaps = work.features, work.nodes[node].gaps
    # Sets of cards and of ranks are bits. A rank that occurs again is also in the second set.
    cards = links = near = free_cards = head_cards = 0
    free = free_twice = heads = heads_twice = hidden = suited = 0
    for place in range(work.places):
        column = work.columns[work.tables[node, place]]
        hidden += column.down
        cards, links, near = cards | column.cards, links | column.links, near | column.near
        if column.card:
            if not free_cards >> column.card & 1:
                suited += work.unseen[column.card - 1]
            free_cards, head_cards = free_cards | 1 << column.card, head_cards | 1 << column.head
            free_twice |= free & 1 << (column.card & 15)
            heads_twice |= heads & 1 << (column.head & 15)
            free, heads = free | 1 << (column.card & 15), heads | 1 << (column.head & 15)
    reachable = _peel(work, node, free)

    fitting = taking = 0
    for rank in range(1, KING + 1):
        supply = (reachable >> rank & 1) + (free >> rank & 1) + (free_twice >> rank & 1)
        wanted = rank - 1 if rank > 1 else KING  # An Ace takes nothing, so it tells of Kings.
        demand = (heads >> wanted & 1) + (heads_twice >> wanted & 1)
        found[rank - 1] = _RANK + 12 * (rank - 1) + 3 * supply + demand
        fitting += work.unseen_ranks[rank] * (reachable >> (rank + 1) & 1)
        taking += work.unseen_ranks[rank] * (heads >> (rank - 1) & 1)
    joins, unseen = head_cards << 1 & free_cards, max(work.unseen_count, 1)
    join_count = 0
    count = KING
    for suit in range(4):
        shift = 16 * suit
        join_count += _BITS[joins >> shift & 0x7FFF]
        absent = min(KING - _BITS[cards >> shift & 0x7FFF], 3)
        found[count] = _NEAR + 14 * absent + _BITS[near >> shift & 0x7FFF]
        found[count + 1] = _LINKS + 13 * absent + _BITS[links >> shift & 0x7FFF]
        count += 2
    found[count] = _GAPS + 44 * dealing + 4 * min(work.deals_left, 10) + min(gaps, 3)
    found[count + 1] = _RUNS_LEFT + min(work.nodes[node].runs_left, 16)
    found[count + 2] = _HIDDEN + min(hidden, 47)
    found[count + 3] = _FITTING + 13 * dealing + 12 * fitting // unseen
    found[count + 4] = _TAKING + 13 * dealing + 12 * taking // unseen
    found[count + 5] = _SUITED + 9 * dealing + min(24 * suited // unseen, 8)
    found[count + 6] = _JOINS + 4 * dealing + min(join_count, 3)
    count += 7

    for place in range(work.places):
        column, rest = work.columns[work.tables[node, place]], work.columns[work.peeled[place]]
        if column.card:
            down, peeled = min(column.down, 3), min(column.runs - rest.runs, 3)
            missing = min(_BITS[rest.needs & ~reachable], 4)
            found[count] = _PEELING + 60 * down + 15 * peeled + 3 * min(rest.runs, 4) + min(gaps, 2)
            found[count + 1] = _MISSING + 100 * dealing + 25 * down + 5 * missing
            found[count + 1] += min(rest.blocks, 4)
            count += 2
    return count
