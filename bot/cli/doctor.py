"""The doctor subcommand: what is wrong with this set-up, and how to mend it."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from typing import cast

from bot.chat.router import Router
from bot.cli.address_check import check_address
from bot.platforms import platform_makers
from bot.server.logs import configure_logging, redact
from bot.server.process import store_of
from bot.storage.base import UNCHECKED, Store
from bot.storage.probing import probe
from bot.storage.records import DAMAGED
from bot.support.errors import StartError
from bot.support.settings import Settings
from bot.workers.pool import WorkError, Workers

_Finding = tuple[bool, str]
"""Whether all is well, and what to say."""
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
        async for is_well, text in _findings(settings):
            print("ok   " if is_well else "FAULT", redact(text, settings.secrets()), flush=True)
            faults += not is_well
        return min(faults, 1)

    return asyncio.run(report())


async def _findings(settings: Settings) -> AsyncIterator[_Finding]:
    yield True, "The settings are well formed."
    try:
        async with store_of(settings) as store:
            kind = "Redis" if settings.redis_url else "SQLite"
            for finding in await _store_findings(store, kind):
                yield finding
    except StartError as error:
        yield False, f"{error} Check that it is running, and that the setting is right."
    async for finding in _token_findings(settings):
        yield finding
    if settings.public_url:
        yield await check_address(settings, Router(cast(Store, None)))
    yield await _solver_finding(settings)


async def _store_findings(store: Store, kind: str) -> list[_Finding]:
    await probe(store)
    risks = [(risk.startswith(UNCHECKED), risk) for risk in await store.risks()]
    findings = [(True, f"{kind} can be written.")]
    findings += risks or [(True, f"{kind} keeps every move on disk.")]
    damaged = [key.space async for key in store.scan() if key.is_set and key.name == DAMAGED]
    if damaged:
        text = f"Damaged records were set aside in {', '.join(damaged[:_MAX_SPACES_NAMED])}"
        findings.append((False, f"{text}; see “A damaged record” in docs/operating.md."))
    return findings


async def _token_findings(settings: Settings) -> AsyncIterator[_Finding]:
    # Checking a token needs no store, and the real one may be what is broken.
    makers = platform_makers(settings, Router(cast(Store, None)))
    if not makers:
        advice = "put TELEGRAM_TOKEN or DISCORD_TOKEN in .env (docs/hosting.md)"
        yield False, f"No token is set; {advice}."
    for name, make in makers.items():
        platform = make()
        try:
            yield True, f"{name.title()} knows the bot as {await platform.check()}."
        except StartError as error:
            yield False, str(error)
        finally:
            await platform.close()


async def _solver_finding(settings: Settings) -> _Finding:
    workers = Workers(1, settings.worker_niceness)
    try:
        await workers.run(os.getpid)
    except WorkError:
        advice = "reinstall, or set NUMBA_CACHE_DIR to a writable folder"
        return False, f"The solver does not load; {advice}."
    finally:
        workers.close()
    return True, "The solver is compiled."
