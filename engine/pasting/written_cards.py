"""Cards and face-down places, in any of the ways that people type them."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from engine.cards import Card, Suit, make_card, rank_of, suits_of_game
from engine.view import View

_SUITS = {sign: Suit(at % 4) for at, sign in enumerate("SHDC♠♥♦♣♤♡♢♧")}
_RANKS = {str(rank): rank for rank in range(1, 14)} | {
    **{"A": 1, "T": 10, "0": 10},
    **{"J": 11, "Q": 12, "K": 13},
}
SIGN = "[♠♥♦♣♤♡♢♧]"
_SUIT = rf"(?:[SHDC]|{SIGN})"
_RANK = "(?:1[0-3]|[0-9ATJQK])"
_SUITED = rf"(?:{_RANK}{_SUIT}|{_SUIT}(?!0){_RANK})"
_SPACED = rf"{_RANK}[ ](?:(?-i:[SHDC])|{SIGN})(?![^\s,;.|)>\]])"
_CARD = rf"(?:{_SPACED}|{_SUITED}|(?!0){_RANK})"
_COUNTABLE = r"(?:\?+|\#+|X+|\*+)"
_MARK = rf"(?:{_COUNTABLE}|-{{2,3}}|[–—]{{1,2}}|[░▒▓█]{{1,4}}|[■▮🂠])"
# With the words of the bot's own text board, in each of its languages.
_DOWN = r"(?:face[ -]?down|down|hidden|unknown|covered|verdeckt|boca[ ]abajo|ocultas|закрыто)"
_DOWN_CARDS = rf"(?:cards?[ ])?{_DOWN}(?:[ ]cards?)?"
_EMPTY = r"(?:empty|none|nothing|blank|gap|leer|vac[ií][ao]|vazi[ao]|пусто)"
_COUNTED = rf"""
      \( (?: \d\d? [ ]? {_DOWN_CARDS} | {_DOWN_CARDS} :? [ ]? \d\d? ) \)  # "(4 down)"
    | \d\d? [ ] {_DOWN_CARDS} \b                                          # "4 hidden cards"
    | \d\d? [x×] \? | \? [x×] \d\d? \b                                    # "4x?"
"""
_FLAGS = re.IGNORECASE | re.VERBOSE
_PLACE = re.compile(
    rf"""
      (?P<counted> {_COUNTED} )
    | \([ ]? (?P<round>{_CARD}) [ ]?\) | <(?P<angled>{_CARD})> | ^-(?P<dashed>{_CARD})
    | \[[ ]? (?P<boxed>{_CARD}) [ ]?\]
    | (?P<card> {_CARD} )
    | (?P<empty> ^ (?: \(?{_EMPTY}\)? | [-·] | \.+ | _+ ) $ )
    | (?P<mark> {_MARK} | \[ [ ]? {_MARK}? [ ]{{0,2}} \] | \({_MARK}\) | <{_MARK}> )
    """,
    _FLAGS,
)
_CHUNK = re.compile(
    rf"(?: [\[(] [^\[\]()]{{0,5}} [\])] | {_COUNTED} | (?<!\w){_SPACED} | [^\s,;|] )+", _FLAGS
)
"""The text between separators. Some places have a space inside them."""
_CARD_IN_TEXT = re.compile(rf"(?<![^\W_]) {_SUITED}++ (?![^\W_]) | \w?{SIGN} | [🂡-🃞]", _FLAGS)
_ORDINARY_WORD = re.compile("[ASHDCashdc][a-z]+")
"""Such as "as", "Ah" and "St", which spell cards by chance."""
_SLOT = re.compile(r"-{2,3}|[–—]{1,2}|\[ *\]")


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A card, a mark for face-down cards, or a word for an empty column."""

    text: str
    line: int
    start: int
    """Where in its line it begins."""
    card: Card | None = None
    is_face_down: bool = False
    count: int = 1
    """How many cards it stands for."""

    @property
    def lacks_suit(self) -> bool:
        """Whether it is a card that is written as a rank alone, and so is taken for a spade."""
        return self.card is not None and not _SUITS.keys() & set(self.text.upper())

    @property
    def may_be_empty(self) -> bool:
        """Whether it means "no card" when there is no card on it, as ``--`` does."""
        return not self.count or bool(_SLOT.fullmatch(self.text))

    @property
    def signs(self) -> int:
        """How many signs a mark such as ``???`` has, each of which could be a card. Or else 0."""
        return len(self.text) if re.fullmatch(_COUNTABLE, self.text, re.IGNORECASE) else 0


def plain_text(text: str) -> str:
    """Remove what cannot be seen, and turn letters and spaces of other widths into plain ones."""
    letters = unicodedata.normalize("NFKC", text)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Cf", "Mn", "Me"))


def read_words(text: str, line: int = 0, start: int = 0) -> tuple[list[Word], list[str]]:
    """Read the text from ``start`` on. Every part of it is in the words, or in the other list."""
    words: list[Word] = []
    unread: list[str] = []
    for chunk in _CHUNK.finditer(text, start):
        if read := _read_chunk(chunk[0].rstrip(".") or chunk[0], line, chunk.start()):
            words += read
        else:
            unread.append(chunk[0])
    return words, unread


def _read_chunk(text: str, line: int, start: int) -> list[Word]:
    """Read one place, or several with no space between them, as in ``????K♠Q♠``."""
    words: list[Word] = []
    at = 0
    while match := _PLACE.match(text, at):
        words.append(_word(match, line, start + at))
        at = match.end()
    cards = {word for word in words if word.card and word.text[-1] not in ")>]"}
    is_run_together = len(cards) > 1 and any(word.lacks_suit for word in cards)
    has_mark_after = any(a in cards and not b.card for a, b in pairwise(words))  # "thx", "K♠–2♠"
    return [] if at < len(text) or is_run_together or has_mark_after else words


def _word(match: re.Match[str], line: int, start: int) -> Word:
    text, kind = match[0], match.lastgroup or ""
    if kind == "counted":
        return Word(text, line, start, None, True, int(re.sub(r"\D", "", text)))
    if kind in ("mark", "empty"):
        return Word(text, line, start, None, kind == "mark", int(kind == "mark"))
    letters = match[kind].upper().replace(" ", "")
    suit = next((_SUITS[letter] for letter in letters if letter in _SUITS), Suit.SPADES)
    rank = _RANKS["".join(letter for letter in letters if letter not in _SUITS)]
    return Word(text, line, start, make_card(rank, suit), kind not in ("card", "boxed"))


def cards_in_text(text: str) -> list[str]:
    """Find whatever in a sentence can only be meant as a card."""
    return [word for word in _CARD_IN_TEXT.findall(text) if not _ORDINARY_WORD.fullmatch(word)]


def read_suit(word: str) -> Suit | None:
    """Read a suit's letter, sign or English name."""
    name = re.fullmatch(r"(.)|(?=(.))(?:SPADE|HEART|DIAMOND|CLUB)S?", word.upper())
    return _SUITS.get(name[1] or name[2]) if name else None


def read_named_cards(text: str, view: View) -> list[Card] | None:
    """Read a list of cards, or None if any word is not one. With one suit, the rank is enough."""
    (suit,) = suits_of_game(1, view.seen_cards())
    words = _face_up_words(text)
    if not words or (view.suits > 1 and any(word.lacks_suit for word in words)):
        return None
    return [make_card(rank_of(w.card), suit) if w.lacks_suit else w.card for w in words if w.card]


def read_rank(text: str) -> int:
    """Read the rank of one card, or return 0."""
    words = _face_up_words(text)
    return rank_of(words[0].card or 0) if len(words) == 1 else 0


def _face_up_words(text: str) -> list[Word]:
    words, unread = read_words(plain_text(text).upper().replace(".", " "))
    return [] if unread or any(not word.card or word.is_face_down for word in words) else words
