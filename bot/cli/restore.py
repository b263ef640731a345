"""The restore subcommand."""

import asyncio
import shutil
import sys
import tempfile
from pathlib import Path
from typing import IO

from bot.cli.backup_file import read_backup
from bot.server.process import store_of
from bot.support.errors import InputError
from bot.support.settings import Settings


def restore(file: str, *, force: bool) -> int:
    async def work(source: IO[bytes]) -> None:
        async with store_of(Settings.load()) as store:
            count = await read_backup(store, source, force=force)
        print(f"Restored {count} spaces.", file=sys.stderr)

    try:
        with tempfile.TemporaryFile() if file == "-" else Path(file).open("rb") as source:
            if file == "-":
                shutil.copyfileobj(sys.stdin.buffer, source)
            asyncio.run(work(source))
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    return 0
