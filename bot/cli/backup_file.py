"""Writing and reading a backup. The file is the same whichever store it came from."""

import base64
import io
import json
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import IO

import msgspec

from bot.deals import supply
from bot.storage import probing
from bot.storage.base import Key, Rank, Store, Write, all_members
from bot.support.errors import InputError

FORMAT = 1
_CHUNK = 500
_PASSES = 3


class Head(msgspec.Struct, tag="spider-bot backup"):
    format: int


class Item(msgspec.Struct, omit_defaults=True):
    data: str
    is_base64: bool = False
    """Whether ``data`` is encoded, which only a damaged record needs."""
    expires: float | None = None


class Space(msgspec.Struct, tag="space", omit_defaults=True):
    name: str
    records: dict[str, Item] = msgspec.field(default_factory=dict)
    sets: dict[str, dict[str, float]] = msgspec.field(default_factory=dict)


class End(msgspec.Struct, tag="end"):
    lines: int


async def write_backup(store: Store, out: IO[bytes]) -> int:
    """Write all spaces and return their number. One whose keys change meanwhile is rewritten."""
    out.write(msgspec.json.encode(Head(FORMAT)) + b"\n")
    written: dict[str, set[tuple[str, bool]]] = {}
    lines = 0
    for _ in range(_PASSES):
        lines_before = lines
        spaces = await _keys_by_space(store)
        for name in sorted(spaces.keys() | written.keys()):
            if (names := {(key.name, key.is_set) for key in spaces[name]}) != written.get(name):
                out.write(msgspec.json.encode(await _read_space(store, name, spaces[name])) + b"\n")
                written[name] = names
                lines += 1
        if lines == lines_before:
            break
    out.write(msgspec.json.encode(End(lines)) + b"\n")
    return len(written)


async def read_backup(store: Store, source: IO[bytes], *, force: bool = False) -> int:
    """Replace each space that is in the file, if the whole file is sound. Returns their number."""
    last = {space.name: number for number, space in enumerate(_spaces(source))}
    present = await _keys_by_space(store)
    if present.keys() - {supply.SPACE} and not force:
        raise InputError(
            "the store is not empty; add --force to write over what is also in the file"
        )
    for number, space in enumerate(_spaces(source)):
        if last[space.name] == number:
            old = await _read_space(store, space.name, present[space.name])
            await _write_space(store, space, old)
    return len(last)


async def _keys_by_space(store: Store) -> defaultdict[str, list[Key]]:
    spaces = defaultdict[str, list[Key]](list)
    async for key in store.scan():
        if key.space != probing.SPACE:
            spaces[key.space].append(key)
    return spaces


async def _read_space(store: Store, name: str, keys: list[Key]) -> Space:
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


def _item(data: bytes, lifetime: float | None) -> Item:
    expires = None if lifetime is None else time.time() + lifetime
    try:
        return Item(data.decode(), False, expires)
    except UnicodeDecodeError:
        return Item(base64.b64encode(data).decode(), True, expires)


async def _write_space(store: Store, space: Space, old: Space) -> None:
    writes = [Write(name, None) for name in old.records.keys() - space.records.keys()]
    for name, item in space.records.items():
        data = base64.b64decode(item.data) if item.is_base64 else item.data.encode()
        lifetime = None if item.expires is None else max(item.expires - time.time(), 0.001)
        writes.append(Write(name, data, lifetime))
    ranks = [Rank(name, member, None) for name, members in old.sets.items() for member in members]
    ranks += [Rank(name, *pair) for name, members in space.sets.items() for pair in members.items()]
    for start in range(0, max(len(writes), len(ranks)), _CHUNK):
        part = slice(start, start + _CHUNK)
        await store.commit(space.name, {}, writes[part], ranks[part])


def _lines(source: IO[bytes]) -> Iterator[str]:
    """Decode the file line by line. PowerShell's ``>`` saves as UTF-16."""
    source.seek(0)
    encoding = json.detect_encoding(source.read(4))
    source.seek(0)
    text = io.TextIOWrapper(source, encoding)
    try:
        yield from iter(text.readline, "")
    except UnicodeError:
        raise InputError("this is not a backup: it is not text") from None
    finally:
        text.detach()


def _spaces(source: IO[bytes]) -> Iterator[Space]:
    decoder = msgspec.json.Decoder(Head | Space | End)
    has_begun = False
    has_ended = False
    count = 0
    for number, line in enumerate(_lines(source), 1):
        if not (text := line.strip()):
            continue
        try:
            entry = decoder.decode(text)
        except msgspec.DecodeError as error:
            raise InputError(f"line {number} is not part of a backup: {error}") from None
        is_head = isinstance(entry, Head)
        if has_ended or is_head == has_begun:
            raise InputError(f"line {number} is out of place in a backup")
        if isinstance(entry, Head) and entry.format > FORMAT:
            raise InputError("a newer version of the bot made this backup")
        has_begun = True
        has_ended = entry == End(count)
        if not is_head:
            count += 1
        if isinstance(entry, Space):
            yield entry
    if not has_ended:
        raise InputError("the backup is cut short, or lines are missing from it")
