"""The tables that a player has lately pasted, to compare with a game that they open again."""

from typing import TypeAlias

import msgspec

from bot.storage.records import Record, Transaction
from engine.cards import rank_of
from engine.game import Game
from engine.position import Position

PASTED = "pasted"
_KEPT = 50

Ranks: TypeAlias = tuple[tuple[int, ...], ...]
"""The ranks of each column's face-up cards."""


class PastedTables(Record):
    tables: list[Ranks] = msgspec.field(default_factory=list)
    """The latest last."""


def ranks_of(position: Position) -> Ranks:
    return tuple(tuple(map(rank_of, pile)) for pile in position.face_up)


def tables_of(pasted: Game) -> list[Ranks]:
    """The tables at which a pasted game begins and stands."""
    return list(dict.fromkeys([ranks_of(pasted.opening), ranks_of(pasted.position)]))


async def pasted_tables(records: Transaction) -> list[Ranks]:
    return (await records.get(PASTED, PastedTables) or PastedTables()).tables


async def note_pasted(records: Transaction, pasted: Game) -> None:
    tables = dict.fromkeys([*await pasted_tables(records), *tables_of(pasted)])
    records.put(PASTED, PastedTables(tables=list(tables)[-_KEPT:]))
