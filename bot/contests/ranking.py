"""A table of players in order: standings, ratings and seasons are each one of these."""

import math
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import msgspec

from bot.contests.public_names import public_names
from bot.storage.base import Store, all_members
from bot.storage.records import Record, Transaction, load

_R = TypeVar("_R", bound=Record)
_BATCH = 200


@dataclass(frozen=True, slots=True)
class Row(Generic[_R]):
    place: int
    """Tied players share a place, and the next place skips as many."""
    key: str
    """The player's key."""
    entry: _R


@dataclass(frozen=True, slots=True)
class Page(Generic[_R]):
    rows: list[Row[_R]]
    number: int
    """It counts from 1."""
    last_number: int
    total: int
    """How many rows the whole table has."""
    own: Row[_R] | None
    """The reader's row, if it is on another page."""

    @property
    def rows_with_own(self) -> list[Row[_R]]:
        return [*self.rows, self.own] if self.own else self.rows


@dataclass(frozen=True, slots=True)
class RankedTable(Generic[_R]):
    """A sorted set of players' keys, best first, with a record for each in the same space."""

    store: Store
    space: str
    set_name: str
    record_name: Callable[[str], str]
    """Names the record of the player with this key."""
    kind: type[_R]
    score_of: Callable[[_R], float | None]
    """Gives a record's score in the set, where lower is better, or None if it is not listed."""
    is_worldwide: bool
    """Strangers read it, so each row's ``name`` is replaced by its player's public one."""

    async def size(self) -> int:
        return await self.store.count(self.space, self.set_name)

    async def count_better(self, score: float) -> int:
        return await self.store.count(self.space, self.set_name, below=score)

    async def player_keys(self) -> list[str]:
        return [key for key, _score in await all_members(self.store, self.space, self.set_name)]

    async def rows(self, skip: int, limit: int) -> list[Row[_R]]:
        members = await self.store.members(self.space, self.set_name, skip=skip, limit=limit)
        records = Transaction(self.store, self.space)
        await records.fetch(*(self.record_name(key) for key, _score in members))
        places: dict[float, int] = {}
        if skip and members:  # The first row may be tied with rows that were skipped.
            _key, first_score = members[0]
            places[first_score] = await self.count_better(first_score) + 1
        rows = []
        for place, (key, score) in enumerate(members, skip + 1):
            if entry := await records.get(self.record_name(key), self.kind):
                rows.append(Row(places.setdefault(score, place), key, entry))
        return await self._as_shown(rows)

    async def all_rows(self) -> AsyncIterator[Row[_R]]:
        for skip in range(0, await self.size(), _BATCH):
            for row in await self.rows(skip, _BATCH):
                yield row

    async def row_of(self, user_key: str) -> Row[_R] | None:
        entry = await load(self.store, self.space, self.record_name(user_key), self.kind)
        score = self.score_of(entry) if entry else None
        if entry is None or score is None:
            return None
        (row,) = await self._as_shown([Row(await self.count_better(score) + 1, user_key, entry)])
        return row

    async def page(self, number: int, length: int, reader_key: str = "") -> Page[_R]:
        """Read one page of ``length`` rows. A number past the end gives the last page."""
        total = await self.size()
        last_number = max(1, math.ceil(total / length))
        number = min(number, last_number)
        rows = await self.rows((number - 1) * length, length)
        is_elsewhere = reader_key and all(row.key != reader_key for row in rows)
        own = await self.row_of(reader_key) if is_elsewhere else None
        return Page(rows, number, last_number, total, own)

    async def _as_shown(self, rows: list[Row[_R]]) -> list[Row[_R]]:
        if not self.is_worldwide:
            return rows
        names = await public_names(self.store, [row.key for row in rows])
        return [
            replace(row, entry=msgspec.structs.replace(row.entry, name=names[row.key]))
            for row in rows
        ]
