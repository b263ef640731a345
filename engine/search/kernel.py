"""The compiled part of every search: moves, costs, and one ply of a beam.

A table is a row of integers: runs removed, cards face down, each column's length, each column's
face-down count, then all the cards, column after column. Completed runs leave by themselves,
unless the first number is KEEPS_RUNS. This file also runs uncompiled, under NUMBA_DISABLE_JIT=1.

It stays in one file because Numba's cache does not notice a change in another.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
_F = TypeVar("_F", bound=Callable[..., Any])

REMOVED, HIDDEN, LENGTHS = 0, 1, 2
KEEPS_RUNS = -1
BLANK = 15
"""A card that nobody has seen. It fits on nothing, and nothing fits on it."""

# The rows of a cost table; `engine.search.costs` fills them.
PAIR, TANGLE, RUN, DOWN, CURVE, END, GAPS, SINGLE = 0, 64, 128, 129, 130, 131, 132, 133
PER_RUN, PER_MOVE = 0, 1

# Which moves to try, as bits. With none, a run is split only to join its own suit.
SPLITS = 1
EVERY_GAP = 2
ONLY_GAPS = 4
ORDERED = 8
"""Columns cannot be swapped for each other, because a deal is still to come."""

MOST_MOVES = 1024
NEVER = 2**30

_START, _SUM, _TANGLED, _LINKED, _COST = range(5)
_KEYS = np.random.default_rng(0).integers(1, 2**62, (256, 64))
_MIX = 0x2545F4914F6CDD1D


_ROW, _ROWS, _INTS, _GRID = "i2[::1]", "i2[:, ::1]", "i8[::1]", "i8[:, ::1]"
_NOTES = "i8[:, :, ::1]"
_WORK = f"Tuple(({_NOTES}, {_ROWS}, {_INTS}, {_INTS}))"


def _compiled(*types: str) -> Callable[[_F], _F]:
    """Compile on import. Callers provide every array, so none needs a reference count."""
    options: dict[str, Any] = {"cache": True, "_nrt": False, "no_cfunc_wrapper": True}
    return cast(Callable[[_F], _F], numba.njit(f"({', '.join(types)})", **options))


@_compiled(_ROW, "i8", "i8")
def _linked(table: Array, first: int, end: int) -> int:
    at = end - 1
    while at > first and table[at - 1] - table[at] == 1:
        at -= 1
    return end - at if end > first else 0


@_compiled(_ROW, _ROW, "i8", "i8", _ROW)
def play(table: Array, into: Array, columns: int, move: int, row: Array) -> None:
    """A move is ``source << 8 | target << 4 | count``; move 0 deals ``row`` instead."""
    source, target, count = move >> 8, move >> 4 & 15, move & 15
    read = write = carried = LENGTHS + 2 * columns
    for column in range(source + 1):
        carried += table[LENGTHS + column]
    into[REMOVED], into[HIDDEN] = table[REMOVED], table[HIDDEN]
    for column in range(columns):
        length, down = table[LENGTHS + column], table[LENGTHS + columns + column]
        for at in range(length):
            into[write + at] = table[read + at]
        read += length
        if not move:
            if column < len(row):
                into[write + length] = row[column]
                length += 1
        elif column == source:
            length -= count
        elif column == target:
            for at in range(count):
                into[write + length + at] = table[carried - count + at]
            length += count
        while length - down >= 13 and _linked(into, write + down, write + length) == 13:
            if table[REMOVED] == KEEPS_RUNS:
                break
            length -= 13
            into[REMOVED] += 1
        if down and length == down:
            down -= 1
            into[HIDDEN] -= 1
        into[LENGTHS + column], into[LENGTHS + columns + column] = length, down
        write += length


@_compiled(_GRID, "i8", "i8", "i8", "i8")
def _column_cost(costs: Array, total: int, tangled: int, down: int, end: int) -> Any:
    return total + costs[CURVE, min(tangled, 63)] + costs[DOWN, min(down, 63)] + costs[END, end]


@_compiled(_ROW, "i8", _GRID, _GRID)
def measure(table: Array, columns: int, costs: Array, notes: Array) -> Any:
    """The table's cost. ``notes`` gets what `list_moves` needs to know about each column."""
    start, cost, gaps = LENGTHS + 2 * columns, 0, 0
    for column in range(columns):
        length, down = table[LENGTHS + column], table[LENGTHS + columns + column]
        total = tangled = linked = under = 0
        for at in range(length):
            card = table[start + at]
            total += costs[PAIR + under, card]
            tangled += costs[TANGLE + under, card]
            if at > down and under - card != 1:
                total += costs[RUN, linked]
                linked = 0
            linked += at >= down
            under = card
        total += costs[RUN, linked]
        notes[column, _START], notes[column, _SUM] = start, total
        notes[column, _TANGLED], notes[column, _LINKED] = tangled, linked
        notes[column, _COST] = _column_cost(costs, total, tangled, down, under)
        cost += notes[column, _COST]
        gaps += length == 0
        start += length
    return cost + costs[GAPS, gaps] + table[REMOVED] * costs[SINGLE, PER_RUN]


@_compiled(_ROW, "i8", _GRID, "i8", _NOTES, _ROW, _INTS)
def list_moves(
    table: Array, columns: int, costs: Array, mode: int, notes: Array, spare: Array, found: Array
) -> int:
    """Fill ``found`` with ``cost << 32 | move``, and return how many there are."""
    cost, gaps, first_gap, size = measure(table, columns, costs, notes[0]), 0, -1, 0
    for column in range(columns - 1, -1, -1):
        if table[LENGTHS + column] == 0:
            gaps, first_gap = gaps + 1, column
    for source in range(columns):
        length, down = table[LENGTHS + source], table[LENGTHS + columns + source]
        start, linked = notes[0, source, _START], notes[0, source, _LINKED]
        end = start + length
        for target in range(columns if length else 0):
            height = table[LENGTHS + target]
            onto = table[notes[0, target, _START] + height - 1] if height else 0
            if height:
                least = most = (onto & 15) - (table[end - 1] & 15)
                if least < 1 or least > linked or onto == BLANK or mode & ONLY_GAPS:
                    continue
                if least < linked and not mode & SPLITS and onto - table[end - least] != 1:
                    continue
            elif target == first_gap or mode & EVERY_GAP:
                least = 1 if mode & SPLITS else linked
                most = linked if linked < length or mode & EVERY_GAP else linked - 1
            else:
                continue
            for count in range(least, most + 1):
                move, head = source << 8 | target << 4 | count, table[end - count]
                under = table[end - count - 1] if count < length else 0
                joined = notes[0, target, _LINKED] if onto - head == 1 else 0
                if joined + count == 13 or _linked(table, start + down, end - count) == 13:
                    play(table, spare, columns, move, table)
                    after = measure(spare, columns, costs, notes[1])
                else:
                    left = costs[RUN, linked - count] - costs[RUN, linked]
                    grown = costs[RUN, joined + count] - costs[RUN, joined]
                    after = cost - notes[0, source, _COST] - notes[0, target, _COST]
                    after += costs[GAPS, gaps + (count == length) - (height == 0)]
                    after -= costs[GAPS, gaps]
                    after += _column_cost(
                        costs,
                        notes[0, source, _SUM] - costs[PAIR + under, head] + left,
                        notes[0, source, _TANGLED] - costs[TANGLE + under, head],
                        down - (down > 0 and length - count == down),
                        under,
                    )
                    after += _column_cost(
                        costs,
                        notes[0, target, _SUM] + costs[PAIR + onto, head] + grown,
                        notes[0, target, _TANGLED] + costs[TANGLE + onto, head],
                        table[LENGTHS + columns + target],
                        table[end - 1],
                    )
                found[size] = after << 32 | move
                size += 1
    return size


@_compiled(_ROW, "i8", "i8", _INTS)
def is_new(table: Array, columns: int, mode: int, seen: Array) -> bool:
    """Note the table in ``seen``. When that is crowded it forgets, which only costs time."""
    start, key = LENGTHS + 2 * columns, 0
    for column in range(columns):
        part = _KEYS[255, min(table[LENGTHS + columns + column], 63)]
        part ^= _KEYS[254, column if mode & ORDERED else 0]
        for at in range(table[LENGTHS + column]):
            part ^= _KEYS[at, table[start + at]]
        part *= _MIX
        key += (part ^ part >> 29) * _MIX
        start += table[LENGTHS + column]
    slot = 0
    for step in range(8):
        slot = ((key >> 24) + step) & (len(seen) - 1)
        if seen[slot] == key:
            return False
        if seen[slot] == 0:
            break
    seen[slot] = key
    return True


@_compiled(_INTS, "i8", "i8")
def sink(heap: Array, size: int, at: int) -> None:
    """Move one entry of a heap, whose lowest comes first, down to where it belongs."""
    value = heap[at]
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and heap[child + 1] < heap[child]
        if heap[child] >= value:
            break
        heap[at], at = heap[child], child
    heap[at] = value


# The columns of a beam's ``facts``.
SCORE, SPENT, PARENT, MOVE = range(4)


@_compiled(_ROWS, _GRID, "UniTuple(i8, 4)", "UniTuple(i8, 3)", _GRID, _WORK)
def advance(
    tables: Array,
    facts: Array,
    span: tuple[int, int, int, int],
    rules: tuple[int, int, int],
    costs: Array,
    work: tuple[Array, Array, Array, Array],
) -> tuple[int, bool]:
    """One ply: put the best unseen children of some tables further along in the same array.

    ``span`` is the first parent, the end of the parents, the first child and the width. ``rules``
    is the number of columns, the mode, and how many cards a parent must still have face down.
    Returns how many children there are, and whether any had to be left out.
    """
    first, end, child, width = span
    columns, mode, hidden = rules
    notes, spare, heap, seen = work
    size, is_cut = 0, False
    for parent in range(first, end):
        if size + MOST_MOVES > len(heap):
            is_cut = True
        elif tables[parent, HIDDEN] >= hidden:
            added = list_moves(tables[parent], columns, costs, mode, notes, spare[0], heap[size:])
            effort = (facts[parent, SPENT] + 1) * costs[SINGLE, PER_MOVE]
            for at in range(size, size + added):
                heap[at] += effort << 32 | parent << 12
            size += added
    for at in range(size // 2 - 1, -1, -1):
        sink(heap, size, at)
    made = 0
    while size and made < width:
        best, size = heap[0], size - 1
        heap[0] = heap[size]
        sink(heap, size, 0)
        parent, move, at = best >> 12 & 0xFFFFF, best & 0xFFF, child + made
        play(tables[parent], tables[at], columns, move, spare[0])
        if is_new(tables[at], columns, mode, seen):
            facts[at, SCORE], facts[at, SPENT] = best >> 32, facts[parent, SPENT] + 1
            facts[at, PARENT], facts[at, MOVE] = parent, move
            made += 1
    return made, is_cut or size > 0


@_compiled(_ROW, "i8", _ROW, _GRID, _WORK)
def fill_gaps(
    table: Array, columns: int, row: Array, costs: Array, work: tuple[Array, Array, Array, Array]
) -> int:
    """Play the cheapest moves that let ``row`` be dealt, and return how many.

    The result is left in the second spare row, and the moves in the third.
    """
    notes, spare, found, _seen = work
    filled, moves, made = spare[1], spare[2], 0
    for at in range(len(table)):
        filled[at] = table[at]
    while True:
        cards = gaps = 0
        for column in range(columns):
            cards += filled[LENGTHS + column]
            gaps += filled[LENGTHS + column] == 0
        if gaps == 0 or cards < columns:
            return made
        best, mode = NEVER << 32, SPLITS | ONLY_GAPS
        for at in range(list_moves(filled, columns, costs, mode, notes, spare[0], found)):
            source, target, count = found[at] >> 8 & 15, found[at] >> 4 & 15, found[at] & 15
            end = notes[0, source, _START] + filled[LENGTHS + source]
            left, carried, extra = filled[end - count - 1], filled[end - 1], 0
            if source < len(row):
                extra += costs[PAIR + left, row[source]] - costs[PAIR + carried, row[source]]
            if target < len(row):
                extra += costs[PAIR + carried, row[target]]
            best = min(best, found[at] + (extra << 32))
        play(filled, spare[0], columns, best & 0xFFF, row)
        for at in range(len(table)):
            filled[at] = spare[0, at]
        moves[made] = best & 0xFFF
        made += 1


@_compiled(_ROWS, _GRID, "Tuple((i8, b1))", _ROW, _GRID, _WORK)
def deal_onto(
    tables: Array,
    facts: Array,
    rules: tuple[int, bool],
    row: Array,
    costs: Array,
    work: tuple[Array, Array, Array, Array],
) -> None:
    """Deal onto each table in place. ``rules`` is the columns, and whether to fill gaps first."""
    columns, must_fill = rules
    notes, spare, _heap, _seen = work
    for at in range(len(tables)):
        if must_fill:
            facts[at, SPENT] += fill_gaps(tables[at], columns, row, costs, work)
        else:
            for cell in range(tables.shape[1]):
                spare[1, cell] = tables[at, cell]
        play(spare[1], tables[at], columns, 0, row)
        facts[at, SPENT] += 1
        facts[at, SCORE] = measure(tables[at], columns, costs, notes[0])
        facts[at, SCORE] += facts[at, SPENT] * costs[SINGLE, PER_MOVE]
