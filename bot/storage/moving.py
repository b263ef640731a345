"""Moving the games of an SQLite file into an empty Redis, once. The file is kept as it was."""

import logging
import os
from pathlib import Path

from bot.storage import SQLITE_FILE, copying
from bot.storage.base import Store, StoreError
from bot.storage.probing import new_id, store_id
from bot.storage.sqlite import SqliteStore
from bot.support.private_files import replacing

log = logging.getLogger(__name__)

_MOVING_FILE = f"{SQLITE_FILE}.moving"
"""Holds the name under which this folder fills Redis, so that only it takes up a broken move."""
_MOVED_FILE = f"{SQLITE_FILE}.moved"


def require_not_moved(data_dir: Path) -> None:
    """Raise StoreError if the SQLite file is only what was left behind by a move."""
    if (moved := data_dir / _MOVED_FILE).exists():
        raise StoreError(
            "its games were moved to Redis, but REDIS_URL is not set. Set it, or delete "
            f"{moved} to go back to the games as they were before the move"
        )


async def take_over(redis: Store, data_dir: Path) -> None:
    """Make the move if it is due. Raises StoreInUseError if another process is in the way."""
    file = data_dir / SQLITE_FILE
    if not os.access(file, os.F_OK):  # `exists` would raise in a home that is closed to us.
        return
    if not await _is_resuming(redis, data_dir):
        await copying.require_whole(redis)
        has_games = await copying.has_games(redis)
        if (data_dir / _MOVED_FILE).exists():
            if not has_games:
                log.warning(
                    "Redis is empty, though the games of %s were once moved to Redis. "
                    "Check REDIS_URL, or restore a backup.",
                    file,
                )
            return
        if has_games:
            log.info("Redis has games of its own, so any in %s are not used", file)
            return
    try:
        # Alone, or a bot that still plays from the file would save moves that never reach Redis.
        source = await SqliteStore.open_alone(file)
    except StoreError as error:
        raise type(error)(f"the games of {file} cannot be moved to it: {error}") from error
    try:
        if await copying.has_games(source):
            await _move(source, redis, data_dir)
    finally:
        await source.close()


async def _is_resuming(redis: Store, data_dir: Path) -> bool:
    filler = await copying.unfinished_filling(redis)
    return bool(filler) and filler == _own_name(data_dir)


def _own_name(data_dir: Path) -> str:
    try:
        return (data_dir / _MOVING_FILE).read_text()
    except FileNotFoundError:
        return ""


async def _move(source: Store, redis: Store, data_dir: Path) -> None:
    """No bot serves from Redis until the last step, so after a crash all of it can be redone."""
    if not await _is_resuming(redis, data_dir):
        _write(data_dir / _MOVING_FILE, new_id())
        if not await copying.reserve_if_empty(redis, _own_name(data_dir)):
            (data_dir / _MOVING_FILE).unlink()
            return
    async with copying.filling(redis, _own_name(data_dir), await store_id(source)):
        ours, theirs = await copying.keys_by_space(source), await copying.keys_by_space(redis)
        for name in ours.keys() | theirs.keys():
            space = await copying.read_space(source, name, ours[name])
            await copying.replace_space(redis, space, theirs[name])
        _write(data_dir / _MOVED_FILE, f"The games of {SQLITE_FILE} were moved to Redis.\n")
    (data_dir / _MOVING_FILE).unlink()
    log.warning("Moved the games of %s to Redis. The file is kept.", data_dir / SQLITE_FILE)


def _write(path: Path, text: str) -> None:
    try:
        with replacing(path) as file:
            file.write(text.encode())
    except OSError as error:
        raise StoreError(f"cannot write {path}: {error.strerror}") from error
