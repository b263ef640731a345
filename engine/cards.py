"""Cards as small integers, and the runs they form.

A card is ``suit * 16 + rank``, so two cards are linked in a run exactly when they differ by one.
"""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from typing import TypeAlias

Card: TypeAlias = int
Pile: TypeAlias = tuple[Card, ...]
"""Cards in order; in a column, from the buried card to the free one."""

ACE = 1
JACK = 11
QUEEN = 12
KING = 13
RUN_LENGTH = 13

_RANK_LETTERS = "A23456789TJQK"
_SUIT_LETTERS = "SHDC"
_SUIT_SIGNS = "♠♥♦♣"


class Suit(IntEnum):
    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    @property
    def letter(self) -> str:
        return _SUIT_LETTERS[self]

    @property
    def sign(self) -> str:
        return _SUIT_SIGNS[self]

    @property
    def is_red(self) -> bool:
        return self in (Suit.HEARTS, Suit.DIAMONDS)

    @classmethod
    def from_letter(cls, letter: str) -> "Suit":
        return cls(_SUIT_LETTERS.index(letter))


def make_card(rank: int, suit: int) -> Card:
    return suit * 16 + rank


def rank_of(card: Card) -> int:
    return card & 15


def suit_of(card: Card) -> Suit:
    return Suit(card >> 4)


def whole_run(suit: int) -> Pile:
    """The thirteen cards of a suit, from King down to Ace."""
    return tuple(make_card(rank, suit) for rank in range(KING, 0, -1))


def suits_of_game(count: int, cards: Iterable[Card]) -> tuple[Suit, ...]:
    """The suits of a game that has ``count`` of them, given some of its cards.

    Our deals use spades and hearts, but a game from elsewhere may use any. They are the commonest
    among the cards. A second suit that is not among them is taken to be of the other colour.
    """
    seen = Counter(map(suit_of, cards))
    first = max(Suit, key=lambda suit: seen[suit])
    others = sorted(
        set(Suit) - {first}, key=lambda suit: (-seen[suit], suit.is_red == first.is_red, suit)
    )
    return tuple(sorted([first, *others][:count]))


def whole_deck(runs: int, suits: tuple[Suit, ...]) -> Counter[Card]:
    """The cards of a game that has this many runs, shared equally among these suits."""
    return Counter({card: runs // len(suits) for suit in suits for card in whole_run(suit)})


def rank_name(rank: int) -> str:
    return "10" if rank == 10 else _RANK_LETTERS[rank - 1]


def card_name(card: Card) -> str:
    """The card as players read it: ``10♠``."""
    return rank_name(rank_of(card)) + suit_of(card).sign


_CODES = {
    card: _RANK_LETTERS[rank_of(card) - 1] + suit.letter
    for suit in Suit
    for card in whole_run(suit)
}
_CARDS = {
    rank + suit: card
    for card, code in _CODES.items()
    for rank in (code[0], rank_name(rank_of(card)))
    for suit in (code[1], suit_of(card).sign)
}


def card_code(card: Card) -> str:
    """The card as files hold it: ``TS``."""
    return _CODES[card]


def parse_card(text: str) -> Card:
    """Read ``TS``, ``10s`` or ``10♠``; raise ValueError for anything else."""
    try:
        return _CARDS["".join(text.split()).upper().removesuffix("\ufe0f")]
    except KeyError:
        raise ValueError(f"{text!r} is not a card") from None


def pack_pile(cards: Iterable[Card]) -> str:
    return bytes(cards).decode().translate(_CODES)


def unpack_pile(text: str) -> Pile:
    return tuple([_CARDS[text[i : i + 2]] for i in range(0, len(text), 2)])


def fits_on(card: Card, onto: Card) -> bool:
    return (onto & 15) - (card & 15) == 1


def run_length(pile: Pile) -> int:
    """How many cards at the free end can move together."""
    start = len(pile) - 1
    while start > 0 and pile[start - 1] - pile[start] == 1:
        start -= 1
    return len(pile) - max(start, 0)


def ends_in_whole_run(pile: Pile) -> bool:
    return len(pile) >= RUN_LENGTH and rank_of(pile[-1]) == ACE and run_length(pile) == RUN_LENGTH


def count_whole_runs(pile: Pile) -> int:
    """Whole runs anywhere in a pile, covered or not."""
    return sum(ends_in_whole_run(pile[:end]) for end in range(RUN_LENGTH, len(pile) + 1))
