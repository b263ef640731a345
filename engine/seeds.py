"""From a seed to an opening table. What a seed deals never changes: see docs/rules.md."""

import hashlib
import itertools
import random
import re
import struct
import unicodedata
from collections.abc import Callable, Iterator

from engine.cards import KING, Card, Suit, make_card
from engine.errors import BadSeedError, MicrosoftNumberError
from engine.position import Position
from engine.variants import Variant

MAX_SEED_LENGTH = 64
_PYSOL_MERSENNE_FROM = 32000
_PYSOL_NUMBER = re.compile(
    r"""
    ["'“”„«(<]? (?:game \s*)? (?:[\#＃№]|no\.?)? \s*  # PySolFC's status bar shows "# 14934",
    (?P<ms>ms)?                                       # or "# ms617" for a deal of Microsoft's.
    (?P<digits> \d+ (?: [\s,.'’_–-] \d{3,} )* )       # A long number is written in groups,
    ["'“”»)>]? [.,;!]?                                # and may be part of a sentence.
    """,
    re.VERBOSE,
)
_S, _H, _D, _C = Suit
# One deck's suits in PySolFC's order. Its short decks use clubs, which we show as spades.
_DECK_SUITS = {1: (_S, _S, _S, _S), 2: (_S, _S, _H, _H), 4: (_C, _S, _H, _D)}


def normal_seed(text: str) -> str:
    """The one spelling of a seed: ``seed:text`` or ``pysol:N``. Bare text means ``seed:``."""
    folded = unicodedata.normalize("NFC", text.strip().casefold())
    kind, colon, value = folded.partition(":")
    kind = kind.strip()
    if not colon or kind not in ("seed", "pysol"):
        kind, value = "seed", folded
    value = value.strip()
    if not 0 < len(value) <= MAX_SEED_LENGTH or any(
        unicodedata.category(letter) in ("Cc", "Cs") for letter in value
    ):
        raise BadSeedError(text)
    return f"seed:{value}" if kind == "seed" else f"pysol:{_pysol_number(value, text)}"


def _pysol_number(value: str, seed: str) -> int:
    visible = "".join(letter for letter in value if unicodedata.category(letter) != "Cf")
    match = _PYSOL_NUMBER.fullmatch(visible)
    number = int(re.sub(r"\D", "", match["digits"])) if match else 0
    if not match or not number:
        raise BadSeedError(seed)
    if match["ms"] and number >= _PYSOL_MERSENNE_FROM:
        raise MicrosoftNumberError(seed, _PYSOL_MERSENNE_FROM)
    return number


def full_deck(variant: Variant, suits: int) -> list[Card]:
    return [
        make_card(rank, suit)
        for suit in _DECK_SUITS[suits] * variant.decks
        for rank in range(1, KING + 1)
    ]


def deal_table(variant: Variant, suits: int, seed: str) -> Position:
    kind, _, value = normal_seed(seed).partition(":")
    cards = full_deck(variant, suits)
    layout = variant.face_down
    if kind == "seed":
        draw = _hash_draws(value)
    else:
        number = int(value)
        layout = variant.pysol_face_down or layout
        draw = _pysol_draws(number)
        if number < _PYSOL_MERSENNE_FROM and variant.decks == 1:
            # By rank, and within a rank clubs, diamonds, hearts, spades.
            cards = [cards[row * KING + rank] for rank in range(KING) for row in (0, 3, 2, 1)]
    for i in range(len(cards) - 1, 0, -1):
        j = draw(i + 1)
        cards[i], cards[j] = cards[j], cards[i]

    face_down: list[list[Card]] = [[] for _ in layout]
    for row in range(max(layout)):
        for pile, depth in zip(face_down, layout, strict=True):
            if row < depth:
                pile.append(cards.pop())
    face_up = tuple((cards.pop(),) for _ in layout)
    return Position(variant, suits, tuple(map(tuple, face_down)), face_up, tuple(reversed(cards)))


def _hash_draws(text: str) -> Callable[[int], int]:
    def stream() -> Iterator[int]:
        for block in itertools.count():
            digest = hashlib.sha256(f"spider:{block}:{text}".encode()).digest()
            yield from struct.unpack(">8I", digest)

    words = stream()

    def draw(bound: int) -> int:
        # Words beyond the last whole multiple of the bound would favour the low results.
        fair = 2**32 - 2**32 % bound
        return next(word for word in words if word < fair) % bound

    return draw


def _pysol_draws(number: int) -> Callable[[int], int]:
    if number >= _PYSOL_MERSENNE_FROM:
        # random() is the one method whose sequence Python promises to keep.
        mersenne = random.Random(number)
        return lambda bound: int(mersenne.random() * bound)
    state = number

    def draw(bound: int) -> int:
        nonlocal state
        state = (state * 214013 + 2531011) % 2**31
        return (state >> 16) % bound

    return draw
