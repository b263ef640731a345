"""Sorting the lines of a typed position. A line is used whole, refused, or has no cards.

A line in which every word is understood becomes rows of cards and statements of fact. Any other
line is refused if it has cards, and is otherwise left out whole: a sentence changes nothing.
"""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise

from engine.pasting.sketches import Facts, Fault, PositionError, Statement
from engine.pasting.stated_facts import (
    NAMES_A_FACT,
    STATUS_LINE,
    read_completed_runs,
    take_facts,
    title_facts,
)
from engine.pasting.written_cards import SIGN, Word, cards_in_text, plain_text, read_words
from engine.variants import COLUMN_COUNTS

_FLAGS = re.IGNORECASE | re.VERBOSE
_COLUMN = r"(?:columns?|col\.?|c|pile|stack|tableau|spalte|columna|coluna|столбец|колонка)"
_STOCK = r"(?:stock(?:[ ]?pile)?|talon|deck|draw[ ]pile|mazo|monte|колода)"
_START = r"(?<![^\s,;|])"
_LABEL = re.compile(
    rf"""
    # A column: "3:" but not the time 19:03; "3." or "3)"; "column 3"; or ":" as solvers write it.
      (?: ^\s*+[-*•>][ ] | {_START} ) (?:{_COLUMN}\s*+)? \#? (?P<column>\d\d?) \s*+[:=]
      (?! (?!10) [0-5]\d\b )
    | ^\s*+ (?P<listed>\d\d?) [.)] (?:\s|$)
    | ^\s*+ (?!c\d){_COLUMN} \s*+ (?P<named>\d\d?) (?!\S)
    | ^\s*+ (?P<bare>:) (?!\S)
    # The stock: "stock:", "Talon (50)", or "Deal 2:" for a part of it.
    | {_START} (?P<stock>{_STOCK}) \b \s*+ (?: \( (?P<size>\d{{1,3}}) (?:[ ]cards)? \) )? \s*+[:=]?
    | ^\s*+ deal \s*+ (?P<deal>\d\d?) \s*+:
    # The completed runs.
    | {_START} (?P<done> (?:completed[ ])?runs | done | completed | removed )
      (?:[ ](?:done|completed))? \s*+[:=]
    | {_START} (?P<foundations>foundations?) \b \s*+:?
    # A heading above the columns.
    | ^\s*+ (?P<heading>tableau|columns|piles) \b \s*+:?
    """,
    _FLAGS,
)
_LEADING_NUMBER = re.compile(r"\s*+(\d\d?)[\s,;|]++(?:[-–—]\s+(?=\S))?(?=[^\s,;|])")
_STOCK_SIZE = re.compile(
    r"\s*+(?:(\d{1,3})(?: cards?)?(?: left)?|unknown|hidden)[\s,;.]*", re.IGNORECASE
)
_NEARLY_A_CARD = re.compile(r"[-<(\[]?(?:\d\d?[SHDC]\w\w?|(?:\d\d?|[ATJQK])\w?)[>)\]]?\.?")
_HORIZONTAL_RULE = re.compile(
    r"""
      \s*+ \|? (\s*+ :?-{3,}:? \s*+ \|)+ \s*+ (:?-{3,}:?)? \s*+  # "|---|---|", as in Markdown
    | \s*+ [-=_+~─-╿]{4,} \s*+
    """,
    re.VERBOSE,
)
_BUTTON_LABEL = re.compile(rf"\d[→⇒]\d\d? \w\w?{SIGN}")
_PUNCTUATION = str.maketrans('"“”„│┃║', "    |||")


class Label(Enum):
    STOCK = auto()
    DEAL = auto()
    """It begins one deal of the stock."""


@dataclass(frozen=True, slots=True)
class Row:
    """The cards of one line, or of the part of it that a label begins."""

    line: int
    text: str
    """The line, with spaces in place of whatever comes before these cards."""
    words: list[Word]
    label: Label | int | None = None
    """What the cards are said to be. A number is a column's, as it was written."""
    follows_break: bool = False
    """Whether a blank line or a heading parts it from the row before."""


@dataclass(slots=True)
class TypedLines:
    rows: list[Row] = field(default_factory=list)
    facts: Facts = field(default_factory=Facts)
    numbering: str = ""
    """The line that numbers a grid's columns."""


def without_fence(text: str) -> str:
    """Remove Markdown's code fences and backticks. Every line keeps its number."""
    return re.sub(r"```(?:(?:text|txt|json|csv)$)?|`", "", text, flags=re.MULTILINE)


def read_lines(text: str) -> TypedLines:
    """Raises PositionError for a line that has cards and is not understood."""
    text = plain_text(text).translate(_PUNCTUATION)
    reader, errors = _Reader(text), []
    for line, content in enumerate(text.splitlines(), 1):
        try:
            for part in _columns_in(content) or [content]:
                reader.read(line, part)
        except PositionError as error:
            errors.append(error)
    if errors:  # One stray card makes every rank without a suit look wrong, so it comes first.
        raise min(errors, key=lambda error: error.fault is not Fault.UNUSED_CARDS)
    return replace(reader.lines, rows=_with_bars_read(reader.lines.rows))


def _columns_in(text: str) -> list[str]:
    """Split a line that holds every column, with a slash or a bar between them."""
    parts = re.split("[/|]", text.strip(" /|"))
    has_piles = len(parts) in COLUMN_COUNTS and any(len(read_words(p)[0]) > 1 for p in parts)
    return [part.strip() or "-" for part in parts] if has_piles else []


def _with_bars_read(rows: list[Row]) -> list[Row]:
    """If no row has more than one bar among its cards, the cards before a bar are face down."""
    if any(row.text.strip(" |").count("|") > 1 for row in rows):
        return rows
    marked = []
    for row in rows:
        bar = row.text.rstrip(" |").rfind("|")
        words = [replace(w, is_face_down=True) if w.start < bar else w for w in row.words]
        marked.append(replace(row, words=words))
    return marked


@dataclass(slots=True)
class _Line:
    """What could be read of one line, before it is known whether all of it could."""

    number: int
    text: str
    statements: list[Statement]
    labels: list[re.Match[str]]
    rows: list[Row] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


class _Reader:
    def __init__(self, text: str) -> None:
        self.lines = TypedLines()
        self._is_own_board = bool(STATUS_LINE.search(text))
        self._has_suits = any(
            cards_in_text(_LABEL.sub(" ", _without_runs(line)))
            for line in text.splitlines()
            if not _is_numbering(line)
        )
        self._has_dashes_for_cards = bool(re.search(r"(?<!-)---[ \t,;]+\S", text))
        self._last_deal = -1
        self._follows_break = False
        self._awaits_runs = False
        """Whether the last line that was used ends in a heading such as "Foundations"."""

    def read(self, number: int, text: str) -> None:
        is_short_rule = text.strip() == "---" and not self._has_dashes_for_cards
        if is_short_rule or _HORIZONTAL_RULE.fullmatch(text):
            return
        if not text.strip(" \t,;|"):
            self._follows_break = True
        elif _is_numbering(text):
            self.lines.numbering = self.lines.numbering or text
            self._awaits_runs = False
        elif self._awaits_runs and (runs := self._runs_under_heading(number, text)):
            self.lines.facts.add(runs)
            self._awaits_runs = False
        elif (line := self._split(number, text)).unread:
            _refuse_unless_other_text(line, self._cards_that_count(text))
            for statement in title_facts(text, number):
                self.lines.facts.add(statement)
        else:
            self._use(line)

    def _cards_that_count(self, text: str) -> list[str]:
        """The cards in a sentence, less those of the caption and buttons of the bot's own board."""
        if not self._is_own_board:
            return cards_in_text(text)
        cards = cards_in_text(_BUTTON_LABEL.sub("", text))
        return cards if self.lines.rows else [card for card in cards if not re.search(SIGN, card)]

    def _split(self, number: int, text: str) -> _Line:
        statements, rest = take_facts(text, number)
        labels = list(_LABEL.finditer(rest)) or (_bare_number(rest) if self._has_suits else [])
        line = _Line(number, text, statements, labels)
        ends = [*(label.start() for label in labels), len(rest)]
        for label, end in zip([None, *labels], ends, strict=True):
            start = label.end() if label else 0
            content, quote = rest[start:end], rest[label.start() if label else 0 : end].strip()
            if label and _is_about_runs(label):
                if (runs := self._runs(number, content, quote)) is None:
                    line.unread += content.split()
                elif content.strip():
                    line.statements.append(runs)
                continue
            if label and _label_of(label) is Label.STOCK:
                size = _STOCK_SIZE.fullmatch(content)
                for digits in filter(None, (label["size"], size and size[1])):
                    line.statements.append(Statement("stock_size", int(digits), quote, number))
                if size:
                    continue
            words, unread = read_words(rest[:end], number, start)
            line.unread += unread + [w.text for w in words if self._has_suits and w.lacks_suit]
            if words or (label and label.lastgroup != "heading"):
                name = label and _label_of(label)
                line.rows.append(Row(number, " " * start + content, words, name))
        return line

    def _use(self, line: _Line) -> None:
        for statement in line.statements:
            self.lines.facts.add(statement)
        self._follows_break |= any(label.lastgroup == "heading" for label in line.labels)
        for row in line.rows:
            self.lines.rows.append(replace(row, follows_break=self._follows_break))
            self._follows_break = False
        for deal in (int(label["deal"]) for label in line.labels if label.lastgroup == "deal"):
            if deal <= self._last_deal:  # The stock's cards are taken in the order of the text.
                raise PositionError(Fault.DOES_NOT_FIT, (line.number,), line.text.strip())
            self._last_deal = deal
        if line.labels and _is_about_runs(line.labels[-1]):
            self._awaits_runs = not line.text[line.labels[-1].end() :].strip()
        elif line.rows:
            self._awaits_runs = False

    def _runs_under_heading(self, number: int, text: str) -> Statement | None:
        is_a_grid_row = len(read_words(text)[0]) in COLUMN_COUNTS[:2]
        return None if is_a_grid_row else self._runs(number, text, text.strip())

    def _runs(self, number: int, text: str, quote: str) -> Statement | None:
        runs = read_completed_runs(text)
        if runs is None:
            return None
        if isinstance(runs, tuple) and runs and self._has_suits:
            return Statement("removed", runs, quote, number)
        return Statement("runs_done", runs if isinstance(runs, int) else len(runs), quote, number)


def _refuse_unless_other_text(line: _Line, cards: list[str]) -> None:
    """Raise PositionError if a line that was not wholly read is meant as part of the table."""
    text, unread, at = line.text, line.unread, (line.number,)
    label = next((m for m in line.labels if not text[: m.start()].strip()), None)
    has_colon = bool(label and label[0].rstrip()[-1] in ":=")
    if NAMES_A_FACT.match(text) or (label and has_colon and _is_about_runs(label)):
        raise PositionError(Fault.UNCLEAR_FACT, at, text.strip())
    if label and _label_of(label) is not None and (has_colon or cards):
        raise PositionError(Fault.NOT_A_CARD, at, unread[0])
    words = [w for row in line.rows for w in row.words if w.count and w.text not in unread]
    nearly = [word for word in unread if _NEARLY_A_CARD.fullmatch(word)]
    is_mostly_cards = 2 * (len(words) + len(nearly)) > len(words) + len(unread)
    if cards or is_mostly_cards or _has_three_in_a_row(words, text):
        is_a_slip = len(unread) - len(nearly) <= is_mostly_cards and ":" not in unread[0]
        if is_a_slip:
            raise PositionError(Fault.NOT_A_CARD, at, unread[0])
        raise PositionError(Fault.UNUSED_CARDS, at, text.strip())


def _bare_number(text: str) -> list[re.Match[str]]:
    """Find a column's number that has no colon, as in ``3 ? ? KS``."""
    number = _LEADING_NUMBER.match(text)
    if number is None:
        return []
    words, _unread = read_words(text)
    is_part_of_more = any(w.start == number.start(1) and w.text != number[1] for w in words)
    return [] if is_part_of_more else [number]


def _label_of(match: re.Match[str]) -> Label | int | None:
    match match.lastgroup:
        case "stock" | "size":
            return Label.STOCK
        case "deal":
            return Label.DEAL
        case "column" | "listed" | "named" | None:
            return int(match[match.lastindex or 0])
    return None


def _is_about_runs(label: re.Match[str]) -> bool:
    return label.lastgroup in ("done", "foundations")


def _without_runs(text: str) -> str:
    """The line up to any list of completed runs, whose suit signs are not cards."""
    return text[: next((m.start() for m in _LABEL.finditer(text) if _is_about_runs(m)), None)]


def _has_three_in_a_row(words: list[Word], text: str) -> bool:
    touch = [not text[a.start + len(a.text) : b.start].strip(" ,") for a, b in pairwise(words)]
    return (True, True) in pairwise(touch)


def _is_numbering(text: str) -> bool:
    """Whether it numbers a grid's columns: from 1, with 0 allowed for 10, or from 0."""
    numbers = re.findall(r"\w+|[?*]", re.sub(rf"\b{_COLUMN}\s*+(?=\d)", "", text, flags=_FLAGS))
    from_one = [str(number + 1) for number in range(len(numbers))]
    ways = (from_one, ["0" if n == "10" else n for n in from_one], ["0", *from_one[:-1]])
    return len(numbers) in COLUMN_COUNTS and numbers in ways
