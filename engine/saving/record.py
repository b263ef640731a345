"""A game as plain data, for storing. The format is described in docs/storage.md."""

import base64
import contextlib
import json
import zlib
from functools import lru_cache
from typing import Any

from engine.cards import RUN_LENGTH, Suit, pack_pile, unpack_pile
from engine.errors import RefusalError
from engine.game import Game
from engine.lines import read_line, write_line
from engine.position import Position, play
from engine.saving.steps import step_word, with_spaces
from engine.scoring import Scoring
from engine.variants import VARIANTS, Variant

FORMAT = 1
"""The version of the record. Raise it when a variant, a scoring or a kind of action is added."""
_LOGS = ("history", "line", "undone")
_COUNTS = ("moves", "deals", "hints")
_PACKED = ("variant", "suits", "scoring", "seed", "opening", *_LOGS, *_COUNTS)


class RecordError(ValueError):
    """The data is not a game in a format that this version reads."""


def dump_game(game: Game) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "variant": game.opening.variant.key,
        "suits": game.opening.suits,
        "scoring": game.scoring.value,
        "seed": game.seed,
        "opening": _dump_opening(game.opening),
        "position": dump_position(game.position),
        **{name: getattr(game, name) for name in _LOGS + _COUNTS},
    }


def pack_game(game: Game) -> dict[str, Any]:
    """Like `dump_game`, but small. It is slower to load, which plays the game through again."""
    start, record = game.opening, dump_game(game)
    fields = record | {"line": write_line(game.actions())}
    fields |= {name: fields[name].replace(" ", "") for name in _LOGS}
    if game.seed and Game.new(start.variant, start.suits, game.seed, game.scoring).opening == start:
        fields["opening"] = ""
    text = json.dumps([fields[name] for name in _PACKED], separators=(",", ":"))
    deflated = zlib.compress(text.encode(), 9, wbits=-15)
    packed = {"format": FORMAT, "packed": base64.b85encode(deflated).decode()}
    with contextlib.suppress(RecordError):
        if load_game(packed) == game:
            return packed
    return record  # Its moves do not lead to its table, so only the long form keeps it whole.


def _unpack_game(packed: str) -> Game:
    values = json.loads(zlib.decompress(base64.b85decode(packed), wbits=-15))
    fields = dict(zip(_PACKED, values, strict=True))
    fields |= {name: with_spaces(fields[name]) for name in _LOGS}
    variant, suits, scoring = (
        VARIANTS[fields["variant"]],
        fields["suits"],
        Scoring(fields["scoring"]),
    )
    if fields["opening"]:
        opening = load_position(fields["opening"], variant, suits, scoring)
    else:
        opening = Game.new(variant, suits, fields["seed"], scoring).opening
    position, words = opening, []
    for action in read_line(fields["line"]):
        position, step = play(position, action)
        words.append(step_word(step))
    fields["line"] = " ".join(words)
    rest = {name: fields[name] for name in _LOGS + _COUNTS}
    return Game(opening, position, scoring, fields["seed"], **rest)


def is_newer_game(record: dict[str, Any]) -> bool:
    """Whether a later version wrote it, in a format that this one does not read."""
    version = record.get("format")
    return isinstance(version, int) and version > FORMAT


def load_game(record: dict[str, Any]) -> Game:
    if record.get("format") != FORMAT:
        raise RecordError(f"game format {record.get('format')!r} is not {FORMAT}")
    try:
        if "packed" in record:
            return _unpack_game(record["packed"])
        variant, scoring = VARIANTS[record["variant"]], Scoring(record["scoring"])
        opening, position = (
            load_position(record[name], variant, record["suits"], scoring)
            for name in ("opening", "position")
        )
        for names, kind in ((_LOGS, str), (_COUNTS, int)):
            if not all(isinstance(record[name], kind) for name in names):
                raise TypeError(f"{', '.join(names)} must be {kind.__name__}")
        rest = {name: record[name] for name in _LOGS + _COUNTS}
        return Game(opening, position, scoring, record["seed"], **rest)
    except (AttributeError, KeyError, RefusalError, TypeError, ValueError, zlib.error) as error:
        raise RecordError(f"damaged game: {error!r}") from error


def dump_position(position: Position) -> str:
    columns = " ".join(
        f"{pack_pile(down)}/{pack_pile(up)}"
        for down, up in zip(position.face_down, position.face_up, strict=True)
    )
    removed = "".join(suit.letter for suit in position.removed)
    return f"{columns}|{pack_pile(position.stock)}|{removed}"


_dump_opening = lru_cache(maxsize=1024)(dump_position)


@lru_cache(maxsize=1024)  # An opening is read at every move of its game.
def load_position(text: str, variant: Variant, suits: int, scoring: Scoring) -> Position:
    columns, stock, removed = text.split("|")
    down, up = zip(*(column.split("/") for column in columns.split()), strict=True)
    position = Position(
        variant,
        suits,
        tuple(map(unpack_pile, down)),
        tuple(map(unpack_pile, up)),
        unpack_pile(stock),
        tuple(map(Suit.from_letter, removed)),
        scoring.keeps_runs,
    )
    cards = sum(map(len, (*position.face_down, *position.face_up, position.stock)))
    if len(up) != variant.columns or cards != (variant.runs - len(removed)) * RUN_LENGTH:
        raise ValueError(f"{cards} cards in {len(up)} columns")
    return position
