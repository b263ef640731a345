"""The restore subcommand."""

import asyncio
import contextlib
import sys
import tempfile
from pathlib import Path
from typing import IO

from bot.cli.backup_file import copy_backup, read_backup
from bot.server.process import store_of
from bot.server.stores import store_name
from bot.support.errors import InputError
from bot.support.settings import Settings


def restore(file: str, *, force: bool) -> int:
    settings = Settings.load()

    async def work(checked: IO[bytes]) -> int:
        async with store_of(settings, may_create=True) as store:
            return await read_backup(store, checked, force=force)

    try:
        with tempfile.TemporaryFile() as checked, contextlib.ExitStack() as stack:
            source = sys.stdin.buffer if file == "-" else stack.enter_context(Path(file).open("rb"))
            copy_backup(source, checked)  # First, so that a bad file does not even make a store.
            count = asyncio.run(work(checked))
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    print(f"Restored {count} spaces to {store_name(settings)}.", file=sys.stderr)
    return 0
