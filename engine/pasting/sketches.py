"""A sketch is a position as somebody wrote it, and a `PositionError` says what is wrong with it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from engine.cards import Card, Pile, Suit
from engine.scoring import Scoring
from engine.variants import Variant


class Fault(Enum):
    NO_CARDS = auto()
    NOT_A_CARD = auto()
    UNUSED_CARDS = auto()
    UNCLEAR_FACT = auto()
    SAID_TWICE = auto()
    DOES_NOT_FIT = auto()
    TWO_READINGS = auto()
    MISALIGNED = auto()
    FACE_DOWN_ON_TOP = auto()
    COLUMN_TWICE = auto()
    COLUMN_MISSING = auto()
    COLUMN_COUNT = auto()
    TOO_MANY = auto()
    WRONG_STOCK = auto()
    WRONG_TOTAL = auto()
    HOW_MANY_DEALS = auto()
    WHICH_RUNS = auto()


@dataclass
class PositionError(ValueError):
    """A typed position does not describe one whole table. Which fields are set depends on why."""

    fault: Fault
    lines: tuple[int, ...] = ()
    """The lines of text at fault, counted from 1."""
    word: str = ""
    """The text that could not be read or placed."""
    number: int = 0
    """The column at fault, or how many columns, cards or completed runs were counted."""
    wanted: int = 0
    """How many cards the columns or the stock should hold."""
    cards: Pile = ()
    """The cards that appear too often."""
    missing: Pile = ()
    """The cards that appear too seldom."""
    given: tuple[str, ...] = ()
    """What the writer said elsewhere that leads to the fault, such as "deals: 3"."""
    runs: int = 0
    """A number of completed runs that is unlikely, but would explain the count of cards."""


@dataclass(frozen=True, slots=True)
class WrittenCard:
    card: Card | None
    """The card, or None if the writer does not know it."""
    is_face_down: bool
    line: int = 0


@dataclass(frozen=True, slots=True)
class Statement:
    """Some words that give one of the `Facts` its value."""

    name: str
    value: Any
    text: str
    line: int


@dataclass(slots=True)
class Facts:
    """What the writer said apart from the cards. A field is None if they did not say."""

    variant: Variant | None = None
    suits: int | None = None
    scoring: Scoring = Scoring.STANDARD
    deals_left: int | None = None
    stock_size: int | None = None
    runs_done: int | None = None
    runs_with_kept: int | None = None
    """The completed runs, counting those that are kept on the table."""
    runs_in_all: int | None = None
    removed: tuple[Suit, ...] | None = None
    statements: dict[str, Statement] = field(default_factory=dict)

    def add(self, statement: Statement) -> None:
        """Set a field. Raises PositionError if an earlier statement gave it another value."""
        first = self.statements.setdefault(statement.name, statement)
        if first.value != statement.value:
            lines = tuple(sorted({first.line, statement.line}))
            raise PositionError(Fault.SAID_TWICE, lines, statement.text, given=(first.text,))
        setattr(self, statement.name, statement.value)

    def quoted(self, *names: str) -> tuple[str, ...]:
        """The words that set these fields."""
        texts = (self.statements[name].text for name in names if name in self.statements)
        return tuple(dict.fromkeys(texts))

    def misfit(self, name: str) -> PositionError:
        """The error for a field whose value cannot be so, given the rest of the position."""
        statement = self.statements[name]
        return PositionError(Fault.DOES_NOT_FIT, (statement.line,), statement.text)


@dataclass(frozen=True, slots=True)
class Sketch:
    columns: list[list[WrittenCard]]
    stock: list[WrittenCard] | None
    """None if the writer did not list it."""
    facts: Facts

    def all_written(self) -> list[WrittenCard]:
        return [written for pile in (*self.columns, self.stock or []) for written in pile]
