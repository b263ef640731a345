"""Writing and reading a backup. The file is the same whichever store it came from."""

import io
import itertools
import json
from collections.abc import Iterator
from typing import IO, Annotated, Any, cast

import msgspec

from bot.storage import copying, probing
from bot.storage.base import Store
from bot.storage.copying import Space
from bot.support.errors import InputError

FORMAT = 1
MAX_LINE = 256 * 2**20
_MAX_FIRST_LINE = 1000
_PASSES = 3
_RESTORE = "restore"


class Head(msgspec.Struct, tag="spider-bot backup", omit_defaults=True):
    format: Annotated[int, msgspec.Meta(ge=1)]
    store: str = ""
    """The id of the store that it was taken from."""


class End(msgspec.Struct, tag="end"):
    lines: int


_DECODER = msgspec.json.Decoder(Head | Space | End)


async def write_backup(store: Store, out: IO[bytes]) -> int:
    """Write all spaces and return their number. One whose keys change meanwhile is rewritten."""
    _write(out, Head(FORMAT, await probing.store_id(store)))
    written: dict[str, set[tuple[str, bool]]] = {}
    lines = 0
    for _ in range(_PASSES):
        lines_before = lines
        spaces = await copying.keys_by_space(store)
        for name in sorted(spaces.keys() | written.keys()):
            if (names := {(key.name, key.is_set) for key in spaces[name]}) != written.get(name):
                _write(out, await copying.read_space(store, name, spaces[name]))
                written[name] = names
                lines += 1
        if lines == lines_before:
            break
    _write(out, End(lines))
    return len(written)


def copy_backup(source: IO[bytes], out: IO[bytes]) -> None:
    """Check a backup as it comes, and write it plainly. Raises InputError at the first fault."""
    for entry in _entries(source):
        _write(out, entry)


def origin_of(source: IO[bytes]) -> str:
    """The id of the store that this is a backup of. Empty if it does not say, or is no backup."""
    try:
        return cast(Head, next(_entries(source))).store
    except InputError:
        return ""


async def read_backup(store: Store, source: IO[bytes], *, force: bool = False) -> int:
    """Replace each space that is in the file, if the whole file is sound. Returns their number."""
    source.seek(0)
    last = {e.name: number for number, e in enumerate(_entries(source)) if isinstance(e, Space)}
    is_resuming = await copying.unfinished_filling(store) == _RESTORE
    if not force and not is_resuming and await copying.has_games(store):
        raise InputError(
            "the store is not empty; add --force to write over what is also in the file"
        )
    source.seek(0)
    entries = _entries(source)
    async with copying.filling(store, _RESTORE, cast(Head, next(entries)).store):
        present = await copying.keys_by_space(store)
        for number, entry in enumerate(entries, 1):
            if isinstance(entry, Space) and last[entry.name] == number:
                await copying.replace_space(store, entry, present[entry.name])
    return len(last)


def _write(out: IO[bytes], entry: Head | Space | End) -> None:
    line = msgspec.json.encode(entry) + b"\n"
    if len(line) > MAX_LINE:
        raise InputError(f"a space takes over {MAX_LINE // 2**20} MB, too much for a backup")
    out.write(line)


def _lines(source: IO[bytes]) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. PowerShell's ``>`` saves as UTF-16."""
    buffered = io.BufferedReader(cast(Any, source))
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]))
    limit = _MAX_FIRST_LINE
    try:
        for number in itertools.count(1):
            if not (line := text.readline(limit + 1)):
                return
            if len(line) > limit:
                raise InputError(f"line {number} is not part of a backup: it is too long")
            if line := line.strip():
                yield number, line
                limit = MAX_LINE
    except UnicodeError:
        raise InputError("this is not a backup: it is not text") from None
    finally:
        if not source.closed:
            text.detach()
            buffered.detach()


def _entries(source: IO[bytes]) -> Iterator[Head | Space | End]:
    """The head, the spaces and the end. Raises InputError as soon as it meets a fault."""
    count, has_ended = 0, False
    for place, (number, line) in enumerate(_lines(source)):
        entry = _decode(number, line)
        if has_ended or isinstance(entry, Head) != (place == 0):
            raise InputError(f"line {number} is out of place in a backup")
        has_ended = entry == End(count)
        if isinstance(entry, End) and not has_ended:
            break
        count += isinstance(entry, Space)
        yield entry
    if not has_ended:
        raise InputError("the backup is cut short, or lines are missing from it")
    if not count:
        raise InputError("the backup is of an empty store")


def _decode(number: int, line: str) -> Head | Space | End:
    try:
        entry: Head | Space | End = _DECODER.decode(line)
    except msgspec.DecodeError as error:
        cause = " ".join(str(error).split())[:200]
        raise InputError(f"line {number} is not part of a backup: {cause}") from None
    except RecursionError:
        raise InputError(f"line {number} is not part of a backup: it nests too deep") from None
    if isinstance(entry, Head) and entry.format > FORMAT:
        raise InputError("a newer version of the bot made this backup")
    if isinstance(entry, Space) and (
        entry.name in ("", probing.SPACE) or entry.name != entry.name.strip()
    ):
        raise InputError(f"line {number}: no space can be named {entry.name[:80]!r}")
    return entry
