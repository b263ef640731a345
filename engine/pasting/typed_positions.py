"""A position as people type or paste it. docs/any-game.md shows the forms.

`typed_lines` sorts the lines, `layouts` lists the ways in which their cards could lie, and
`completing` makes a table of each. A layout that leaves out any card is refused, and so is a text
that makes two different tables. So nothing is dropped, and nothing is guessed.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from engine.game import Game
from engine.pasting.completing import complete
from engine.pasting.layouts import Layout, layouts
from engine.pasting.sketches import Facts, Fault, PositionError, Sketch, WrittenCard
from engine.pasting.typed_lines import Row, read_lines
from engine.pasting.written_cards import Word, plain_text, read_words
from engine.position import Position
from engine.variants import VARIANTS

_MIN_CARDS_IN_A_PASTE = 7
_LONGEST_MARK = 3
"""The most signs, as in ``???``, that people write for one face-down card."""
_QUESTIONS = (Fault.HOW_MANY_DEALS, Fault.WHICH_RUNS)
"""The faults of a layout that is right as far as it goes."""
_NEARNESS = (Fault.WRONG_STOCK, Fault.DOES_NOT_FIT, Fault.TOO_MANY, Fault.WRONG_TOTAL)
"""The faults of a layout whose columns make sense. A later one is nearer to a table."""

_Table: TypeAlias = tuple[Position, tuple[int, ...]]


def looks_like_a_position(text: str) -> bool:
    words, _unread = read_words(plain_text(text).replace(":", " "))
    places = [word for word in words if word.count and not word.lacks_suit]
    return len(places) >= _MIN_CARDS_IN_A_PASTE


def read_position(text: str) -> tuple[Game, tuple[int, ...]]:
    """Read the game, and list its unknown places. Raises PositionError."""
    lines = read_lines(text)
    facts, words = lines.facts, [word for row in lines.rows for word in row.words]
    if not any(word.card for word in words):
        raise PositionError(Fault.NO_CARDS, word=text)
    if any(word.lacks_suit for word in words) and (facts.suits or 1) > 1:
        raise facts.misfit("suits")
    tables: set[_Table] = set()
    errors: list[PositionError] = []
    for layout in layouts(lines):
        if isinstance(layout, PositionError):
            errors.append(layout)
            continue
        for counts_signs in _ways_to_read_marks(layout):
            try:
                _check_all_used(layout, lines.rows)
                tables.add(complete(_sketch(layout, facts, counts_signs)))
            except PositionError as error:
                errors.append(error)
    questions = [error for error in errors if error.fault in _QUESTIONS]
    if len(tables) > 1 or (tables and questions):
        raise PositionError(Fault.TWO_READINGS)
    if not tables:
        raise next(iter(questions), None) or max(errors, key=_nearness, default=_no_columns())
    position, unknown = tables.pop()
    return Game.from_table(position, facts.scoring), unknown


def _no_columns() -> PositionError:
    return PositionError(Fault.COLUMN_COUNT, number=0)


def _nearness(error: PositionError) -> int:
    return _NEARNESS.index(error.fault) if error.fault in _NEARNESS else -1


def _check_all_used(layout: Layout, rows: list[Row]) -> None:
    used = {word for pile in (*layout.columns, layout.stock or []) for word in pile}
    for row in rows:
        if any(word not in used and not word.may_be_empty for word in row.words):
            raise PositionError(Fault.UNUSED_CARDS, (row.line,), row.text.strip())


def _ways_to_read_marks(layout: Layout) -> tuple[bool, ...]:
    """List whether each sign of ``???`` is a card (True), or the whole mark is one (False)."""
    lengths = {word.signs for pile in layout.columns for word in pile} - {0}
    if layout.is_grid or lengths <= {1}:
        return (False,)
    if max(lengths) > _LONGEST_MARK:
        return (True,)
    if any(a.signs and b.signs for pile in layout.columns for a, b in pairwise(pile)):
        return (False,)
    return (True,) if len(lengths) > 1 else (True, False)


def _sketch(layout: Layout, facts: Facts, counts_signs: bool) -> Sketch:
    # Square brackets draw a card if every card has them, and otherwise mark it as face down.
    hides_boxed = any(w.card and w.text[0] != "[" for pile in layout.columns for w in pile)

    def cards(pile: list[Word]) -> Iterator[WrittenCard]:
        for word in pile if len(pile) > 1 or not all(w.may_be_empty for w in pile) else ():
            if not word.count and not word.is_face_down:
                raise PositionError(Fault.NOT_A_CARD, (word.line,), word.text)
            is_face_down = word.is_face_down or (hides_boxed and word.text[0] == "[")
            is_counted = counts_signs or word.signs > _LONGEST_MARK * (1 + layout.is_grid)
            count = is_counted * word.signs or word.count
            yield from [WrittenCard(word.card, is_face_down, word.line)] * count

    columns = [list(cards(pile)) for pile in layout.columns]
    stock = None if layout.stock is None else list(cards(layout.stock))
    is_one_mark = stock is not None and [written.card for written in stock] == [None]
    if is_one_mark or (layout.stock == [] and (facts.deals_left or facts.stock_size)):
        stock = None  # It is drawn or named, but not listed.
    if _is_an_unmarked_opening(columns, stock, facts):
        columns = [[*(replace(w, is_face_down=True) for w in p[:-1]), p[-1]] for p in columns]
    return Sketch(columns, stock, facts)


def _is_an_unmarked_opening(
    columns: list[list[WrittenCard]], stock: list[WrittenCard] | None, facts: Facts
) -> bool:
    """People who know an opening's buried cards often leave out the marks."""
    depths = sorted(len(pile) - 1 for pile in columns)
    return not any(written.is_face_down for pile in columns for written in pile) and any(
        depths == sorted(variant.face_down)
        and facts.deals_left in (None, variant.deals_in(variant.stock))
        and (stock is None or len(stock) == variant.stock)
        for variant in VARIANTS.values()
    )
