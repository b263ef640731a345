"""The ways in which rows of cards could make up columns and a stock.

Unless the shape of the rows settles it, every way that they allow is listed, likeliest first.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from engine.cards import RUN_LENGTH
from engine.pasting.sketches import Fault, PositionError
from engine.pasting.typed_grids import grid_columns, has_a_hole
from engine.pasting.typed_lines import Label, Row, TypedLines
from engine.pasting.written_cards import Word
from engine.variants import COLUMN_COUNTS, SPIDER, SPIDERETTE, VARIANTS, Variant

_NARROWEST_GRID = 5
"""With fewer columns written, a grid says too little of how many more are empty."""


@dataclass(frozen=True, slots=True)
class Layout:
    columns: list[list[Word]]
    stock: list[Word] | None = None
    is_grid: bool = False


def layouts(lines: TypedLines) -> Iterator[Layout | PositionError]:
    """Yield each possible layout, or the reason why one that was worth trying is not possible."""
    stocks = [row for row in lines.rows if row.label is Label.STOCK]
    if len(stocks) > 1:
        first, second = (_text_of(row) for row in stocks[:2])
        places = tuple(sorted({row.line for row in stocks[:2]}))
        raise PositionError(Fault.SAID_TWICE, places, second, given=(first,))
    if any(isinstance(row.label, int) for row in lines.rows):
        yield from _numbered(lines.rows)
        return
    variant = lines.facts.variant or SPIDER
    if not lines.numbering and (deal := _in_dealing_order(lines.rows, variant)):
        if _is_shaped_like_the_deal(lines.rows, variant):
            yield deal
            return
        if _is_wrapped(lines.rows):
            yield deal
    for rows, stock in _table_and_stock(lines.rows):
        yield from _unnumbered(rows, stock, lines)


def _text_of(row: Row) -> str:
    return " ".join(["stock:", *(word.text for word in row.words)])


def _words(rows: list[Row]) -> list[Word]:
    return [word for row in rows for word in row.words]


def _numbered(rows: list[Row]) -> Iterator[Layout]:
    """Each column has its number. A row with no label goes on with the pile above it."""
    labels = [row for row in rows if isinstance(row.label, int)]
    are_headings = not any(row.words for row in labels)
    columns: dict[int, list[Word]] = {}
    stock: list[Word] | None = None
    pile: list[Word] | None = None
    tail = list[Row]()
    if not any(isinstance(row.label, Label) for row in rows):
        end = rows.index(labels[-1]) + 1
        end += are_headings and end < len(rows)
        rows, tail = rows[:end], rows[end:]
    for row in rows:
        if isinstance(row.label, int):
            number = _column_number(row.label, labels)
            if number in columns:
                raise PositionError(Fault.COLUMN_TWICE, (row.line,), number=row.label)
            pile = columns[number] = []
        elif row.label:
            pile = stock = stock or []
        elif row.follows_break and pile is not stock and (pile or not are_headings):
            pile = None
        if pile is not None:
            pile += row.words
    for number in range(1, max(columns)):
        if number not in columns:
            written = number - 1 if _column_number(1, labels) == 2 else number
            raise PositionError(Fault.COLUMN_MISSING, number=written)
    # What follows the last column is more of that column up to a blank line, or else the stock.
    first_break = next((at for at, row in enumerate(tail) if row.follows_break), len(tail))
    for end in dict.fromkeys([first_break, 0]):
        piles = [
            columns[n] + (_words(tail[:end]) if columns[n] is pile else []) for n in sorted(columns)
        ]
        yield Layout(piles, _words(tail[end:]) or stock)


def _column_number(label: int, labels: list[Row]) -> int:
    """Count a column from 1. As in a move, 0 is column 10, unless the numbers begin 0, 1."""
    return label + 1 if [row.label for row in labels[:2]] == [0, 1] else label or 10


def _table_and_stock(rows: list[Row]) -> Iterator[tuple[list[Row], list[Word] | None]]:
    """Yield each way of sharing the rows between unnumbered columns and the stock."""
    breaks = [at for at, row in enumerate(rows) if at and row.follows_break]
    if len(breaks) == len(rows) - 1 > 1:  # The whole text is double-spaced.
        breaks = []
    labelled = [at for at, row in enumerate(rows) if row.label]
    if labelled and labelled[0]:
        yield rows[: labelled[0]], _words(rows[labelled[0] :])
    elif labelled:  # The stock comes first, and ends with its own line or at a blank one.
        end = labelled[-1] + 1
        ends = [end, end + (not rows[end - 1].words), *[at for at in breaks if at > end][:1]]
        yield from ((rows[at:], _words(rows[:at])) for at in dict.fromkeys(ends))
    else:
        if breaks and _is_a_stock(rows[breaks[0] :]):
            yield rows[: breaks[0]], _words(rows[breaks[0] :])
            return
        deals = [
            count
            for count in COLUMN_COUNTS
            if count < len(rows) and all(len(row.words) % count == 0 for row in rows[count:])
        ]
        ends = [*dict.fromkeys([*breaks[:1], *breaks[-1:], *deals]), len(rows)]
        ends.sort(key=lambda at: at < len(rows) and not _is_a_list(rows[at:]))
        yield from ((rows[:at], _words(rows[at:]) or None) for at in ends)


def _is_a_list(rows: list[Row]) -> bool:
    """Whether the rows are a long list of known cards, as a stock would be written."""
    is_long = len(rows[0].words) >= COLUMN_COUNTS[0]
    is_plain = all(word.card and not word.is_face_down for word in _words(rows))
    return is_long and is_plain and not any(map(has_a_hole, rows))


def _is_a_stock(rows: list[Row]) -> bool:
    """Whether the rows are a list of whole deals, on one line or a line for each."""
    return _is_a_list(rows) and any(
        len(_words(rows)) in variant.stock_sizes
        and all(len(row.words) == variant.columns for row in rows[:-1])
        for variant in VARIANTS.values()
    )


def _unnumbered(
    rows: list[Row], stock: list[Word] | None, lines: TypedLines
) -> list[Layout | PositionError]:
    """The rows are those of a grid, or else each is a column."""
    if not rows:
        return []
    grids: list[Layout | PositionError] = []
    try:
        columns = grid_columns(rows, lines.numbering)
    except PositionError as error:
        grids.append(error)
    else:
        shows_gaps = bool(lines.numbering) or len(rows[0].words) == len(columns)
        for width in _widths(columns, lines.facts.variant, shows_gaps=shows_gaps):
            empty: list[list[Word]] = [[] for _ in range(width - len(columns))]
            grids.append(Layout(columns + empty, stock, is_grid=True))
        is_uneven = any(len(left) < len(right) for left, right in pairwise(columns))
        if is_uneven and any(map(has_a_hole, rows)):
            return grids
    if lines.numbering:
        return grids
    listed: list[Layout | PositionError] = [Layout([row.words for row in rows], stock)]
    if len(rows) not in COLUMN_COUNTS[1:] and any(row.follows_break for row in rows[1:]):
        by_line = {row.line: row.words for row in rows}  # A blank line may be an empty column.
        every_line = range(rows[0].line, rows[-1].line + 1)
        if len(every_line) in COLUMN_COUNTS:
            listed.append(Layout([by_line.get(line, []) for line in every_line], stock))
    return listed + grids if _looks_like_columns(rows) else grids + listed


def _widths(columns: list[list[Word]], variant: Variant | None, *, shows_gaps: bool) -> list[int]:
    """How many columns a grid may have, given that empty ones at its right may not be written.

    ``shows_gaps`` is whether its first row leaves no column blank.
    """
    written, counts = len(columns), [variant.columns] if variant else COLUMN_COUNTS
    is_one_deck = sum(map(len, columns)) <= SPIDERETTE.runs * RUN_LENGTH
    narrowest = _NARROWEST_GRID if is_one_deck else COLUMN_COUNTS[0]
    wider = [count for count in counts if count > written]
    if written == COLUMN_COUNTS[0] and not shows_gaps:
        return [count for count in counts if count >= written][:2]
    if written in counts or written < narrowest or not wider:
        return [written]
    return wider[:2] if written < COLUMN_COUNTS[0] else wider[:1]


def _looks_like_columns(rows: list[Row]) -> bool:
    """Whether the rows have the shape of columns, or mostly have their face-down cards first."""
    has_the_shape = len(rows[0].words) not in COLUMN_COUNTS and not any(map(has_a_hole, rows))
    marks = [[word.is_face_down for word in row.words] for row in rows if len(row.words) > 1]
    are_first = [row == sorted(row, reverse=True) and not row[-1] for row in marks if any(row)]
    if are_first and not (has_the_shape and len(rows) in COLUMN_COUNTS):
        return 2 * sum(are_first) > len(are_first)
    return has_the_shape


def _in_dealing_order(rows: list[Row], variant: Variant) -> Layout | None:
    """The rows may hold the whole deck, give or take a slip, in the order in which it is dealt."""
    words = _words(rows)
    is_a_deck = abs(len(words) - variant.runs * RUN_LENGTH) < variant.columns
    is_all_plain = all(word.card and word.text[0] not in "(<[-" for word in words)
    is_one_list = len(rows) == 1 or not any(row.label or has_a_hole(row) for row in rows)
    if not (is_a_deck and is_all_plain and is_one_list):
        return None
    cards = iter(words)
    columns: list[list[Word]] = [[] for _ in variant.face_down]
    for depth in range(max(variant.face_down) + 1):
        for pile, face_down in zip(columns, variant.face_down, strict=True):
            if depth <= face_down:
                pile.append(next(cards))
    return Layout(columns, list(cards))


def _is_shaped_like_the_deal(rows: list[Row], variant: Variant) -> bool:
    """Whether the rows are as long as those that are dealt, allowing for one slip."""
    depths = range(max(variant.face_down) + 1)
    lengths = [sum(depth <= face_down for face_down in variant.face_down) for depth in depths]
    slips = [abs(len(row.words) - length) for row, length in zip(rows, lengths, strict=False)]
    return len(rows) > len(lengths) and sum(slips) <= 1


def _is_wrapped(rows: list[Row]) -> bool:
    """Whether the rows could be one list of cards that is broken into lines."""
    lengths = {len(row.words) for row in rows[:-1]}
    is_even = len(lengths) == 1 and min(lengths) not in range(2, COLUMN_COUNTS[0])
    return is_even or len(rows[0].words) > COLUMN_COUNTS[-1]
