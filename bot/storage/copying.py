"""Copying whole spaces out of a store and into one, for backups and for a move to Redis."""

import base64
import contextlib
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from typing import Annotated

import msgspec

from bot.storage import probing
from bot.storage.base import Key, Rank, Store, StoreInUseError, Write, all_members

_CHUNK = 500
_FILLING = "filling"
_NOT_GAMES = {probing.SPACE, "stock"}
"""The spaces that a bot writes before anyone has played."""
_YEAR_9999 = 253402300799


class Item(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    data: str
    is_base64: bool = False
    """Whether ``data`` is encoded, which only a damaged record needs."""
    expires: Annotated[float, msgspec.Meta(ge=0, le=_YEAR_9999)] | None = None

    def __post_init__(self) -> None:
        self.content()  # So that bad base64 fails as the file is read.

    def content(self) -> bytes:
        return base64.b64decode(self.data, validate=True) if self.is_base64 else self.data.encode()


class Space(msgspec.Struct, tag="space", omit_defaults=True, forbid_unknown_fields=True):
    name: str
    records: dict[str, Item] = msgspec.field(default_factory=dict)
    sets: dict[str, dict[str, float]] = msgspec.field(default_factory=dict)


async def has_games(store: Store) -> bool:
    async for key in store.scan():
        if key.space not in _NOT_GAMES:
            return True
    return False


async def keys_by_space(store: Store) -> defaultdict[str, list[Key]]:
    spaces = defaultdict[str, list[Key]](list)
    async for key in store.scan():
        if key.space != probing.SPACE:
            spaces[key.space].append(key)
    return spaces


async def read_space(store: Store, name: str, keys: list[Key]) -> Space:
    space = Space(name)
    records = [key for key in keys if not key.is_set]
    for start in range(0, len(records), _CHUNK):
        chunk = records[start : start + _CHUNK]
        for key, stored in zip(chunk, await store.read(name, [k.name for k in chunk]), strict=True):
            if stored:
                space.records[key.name] = _item(stored.data, key.lifetime)
    for key in keys:
        if key.is_set:
            space.sets[key.name] = dict(await all_members(store, name, key.name))
    return space


async def replace_space(store: Store, space: Space, old_keys: list[Key]) -> None:
    """``old_keys`` are those that the store has in that space now."""
    old = await read_space(store, space.name, old_keys)
    writes = [Write(name, None) for name in old.records.keys() - space.records.keys()]
    for name, item in space.records.items():
        lifetime = None if item.expires is None else max(item.expires - time.time(), 0.001)
        writes.append(Write(name, item.content(), lifetime))
    ranks = [Rank(name, member, None) for name, members in old.sets.items() for member in members]
    ranks += [Rank(name, *pair) for name, members in space.sets.items() for pair in members.items()]
    for start in range(0, max(len(writes), len(ranks)), _CHUNK):
        part = slice(start, start + _CHUNK)
        await store.commit(space.name, {}, writes[part], ranks[part])


async def unfinished_filling(store: Store) -> str:
    """Who is filling the store, or was when they were cut short. Empty if nobody."""
    return await probing.read_note(store, _FILLING)


async def require_whole(store: Store) -> None:
    if await unfinished_filling(store):
        raise StoreInUseError(
            "a restore or a move from SQLite is still filling it. If that was cut short, "
            "run it again"
        )


async def reserve_if_empty(store: Store, who: str) -> bool:
    """Begin to fill a store, unless it has games. Raises StoreInUseError if another is first."""
    (old_id,) = await store.read(probing.SPACE, [probing.ID])
    await require_whole(store)
    if await has_games(store):
        return False
    # Each filling ends with a new id, so this also fails after one that has come and gone.
    expected = {_FILLING: None, probing.ID: old_id.revision if old_id else None}
    if not await store.commit(probing.SPACE, expected, [probing.note(_FILLING, who)]):
        raise StoreInUseError("another process is starting on it")
    return True


@contextlib.asynccontextmanager
async def filling(store: Store, who: str, games_id: str) -> AsyncIterator[None]:
    """Mark a store as incomplete until the block ends well, and then give it the games' id."""
    games_id = games_id or await probing.store_id(store) or probing.new_id()
    await store.commit(probing.SPACE, {}, [probing.note(_FILLING, who)])
    yield
    notes = [probing.note(probing.ID, games_id), probing.note(_FILLING, "")]
    await store.commit(probing.SPACE, {}, notes)


def _item(data: bytes, lifetime: float | None) -> Item:
    expires = None if lifetime is None else time.time() + lifetime
    try:
        return Item(data.decode(), False, expires)
    except UnicodeDecodeError:
        return Item(base64.b64encode(data).decode(), True, expires)
