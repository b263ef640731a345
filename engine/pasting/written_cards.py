"""One card, or one face-down place, in any of the ways that people type them."""

import re

from engine.cards import Card, Suit, make_card, parse_card, rank_of
from engine.pasting.sketches import WrittenCard

_SIGNS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")
_RANK = "10|[1-9ATJQK]"
_CARD = re.compile(rf"({_RANK})([SHDC])?|([SHDC])({_RANK})")
_BRACKETED = re.compile(r"\((.+)\)|<(.+)>")
_UNKNOWN = re.compile(
    r"\?{1,3} | \#{1,3} | [Xx]{1,3} | \*{1,3} | -{2,3} | [–—]{1,2} | \[\]", re.VERBOSE
)
_SPACE_BEFORE_SUIT = re.compile(
    r"""
    (?<=[\dATJQK]) \s+                      # The space in "7 H": after a rank,
    (?= [SHDC♠♥♦♣] \ufe0f? (?:[\s,;.]|$) )  # and before a suit that ends the word.
    """,
    re.IGNORECASE | re.VERBOSE,
)


def read_card(word: str, *, suit: Suit | None = None) -> Card | None:
    """Read one card, or return None. A rank alone is a card only if ``suit`` is given."""
    match = _CARD.fullmatch(word.upper().translate(_SIGNS))
    if match is None:
        return None
    rank, letter = match[1] or match[4], match[2] or match[3]
    if letter is None and suit is None:
        return None
    number = rank_of(parse_card(f"{'A' if rank == '1' else rank}S"))
    return make_card(number, Suit.from_letter(letter) if letter else suit or Suit.SPADES)


def read_place(word: str, line: int, *, suit: Suit | None = None) -> WrittenCard | None:
    """Read a card or a face-down mark, or return None. A card in brackets is face down."""
    if _UNKNOWN.fullmatch(word):
        return WrittenCard(None, is_face_down=True, line=line)
    bracketed = _BRACKETED.fullmatch(word)
    card = read_card(bracketed[1] or bracketed[2] if bracketed else word, suit=suit)
    return WrittenCard(card, bool(bracketed), line) if card else None


def read_suits(text: str) -> list[Suit]:
    """Read the suits that the text gives as letters, signs or English names."""
    letters = re.sub(
        r"(?<=[SHDC])(PADES?|EARTS?|IAMONDS?|LUBS?)", "", text.upper().translate(_SIGNS)
    )
    return [Suit.from_letter(letter) for letter in re.findall("[SHDC]", letters)]


def read_named_cards(text: str, suits: int) -> list[Card] | None:
    """Read a list of cards, or None if any word is not one. With one suit, all become spades."""
    words = re.findall(r"[^\s,;.]+", _SPACE_BEFORE_SUIT.sub("", text))
    cards = [read_card(word, suit=Suit.SPADES if suits == 1 else None) for word in words]
    if not cards or None in cards:
        return None
    return [make_card(rank_of(card), Suit.SPADES) if suits == 1 else card for card in cards if card]
