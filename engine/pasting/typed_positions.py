"""A position as people type or paste it. docs/any-game.md shows the forms.

Lines that hold no cards are searched for facts and otherwise passed over, so that a whole message
of the bot's own can be pasted, in any of its languages.
"""

import re
from collections.abc import Iterator

from engine.cards import RUN_LENGTH, Suit
from engine.pasting.sketches import Fault, PositionError, Sketch, Written
from engine.pasting.typed_grids import grid_columns, is_numbering
from engine.pasting.written_cards import read_card, read_place, read_suits
from engine.scoring import Scoring
from engine.variants import SPIDER, VARIANTS, Variant

_FEWEST_IN_A_PASTE = 7
_MOST_IN_A_PILE = 208
_WORD = re.compile(r"[^\s,;|]+")
_LABEL = re.compile(
    r"(?:(?<![^\s,;])(?:(?:column|col|pile)\s*)?(?P<pile>\d{1,2})\s*:(?![0-5]\d\b)|^\s*(?P<listed>\d{1,2})[.)]\s)"
    r"|\b(?P<stock>stock)\b\s*:?|\b(?P<done>done|completed|removed)\s*:",
    re.IGNORECASE,
)
_COUNTED_DOWN = re.compile(r"\((?:[^\d()]{3,}(\d{1,3})[^\d()]*|(\d{1,3})[^\d()]{3,})\)")
_EMPTY = re.compile(r"\s*(\(?[^\W\d]{4,}\)?|[-–—]{1,2})?[\s,;.]*")
_OUR_STATUS = re.compile(r"(\d{1,2}) · \D+ (\d{1,2})/(\d{1,2})(?: \(([SHDC ]+)\))? · ")
_DEALS = re.compile(r"\bdeals(?: left)?\s*:?\s*(\d{1,2})\b|\b(\d{1,2}) deals?\b", re.IGNORECASE)
_SUITS = re.compile(
    r"\b([124])[ -]?suits?\b|\bsuits\s*:?\s*([124])\b|(?:spider\w*|wisp), ([124]) [^\W\d]{4}",
    re.IGNORECASE,
)
_VARIANT = re.compile(rf"\b({'|'.join(VARIANTS)})\b(?: spider\b)?", re.IGNORECASE)
_RULE = re.compile(r"\s*\|?(\s*:?-{3,}:?\s*\|)+\s*(:?-{3,}:?)?\s*|\s*[-=]{4,}\s*")
"""As Markdown draws under a table's heading."""


def without_fence(text: str) -> str:
    """Every line keeps its number, and every other character its place."""
    return re.sub(r"```(?:(?:text|txt|json)$)?|`", "", text, flags=re.MULTILINE)


def looks_like_a_position(text: str) -> bool:
    return sum(bool(read_place(word, 0)) for word in _WORD.findall(text)) >= _FEWEST_IN_A_PASTE


def read_sketch(text: str) -> Sketch:
    """Raises PositionError."""
    text = re.sub("[\ufe0e\ufe0f\u2060]", "", without_fence(text)).replace('"', " ")
    has_suits = any(read_card(word) for word in _WORD.findall(text))
    reader = _Reader(None if has_suits else Suit.SPADES)
    for line, content in enumerate(text.splitlines(), 1):
        reader.read_line(line, content)
    sketch = reader.finish()
    if not any(written.card for pile in sketch.columns for written in pile):
        raise PositionError(Fault.NO_CARDS, word=text)
    return sketch


class _Reader:
    def __init__(self, suit: Suit | None) -> None:
        """``suit`` is that of a bare rank."""
        self._suit = suit
        self._sketch = Sketch()
        self._piles: dict[int, list[Written]] = {}
        self._rows: list[tuple[int, str]] = []
        self._open_pile: list[Written] | None = None
        """A line of nothing but cards goes on with this."""

    def read_line(self, line: int, text: str) -> None:
        labels = list(_LABEL.finditer(text))
        ends = [*(label.start() for label in labels), len(text)]
        self._read_unlabelled(line, self._without_facts(text[: ends[0]]))
        for label, end in zip(labels, ends[1:], strict=True):
            content = self._without_facts(text[label.end() : end])
            if label["done"]:
                self._note_runs(content)
            elif label["stock"]:
                self._read_stock(line, content)
            else:
                self._read_pile(line, int(label["pile"] or label["listed"]), content)

    def finish(self) -> Sketch:
        sketch = self._sketch
        if self._piles:
            first = min(*self._piles, 1)
            for number in range(first, max(self._piles)):
                if number not in self._piles:
                    raise PositionError(Fault.COLUMN_MISSING, number=number)
            sketch.columns = [self._piles[number] for number in sorted(self._piles)]
        elif self._rows and not self._read_as_a_deal():
            columns = grid_columns(self._rows)
            sketch.columns = [[self._place(c.word, c.line) for c in cells] for cells in columns]
        return sketch

    def _without_facts(self, text: str) -> str:
        sketch = self._sketch
        if status := _OUR_STATUS.search(text):
            sketch.deals_left, sketch.runs_done, sketch.runs_in_all = map(int, status.groups()[:3])
            sketch.removed = read_suits(status[4] or "") or sketch.removed
        elif deals := _DEALS.search(text):
            sketch.deals_left = int(deals[1] or deals[2])
        if suits := _SUITS.search(text):
            sketch.suits = int(suits[1] or suits[2] or suits[3])
        if variant := _VARIANT.search(text):
            sketch.variant = VARIANTS[variant[1].lower()]
            if re.search(r"\bsun\b", text, re.IGNORECASE):
                sketch.scoring = Scoring.SUN
        if status:
            return ""
        for fact in (_DEALS, _VARIANT, _SUITS):
            text = fact.sub("", text)
        return text

    def _read_unlabelled(self, line: int, text: str) -> None:
        words = _WORD.findall(text)
        cards = sum(bool(read_place(word, line, suit=self._suit)) for word in words)
        is_under_rows = bool(self._rows) and self._rows[-1][0] == line - 1
        are_short = all(len(word) <= 3 for word in words)
        if _RULE.fullmatch(text) or not words:
            return
        if not (2 * cards > len(words) or (are_short and is_under_rows) or is_numbering(text)):
            self._open_pile = None
        elif self._open_pile is not None:
            self._open_pile += self._places(line, text)
        else:
            self._rows.append((line, text))

    def _read_pile(self, line: int, number: int, text: str) -> None:
        if number in self._piles:
            raise PositionError(Fault.COLUMN_TWICE, (line,), number=number)
        text = _COUNTED_DOWN.sub(lambda down: " ? " * _at_most_a_pile(down[1] or down[2]), text)
        pile = [] if _EMPTY.fullmatch(text) else list(self._places(line, text))
        self._piles[number] = self._open_pile = pile

    def _read_stock(self, line: int, text: str) -> None:
        if count := re.fullmatch(r"\s*(\d{1,3})( cards?)?[\s,;.]*", text):
            text = "? " * _at_most_a_pile(count[1])
        stock = [] if _EMPTY.fullmatch(text) else list(self._places(line, text))
        self._sketch.stock = self._open_pile = stock

    def _note_runs(self, text: str) -> None:
        if count := re.fullmatch(r"\s*(\d{1,2})( runs?)?[\s,;.]*", text):
            self._sketch.runs_done = int(count[1])
        else:
            self._sketch.removed = read_suits(text)

    def _read_as_a_deal(self) -> bool:
        """Every card of the game in the order of dealing: the table by rows, then the stock."""
        variant = self._sketch.variant or SPIDER
        words = [(word, line) for line, text in self._rows for word in _WORD.findall(text)]
        places = [read_place(word, line, suit=self._suit) for word, line in words]
        has_marks = any(place and place.is_face_down for place in places) or self._sketch.stock
        is_a_deck = abs(len(words) - variant.runs * RUN_LENGTH) < variant.columns
        if has_marks or not is_a_deck or not self._has_rows_of(variant):
            return False
        cards = (self._place(word, line) for word, line in words)
        self._sketch.columns = [[] for _ in variant.face_down]
        for row in range(max(variant.face_down) + 1):
            for pile, depth in zip(self._sketch.columns, variant.face_down, strict=True):
                if row <= depth:
                    pile.append(next(cards))
        self._sketch.stock = list(cards)
        return True

    def _has_rows_of(self, variant: Variant) -> bool:
        """In a grid, no row is longer than the one above it, or than the table is wide."""
        lengths = [len(_WORD.findall(text)) for _line, text in self._rows]
        return max(lengths) > variant.columns or lengths != sorted(lengths, reverse=True)

    def _places(self, line: int, text: str) -> Iterator[Written]:
        return (self._place(word, line) for word in _WORD.findall(text.rstrip(". ")))

    def _place(self, word: str, line: int) -> Written:
        written = read_place(word, line, suit=self._suit)
        if written is None:
            raise PositionError(Fault.NOT_A_CARD, (line,), word)
        return written


def _at_most_a_pile(digits: str) -> int:
    return min(int(digits), _MOST_IN_A_PILE)
