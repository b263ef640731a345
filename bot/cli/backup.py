"""The backup subcommand."""

import asyncio
import contextlib
import os
import sys
from pathlib import Path
from typing import IO

from bot.cli.backup_file import write_backup
from bot.server.process import store_of
from bot.support.errors import InputError
from bot.support.settings import Settings


def backup(file: str) -> int:
    async def work(out: IO[bytes]) -> None:
        async with store_of(Settings.load()) as store:
            count = await write_backup(store, out)
        print(f"Backed up {count} spaces.", file=sys.stderr)

    if file == "-":
        asyncio.run(work(sys.stdout.buffer))
        return 0
    # An older backup stays until the new one is whole. Only its owner can read it.
    draft = Path(f"{file}.{os.getpid()}.tmp")
    try:
        draft.touch(0o600)
        with draft.open("wb") as out:
            asyncio.run(work(out))
            out.flush()
            os.fsync(out.fileno())
        draft.replace(file)
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    return 0
