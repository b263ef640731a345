"""One card, or one face-down place, in any of the ways that people type them."""

import re

from engine.cards import Card, Suit, make_card, parse_card, rank_of
from engine.pasting.sketches import Written

_SIGNS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")
_RANK = "10|[1-9ATJQK]"
_CARD = re.compile(rf"({_RANK})([SHDC])?|([SHDC])({_RANK})")
_BRACKETED = re.compile(r"\((.+)\)|<(.+)>")
_UNKNOWN = re.compile(r"\?{1,3}|#{1,3}|[Xx]{1,3}|\*{1,3}|-{2,3}|[–—]{1,2}|\[\]")


def read_card(word: str, *, suit: Suit | None = None) -> Card | None:
    """``suit`` is that of a bare rank, which is otherwise no card."""
    match = _CARD.fullmatch(word.upper().translate(_SIGNS))
    if match is None:
        return None
    rank, letter = match[1] or match[4], match[2] or match[3]
    if letter is None and suit is None:
        return None
    number = rank_of(parse_card(f"{'A' if rank == '1' else rank}S"))
    return make_card(number, Suit.from_letter(letter) if letter else suit or Suit.SPADES)


def read_place(word: str, line: int, *, suit: Suit | None = None) -> Written | None:
    """A card in brackets is face down, and known."""
    if _UNKNOWN.fullmatch(word):
        return Written(None, is_face_down=True, line=line)
    bracketed = _BRACKETED.fullmatch(word)
    card = read_card(bracketed[1] or bracketed[2] if bracketed else word, suit=suit)
    return Written(card, bool(bracketed), line) if card else None


def read_suits(text: str) -> list[Suit]:
    """From letters, signs or English names."""
    letters = re.sub(
        r"(?<=[SHDC])(PADES?|EARTS?|IAMONDS?|LUBS?)", "", text.upper().translate(_SIGNS)
    )
    return [Suit.from_letter(letter) for letter in re.findall("[SHDC]", letters)]


def read_named_cards(text: str, suits: int) -> list[Card] | None:
    """None unless every word is a card. With one suit, a card's suit is not even read."""
    joined = re.sub(r"(?i)(?<=[\dATJQK])\s+(?=[SHDC♠♥♦♣]\ufe0f?(?:[\s,;.]|$))", "", text)
    words = re.findall(r"[^\s,;.]+", joined)
    cards = [read_card(word, suit=Suit.SPADES if suits == 1 else None) for word in words]
    if not cards or None in cards:
        return None
    return [make_card(rank_of(card), Suit.SPADES) if suits == 1 else card for card in cards if card]
