"""The doctor subcommand: what is wrong with this set-up, and how to mend it."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator

from bot.cli.address_check import check_addresses
from bot.platforms.discord.checks import check_discord
from bot.platforms.telegram.checks import check_telegram
from bot.server.logs import configure_logging, redact
from bot.server.process import store_of
from bot.server.stores import NoStoreError, risks_of, store_name
from bot.storage.base import Store
from bot.storage.copying import require_whole
from bot.storage.probing import probe
from bot.storage.records import DAMAGED
from bot.support.errors import StartError
from bot.support.findings import Finding, fault, ok
from bot.support.settings import Settings
from bot.workers.pool import WorkError, Workers

_MAX_SPACES_NAMED = 5


def doctor() -> int:
    try:
        settings = Settings.load()
    except StartError as error:
        print(f"FAULT {error}")
        return 1
    configure_logging(settings.secrets(), logging.WARNING)

    async def report() -> int:
        faults = 0
        async for mark, text in _findings(settings):
            print(mark.ljust(5), redact(text, settings.secrets()), flush=True)
            faults += mark == "FAULT"
        return min(faults, 1)

    return asyncio.run(report())


async def _findings(settings: Settings) -> AsyncIterator[Finding]:
    yield ok("The settings are well formed.")
    try:
        async with store_of(settings) as store:
            for finding in await _store_findings(store, settings):
                yield finding
    except NoStoreError as error:
        yield _new_store_finding(settings, error)
    except StartError as error:
        yield fault(f"{error} Check that it is running, and that the setting is right.")
    for finding in await _service_findings(settings):
        yield finding
    yield await _solver_finding(settings)


def _new_store_finding(settings: Settings, error: NoStoreError) -> Finding:
    folder = settings.data_dir.absolute()
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if nearest.is_dir() and os.access(nearest, os.W_OK):
        return ok(f"{error} The first start makes it.")
    return fault(f"{error} It cannot be made in {nearest}; change SPIDER_DATA_DIR.")


async def _store_findings(store: Store, settings: Settings) -> list[Finding]:
    await probe(store)
    await require_whole(store)
    risks = [
        ok(risk) if may_be else fault(risk) for may_be, risk in await risks_of(store, settings)
    ]
    findings = [ok(f"{store_name(settings)} can be written.")]
    findings += risks or [ok("It keeps every move on disk.")]
    damaged = [key.space async for key in store.scan() if key.is_set and key.name == DAMAGED]
    if damaged:
        text = f"Damaged records were set aside in {', '.join(damaged[:_MAX_SPACES_NAMED])}"
        findings.append(fault(f"{text}; see “A damaged record” in docs/operating.md."))
    return findings


async def _service_findings(settings: Settings) -> list[Finding]:
    if not settings.telegram_token and not settings.discord_token:
        advice = "put TELEGRAM_TOKEN or DISCORD_TOKEN in .env (docs/hosting.md)"
        return [fault(f"No token is set; {advice}."), *await check_addresses(settings, "")]
    telegram = await check_telegram(settings) if settings.telegram_token else []
    discord, activity_id = await check_discord(settings) if settings.discord_token else ([], "")
    return [*telegram, *discord, *await check_addresses(settings, activity_id)]


async def _solver_finding(settings: Settings) -> Finding:
    workers = Workers(1, settings.worker_niceness)
    try:
        await workers.run(os.getpid)
    except WorkError:
        advice = "reinstall, or set NUMBA_CACHE_DIR to a writable folder"
        return fault(f"The solver does not load; {advice}.")
    finally:
        workers.close()
    return ok("The solver is compiled.")
