"""A position as somebody wrote it, and the whole table that it must mean.

People leave out what they think plain: the variant, the suits, the stock, the runs that have gone.
Each is worked out from the cards, and if more than one answer fits, that is an error.
"""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import combinations_with_replacement

from engine.cards import RUN_LENGTH, Card, Pile, Suit, make_card, rank_of, suit_of, whole_run
from engine.position import Position
from engine.scoring import Scoring
from engine.variants import RELAXED, VARIANTS, Variant

_RED = (Suit.HEARTS, Suit.DIAMONDS)


class Fault(Enum):
    NO_CARDS = auto()
    NOT_A_CARD = auto()
    MISALIGNED = auto()
    FACE_DOWN_ON_TOP = auto()
    COLUMN_TWICE = auto()
    COLUMN_MISSING = auto()
    COLUMN_COUNT = auto()
    TOO_MANY = auto()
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
    """How many cards the columns should hold."""
    cards: Pile = ()
    """The cards that appear too often."""
    missing: Pile = ()
    """The cards that appear too seldom."""


@dataclass(frozen=True, slots=True)
class Written:
    card: Card | None
    """None if they do not know it."""
    is_face_down: bool
    line: int = 0


@dataclass(slots=True)
class Sketch:
    """What is None was not said."""

    columns: list[list[Written]] = field(default_factory=list)
    stock: list[Written] | None = None
    variant: Variant | None = None
    suits: int | None = None
    scoring: Scoring = Scoring.STANDARD
    deals_left: int | None = None
    runs_done: int | None = None
    runs_in_all: int | None = None
    removed: list[Suit] | None = None

    def all_written(self) -> list[Written]:
        return [written for pile in (*self.columns, self.stock or []) for written in pile]


@dataclass(frozen=True, slots=True)
class _Size:
    variant: Variant
    stock: int
    runs_done: int

    @property
    def on_the_table(self) -> int:
        return (self.variant.runs - self.runs_done) * RUN_LENGTH - self.stock


def complete(sketch: Sketch) -> tuple[Position, tuple[int, ...]]:
    """Work out the whole table, and list its unknown places. Raises PositionError.

    Those places, numbered as in `unknown_cards`, get the cards left over as placeholders.
    """
    _turn_an_opening_face_down(sketch)
    _check_columns(sketch)
    suits = sketch.suits or _suits_meant(sketch)
    _use_our_suits(sketch, suits)
    size = _size_meant(sketch, suits)
    removed = _runs_meant(sketch, size, suits)
    left = _deck(size.variant, suits, removed) - _known(sketch)
    stand_ins = iter(sorted(left.elements(), key=rank_of))
    face_down = [[w.card for w in pile if w.is_face_down] for pile in sketch.columns]
    stock = [None] * size.stock if sketch.stock is None else [w.card for w in sketch.stock]
    hidden = [card for pile in (*face_down, stock) for card in pile]
    position = Position(
        size.variant,
        suits,
        tuple(tuple(card or next(stand_ins) for card in pile) for pile in face_down),
        tuple(tuple(w.card for w in p if w.card and not w.is_face_down) for p in sketch.columns),
        tuple(card or next(stand_ins) for card in stock),
        removed,
    )
    return position, tuple(place for place, card in enumerate(hidden) if card is None)


def _turn_an_opening_face_down(sketch: Sketch) -> None:
    """A fresh deal whose cards are all known is often written with no marks."""
    depths = sorted(len(pile) - 1 for pile in sketch.columns)
    is_opening = any(depths == sorted(variant.face_down) for variant in VARIANTS.values())
    has_marks = any(written.is_face_down for pile in sketch.columns for written in pile)
    if is_opening and not has_marks and sketch.deals_left != 0:
        for pile in sketch.columns:
            pile[:-1] = [Written(w.card, True, w.line) for w in pile[:-1]]


def _check_columns(sketch: Sketch) -> None:
    for number, pile in enumerate(sketch.columns, 1):
        face_down = sum(written.is_face_down for written in pile)
        for written in pile[min(face_down, len(pile) - 1) :]:
            if written.is_face_down:
                raise PositionError(Fault.FACE_DOWN_ON_TOP, (written.line,), number=number)


def _known(sketch: Sketch) -> Counter[Card]:
    return Counter(written.card for written in sketch.all_written() if written.card)


def _suits_meant(sketch: Sketch) -> int:
    seen = {suit_of(card) for card in _known(sketch)} | set(sketch.removed or ())
    if len(seen) == 2 and len(seen & set(_RED)) == 1:
        return 2
    return 1 if len(seen) < 2 else 4


def _use_our_suits(sketch: Sketch, suits: int) -> None:
    """Other programs play one suit or two with others than our spades and hearts."""
    seen = {suit_of(card) for card in _known(sketch)}
    ours = {suit: Suit.HEARTS if suits == 2 and suit in _RED else Suit.SPADES for suit in Suit}
    if suits == 4 or len({ours[suit] for suit in seen}) < len(seen):
        return
    for pile in (*sketch.columns, sketch.stock or []):
        for at, written in enumerate(pile):
            if written.card:
                card = make_card(rank_of(written.card), ours[suit_of(written.card)])
                pile[at] = Written(card, written.is_face_down, written.line)
    sketch.removed = sketch.removed and [ours[suit] for suit in sketch.removed]


def _size_meant(sketch: Sketch, suits: int) -> _Size:
    variants = [sketch.variant] if sketch.variant else [*filter(RELAXED.__ne__, VARIANTS.values())]
    variants = [variant for variant in variants if variant.columns == len(sketch.columns)]
    if not variants:
        raise PositionError(Fault.COLUMN_COUNT, number=len(sketch.columns))
    variants = [v for v in variants if sketch.runs_in_all in (None, v.runs)] or variants
    _check_copies(sketch, _deck(max(variants, key=lambda variant: variant.decks), suits, ()))
    sizes = [size for variant in variants for size in _sizes(sketch, variant)]
    count = sum(map(len, sketch.columns))
    fitting = [size for size in sizes if size.on_the_table == count]
    if not fitting:
        raise _wrong_total(sketch, suits, min(sizes, key=lambda s: abs(s.on_the_table - count)))
    depths = tuple(sum(written.is_face_down for written in pile) for pile in sketch.columns)
    untouched = [s for s in fitting if s.variant.face_down == depths and not s.runs_done]
    deep_enough = [size for size in fitting if max(size.variant.face_down) >= max(depths)]
    fitting = untouched or deep_enough or fitting
    if len({(size.variant.decks, size.stock) for size in fitting}) > 1:
        raise PositionError(Fault.HOW_MANY_DEALS)
    return fitting[0]


def _sizes(sketch: Sketch, variant: Variant) -> list[_Size]:
    full = variant.runs * RUN_LENGTH - sum(variant.face_down) - variant.columns
    stocks = [0, *range(full, 0, -variant.columns)]
    if sketch.stock is not None:
        stocks = [len(sketch.stock)]
    elif sketch.deals_left is not None:
        stocks = [
            min(stocks, key=lambda s: abs(-(-s // variant.columns) - (sketch.deals_left or 0)))
        ]
    said = len(sketch.removed) if sketch.removed else sketch.runs_done
    runs = range(variant.runs) if said is None else [min(said, variant.runs)]
    return [_Size(variant, stock, runs_done) for stock in stocks for runs_done in runs]


def _wrong_total(sketch: Sketch, suits: int, nearest: _Size) -> PositionError:
    count = sum(map(len, sketch.columns))
    error = PositionError(Fault.WRONG_TOTAL, number=count, wanted=nearest.on_the_table)
    known = _known(sketch)
    if known.total() == count + nearest.stock:
        deck = _deck(nearest.variant, suits, _possible_runs(sketch, nearest, suits)[0])
        error.missing = tuple(sorted((deck - known).elements()))
        error.cards = tuple(sorted(known - deck))
    return error


def _possible_runs(sketch: Sketch, size: _Size, suits: int) -> list[tuple[Suit, ...]]:
    """The sets of runs that may have gone, those that leave the fewest cards over first."""
    known = _known(sketch)
    choices = list(combinations_with_replacement(list(Suit)[:suits], size.runs_done))
    choices = [
        runs
        for runs in choices
        if max(Counter(runs).values(), default=0) * suits <= size.variant.runs
    ]
    if sketch.removed and tuple(sorted(sketch.removed)) in choices:
        return [tuple(sketch.removed)]
    return sorted(choices, key=lambda runs: (known - _deck(size.variant, suits, runs)).total())


def _runs_meant(sketch: Sketch, size: _Size, suits: int) -> tuple[Suit, ...]:
    best, *others = _possible_runs(sketch, size, suits)
    _check_copies(sketch, _deck(size.variant, suits, best))
    if others and _known(sketch) <= _deck(size.variant, suits, others[0]):
        raise PositionError(Fault.WHICH_RUNS, number=size.runs_done)
    return best


def _deck(variant: Variant, suits: int, removed: tuple[Suit, ...]) -> Counter[Card]:
    runs = Counter(list(Suit)[:suits] * (variant.runs // suits)) - Counter(removed)
    return Counter(card for suit in runs.elements() for card in whole_run(suit))


def _check_copies(sketch: Sketch, deck: Counter[Card]) -> None:
    known = _known(sketch)
    if extra := known - deck:
        lines = {written.line for written in sketch.all_written() if written.card in extra}
        missing = tuple(sorted(deck - known)) if known.total() == deck.total() else ()
        raise PositionError(
            Fault.TOO_MANY, tuple(sorted(lines - {0})), cards=tuple(sorted(extra)), missing=missing
        )
