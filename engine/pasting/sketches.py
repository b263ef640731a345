"""A sketch is a position as somebody wrote it. `complete` makes a whole table of it.

People leave out what seems obvious: the variant, the suits, the stock, the runs that have gone.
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
class WrittenCard:
    card: Card | None
    """The card, or None if the writer does not know it."""
    is_face_down: bool
    line: int = 0


@dataclass(slots=True)
class Sketch:
    """What the writer said about a position. A field is None if they did not say."""

    columns: list[list[WrittenCard]] = field(default_factory=list)
    stock: list[WrittenCard] | None = None
    variant: Variant | None = None
    suits: int | None = None
    scoring: Scoring = Scoring.STANDARD
    deals_left: int | None = None
    runs_done: int | None = None
    runs_in_all: int | None = None
    removed: list[Suit] | None = None

    def all_written(self) -> list[WrittenCard]:
        return [written for pile in (*self.columns, self.stock or []) for written in pile]


@dataclass(frozen=True, slots=True)
class _CardCounts:
    variant: Variant
    stock: int
    runs_done: int

    @property
    def in_columns(self) -> int:
        return (self.variant.runs - self.runs_done) * RUN_LENGTH - self.stock


def complete(sketch: Sketch) -> tuple[Position, tuple[int, ...]]:
    """Work out the whole table, and list its unknown places. Raises PositionError.

    Those places, numbered as in `unknown_cards`, get the cards left over as placeholders.
    """
    _mark_opening_face_down(sketch)
    _check_columns(sketch)
    suits = sketch.suits or _infer_suits(sketch)
    _convert_suits(sketch, suits)
    counts = _infer_counts(sketch, suits)
    removed = _infer_removed_runs(sketch, counts, suits)
    left = _deck(counts.variant, suits, removed) - _known_cards(sketch)
    placeholders = iter(sorted(left.elements(), key=rank_of))
    face_down = [[w.card for w in pile if w.is_face_down] for pile in sketch.columns]
    stock = [None] * counts.stock if sketch.stock is None else [w.card for w in sketch.stock]
    hidden = [card for pile in (*face_down, stock) for card in pile]
    position = Position(
        counts.variant,
        suits,
        tuple(tuple(card or next(placeholders) for card in pile) for pile in face_down),
        tuple(tuple(w.card for w in p if w.card and not w.is_face_down) for p in sketch.columns),
        tuple(card or next(placeholders) for card in stock),
        removed,
    )
    return position, tuple(place for place, card in enumerate(hidden) if card is None)


def _mark_opening_face_down(sketch: Sketch) -> None:
    """Mark an opening's buried cards face down, as people who know them often omit the marks."""
    depths = sorted(len(pile) - 1 for pile in sketch.columns)
    is_opening = any(depths == sorted(variant.face_down) for variant in VARIANTS.values())
    has_marks = any(written.is_face_down for pile in sketch.columns for written in pile)
    if is_opening and not has_marks and sketch.deals_left != 0:
        for pile in sketch.columns:
            pile[:-1] = [WrittenCard(w.card, True, w.line) for w in pile[:-1]]


def _check_columns(sketch: Sketch) -> None:
    for number, pile in enumerate(sketch.columns, 1):
        face_down = sum(written.is_face_down for written in pile)
        for written in pile[min(face_down, len(pile) - 1) :]:
            if written.is_face_down:
                raise PositionError(Fault.FACE_DOWN_ON_TOP, (written.line,), number=number)


def _known_cards(sketch: Sketch) -> Counter[Card]:
    return Counter(written.card for written in sketch.all_written() if written.card)


def _infer_suits(sketch: Sketch) -> int:
    seen = {suit_of(card) for card in _known_cards(sketch)} | set(sketch.removed or ())
    if len(seen) == 2 and len(seen & set(_RED)) == 1:  # One black suit and one red.
        return 2
    return 1 if len(seen) < 2 else 4


def _convert_suits(sketch: Sketch, suits: int) -> None:
    """Change a one- or two-suit game to spades and hearts, as other programs use other suits."""
    seen = {suit_of(card) for card in _known_cards(sketch)}
    ours = {suit: Suit.HEARTS if suits == 2 and suit in _RED else Suit.SPADES for suit in Suit}
    if suits == 4 or len({ours[suit] for suit in seen}) < len(seen):
        return
    for pile in (*sketch.columns, sketch.stock or []):
        for at, written in enumerate(pile):
            if written.card:
                card = make_card(rank_of(written.card), ours[suit_of(written.card)])
                pile[at] = WrittenCard(card, written.is_face_down, written.line)
    sketch.removed = sketch.removed and [ours[suit] for suit in sketch.removed]


def _infer_counts(sketch: Sketch, suits: int) -> _CardCounts:
    """Choose the variant, stock size and completed runs that explain the cards in the columns."""
    # Relaxed Spider looks just like Spider, so it has to be named.
    variants = (
        [sketch.variant] if sketch.variant else [v for v in VARIANTS.values() if v != RELAXED]
    )
    variants = [variant for variant in variants if variant.columns == len(sketch.columns)]
    if not variants:
        raise PositionError(Fault.COLUMN_COUNT, number=len(sketch.columns))
    variants = [v for v in variants if sketch.runs_in_all in (None, v.runs)] or variants
    _check_copies(sketch, _deck(max(variants, key=lambda variant: variant.decks), suits, ()))
    possible = [counts for variant in variants for counts in _possible_counts(sketch, variant)]
    count = sum(map(len, sketch.columns))
    fitting = [counts for counts in possible if counts.in_columns == count]
    if not fitting:
        nearest = min(possible, key=lambda counts: abs(counts.in_columns - count))
        raise _wrong_total(sketch, suits, nearest)
    depths = tuple(sum(written.is_face_down for written in pile) for pile in sketch.columns)
    untouched = [c for c in fitting if c.variant.face_down == depths and not c.runs_done]
    deep_enough = [counts for counts in fitting if max(counts.variant.face_down) >= max(depths)]
    fitting = untouched or deep_enough or fitting
    if len({(counts.variant.decks, counts.stock) for counts in fitting}) > 1:
        raise PositionError(Fault.HOW_MANY_DEALS)
    return fitting[0]


def _possible_counts(sketch: Sketch, variant: Variant) -> list[_CardCounts]:
    full_stock = variant.runs * RUN_LENGTH - sum(variant.face_down) - variant.columns
    stocks = [0, *range(full_stock, 0, -variant.columns)]
    if sketch.stock is not None:
        stocks = [len(sketch.stock)]
    elif sketch.deals_left is not None:
        deals_left = min(sketch.deals_left, variant.deals_in(full_stock))
        stocks = [stock for stock in stocks if variant.deals_in(stock) == deals_left]
    stated_runs = len(sketch.removed) if sketch.removed else sketch.runs_done
    runs = range(variant.runs) if stated_runs is None else [min(stated_runs, variant.runs)]
    return [_CardCounts(variant, stock, runs_done) for stock in stocks for runs_done in runs]


def _wrong_total(sketch: Sketch, suits: int, nearest: _CardCounts) -> PositionError:
    count = sum(map(len, sketch.columns))
    error = PositionError(Fault.WRONG_TOTAL, number=count, wanted=nearest.in_columns)
    known = _known_cards(sketch)
    if known.total() == count + nearest.stock:
        deck = _deck(nearest.variant, suits, _possible_runs(sketch, nearest, suits)[0])
        error.missing = tuple(sorted((deck - known).elements()))
        error.cards = tuple(sorted(known - deck))
    return error


def _possible_runs(sketch: Sketch, counts: _CardCounts, suits: int) -> list[tuple[Suit, ...]]:
    """List the sets of runs that may have been completed, best fit to the known cards first."""
    known = _known_cards(sketch)
    runs_per_suit = counts.variant.runs // suits
    choices = [
        runs
        for runs in combinations_with_replacement(list(Suit)[:suits], counts.runs_done)
        if all(runs.count(suit) <= runs_per_suit for suit in runs)
    ]
    if sketch.removed and tuple(sorted(sketch.removed)) in choices:
        return [tuple(sketch.removed)]
    return sorted(choices, key=lambda runs: (known - _deck(counts.variant, suits, runs)).total())


def _infer_removed_runs(sketch: Sketch, counts: _CardCounts, suits: int) -> tuple[Suit, ...]:
    best, *others = _possible_runs(sketch, counts, suits)
    _check_copies(sketch, _deck(counts.variant, suits, best))
    if others and _known_cards(sketch) <= _deck(counts.variant, suits, others[0]):
        raise PositionError(Fault.WHICH_RUNS, number=counts.runs_done)
    return best


def _deck(variant: Variant, suits: int, removed: tuple[Suit, ...]) -> Counter[Card]:
    runs = Counter(list(Suit)[:suits] * (variant.runs // suits)) - Counter(removed)
    return Counter(card for suit in runs.elements() for card in whole_run(suit))


def _check_copies(sketch: Sketch, deck: Counter[Card]) -> None:
    known = _known_cards(sketch)
    if extra := known - deck:
        lines = {written.line for written in sketch.all_written() if written.card in extra}
        missing = tuple(sorted(deck - known)) if known.total() == deck.total() else ()
        raise PositionError(
            Fault.TOO_MANY, tuple(sorted(lines - {0})), cards=tuple(sorted(extra)), missing=missing
        )
