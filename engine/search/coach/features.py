"""What the network is told about a column and a table, as the numbers of its active inputs.

Each function fills ``work.features`` and returns how many there are. No feature names a suit, and a
column's place matters only to a short last row. Sets of cards and of ranks are bits.
"""

import math

from engine.cards import KING
from engine.search.coach.layout import COLUMN_FEATURES, TABLE_FEATURES
from engine.search.coach.vectors import count_bits
from engine.search.compiling import Record, inner

_MOST_RUNS = 10
"""Runs deeper in a column than this are only counted."""


class _Inputs:
    """Gives each group of features its own range of a layer's inputs."""

    def __init__(self, room: int) -> None:
        self._used, self._room = 0, room

    def take(self, *shape: int) -> int:
        """Where the group begins, given how many values each of its parts can take."""
        start, self._used = self._used, self._used + math.prod(shape)
        assert self._used <= self._room
        return start


_of_column, _of_table = _Inputs(COLUMN_FEATURES).take, _Inputs(TABLE_FEATURES).take
_DOWN, _STAGE, _RUNS, _BLOCKS = _of_column(2, 8), _of_column(7), _of_column(16), _of_column(12)
_HEAD, _TAIL, _LENGTH = _of_column(5, 14), _of_column(5, 14), _of_column(5, 14)
_LIES_ON, _FOOT = _of_column(5, 8), _of_column(2, 14)
_END_RUN, _BLOCK = _of_column(2, 14, 8), _of_column(3, 14, 4)

_VARIANT, _UNSEEN, _SURPLUS = _of_table(8), _of_table(13, 9), _of_table(12, 7)
_GAPS, _RUNS_LEFT, _HIDDEN = _of_table(2, 11, 4), _of_table(17), _of_table(48)
_RANK, _STUCK = _of_table(13, 4, 3), _of_table(13, 2, 3, 2)
_TAKING, _SUITED, _JOINS = _of_table(2, 13), _of_table(2, 9), _of_table(2, 4)
_NEAR, _LINKS = _of_table(4, 14), _of_table(4, 13)
_PEELING, _MISSING, _AT_ONCE = _of_table(4, 4, 5, 3), _of_table(2, 4, 5, 5), _of_table(3, 4, 4, 3)
_FITTING, _OUTS, _CLEARABLE = _of_table(5, 3, 13), _of_table(2, 2, 10), _of_table(4, 4)
_COVERED_SIZE, _COVERED_KING = _of_table(4, 4, 4), _of_table(2, 2, 5)
_COVERED_HEAD, _COVERED_CARD = _of_table(2, 2, 14), _of_table(2, 14)
_FITTING_UNCOVERED = _of_table(13)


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
    count, block, breaks = 4, 0, 0
    for depth in range(min(column.runs, _MOST_RUNS)):
        place, head, under = min(depth, 4), column.head & 15, work.columns[column.less_run]
        found[count] = _HEAD + 14 * place + head
        found[count + 1] = _TAIL + 14 * place + (column.card & 15)
        found[count + 2] = _LENGTH + 14 * place + column.run
        found[count + 3] = _LIES_ON + 8 * place + _lies_on(column.head, under.card, under.down)
        count += 4
        if not under.card:
            found[count] = _FOOT + 14 * (under.down > 0) + head
            count += 1
        if not (under.card and depth):
            found[count] = _END_RUN + 112 * (depth > 0) + 8 * head + min(column.run, 7)
            count += 1
        if (under.card & 15) - head == 1:
            breaks += 1
        elif block < 3:
            found[count] = _BLOCK + 56 * block + 4 * head + min(breaks, 3)
            count, block, breaks = count + 1, block + 1, 0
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
def _share(work: Record, ranks: int, parts: int) -> int:
    """In so many parts, the share of the unseen cards that have one of these ranks."""
    cards = 0
    for rank in range(16):
        cards += work.unseen_ranks[rank] * (ranks >> rank & 1)
    return int(cards * parts * work.per_unseen)


@inner
def _clearing_features(work: Record, node: int, dealing: int, free: int, reachable: int) -> int:
    """How near each column is to being cleared, and which unseen cards would help."""
    found, gaps = work.features, min(work.nodes[node].gaps, 2)
    count = turns = clears = turning = outs_for_turns = outs_for_gaps = stuck = beneath = 0
    for place in range(work.places):
        column, rest = work.columns[work.tables[node, place]], work.columns[work.peeled[place]]
        if not column.card:
            turning = max(turning, column.down)
            continue
        down, peeled = min(column.down, 3), min(column.runs - rest.runs, 3)
        lacking, lacking_now = rest.needs & ~reachable, min(count_bits(column.needs & ~free), 3)
        missing, breaks = min(count_bits(lacking), 4), min(column.runs - column.blocks, 3)
        found[count] = _PEELING + 60 * down + 15 * peeled + 3 * min(rest.runs, 4) + gaps
        found[count + 1] = _MISSING + 100 * dealing + 25 * down + 5 * missing + min(rest.blocks, 4)
        found[count + 2] = _AT_ONCE + 48 * min(down, 2) + 12 * lacking_now + 3 * breaks + gaps
        count += 3
        turns += (rest.card == 0) & (down > 0)
        clears += (rest.card == 0) & (down == 0)
        outs_for_turns |= lacking * ((missing == 1) & (down > 0))
        outs_for_gaps |= lacking * ((missing == 1) & (down == 0))
        stuck |= 1 << (rest.head & 15)
        beneath |= 1 << (work.columns[rest.less_run].card & 15)
    for rank in range(1, KING + 1):
        coming = min(int(20 * work.unseen_ranks[rank + 1] * work.per_unseen), 2)
        state = 6 * (stuck >> rank & 1) + 2 * coming + (beneath >> rank & 1)
        found[count + rank - 1] = _STUCK + 12 * (rank - 1) + state
    count += KING
    found[count] = _OUTS + 10 * dealing + min(_share(work, outs_for_gaps, 20), 9)
    found[count + 1] = _OUTS + 20 + 10 * dealing + min(_share(work, outs_for_turns, 20), 9)
    found[count + 2] = _CLEARABLE + 4 * min(turns, 3) + min(clears, 3)
    room = 39 * min(turning, 4) + 13 * min(gaps + clears, 2)
    found[count + 3] = _FITTING + room + _share(work, reachable >> 1, 12)
    return count + 4


@inner
def _short_row_features(work: Record, node: int, dealing: int, count: int) -> int:
    """What a short last row will cover, and what it will leave free. They follow ``count`` others.

    In a game of one deck that row falls on the first three columns only.
    """
    found, covered, is_early = work.features, work.stock % work.places, work.deals_left > 1
    if not covered:
        return count
    stage, uncovered = min(work.deals_left, 3) if is_early else 1 - dealing, 0
    for place in range(covered):
        column = work.columns[work.tables[node, place]]
        is_alone, has_king = column.blocks == 1 and not column.down, column.needs >> KING + 1 & 1
        found[count] = _COVERED_SIZE + 16 * stage + 4 * min(column.down, 3) + min(column.runs, 3)
        found[count + 1] = _COVERED_KING + 10 * is_early + 5 * has_king + min(column.blocks, 4)
        found[count + 2] = _COVERED_HEAD + 28 * is_early + 14 * is_alone + (column.head & 15)
        found[count + 3] = _COVERED_CARD + 14 * is_early + (column.card & 15)
        count += 4
    if is_early:
        return count
    for place in range(covered, work.places):
        uncovered |= 1 << (work.columns[work.tables[node, place]].card & 15)
    found[count] = _FITTING_UNCOVERED + _share(work, uncovered >> 1, 12)
    return count + 1


@inner
def table_features(work: Record, node: int, dealing: int) -> int:
    """``dealing`` is 1 for a table that is about to be dealt on, and otherwise 0."""
    cards = links = near = free_cards = head_cards = hidden = suited = 0
    free = free_twice = heads = heads_twice = 0  # A rank that occurs again is also in the second.
    for place in range(work.places):
        column = work.columns[work.tables[node, place]]
        hidden += column.down
        cards, links, near = cards | column.cards, links | column.links, near | column.near
        if column.card:
            suited += work.unseen[column.card - 1] * (~free_cards >> column.card & 1)
            free_cards, head_cards = free_cards | 1 << column.card, head_cards | 1 << column.head
            free_twice |= free & 1 << (column.card & 15)
            heads_twice |= heads & 1 << (column.head & 15)
            free, heads = free | 1 << (column.card & 15), heads | 1 << (column.head & 15)
    reachable = _peel(work, node, free)
    found, count = work.features, _clearing_features(work, node, dealing, free, reachable)

    for rank in range(1, KING + 1):
        supply = (reachable >> rank & 1) + (free >> rank & 1) + (free_twice >> rank & 1)
        wanted = rank - 1 if rank > 1 else KING  # An Ace takes nothing, so it tells of Kings.
        demand = (heads >> wanted & 1) + (heads_twice >> wanted & 1)
        found[count + rank - 1] = _RANK + 12 * (rank - 1) + 3 * supply + demand
    count += KING
    for shift in range(0, 64, 16):
        absent = min(KING - count_bits(cards >> shift & 0x7FFF), 3)
        found[count] = _NEAR + 14 * absent + count_bits(near >> shift & 0x7FFF)
        found[count + 1] = _LINKS + 13 * absent + count_bits(links >> shift & 0x7FFF)
        count += 2
    gaps = min(work.nodes[node].gaps, 3)
    found[count] = _GAPS + 44 * dealing + 4 * min(work.deals_left, 10) + gaps
    found[count + 1] = _RUNS_LEFT + min(work.nodes[node].runs_left, 16)
    found[count + 2] = _HIDDEN + min(hidden, 47)
    found[count + 3] = _TAKING + 13 * dealing + _share(work, heads << 1, 12)
    found[count + 4] = _SUITED + 9 * dealing + min(int(24 * suited * work.per_unseen), 8)
    found[count + 5] = _JOINS + 4 * dealing + min(count_bits(head_cards << 1 & free_cards), 3)
    return _short_row_features(work, node, dealing, count + 6)
