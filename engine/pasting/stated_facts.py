"""The words that say something about a position apart from its cards, such as ``deals: 3``."""

import re
from collections.abc import Iterator

from engine.cards import ACE, KING, RUN_LENGTH, Suit, rank_of, suit_of, whole_run
from engine.pasting.sketches import Statement
from engine.pasting.written_cards import read_suit, read_words
from engine.scoring import Scoring
from engine.variants import VARIANTS

_FLAGS = re.IGNORECASE | re.VERBOSE
_NUMBERS = {"no": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_NUMBER = rf"(?:\d\d?|{'|'.join(_NUMBERS)})"
_SUIT_COUNT = "(?:[124]|one|two|four)"
# With the words of the bot's own titles, in each of its languages.
_SUITS = r"(?:suits?|farben?|palos?|naipes?|маст[ьи])"
_VARIANT = rf"(?:will[ -]o.?[ -]the[ -])?(?P<variant>{'|'.join(VARIANTS)})(?:[ ]spider)?"
_IS = r"\s*+[:=]?\s*+"
_WORD = r"[^\W\d]{4,12}"
_TITLE = re.compile(
    rf"""(?:^|·) \s* {_VARIANT}, [ ] (?P<suits>[124]) [ ] {_SUITS}
    (?: , [ ] (?:{_WORD}[ ])? (?: (?P<scoring>sun) | windows ) (?:[ -]{_WORD})? )? \s* (?=·|$)""",
    _FLAGS,
)
_STATUS = rf"""
    (?:deals[ ])? {_WORD} [ ] (?P<deals_left_>\d\d?) [ ]·[ ]      # The bot's own text board gives
    {_WORD} [ ] (?P<runs_with_kept>\d\d?)/(?P<runs_in_all>\d\d?)  # the deals, the completed runs
    (?: [ ] \( (?P<removed>[SHDC](?:[ ][SHDC])*) \) )?            # and their suits,
    (?: [ ]·[ ] {_WORD} [ ] -?\d+ )*                              # the moves and the score.
"""
STATUS_LINE = re.compile(_STATUS, _FLAGS)
# A group is named after the field of `Facts` that it sets, with _ added to tell two apart.
_FACT = re.compile(
    rf"""(?<![^\s,;·(]) \(? (?:
      {_STATUS}
    | (?:(?:variant|game){_IS})? {_VARIANT} (?: ,?[ ] (?P<suits__>[124]) \s*$ )?
    | (?:deals(?:[ ](?:left|remaining))?) {_IS} (?P<deals_left>{_NUMBER})
    | (?P<deals_left__>{_NUMBER}) [ ] (?:more[ ])? deals? (?:[ ](?:left|remaining|to[ ]go))?
    | suits {_IS} (?P<suits>{_SUIT_COUNT}) | (?P<suits_>{_SUIT_COUNT}) [ -]? {_SUITS}
    | (?P<runs_done>{_NUMBER}) [ ] runs? [ ] (?:done|completed?|removed)
    | decks {_IS} (?P<decks>[1-4]) | (?P<decks_>[1-4]) [ -] decks?
    | (?:scoring{_IS})? (?P<scoring>sun) (?:[ ]scoring)?
    | (?:score|moves|time) {_IS} -?\d[\d:]*  # Words that may stand among facts, and say nothing.
    | (?:windows|standard)(?:[ ]scoring)? | solitaire | with | and | ·(?=\s++\w{{3}})
    ) \)? [.!]? (?![^\s,;·])""",
    _FLAGS,
)
NAMES_A_FACT = re.compile(r"\s*+(?:variant|suits|deals(?: left| remaining)?)\s*[:=]", re.IGNORECASE)
_EMPTY_SLOT = re.compile(r"(?<!\S)[SHDC]-0\b", re.IGNORECASE)


def take_facts(text: str, line: int) -> tuple[list[Statement], str]:
    """Find the statements in a line. Also return the line with spaces in their place."""
    found = [statement for m in _FACT.finditer(text) for statement in _statements(m, line)]
    return found, _FACT.sub(lambda match: " " * len(match[0]), text)


def title_facts(text: str, line: int) -> list[Statement]:
    """Read a game's title as the bot writes it, where it stands between other words."""
    return [statement for m in _TITLE.finditer(text) for statement in _statements(m, line)]


def _statements(match: re.Match[str], line: int) -> Iterator[Statement]:
    for group, word in match.groupdict().items():
        if word is None:
            continue
        name, word = group.rstrip("_"), word.lower()
        value: object
        if name == "variant":
            value = VARIANTS[word]
        elif name == "scoring":
            value = Scoring(word)
        elif name == "removed":
            value = tuple(map(read_suit, word.split()))
        elif name == "decks":
            name, value = "runs_in_all", len(Suit) * int(word)
        else:
            value = _NUMBERS[word] if word in _NUMBERS else int(word)
        yield Statement(name, value, match[0].strip(" ·"), line)


def read_completed_runs(text: str) -> int | tuple[Suit, ...] | None:
    """Read how many runs are complete, or the suit of each. None if the text says neither.

    A run may be written as its suit, as the King or Ace that shows on its pile, or in full.
    """
    if count := re.fullmatch(r"\s*+(\d\d?)(?:/\d+| of \d+)?(?: runs?)?[\s,;.]*", text):
        return int(count[1])
    names = [
        name
        for word in re.findall(r"[^\s,;.|]+", text)
        for name in (word if re.fullmatch("[SHDC♠♥♦♣]+", word) else [word])
    ]
    suits = [suit for suit in map(read_suit, names) if suit is not None]
    if len(suits) == len(names):
        return tuple(suits)
    words, unread = read_words(_EMPTY_SLOT.sub("-", text))
    cards = [word.card for word in words if word.card]
    if unread or not all(word.card or word.may_be_empty for word in words):
        return None
    in_full = [suit_of(card) for card in cards[::RUN_LENGTH]]
    if sorted(cards) == sorted(card for suit in in_full for card in whole_run(suit)):
        suits = in_full
    elif all(rank_of(card) in (ACE, KING) for card in cards):
        suits = [suit_of(card) for card in cards]
    else:
        return None
    return len(suits) if any(word.lacks_suit for word in words) else tuple(suits)
