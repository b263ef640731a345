"""The backup subcommand."""

import asyncio
import contextlib
import os
import stat
import sys
from pathlib import Path

from bot.cli.backup_file import origin_of, write_backup
from bot.server.process import store_of
from bot.server.stores import NoStoreError, store_name
from bot.storage import SQLITE_FILE
from bot.storage.copying import has_games, require_whole
from bot.storage.probing import store_id
from bot.support.errors import InputError
from bot.support.private_files import FILE_MODE, replacing
from bot.support.settings import Settings


def backup(file: str) -> int:
    settings = Settings.load()
    try:
        count = asyncio.run(_back_up(settings, file))
    except NoStoreError as error:
        raise InputError(f"{error} {_advice()}") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None
    print(f"Backed up {count} spaces from {store_name(settings)}.", file=sys.stderr)
    return 0


async def _back_up(settings: Settings, file: str) -> int:
    async with store_of(settings) as store:
        await require_whole(store)
        if not await has_games(store):
            raise InputError(f"{store_name(settings)} is empty. {_advice()}")
        if file == "-":
            _protect_standard_output()
            count = await write_backup(store, sys.stdout.buffer)
            sys.stdout.flush()
            return count
        _check_target(Path(file), await store_id(store), settings)
        with replacing(Path(file)) as out:
            return await write_backup(store, out)


def _check_target(path: Path, own_id: str, settings: Settings) -> None:
    """Refuse to replace the only copy of other games, or what is not a plain file."""
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(f"{path} is not a plain file; name one, or - for standard output")
    folder = settings.data_dir.resolve()
    if path.resolve() in [folder / f"{SQLITE_FILE}{end}" for end in ("", "-wal", "-shm")]:
        raise InputError(f"{path} is part of the store itself; name another file")
    with path.open("rb") as old:
        if origin_of(old) not in ("", own_id):
            raise InputError(
                f"{path} is a backup of other games than those in {store_name(settings)}. "
                f"{_advice()} If the store is the right one, name another file."
            )


def _protect_standard_output() -> None:
    """A shell's ``>`` makes a file that anyone can read."""
    with contextlib.suppress(OSError):
        if sys.platform != "win32" and stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
            os.fchmod(sys.stdout.fileno(), FILE_MODE)


def _advice() -> str:
    return f"Nothing was written. Settings come from the environment and {Path.cwd() / '.env'}."
