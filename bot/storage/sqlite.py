"""The store that needs no set-up: one SQLite file."""

import asyncio
import contextlib
import math
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Self, TypeVar

from bot.storage.base import Key, Rank, Stored, StoreError, StoreInUseError, Write, new_revision
from bot.support.private_files import FILE_MODE, make_private_folder, protect_data_folder

_T = TypeVar("_T")

_SCHEMA_VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS records (
    space TEXT, name TEXT, revision BLOB NOT NULL, data BLOB NOT NULL, expires REAL,
    PRIMARY KEY (space, name));
CREATE INDEX IF NOT EXISTS records_by_expiry ON records (expires) WHERE expires IS NOT NULL;
CREATE TABLE IF NOT EXISTS ranks (
    space TEXT, name TEXT, member TEXT, score REAL NOT NULL,
    PRIMARY KEY (space, name, member)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS ranks_by_score ON ranks (space, name, score, member);
PRAGMA user_version = {_SCHEMA_VERSION};
COMMIT;
"""


class SqliteStore:
    _db: sqlite3.Connection

    def __init__(self) -> None:
        # One thread owns the connection, so waiting for the disk never blocks the event loop.
        self._thread = ThreadPoolExecutor(1, "sqlite")

    @classmethod
    async def open(cls, path: Path) -> Self:
        store = cls()
        await store._run(lambda: store._connect(path))
        return store

    @classmethod
    async def open_alone(cls, path: Path) -> Self:
        """Open a file that exists, and keep all others out of it. Raises StoreInUseError."""
        store = cls()
        await store._run(lambda: store._connect_alone(path))
        return store

    async def read(self, space: str, names: Sequence[str]) -> list[Stored | None]:
        return await self._run(lambda: self._read(space, names))

    async def commit(
        self,
        space: str,
        expected: Mapping[str, bytes | None],
        writes: Sequence[Write] = (),
        ranks: Sequence[Rank] = (),
    ) -> bool:
        return await self._run(lambda: self._commit(space, expected, writes, ranks))

    async def members(
        self, space: str, name: str, *, skip: int = 0, limit: int = 100, up_to: float = math.inf
    ) -> list[tuple[str, float]]:
        return await self._query(
            "SELECT member, score FROM ranks WHERE space = ? AND name = ? AND score <= ?"
            " ORDER BY score, member LIMIT ? OFFSET ?",
            *(space, name, up_to, limit, skip),
        )

    async def count(self, space: str, name: str, *, below: float = math.inf) -> int:
        query = "SELECT count(*) FROM ranks WHERE space = ? AND name = ? AND score < ?"
        return int((await self._query(query, space, name, below))[0][0])

    async def scan(self) -> AsyncIterator[Key]:
        query = (
            "SELECT space, name, expires - ?1 FROM records WHERE expires IS NULL OR expires > ?1"
        )
        for space, name, lifetime in await self._query(query, time.time()):
            yield Key(space, name, lifetime=lifetime)
        for space, name in await self._query("SELECT DISTINCT space, name FROM ranks"):
            yield Key(space, name, is_set=True)

    async def risks(self) -> list[str]:
        result = (await self._query("PRAGMA quick_check"))[0][0]
        damage = f"The SQLite file is damaged ({result}); restore a backup."
        return [] if result == "ok" else [damage]

    async def close(self) -> None:
        await self._run(self._db.close)
        self._thread.shutdown()

    async def _run(self, work: Callable[[], _T]) -> _T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (sqlite3.Error, OSError) as error:
            raise StoreError(str(error)) from error

    async def _query(self, query: str, *values: object) -> list[Any]:
        return await self._run(lambda: self._db.execute(query, values).fetchall())

    def _connect(self, path: Path) -> None:
        make_private_folder(path.parent)
        with contextlib.suppress(FileExistsError):
            path.touch(FILE_MODE, exist_ok=False)  # SQLite gives its other files the same mode.
        protect_data_folder(path.parent)
        self._db = sqlite3.connect(path, timeout=10, isolation_level=None)
        self._prepare(path)

    def _connect_alone(self, path: Path) -> None:
        self._db = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            self._db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.Error as error:
            self._db.close()
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise StoreInUseError("another process has it open; stop that first") from None
            raise
        self._prepare(path)

    def _prepare(self, path: Path) -> None:
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > _SCHEMA_VERSION:
            self._db.close()
            raise StoreError(f"{path.name} was written by a newer version of the bot")
        self._use_write_ahead_log()
        self._db.execute("PRAGMA synchronous = FULL")
        if version < _SCHEMA_VERSION:
            self._db.executescript(_SCHEMA)

    def _use_write_ahead_log(self) -> None:
        # SQLite ignores the busy timeout here, which bites when two processes start together.
        for tries_left in reversed(range(100)):
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if not tries_left or error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                time.sleep(0.05)

    def _read(self, space: str, names: Sequence[str]) -> list[Stored | None]:
        rows = self._db.execute(
            "SELECT name, revision, data FROM records WHERE space = ?"
            f" AND (expires IS NULL OR expires > ?) AND name IN ({','.join('?' * len(names))})",
            (space, time.time(), *names),
        )
        found = {name: Stored(revision, data) for name, revision, data in rows}
        return [found.get(name) for name in names]

    def _commit(
        self,
        space: str,
        expected: Mapping[str, bytes | None],
        writes: Sequence[Write],
        ranks: Sequence[Rank],
    ) -> bool:
        run, now, revision = self._db.execute, time.time(), new_revision()
        with self._db:
            run("BEGIN IMMEDIATE")
            present = [stored and stored.revision for stored in self._read(space, list(expected))]
            if present != list(expected.values()):
                return False
            run("DELETE FROM records WHERE expires <= ?", (now,))
            for write in writes:
                if write.data is None:
                    run("DELETE FROM records WHERE space = ? AND name = ?", (space, write.name))
                else:
                    expires = None if write.lifetime is None else now + write.lifetime
                    row = (space, write.name, revision, write.data, expires)
                    run("REPLACE INTO records VALUES (?, ?, ?, ?, ?)", row)
            for rank in ranks:
                key = (space, rank.name, rank.member)
                if rank.score is None:
                    run("DELETE FROM ranks WHERE space = ? AND name = ? AND member = ?", key)
                else:
                    run("REPLACE INTO ranks VALUES (?, ?, ?, ?)", (*key, rank.score))
            return True
