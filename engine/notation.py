"""Reading what players type. The forms are listed in docs/playing.md."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import groupby
from typing import TypeAlias

from engine import errors
from engine.card_moves import CardMove, read_card_move
from engine.cards import RUN_LENGTH, Card, card_name, parse_card
from engine.moves import Action, Collect, Move
from engine.rules import best_place, complete_move
from engine.view import View

MAX_CHAIN = 50


class Word(Enum):
    DEAL = "d"
    HINT = "h"
    UNDO = "u"
    REDO = "r"


@dataclass(frozen=True, slots=True)
class TypedMove:
    """A move as far as the player spelled it out; the table decides the rest."""

    source: int
    target: int | None = None
    count: int | None = None
    top: Card | None = None
    """The highest card that moves, if the player copied a button's label."""

    def resolve(self, view: View) -> Move:
        if self.top is not None and self.target is not None:
            return Move(self.source, self.target, _count_from(self.top, view, self.source))
        if self.target is None:
            return best_place(view, self.source)
        if self.count is None:
            return complete_move(view, self.source, self.target)
        return Move(self.source, self.target, self.count)


def _count_from(top: Card, view: View, source: int) -> int:
    pile = view.face_up[source] if source < len(view.face_up) else ()
    if top not in pile:
        raise errors.NotAMoveError(card_name(top))
    return pile[::-1].index(top) + 1


Instruction: TypeAlias = TypedMove | CardMove | Word | Collect
_Reading: TypeAlias = tuple[Instruction, ...]
"""One way to understand a piece of text."""

_WORDS = {spelling: word for word in Word for spelling in (word.value, word.name.lower())}
_TOKEN = re.compile(
    r"""\s* (?:
      (?P<number> \d{1,4} (?!\d) )
    | x \s* (?P<count> \d{1,4} (?!\d) )
    | (?P<arrow> -*> | => | -+ | to )
    | (?P<comma> , )
    | (?P<word> [a-z]+ )
    )""",
    re.VERBOSE,
)
_COLLECT = re.compile(r"/?c(?:ollect)?\s*(\d{1,2})")
_BUTTON_LABEL = re.compile(
    r"""
    \(? (\d{1,2}) (?: \s* (?:-*>|-|to) \s* | \s+ ) (\d{1,2})  # "3>7 9♠": the two columns,
    \s+ ((?:10|[2-9atjqk]) [♠♥♦♣shdc]) \)?                    # and the highest card that moves
    """,
    re.VERBOSE,
)
_CARD = re.compile(r"(?<![\dx])(?:10|[1-9])[hd]\b")
"""A card such as ``7h``, which would otherwise be read as a column and then a hint or a deal."""
_COMMA_AFTER_LONE_NUMBER = re.compile(
    r"""
    ( (?:^|,) \s* \d+ ) \s* ,  # A number by itself and a comma, and then
    ( \s* \d+ \s* (?=,|$)      # another number by itself,
    | \d+ )                    # or any number with no space before it.
    """,
    re.VERBOSE,
)
_LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("→⟶➔➜➡⇒›»", ">")
    | dict.fromkeys("×х*", "x")
    | dict.fromkeys("،、", ",")
    | dict.fromkeys("؛", ";")
    | dict.fromkeys("。۔।", ".")
)


def parse_moves(text: str, columns: int) -> list[Instruction]:
    """Read a move or a chain, for a table with this many columns."""
    chain: list[Instruction] = []
    for line in _normalise(text).splitlines():
        for part in line.split(";"):
            chain += _read_part(part.strip().rstrip(". "), columns)
    if not chain:
        raise errors.NotAMoveError(text.strip())
    if len(chain) > MAX_CHAIN:
        raise errors.ChainTooLongError(MAX_CHAIN)
    return chain


def format_chain(chain: Iterable[Instruction]) -> str:
    """Text that `parse_moves` reads back as the same chain."""
    return "; ".join(map(_format, chain))


def format_action(view: View, action: Action) -> str:
    """The shortest plain way to type this action at this table."""
    if isinstance(action, Collect):
        return str(action.column + 1)
    if not isinstance(action, Move):
        return Word.DEAL.value
    short = TypedMove(action.source, action.target)
    try:
        if short.resolve(view) == action:
            return _format(short)
    except errors.RefusalError:
        pass
    return _format(replace(short, count=action.count))


def _format(instruction: Instruction) -> str:
    if isinstance(instruction, Word):
        return instruction.value
    if isinstance(instruction, CardMove):
        return instruction.text
    if isinstance(instruction, Collect):
        return f"c{instruction.column + 1}"
    text = str(instruction.source + 1)
    if instruction.target is not None:
        text += f" {instruction.target + 1}"
    return text if instruction.count is None else f"{text} x{instruction.count}"


def _normalise(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold().translate(_LOOKALIKES)
    return "".join(
        str(unicodedata.decimal(letter)) if letter.isdecimal() else letter
        for letter in folded
        # Direction marks, joiners and the frame of a keycap emoji.
        if unicodedata.category(letter) not in ("Cf", "Mn", "Me")
    )


def _read_part(text: str, columns: int) -> _Reading:
    """Read the text between semicolons. A comma may join two columns or separate two moves."""
    if match := _COLLECT.fullmatch(text):
        return (Collect(_column(match[1])),)
    if match := _BUTTON_LABEL.fullmatch(text):
        return (TypedMove(_column(match[1]), _column(match[2]), top=parse_card(match[3])),)
    if by_card := read_card_move(text):
        return (by_card,)
    pieces = [piece.strip() for piece in text.split(",")]
    stands_alone = (_COLLECT.fullmatch, _BUTTON_LABEL.fullmatch, read_card_move)
    if len(pieces) > 1 and any(read(piece) for piece in pieces for read in stands_alone):
        return tuple(step for piece in pieces for step in _read_part(piece, columns))
    if card := _CARD.search(text):
        raise errors.NotAMoveError(card[0])
    match = re.fullmatch(r"(\d+)\s*,\s*\d{1,2}(\s*x\s*\d+)?", text)  # "3,7" or "3,7 x2"
    if match and _is_column(match[1], columns):
        return _read_groups(text.replace(",", ">"), columns)
    apart = _read_groups(text, columns)
    joined = _COMMA_AFTER_LONE_NUMBER.sub(r"\1>\2", text)
    if joined != text:
        try:
            together = _read_groups(joined, columns)
        except errors.RefusalError:
            return apart
        raise errors.AmbiguousError((format_chain(together), format_chain(apart)))
    return apart


def _read_groups(text: str, columns: int) -> _Reading:
    """Read the text with every comma and word taken as the end of a move."""
    chain: list[Instruction] = []
    follows_word = False
    for is_break, group in groupby(_tokens(text), lambda token: token[0] in ("comma", "word")):
        tokens = list(group)
        if is_break:
            chain += [_WORDS[value] for kind, value in tokens if kind == "word"]
            follows_word = tokens[-1][0] == "word"
        elif follows_word and len(tokens) == 1 and _could_be_times(*tokens[0], columns):
            # ``undo 3`` may be three undos, or an undo and then a move from column 3.
            number = tokens[0][1]
            repeated = [*chain, *chain[-1:] * (int(number) - 1)]
            moved = [*chain, TypedMove(_column(number))]
            raise errors.AmbiguousError((format_chain(repeated), format_chain(moved)))
        elif readings := _readings(tokens, columns):
            if len(readings) > 1:
                raise errors.AmbiguousError((format_chain(readings[0]), format_chain(readings[1])))
            chain += readings[0]
        else:
            for kind, value in tokens:
                if kind == "number" and not _is_column(value, columns):
                    raise errors.NoSuchColumnError(_column(value), columns)
            raise errors.NotAMoveError(text)
    return tuple(chain)


def _could_be_times(kind: str, value: str, columns: int) -> bool:
    """Whether a token that reads as a move could also say how often to do something."""
    return kind == "number" and int(value) > 0 and _is_column(value, columns)


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    at = 0
    while at < len(text):
        match = _TOKEN.match(text, at)
        if not match or not match.lastgroup or (match["word"] and match["word"] not in _WORDS):
            raise errors.NotAMoveError(text)
        yield match.lastgroup, match[match.lastgroup]
        at = match.end()


def _readings(tokens: list[tuple[str, str]], columns: int) -> list[_Reading]:
    """Find up to two readings of a group of numbers that no comma or word separates."""
    has_arrow = len(tokens) > 1 and tokens[1][0] == "arrow"
    bare = [tokens[0], *tokens[2:]] if has_arrow else tokens
    kinds = [kind for kind, _ in bare]
    if kinds in (["number"] * 2, ["number"] * 3) and _is_column(tokens[0][1], columns):
        # ``3 7`` and ``3 7 2`` have one meaning, and ``3 12`` is a typo rather than a chain.
        source, target, *count = (value for _, value in bare)
        if not _is_column(target, columns):
            return []
        if not count or int(count[0]) <= RUN_LENGTH or not _short_move(count[0], columns):
            return [(TypedMove(_column(source), _column(target), *map(int, count)),)]

    # From the right, so that the work stays linear however many readings there are.
    tails: dict[int, list[_Reading]] = {len(tokens): [()]}
    for start in range(len(tokens) - 1, -1, -1):
        tails[start] = [
            (move, *tail)
            for move, end in _moves_at(tokens, start, columns)
            for tail in tails[end]
            if not (_has_no_target(move) and tail and _has_no_target(tail[0]))
        ][:2]
    return tails[0]


def _moves_at(
    tokens: list[tuple[str, str]], start: int, columns: int
) -> Iterator[tuple[TypedMove, int]]:
    """Each move that could begin at this token, and where it would end."""
    ahead = [*tokens[start : start + 4], *[("end", "")] * 3]
    kind, value = ahead[0]
    if kind != "number":
        return
    if not _is_column(value, columns):
        pair, size = _short_move(value, columns), 1
    else:
        size = 3 if ahead[1][0] == "arrow" else 2
        next_kind, target = ahead[size - 1]
        is_pair = next_kind == "number" and _is_column(target, columns)
        pair = TypedMove(_column(value), _column(target)) if is_pair else None
    if pair:
        yield pair, start + size
        next_kind, count = ahead[size]
        # In ``37 12`` the second number is a move as short as the first, not a count.
        is_count = next_kind == "number" and not (size == 1 and _short_move(count, columns))
        if next_kind == "count" or (is_count and 0 < int(count) <= RUN_LENGTH):
            yield replace(pair, count=int(count)), start + size + 1
    if size > 1:
        yield TypedMove(_column(value)), start + 1


def _has_no_target(instruction: Instruction) -> bool:
    return isinstance(instruction, TypedMove) and instruction.target is None


def _column(number: str) -> int:
    """The index of a typed column. 0 means column 10."""
    return (int(number) or 10) - 1


def _is_column(number: str, columns: int) -> bool:
    """Whether a number names one column. A single digit does, even if the table lacks it."""
    return len(number) == 1 or (len(number) == 2 and 10 <= int(number) <= max(columns, 10))


def _short_move(number: str, columns: int) -> TypedMove | None:
    """Read ``37`` as a move from 3 to 7. A table of over ten columns has no such form."""
    match = re.fullmatch(r"(10|\d)(10|\d)", number)
    if columns > 10 or number == "10" or not match or _column(match[1]) == _column(match[2]):
        return None
    return TypedMove(_column(match[1]), _column(match[2]))
