"""A position typed as on the screen: a text column for each pile, with the free card lowest."""

import re
from dataclasses import dataclass
from itertools import pairwise

from engine.pasting.sketches import Fault, PositionError
from engine.variants import VARIANTS

_SEPARATOR = re.compile(r"[\t|;,]")
_PADDING = re.compile(r"[-–—._·]*")
_COLUMN_COUNTS = sorted({variant.columns for variant in VARIANTS.values()})
_MAX_DRIFT = 0.35
"""How far a word may stand from its column's centre, as a share of the space between columns."""


@dataclass(frozen=True, slots=True)
class Cell:
    word: str
    line: int
    centre: float = 0


def is_numbering(text: str) -> bool:
    words = re.findall(r"\w+", text)
    return len(words) in _COLUMN_COUNTS and words == [str(n + 1) for n in range(len(words))]


def grid_columns(rows: list[tuple[int, str]]) -> list[list[Cell]]:
    """Turn rows of (line number, text) into columns. A dash with no card below it is padding."""
    if any(_SEPARATOR.search(text.strip(" ,;")) for _line, text in rows):
        table = [_split_at_separators(line, text) for line, text in rows]
    else:
        table = _align_rows([_split_at_spaces(line, text) for line, text in rows])
    found = max(map(len, table))
    count = next((count for count in _COLUMN_COUNTS if count >= found), found)
    table = table[1:] if is_numbering(rows[0][1]) else table
    columns = []
    for place in range(count):
        column = [row[place] if place < len(row) else Cell("", 0) for row in table]
        written = [cell for cell in column if cell.word]
        while column and _PADDING.fullmatch(column[-1].word):
            column.pop()
        # Padding would reach the last row, so dashes that stop short are face-down cards.
        if not column and 1 < len(written) < len(table):
            raise PositionError(Fault.FACE_DOWN_ON_TOP, (written[-1].line,), number=place + 1)
        for above, cell in pairwise(column):
            if not above.word and cell.word:
                raise PositionError(Fault.MISALIGNED, (cell.line,), cell.word)
        columns.append(column)
    return columns


def _split_at_separators(line: int, text: str) -> list[Cell]:
    words = _SEPARATOR.split(text.strip(" ").removeprefix("|").rstrip("\t|;, "))
    return [Cell(word.strip(), line) for word in words]


def _split_at_spaces(line: int, text: str) -> list[Cell]:
    return [Cell(m[0], line, (m.start() + m.end()) / 2) for m in re.finditer(r"\S+", text)]


def _align_rows(rows: list[list[Cell]]) -> list[list[Cell]]:
    """Put each word in its column: in order for a full row, and by position for a shorter one."""
    # A chat trims the start of a message, so the first line is the last choice.
    centres = _column_centres(max([*rows[1:], rows[0]], key=len))
    table: list[list[Cell]] = []
    for row in rows:
        if len(row) == len(centres):
            centres = [cell.centre for cell in row] if table else centres
            table.append(row)
            continue
        spacing = (centres[-1] - centres[0]) / max(len(centres) - 1, 1) or 1
        placed = [Cell("", row[0].line)] * len(centres)
        for cell in row:
            place = min(range(len(centres)), key=lambda at: abs(centres[at] - cell.centre))
            if placed[place].word or abs(centres[place] - cell.centre) > _MAX_DRIFT * spacing:
                raise PositionError(Fault.MISALIGNED, (cell.line,), cell.word)
            placed[place] = cell
        table.append(placed)
    return table


def _column_centres(widest: list[Cell]) -> list[float]:
    """Find each column's centre from the widest row. A wide space in it is an empty column."""
    steps = sorted(right.centre - left.centre for left, right in pairwise(widest))
    if not steps or len(widest) in _COLUMN_COUNTS[1:]:
        return [cell.centre for cell in widest]
    spacing, centres = steps[len(steps) // 3], list[float]()
    for cell in widest:
        taken = centres[-1] + spacing / 2 if centres else len(cell.word) / 2
        empty_columns = int((cell.centre - taken) / spacing)
        centres += [cell.centre - spacing * back for back in range(empty_columns, -1, -1)]
    return centres
