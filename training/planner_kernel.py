"""The planner's compiled searches, built on `engine.search.kernel`."""

from typing import Any

from numba import types

from engine.search import kernel as k
from engine.search.compiling import INT, ROW, compiled
from engine.search.kernel import Array
from engine.search.tables import Work

_ROWS, _GRID = types.int16[:, ::1], INT[:, ::1]
_types: Any = types  # Numba's constructors have no annotations.
_WORK = _types.Tuple((INT[:, :, ::1], _ROWS, INT[::1], INT[::1]))
_LIMITS, _RULES = _types.UniTuple(INT, 2), _types.UniTuple(INT, 3)


@compiled(_ROWS, _GRID, _LIMITS, _RULES, _GRID, _WORK)
def explore(
    tables: Array,
    facts: Array,
    limits: tuple[int, int],
    rules: tuple[int, int, int],
    costs: Array,
    work: Work,
) -> tuple[int, int]:
    """Run a beam from the first table, keeping every table that it reaches.

    ``limits`` is the width, and how many plies to go on without a better score. Returns how many
    tables there are, and the best score.
    """
    width, patience = limits
    notes, _spare, _heap, seen = work
    for slot in range(len(seen)):
        seen[slot] = 0
    k.is_new(tables[0], rules[0], rules[1], seen)
    best = (
        k.measure(tables[0], rules[0], costs, notes[0])
        + facts[0, k.SPENT] * costs[k.SINGLE, k.PER_MOVE]
    )
    facts[0, k.SCORE] = best
    first, end, idle = 0, 1, 0
    while first < end and idle < patience and end + width <= len(tables):
        made, _ = k.advance(tables, facts, (first, end, end, width), rules, costs, work)
        first, end, idle = end, end + made, idle + 1
        if made and facts[first, k.SCORE] < best:
            best, idle = facts[first, k.SCORE], 0
    return end, best


@compiled(ROW, _ROWS, _ROWS, _GRID, _LIMITS, _RULES, _GRID, _WORK)
def outlook(
    table: Array,
    guesses: Array,
    tables: Array,
    facts: Array,
    limits: tuple[int, int],
    rules: tuple[int, int, int],
    costs: Array,
    work: Work,
) -> Any:
    """The mean of the best scores that `explore` finds, over guesses at the next cards.

    A guess names the blanks that have just been turned; if there are none, it is a row to deal.
    """
    columns, total = rules[0], 0
    for guess in range(len(guesses)):
        end, turned = k.LENGTHS + 2 * columns, 0
        for cell in range(len(table)):
            tables[0, cell] = table[cell]
        for column in range(columns):
            end += table[k.LENGTHS + column]
            if table[k.LENGTHS + column] and table[end - 1] == k.BLANK:
                tables[0, end - 1] = guesses[guess, turned]
                turned += 1
        if not turned:
            k.play(table, tables[0], columns, 0, guesses[guess])
        total += explore(tables, facts, limits, rules, costs, work)[1]
    return total / len(guesses)
