"""The deals whose hidden cards a player has had the chance to see, however they come back."""

import base64
import hashlib
from collections.abc import Mapping
from typing import ClassVar

from bot.players.keys import KNOWN_DEALS
from bot.storage.records import Migration, Record, Transaction, only_adds_fields
from engine.game import Game

_KEPT = 10_000


class KnownDeals(Record):
    """The deals that a player has seen and won, as short hashes each followed by a space."""

    FORMAT = 2
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {1: only_adds_fields}

    seen: str = ""
    won: str = ""
    repeated: str = ""
    """Those that they have begun again."""


def _mark(game: Game) -> str:
    """Hash a deal. A seed orders the same number of cards alike, whatever the variant or suits."""
    deal = f"{game.seed} {game.opening.variant.decks}" if game.seed else repr(game.opening)
    return base64.b64encode(hashlib.sha256(deal.encode()).digest())[:8].decode() + " "


def _game_mark(game: Game) -> str:
    start = game.opening
    return f"{start.variant.key}{start.suits}:{_mark(game)}"


async def has_seen(records: Transaction, game: Game) -> bool:
    known = await records.get(KNOWN_DEALS, KnownDeals)
    return known is not None and _mark(game) in known.seen


async def has_won(records: Transaction, game: Game) -> bool:
    known = await records.get(KNOWN_DEALS, KnownDeals)
    return known is not None and _game_mark(game) in known.won


async def note_seen(records: Transaction, game: Game) -> None:
    known = await records.get(KNOWN_DEALS, KnownDeals) or KnownDeals()
    known.seen = _with(known.seen, _mark(game))
    if game.won:
        known.won = _with(known.won, _game_mark(game))
    records.put(KNOWN_DEALS, known)


async def was_repeated(records: Transaction, game: Game) -> bool:
    known = await records.get(KNOWN_DEALS, KnownDeals)
    return known is not None and _mark(game) in known.repeated


async def note_repeated(records: Transaction, game: Game) -> None:
    known = await records.get(KNOWN_DEALS, KnownDeals) or KnownDeals()
    known.repeated = _with(known.repeated, _mark(game))
    records.put(KNOWN_DEALS, known)


def _with(marks: str, mark: str) -> str:
    if mark in marks:
        return marks
    is_full = marks.count(" ") >= _KEPT
    return (marks.partition(" ")[2] if is_full else marks) + mark
