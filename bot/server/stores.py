"""Making sure that the settings lead to the right store, and that it will keep the games."""

import asyncio
import logging
import random
import time
from urllib.parse import urlsplit

from bot.server.logs import redact
from bot.storage import SQLITE_FILE, open_store
from bot.storage.base import LOSES_GAMES, UNCHECKED, Store, StoreError, StoreInUseError
from bot.storage.copying import require_whole
from bot.storage.moving import require_not_moved, take_over
from bot.storage.probing import ensure_id
from bot.support.errors import StartError
from bot.support.private_files import protect_data_folder
from bot.support.settings import Settings

log = logging.getLogger(__name__)

PATIENCE = 15.0
"""Seconds for which a start waits for another process to finish filling the store."""


class NoStoreError(StartError):
    """There is no SQLite file yet, and this command may not make one."""


def store_name(settings: Settings) -> str:
    """Where the games are, with the setting that says so. It has no password."""
    if not settings.redis_url:
        return f"SQLite at {(settings.data_dir / SQLITE_FILE).absolute()} (SPIDER_DATA_DIR)"
    url = urlsplit(settings.redis_url)
    return f"Redis at {url.netloc.rpartition('@')[2]}{url.path} (REDIS_URL)"


async def connect(settings: Settings, *, may_create: bool) -> Store:
    """Raises StoreError, or NoStoreError."""
    if not settings.redis_url:
        try:
            require_not_moved(settings.data_dir)
            is_missing = not (settings.data_dir / SQLITE_FILE).exists()
        except OSError as error:
            raise StoreError(error.strerror) from error
        if is_missing and not may_create:
            raise NoStoreError(f"There is no {store_name(settings)}, and REDIS_URL is not set.")
    return await open_store(settings.redis_url, settings.data_dir)


def start_error(settings: Settings, error: StoreError) -> StartError:
    cause = " ".join(str(error).split()).rstrip(".")
    if "CERTIFICATE_VERIFY_FAILED" in cause:
        cause += ". If it signs its own, as Heroku's does, set REDIS_VERIFY_CERTIFICATE=off"
    return StartError(redact(f"Cannot use {store_name(settings)}: {cause}.", settings.secrets()))


async def risks_of(store: Store, settings: Settings) -> list[tuple[bool, str]]:
    """Each way in which the store could lose games: whether it may be left so, and the remedy."""
    risks = await store.risks()
    if not settings.redis_url:
        return [(False, risk) for risk in risks]
    if settings.allow_data_loss:
        return [(True, f"{risk} REDIS_ALLOW_DATA_LOSS accepts this.") for risk in risks]
    way_out = " To accept the loss instead, set REDIS_ALLOW_DATA_LOSS=yes."
    return [(True, r) if r.startswith(UNCHECKED) else (False, r + way_out) for r in risks]


async def prepare_for_play(store: Store, settings: Settings) -> None:
    """Refuse a store that would lose games, or that has only part of them."""
    protect_data_folder(settings.data_dir)
    if settings.redis_url and not settings.allow_data_loss:
        risks = [risk for _, risk in await risks_of(store, settings)]
        if grave := [risk for risk in risks if risk.startswith(LOSES_GAMES)]:
            raise StartError(grave[0])
        for risk in risks:
            log.warning("%s", risk)
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if settings.redis_url:
                await take_over(store, settings.data_dir)
            await require_whole(store)
            break
        except StoreInUseError:
            if time.monotonic() > deadline:
                raise
            await asyncio.sleep(random.uniform(0.05, 0.5))  # Or two could keep each other out.
    await ensure_id(store)
