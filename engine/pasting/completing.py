"""Making a whole table of a sketch.

People leave out what seems obvious: the variant, the suits, the stock, the runs that have gone.
Each is worked out from the cards, and if more than one answer fits, that is an error. What they
did say is never overruled: if it cannot be so, that is an error too.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations_with_replacement
from operator import le

from engine.cards import (
    RUN_LENGTH,
    Card,
    Suit,
    count_whole_runs,
    rank_of,
    suit_of,
    suits_of_game,
    whole_deck,
    whole_run,
)
from engine.pasting.sketches import Fault, PositionError, Sketch
from engine.position import Position
from engine.variants import RELAXED, VARIANTS, Variant

_TURNED_FOR_RUNS = 0.6
"""Whoever has completed a share of the runs has turned at least this times that share of the cards.

Real games rarely fall short of it, and an opening with a few face-down cards miscounted does.
"""
_ABOUT_RUNS = ("removed", "runs_done", "runs_with_kept")
_ABOUT_COUNTS = ("deals_left", "stock_size", *_ABOUT_RUNS)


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
    _check_columns(sketch)
    possible = _possible_counts(sketch)
    largest = max((counts.variant for counts in possible), key=lambda variant: variant.decks)
    suits = _infer_suits(sketch, largest)
    _check_copies(sketch, _deck(largest, suits, ()), "suits")
    counts = _infer_counts(sketch, possible, suits)
    removed = _infer_removed_runs(sketch, counts, suits)
    left = _deck(counts.variant, suits, removed) - _known_cards(sketch)
    placeholders = iter(sorted(left.elements(), key=rank_of))
    face_down = [[w.card for w in pile if w.is_face_down] for pile in sketch.columns]
    stock = [None] * counts.stock if sketch.stock is None else [w.card for w in sketch.stock]
    hidden = [card for pile in (*face_down, stock) for card in pile]
    position = Position(
        counts.variant,
        len(suits),
        tuple(tuple(card or next(placeholders) for card in pile) for pile in face_down),
        _face_up(sketch),
        tuple(card or next(placeholders) for card in stock),
        removed,
    )
    return position, tuple(place for place, card in enumerate(hidden) if card is None)


def _check_columns(sketch: Sketch) -> None:
    for number, pile in enumerate(sketch.columns, 1):
        face_down = sum(written.is_face_down for written in pile)
        for written in pile[min(face_down, len(pile) - 1) :]:
            if written.is_face_down:
                lines = (written.line,) if written.line else ()
                raise PositionError(Fault.FACE_DOWN_ON_TOP, lines, number=number)


def _face_up(sketch: Sketch) -> tuple[tuple[Card, ...], ...]:
    return tuple(tuple(w.card for w in p if w.card and not w.is_face_down) for p in sketch.columns)


def _known_cards(sketch: Sketch) -> Counter[Card]:
    return Counter(written.card for written in sketch.all_written() if written.card)


def _infer_suits(sketch: Sketch, variant: Variant) -> tuple[Suit, ...]:
    cards = _known_cards(sketch)
    cards.update(card for suit in sketch.facts.removed or () for card in whole_run(suit))
    seen = {suit_of(card) for card in cards}
    # A two-suit game has one black suit and one red, unless its cards rule out four suits.
    is_two = (
        len({suit.is_red for suit in seen}) == 2 or max(cards.values(), default=0) > variant.decks
    )
    count = 1 if len(seen) < 2 else 2 if len(seen) == 2 and is_two else 4
    return suits_of_game(sketch.facts.suits or count, cards.elements())


def _possible_counts(sketch: Sketch) -> list[_CardCounts]:
    """Every variant, stock size and number of completed runs that agrees with what was said."""
    facts, columns = sketch.facts, len(sketch.columns)
    # Relaxed Spider looks just like Spider, so it has to be named.
    variants = [facts.variant] if facts.variant else [v for v in VARIANTS.values() if v != RELAXED]
    possible = [
        _CardCounts(variant, stock, runs_done)
        for variant in variants
        if variant.columns == columns
        for stock in variant.stock_sizes
        for runs_done in range(variant.runs - stock // RUN_LENGTH)
    ]
    if not possible:
        raise PositionError(Fault.COLUMN_COUNT, number=columns, given=facts.quoted("variant"))
    if sketch.stock is not None:
        listed = [counts for counts in possible if counts.stock == len(sketch.stock)]
        if not listed:
            raise _wrong_stock(sketch, possible)
        possible = listed
    kept = sum(map(count_whole_runs, _face_up(sketch)))
    agrees: dict[str, Callable[[_CardCounts], bool]] = {
        "runs_in_all": lambda counts: counts.variant.runs == facts.runs_in_all,
        "stock_size": lambda counts: counts.stock == facts.stock_size,
        "deals_left": lambda counts: counts.variant.deals_in(counts.stock) == facts.deals_left,
        "removed": lambda counts: counts.runs_done == len(facts.removed or ()),
        "runs_done": lambda counts: counts.runs_done == facts.runs_done,
        "runs_with_kept": lambda counts: counts.runs_done + kept == facts.runs_with_kept,
    }
    for name in facts.statements:
        possible = list(filter(agrees.get(name), possible))
        if not possible:
            raise facts.misfit(name)
    return possible


def _infer_counts(
    sketch: Sketch, possible: list[_CardCounts], suits: tuple[Suit, ...]
) -> _CardCounts:
    """Choose the counts that explain the cards in the columns."""
    count = sum(map(len, sketch.columns))
    depths = [sum(written.is_face_down for written in pile) for pile in sketch.columns]
    fitting = [counts for counts in possible if counts.in_columns == count]
    is_stated = bool(sketch.facts.statements.keys() & _ABOUT_RUNS)
    likely = [counts for counts in possible if is_stated or _is_likely(counts, sum(depths))]
    is_certain = is_stated or len({counts.stock for counts in possible}) == 1
    if not fitting or not (is_certain or set(fitting) & set(likely)):
        nearest = min(likely, key=lambda c: (abs(c.in_columns - count), c.runs_done))
        error = PositionError(Fault.WRONG_TOTAL, number=count, wanted=nearest.in_columns)
        error.given = sketch.facts.quoted(*_ABOUT_COUNTS)
        error.runs = fitting[0].runs_done if fitting else 0
        raise _with_wrong_cards(error, sketch, nearest, suits)
    untouched = [c for c in fitting if list(c.variant.face_down) == depths and not c.runs_done]
    deep_enough = [counts for counts in fitting if all(map(le, depths, counts.variant.face_down))]
    fitting = untouched or deep_enough or fitting
    if len({(counts.variant.decks, counts.stock) for counts in fitting}) > 1:
        raise PositionError(Fault.HOW_MANY_DEALS)
    return fitting[0]


def _is_likely(counts: _CardCounts, face_down: int) -> bool:
    """Whether enough cards have been turned for this many runs to have been completed."""
    turned = 1 - face_down / sum(counts.variant.face_down)
    return max(turned, 0) >= _TURNED_FOR_RUNS * counts.runs_done / counts.variant.runs


def _wrong_stock(sketch: Sketch, possible: list[_CardCounts]) -> PositionError:
    stock, in_columns = sketch.stock or [], sum(map(len, sketch.columns))
    nearest = min(
        possible, key=lambda c: abs(c.stock - len(stock)) + abs(c.in_columns - in_columns)
    )
    lines = tuple(sorted({written.line for written in stock} - {0}))
    error = PositionError(Fault.WRONG_STOCK, lines, number=len(stock), wanted=nearest.stock)
    return _with_wrong_cards(error, sketch, nearest, _infer_suits(sketch, nearest.variant))


def _with_wrong_cards(
    error: PositionError, sketch: Sketch, counts: _CardCounts, suits: tuple[Suit, ...]
) -> PositionError:
    """If every card was given, add to the error which of them are missing or too many."""
    known = _known_cards(sketch)
    is_all_given = sketch.stock is not None or not counts.stock
    if is_all_given and known.total() == len(sketch.all_written()):
        deck = _deck(counts.variant, suits, _possible_runs(sketch, counts, suits)[0])
        error.missing = tuple(sorted((deck - known).elements()))
        error.cards = tuple(sorted(known - deck))
    return error


def _possible_runs(
    sketch: Sketch, counts: _CardCounts, suits: tuple[Suit, ...]
) -> list[tuple[Suit, ...]]:
    """List the sets of runs that may have been completed, best fit to the known cards first."""
    known, runs_per_suit = _known_cards(sketch), counts.variant.runs // len(suits)
    too_many = {
        (suit, gone): sum(max(0, known[card] + gone - runs_per_suit) for card in whole_run(suit))
        for suit in suits
        for gone in range(runs_per_suit + 1)
    }
    choices = [
        runs
        for runs in combinations_with_replacement(suits, counts.runs_done)
        if all((suit, runs.count(suit)) in too_many for suit in suits)
    ]
    return sorted(choices, key=lambda runs: sum(too_many[s, runs.count(s)] for s in suits))


def _infer_removed_runs(
    sketch: Sketch, counts: _CardCounts, suits: tuple[Suit, ...]
) -> tuple[Suit, ...]:
    choices = _possible_runs(sketch, counts, suits)
    if stated := sketch.facts.removed:
        if tuple(sorted(stated)) not in choices:
            raise sketch.facts.misfit("removed")
        choices = [stated]
    best, *others = choices
    _check_copies(sketch, _deck(counts.variant, suits, best), *_ABOUT_RUNS)
    if others and _known_cards(sketch) <= _deck(counts.variant, suits, others[0]):
        raise PositionError(Fault.WHICH_RUNS, number=counts.runs_done)
    return best


def _deck(variant: Variant, suits: tuple[Suit, ...], removed: tuple[Suit, ...]) -> Counter[Card]:
    gone = Counter(card for suit in removed for card in whole_run(suit))
    return whole_deck(variant.runs, suits) - gone


def _check_copies(sketch: Sketch, deck: Counter[Card], *facts: str) -> None:
    """Refuse cards that the deck lacks. ``facts`` names those that decided what it holds."""
    known = _known_cards(sketch)
    if extra := known - deck:
        lines = {written.line for written in sketch.all_written() if written.card in extra}
        error = PositionError(
            Fault.TOO_MANY, tuple(sorted(lines - {0})), cards=tuple(sorted(extra))
        )
        error.missing = tuple(sorted(deck - known)) if known.total() == deck.total() else ()
        error.given = sketch.facts.quoted(*facts)
        raise error
