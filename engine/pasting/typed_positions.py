"""A position as people type or paste it. docs/any-game.md shows the forms.

Lines that hold no cards are searched for facts and otherwise passed over, so that a whole message
of the bot's own can be pasted, in any of its languages.
"""

import re
from collections.abc import Iterator

from engine.cards import RUN_LENGTH, Suit
from engine.pasting.sketches import Fault, PositionError, Sketch, WrittenCard
from engine.pasting.typed_grids import grid_columns, is_numbering
from engine.pasting.written_cards import read_card, read_place, read_suits
from engine.scoring import Scoring
from engine.variants import SPIDER, VARIANTS, Variant

_MIN_CARDS_IN_A_PASTE = 7
_MAX_PILE_SIZE = 208
_WORD = re.compile(r"[^\s,;|]+")
_LABEL = re.compile(
    r"""
      (?<![^\s,;]) (?:(?:column|col|pile)\s*)? (?P<pile>\d{1,2}) \s*:  # "3:" or "column 3:",
      (?![0-5]\d\b)                                                    # but not the time 19:03
    | ^\s* (?P<listed>\d{1,2}) [.)]\s                                  # "3. " or "3) "
    | \b (?P<stock>stock) \b \s* :?
    | \b (?P<done>done|completed|removed) \s*:
    """,
    re.IGNORECASE | re.VERBOSE,
)
_FACE_DOWN_COUNT = re.compile(
    r"""\( (?:
      [^\d()]{3,} (\d{1,3}) [^\d()]*  # "(down: 4)", in any language
    | (\d{1,3}) [^\d()]{3,}           # "(4 down)"
    ) \)""",
    re.VERBOSE,
)
_EMPTY = re.compile(
    r"""\s* (
      \(? [^\W\d]{4,} \)?  # a word such as "empty", in any language
    | [-–—]{1,2}
    )? [\s,;.]*""",
    re.VERBOSE,
)
_STATUS_LINE = re.compile(
    r"""
    (\d{1,2}) [ ]·[ ]                    # The bot's own text board gives the deals left,
    \D+ [ ] (\d{1,2}) / (\d{1,2})        # the runs completed, out of how many,
    (?: [ ] \( ([SHDC ]+) \) )? [ ]·[ ]  # and their suits.
    """,
    re.VERBOSE,
)
_DEALS = re.compile(
    r"""
      \b deals (?:[ ]left)? \s* :? \s* (\d{1,2}) \b  # "deals left: 3"
    | \b (\d{1,2}) [ ]deals? \b                      # "3 deals"
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SUITS = re.compile(
    r"""
      \b ([124]) [ -]? suits? \b                      # "2 suits"
    | \b suits \s* :? \s* ([124]) \b                  # "suits: 2"
    | (?:spider\w*|wisp), [ ] ([124]) [ ] [^\W\d]{4}  # the bot's own title, in any language
    """,
    re.IGNORECASE | re.VERBOSE,
)
_VARIANT = re.compile(rf"\b({'|'.join(VARIANTS)})\b(?: spider\b)?", re.IGNORECASE)
_HORIZONTAL_RULE = re.compile(
    r"""
      \s* \|? (\s* :?-{3,}:? \s* \|)+ \s* (:?-{3,}:?)? \s*  # "|---|---|", as in a Markdown table
    | \s* [-=]{4,} \s*
    """,
    re.VERBOSE,
)


def without_fence(text: str) -> str:
    """Remove Markdown's code fences and backticks. Every line keeps its number."""
    return re.sub(r"```(?:(?:text|txt|json)$)?|`", "", text, flags=re.MULTILINE)


def looks_like_a_position(text: str) -> bool:
    return sum(bool(read_place(word, 0)) for word in _WORD.findall(text)) >= _MIN_CARDS_IN_A_PASTE


def read_sketch(text: str) -> Sketch:
    """Read what the text says about a position. Raises PositionError."""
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
        self._suit = suit
        """The suit of a card that is written as a rank alone."""
        self._sketch = Sketch()
        self._piles: dict[int, list[WrittenCard]] = {}
        self._rows: list[tuple[int, str]] = []
        self._current_pile: list[WrittenCard] | None = None
        """The pile that a following line of nothing but cards would continue."""

    def read_line(self, line: int, text: str) -> None:
        labels = list(_LABEL.finditer(text))
        ends = [*(label.start() for label in labels), len(text)]
        self._read_unlabelled(line, self._take_facts(text[: ends[0]]))
        for label, end in zip(labels, ends[1:], strict=True):
            content = self._take_facts(text[label.end() : end])
            if label["done"]:
                self._read_completed_runs(content)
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
        elif self._rows and not self._read_in_dealing_order():
            columns = grid_columns(self._rows)
            sketch.columns = [[self._place(c.word, c.line) for c in cells] for cells in columns]
        return sketch

    def _take_facts(self, text: str) -> str:
        """Note the variant, suits, deals and runs that the text names, and return the rest."""
        sketch = self._sketch
        if status := _STATUS_LINE.search(text):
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
        is_mostly_cards = 2 * cards > len(words)
        is_under_rows = bool(self._rows) and self._rows[-1][0] == line - 1
        continues_grid = is_under_rows and all(len(word) <= 3 for word in words)
        if _HORIZONTAL_RULE.fullmatch(text) or not words:
            return
        if not (is_mostly_cards or continues_grid or is_numbering(text)):
            self._current_pile = None
        elif self._current_pile is not None:
            self._current_pile += self._places(line, text)
        else:
            self._rows.append((line, text))

    def _read_pile(self, line: int, number: int, text: str) -> None:
        if number in self._piles:
            raise PositionError(Fault.COLUMN_TWICE, (line,), number=number)
        text = _FACE_DOWN_COUNT.sub(lambda down: " ? " * _pile_size(down[1] or down[2]), text)
        pile = [] if _EMPTY.fullmatch(text) else list(self._places(line, text))
        self._piles[number] = self._current_pile = pile

    def _read_stock(self, line: int, text: str) -> None:
        if count := re.fullmatch(r"\s*(\d{1,3})( cards?)?[\s,;.]*", text):
            text = "? " * _pile_size(count[1])
        stock = [] if _EMPTY.fullmatch(text) else list(self._places(line, text))
        self._sketch.stock = self._current_pile = stock

    def _read_completed_runs(self, text: str) -> None:
        if count := re.fullmatch(r"\s*(\d{1,2})( runs?)?[\s,;.]*", text):
            self._sketch.runs_done = int(count[1])
        else:
            self._sketch.removed = read_suits(text)

    def _read_in_dealing_order(self) -> bool:
        """Read the rows as a whole deck in the order of dealing. False if they are not one."""
        variant = self._sketch.variant or SPIDER
        words = [(word, line) for line, text in self._rows for word in _WORD.findall(text)]
        places = [read_place(word, line, suit=self._suit) for word, line in words]
        has_marks = any(place and place.is_face_down for place in places) or self._sketch.stock
        is_a_deck = abs(len(words) - variant.runs * RUN_LENGTH) < variant.columns
        if has_marks or not is_a_deck or self._could_be_grid(variant):
            return False
        cards = (self._place(word, line) for word, line in words)
        self._sketch.columns = [[] for _ in variant.face_down]
        for row in range(max(variant.face_down) + 1):
            for pile, depth in zip(self._sketch.columns, variant.face_down, strict=True):
                if row <= depth:
                    pile.append(next(cards))
        self._sketch.stock = list(cards)
        return True

    def _could_be_grid(self, variant: Variant) -> bool:
        """Whether no row is longer than the one above it, or than the table is wide."""
        lengths = [len(_WORD.findall(text)) for _line, text in self._rows]
        return max(lengths) <= variant.columns and lengths == sorted(lengths, reverse=True)

    def _places(self, line: int, text: str) -> Iterator[WrittenCard]:
        return (self._place(word, line) for word in _WORD.findall(text.rstrip(". ")))

    def _place(self, word: str, line: int) -> WrittenCard:
        written = read_place(word, line, suit=self._suit)
        if written is None:
            raise PositionError(Fault.NOT_A_CARD, (line,), word)
        return written


def _pile_size(digits: str) -> int:
    return min(int(digits), _MAX_PILE_SIZE)
