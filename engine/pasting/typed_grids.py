"""A position typed as on the screen: a text column for each pile, with the free card lowest."""

import re
from dataclasses import dataclass
from itertools import pairwise

from engine.pasting.sketches import Fault, PositionError
from engine.variants import VARIANTS

_SEPARATOR = re.compile(r"[\t|;,]")
_PADDING = re.compile(r"[-–—._·]*")
_COLUMN_COUNTS = sorted({variant.columns for variant in VARIANTS.values()})
_MOST_DRIFT = 0.35
"""Of the distance between two columns. A word that is further from both belongs to neither."""


@dataclass(frozen=True, slots=True)
class Cell:
    word: str
    line: int
    centre: float = 0


def is_numbering(text: str) -> bool:
    words = re.findall(r"\w+", text)
    return len(words) in _COLUMN_COUNTS and words == [str(n + 1) for n in range(len(words))]


def grid_columns(rows: list[tuple[int, str]]) -> list[list[Cell]]:
    """Each row is a line's number and text. A dash with no card below it only fills a space."""
    if any(_SEPARATOR.search(text.strip(" ,;")) for _line, text in rows):
        table = [_separated(line, text) for line, text in rows]
    else:
        table = _aligned([_spaced(line, text) for line, text in rows])
    found = max(map(len, table))
    count = next((count for count in _COLUMN_COUNTS if count >= found), found)
    table = table[1:] if is_numbering(rows[0][1]) else table
    columns = []
    for place in range(count):
        column = [row[place] if place < len(row) else Cell("", 0) for row in table]
        written = [cell for cell in column if cell.word]
        while column and _PADDING.fullmatch(column[-1].word):
            column.pop()
        if not column and 1 < len(written) < len(table):  # Filling would go down to the last row.
            raise PositionError(Fault.FACE_DOWN_ON_TOP, (written[-1].line,), number=place + 1)
        for above, cell in pairwise(column):
            if not above.word and cell.word:
                raise PositionError(Fault.MISALIGNED, (cell.line,), cell.word)
        columns.append(column)
    return columns


def _separated(line: int, text: str) -> list[Cell]:
    words = _SEPARATOR.split(text.strip(" ").removeprefix("|").rstrip("\t|;, "))
    return [Cell(word.strip(), line) for word in words]


def _spaced(line: int, text: str) -> list[Cell]:
    return [Cell(m[0], line, (m.start() + m.end()) / 2) for m in re.finditer(r"\S+", text)]


def _aligned(rows: list[list[Cell]]) -> list[list[Cell]]:
    """A full row is read in order. A shorter one is read by where its words stand."""
    # A chat trims the start of a message, so the first line is the last choice.
    centres = _column_centres(max([*rows[1:], rows[0]], key=len))
    table: list[list[Cell]] = []
    for row in rows:
        if len(row) == len(centres):
            centres = [cell.centre for cell in row] if table else centres
            table.append(row)
            continue
        pitch = (centres[-1] - centres[0]) / max(len(centres) - 1, 1) or 1
        placed = [Cell("", row[0].line)] * len(centres)
        for cell in row:
            place = min(range(len(centres)), key=lambda at: abs(centres[at] - cell.centre))
            if placed[place].word or abs(centres[place] - cell.centre) > _MOST_DRIFT * pitch:
                raise PositionError(Fault.MISALIGNED, (cell.line,), cell.word)
            placed[place] = cell
        table.append(placed)
    return table


def _column_centres(widest: list[Cell]) -> list[float]:
    """A wide space in even the widest row is an empty column."""
    steps = sorted(right.centre - left.centre for left, right in pairwise(widest))
    if not steps or len(widest) in _COLUMN_COUNTS[1:]:
        return [cell.centre for cell in widest]
    pitch, centres = steps[len(steps) // 3], list[float]()
    for cell in widest:
        room = (
            cell.centre - centres[-1] - pitch / 2 if centres else cell.centre - len(cell.word) / 2
        )
        centres += [cell.centre - pitch * back for back in range(int(room / pitch), -1, -1)]
    return centres
