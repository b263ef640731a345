"""What a store says of itself: which one it is, whether it takes writes, and what it has lost."""

import asyncio
import contextlib
import logging
import secrets

import msgspec

from bot.storage.base import Store, StoreError, Write

log = logging.getLogger(__name__)

SPACE = "health"
"""Where the probes and the store's id are written. Backups leave it out."""
ID = "id"
WATCH_SECONDS = 5.0


class _Note(msgspec.Struct):
    format: int = 1
    text: str = ""


async def read_note(store: Store, name: str) -> str:
    """Empty if there is no such note."""
    (stored,) = await store.read(SPACE, [name])
    return msgspec.json.decode(stored.data, type=_Note).text if stored else ""


def note(name: str, text: str, lifetime: float | None = None) -> Write:
    """A write for `SPACE`. An empty text deletes the note."""
    return Write(name, msgspec.json.encode(_Note(text=text)) if text else None, lifetime)


async def probe(store: Store) -> None:
    """Write a short-lived record. Raises StoreError if the store does not take it."""
    await store.commit(SPACE, {}, [note("probe", "ok", 60)])


async def store_id(store: Store) -> str:
    """What tells these games from others. It follows them into a backup and to another store."""
    return await read_note(store, ID)


def new_id() -> str:
    return secrets.token_hex(8)


async def ensure_id(store: Store) -> bool:
    """Give the store an id if it has none. Returns whether it had none."""
    if await store_id(store):
        return False
    await store.commit(SPACE, {ID: None}, [note(ID, new_id())])
    return True


async def watch_for_loss(store: Store) -> None:
    """Until cancelled, warn whenever the store's id has gone."""
    has_had_id = False
    while True:
        with contextlib.suppress(StoreError):
            if await ensure_id(store) and has_had_id:
                log.warning(
                    "The store has come back empty, so its games are lost. Restore a backup, and "
                    "run `spider-bot doctor` to see why it kept nothing."
                )
            has_had_id = True
        await asyncio.sleep(WATCH_SECONDS)
