"""A game as plain data, for storing. The format is described in docs/storage.md."""

from functools import lru_cache
from typing import Any

from engine.cards import RUN_LENGTH, Suit, pack_pile, unpack_pile
from engine.game import Game
from engine.position import Position
from engine.scoring import Scoring
from engine.variants import VARIANTS, Variant

FORMAT = 1
"""The version of the record. Raise it when a variant, a scoring or a kind of action is added."""
_LOGS = ("history", "line", "undone")
_COUNTS = ("moves", "deals", "hints")


class RecordError(ValueError):
    """The data is not a game in a format that this version reads."""


def dump_game(game: Game) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "variant": game.opening.variant.key,
        "suits": game.opening.suits,
        "scoring": game.scoring.value,
        "seed": game.seed,
        "opening": dump_position(game.opening),
        "position": dump_position(game.position),
        **{name: getattr(game, name) for name in _LOGS + _COUNTS},
    }


def is_newer_game(record: dict[str, Any]) -> bool:
    """Whether a later version wrote it, in a format that this one does not read."""
    version = record.get("format")
    return isinstance(version, int) and version > FORMAT


def load_game(record: dict[str, Any]) -> Game:
    if record.get("format") != FORMAT:
        raise RecordError(f"game format {record.get('format')!r} is not {FORMAT}")
    try:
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
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise RecordError(f"damaged game: {error!r}") from error


def dump_position(position: Position) -> str:
    columns = " ".join(
        f"{pack_pile(down)}/{pack_pile(up)}"
        for down, up in zip(position.face_down, position.face_up, strict=True)
    )
    removed = "".join(suit.letter for suit in position.removed)
    return f"{columns}|{pack_pile(position.stock)}|{removed}"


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
