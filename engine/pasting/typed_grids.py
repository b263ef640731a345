"""A position typed as on the screen: a text column for each pile, with the free card lowest."""

import re
from itertools import pairwise
from typing import TypeAlias

from engine.pasting.sketches import Fault, PositionError
from engine.pasting.typed_lines import Row
from engine.pasting.written_cards import Word
from engine.variants import COLUMN_COUNTS

_SEPARATOR = re.compile(r"[\t|;,]")
_MAX_DRIFT = 0.35
"""How far a word may stand from its column's centre, as a share of the space between columns."""

_Cells: TypeAlias = dict[int, Word]
"""A row's words, by the index of their column."""


def grid_columns(rows: list[Row], numbering: str = "") -> list[list[Word]]:
    """Turn rows into columns, as far as the last that has a word. Raises PositionError.

    A dash with no card below it is padding, and is left out.
    """
    widest = max(len(row.words) for row in rows)
    if widest > COLUMN_COUNTS[-1]:
        raise PositionError(Fault.COLUMN_COUNT, number=widest)
    numbers = [Word(m[0], 0, m.start()) for m in re.finditer(r"\d+", numbering)]
    if _SEPARATOR.search(numbering) or any(_SEPARATOR.search(r.text.strip(" ,;")) for r in rows):
        table = [_split_at_separators(row) for row in rows]
    else:
        table = _align_rows(rows, numbers)
    places = [place for cells in table for place in cells] or [0]
    first, end = min(places), max(len(numbers), max(places) + 1)
    # A spreadsheet writes the empty cells at the end of each row too.
    widths = {len(_SEPARATOR.split(row.text.strip(" ").strip("|"))) for row in rows}
    end = max(end, *widths) if len(widths) == 1 and widths <= {*COLUMN_COUNTS} else end
    is_indented = end - first in COLUMN_COUNTS and end not in COLUMN_COUNTS
    columns: list[list[Word]] = []
    for place in range(first if is_indented else 0, end):
        column = [cells.get(place) for cells in table]
        written = [word for word in column if word]
        while column and (column[-1] is None or column[-1].may_be_empty):
            column.pop()
        # Padding would reach the last row, so dashes that stop short are face-down cards.
        if not column and 1 < len(written) < len(table) and written[-1].count:
            raise PositionError(
                Fault.FACE_DOWN_ON_TOP, (written[-1].line,), number=len(columns) + 1
            )
        for above, word in pairwise(column):
            if word and not above:
                raise PositionError(Fault.MISALIGNED, (word.line,), word.text)
        columns.append(written[: len(column)])
    return columns


def has_a_hole(row: Row) -> bool:
    """Whether the row leaves room for a card that is not there, as only a grid's rows do."""
    return bool(re.search(r"\S {4}|^ {3}|^ *+[\t;,]|[\t|;,] *+[\t|;,]", row.text.rstrip("\t|;, ")))


def _split_at_separators(row: Row) -> _Cells:
    cells: _Cells = {}
    has_border = row.text.lstrip(" ").startswith("|")
    for word in row.words:
        place = len(_SEPARATOR.findall(row.text, 0, word.start)) - has_border
        if cells.setdefault(place, word) is not word:
            raise PositionError(Fault.MISALIGNED, (word.line,), word.text)
    return cells


def _align_rows(rows: list[Row], numbering: list[Word]) -> list[_Cells]:
    """Put each word in its column: in order for a full row, and by position for a shorter one."""
    # Words are lined up by their middle, start or end: whichever gives the fewest positions.
    words = [word for row in rows for word in row.words]
    share = min((0.5, 0, 1), key=lambda share: len(set(_positions(words, share))))
    # A chat trims the start of a message, so the first line is the last choice.
    widest = max([*(row.words for row in rows[1:]), rows[0].words, numbering], key=len)
    columns = _positions(widest, share)
    columns = columns if numbering else _with_empty_columns(columns)
    table: list[_Cells] = []
    for row in rows:
        positions = _positions(row.words, share)
        if len(positions) == len(columns):
            columns = positions if table or numbering else columns
            table.append(dict(enumerate(row.words)))
            continue
        spacing = (columns[-1] - columns[0]) / max(len(columns) - 1, 1) or 1
        cells: _Cells = {}
        for word, position in zip(row.words, positions, strict=True):
            drift, place = min((abs(at - position), n) for n, at in enumerate(columns))
            if cells.setdefault(place, word) is not word or drift > _MAX_DRIFT * spacing:
                raise PositionError(Fault.MISALIGNED, (word.line,), word.text)
        table.append(cells)
    return table


def _positions(words: list[Word], share: float) -> list[float]:
    """Where each word stands, measured this share of the way through it."""
    return [word.start + share * (len(word.text) - 1) for word in words]


def _with_empty_columns(positions: list[float]) -> list[float]:
    """Add a position for each column that the widest row leaves room for."""
    steps = sorted(right - left for left, right in pairwise(positions))
    if not steps:
        return positions
    spacing = steps[0]
    if any(step % spacing for step in steps):  # They were spaced by eye.
        if len(positions) in COLUMN_COUNTS[1:]:
            return positions
        spacing = steps[len(steps) // 3]
    columns = list[float]()
    for position in positions:
        taken = columns[-1] + spacing / 2 if columns else 0
        empty = min(max(0, int((position - taken) / spacing)), COLUMN_COUNTS[-1])
        columns += [position - spacing * back for back in range(empty, -1, -1)]
    return columns
