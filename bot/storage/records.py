"""Typed records on top of a store, and transactions over them."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, ClassVar, TypeAlias, TypeVar

import msgspec

from bot.storage.base import Rank, Store, Stored, StoreError, Write
from bot.support import metrics
from bot.support.locks import KeyedLocks

log = logging.getLogger(__name__)

DAMAGED = "damaged"
"""In any space, the sorted set that names its records that were set aside."""
_ATTEMPTS = 200
_RETRY_SECONDS = 0.005
_retrying = KeyedLocks()

Migration: TypeAlias = Callable[[dict[str, Any]], None]
"""Changes a record's fields, in place, from one format to the next."""


def only_adds_fields(_fields: dict[str, Any]) -> None:
    """The migration to a format whose new fields all have defaults.

    The number is still raised, or an older version would read the record and drop them.
    """


class Record(msgspec.Struct, kw_only=True, omit_defaults=True):
    """Stored as JSON with a format number.

    When a field is added, or may hold a new value such as a variant, raise FORMAT and add the
    migration from the format before it.
    """

    FORMAT: ClassVar[int] = 1
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {}
    """By the format that each one reads."""

    format: int = 0

    def is_newer(self) -> bool:
        """Whether a part of it that has a format number of its own is too new to read."""
        return False

    def check(self) -> None:
        """Raise ValueError if the fields, though well typed, make no sense."""


class SetAside(Record):
    name: str
    cause: str
    revision: bytes
    data: bytes


_R = TypeVar("_R", bound=Record)
_T = TypeVar("_T")


class ContentionError(StoreError):
    """The store works, but others always wrote first. Nothing was written."""


class UnreadableRecordError(Exception):
    def __init__(self, space: str, name: str, stored: Stored, cause: str) -> None:
        super().__init__(f"record {name} of {space}: {cause}")
        self.space, self.name, self.stored = space, name, stored


class NewerRecordError(UnreadableRecordError):
    """A later version of the bot wrote it, so this one must leave it alone."""


class DamagedRecordError(UnreadableRecordError):
    """A transaction sets it aside before raising this, so the next one finds it absent."""


def encode(record: Record) -> bytes:
    record.format = record.FORMAT
    return msgspec.json.encode(record)


def decode(space: str, name: str, stored: Stored, kind: type[_R]) -> _R:
    """Raises NewerRecordError or DamagedRecordError."""
    try:
        version = msgspec.json.decode(stored.data, type=Record).format
        if version > kind.FORMAT:
            raise NewerRecordError(space, name, stored, f"format {version} is too new")
        if version < 1:
            raise ValueError("no format number")
        data = stored.data if version == kind.FORMAT else _migrate(stored.data, version, kind)
        record = msgspec.json.decode(data, type=kind)
        if record.is_newer():
            raise NewerRecordError(space, name, stored, "a part of it is too new")
        record.check()
    except (msgspec.DecodeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise DamagedRecordError(space, name, stored, str(error)) from error
    return record


def _migrate(data: bytes, version: int, kind: type[Record]) -> bytes:
    """The store keeps the old format until the record is next written."""
    fields = msgspec.json.decode(data)
    for old_version in range(version, kind.FORMAT):
        if old_version not in kind.MIGRATIONS:
            # Our mistake, so the record must not be set aside as damaged.
            raise NotImplementedError(f"{kind.__name__} has no migration from {old_version}")
        kind.MIGRATIONS[old_version](fields)
    return msgspec.json.encode(fields | {"format": kind.FORMAT})


class Transaction:
    """Changes to one space, which land only if nothing that was read has changed since."""

    def __init__(self, store: Store, space: str) -> None:
        self.store, self.space = store, space
        self._read: dict[str, Stored | None] = {}
        self._writes: dict[str, Write] = {}
        self._ranks: list[Rank] = []

    async def fetch(self, *names: str) -> None:
        """Read several records in one round trip, ready for `get`."""
        if missing := [name for name in names if name not in self._read]:
            self._read.update(zip(missing, await self.store.read(self.space, missing), strict=True))

    async def get(self, name: str, kind: type[_R]) -> _R | None:
        """A fresh copy of the record, with this transaction's own changes."""
        if write := self._writes.get(name):
            return msgspec.json.decode(write.data, type=kind) if write.data else None
        await self.fetch(name)
        stored = self._read[name]
        try:
            return decode(self.space, name, stored, kind) if stored else None
        except DamagedRecordError as error:
            await _set_aside(self.store, error)
            raise

    def put(self, name: str, record: Record, lifetime: float | None = None) -> None:
        self._writes[name] = Write(name, encode(record), lifetime)

    def put_if_changed(self, name: str, record: Record, lifetime: float | None = None) -> None:
        """Like `put`, but a record that is as it was read is left alone, and so disturbs nobody."""
        stored = self._read.get(name)
        if stored is None or stored.data != encode(record):
            self.put(name, record, lifetime)

    @property
    def written(self) -> list[str]:
        """The names of the records that it would change."""
        return sorted(self._writes)

    def delete(self, name: str) -> None:
        self._writes[name] = Write(name, None)

    def rank(self, name: str, member: str, score: float | None) -> None:
        self._ranks.append(Rank(name, member, score))

    def discard(self) -> None:
        self._writes.clear()
        self._ranks.clear()

    async def commit(self) -> bool:
        if not self._writes and not self._ranks:
            return True
        expected = {
            name: stored.revision if stored else None for name, stored in self._read.items()
        }
        return await self.store.commit(self.space, expected, [*self._writes.values()], self._ranks)


async def _set_aside(store: Store, error: DamagedRecordError) -> None:
    stored, place = error.stored, f"{DAMAGED}:{time.time_ns()}"
    copy = SetAside(name=error.name, cause=str(error), revision=stored.revision, data=stored.data)
    writes = [Write(place, encode(copy)), Write(error.name, None)]
    expected = {error.name: stored.revision}
    if await store.commit(error.space, expected, writes, [Rank(DAMAGED, place, 0)]):
        metrics.FAILURES.labels("damaged").inc()
        log.error("Set aside as %s: the damaged %s", place, error)


async def load(store: Store, space: str, name: str, kind: type[_R]) -> _R | None:
    return await Transaction(store, space).get(name, kind)


async def transact(store: Store, space: str, work: Callable[[Transaction], Awaitable[_T]]) -> _T:
    """Run ``work`` and commit it, starting over whenever someone else wrote first.

    Those in one process who start over on the same records take turns. A crowd then costs about
    two tries each, rather than one for everyone who is ahead.
    """
    first = Transaction(store, space)
    result = await work(first)
    if await first.commit():
        return result
    async with _retrying.take(f"{id(store)} {space} {first.written}"):
        for attempt in range(_ATTEMPTS):
            transaction = Transaction(store, space)
            result = await work(transaction)
            if await transaction.commit():
                return result
            await asyncio.sleep(random.uniform(0, min(attempt, 10) * _RETRY_SECONDS))
    raise ContentionError(f"{space} kept changing")


async def change_record(
    store: Store,
    space: str,
    name: str,
    kind: type[_R],
    change: Callable[[_R], object],
    new: Callable[[], _R | None] = lambda: None,
    lifetime: float | None = None,
) -> _R | None:
    """Read one record, change it in place and store it. If it is absent, ``new`` may make one."""

    async def work(records: Transaction) -> _R | None:
        record = await records.get(name, kind) or new()
        if record:
            change(record)
            records.put_if_changed(name, record, lifetime)
        return record

    return await transact(store, space, work)


async def create_record(
    store: Store, space: str, name: str, record: _R, lifetime: float | None = None
) -> _R:
    """Store a record unless there is one of that name, and return whichever is stored."""

    async def work(records: Transaction) -> _R:
        existing = await records.get(name, type(record))
        if existing is None:
            records.put(name, record, lifetime)
        return existing or record

    return await transact(store, space, work)
