"""Finding out whether the store takes writes, and whether it has lost what it held."""

import asyncio
import contextlib
import logging

from bot.storage.base import Store, StoreError, Write

log = logging.getLogger(__name__)

SPACE = "health"
"""Where the probes are written. Backups leave it out."""
WATCH_SECONDS = 5.0
_MARK = b'{"format":1}'


async def probe(store: Store) -> None:
    """Write a short-lived record. Raises StoreError if the store does not take it."""
    await store.commit(SPACE, {}, [Write("probe", _MARK, 60)])


async def watch_for_loss(store: Store) -> None:
    """Until cancelled, warn whenever a mark that we left has gone."""
    has_marked = False
    while True:
        with contextlib.suppress(StoreError):
            (mark,) = await store.read(SPACE, ["mark"])
            if mark is None:
                await store.commit(SPACE, {}, [Write("mark", _MARK)])
            if mark is None and has_marked:
                log.warning(
                    "The store has come back empty, so its games are lost. Restore a backup, and "
                    "run `spider-bot doctor` to see why it kept nothing."
                )
            has_marked = True
        await asyncio.sleep(WATCH_SECONDS)
