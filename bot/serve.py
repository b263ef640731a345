"""Starting and stopping: the run and chat subcommands."""

import asyncio
import contextlib
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator

from bot import tasks
from bot.limits import Limits
from bot.logs import configure_logging, redact
from bot.platforms import platform_makers
from bot.platforms.terminal import TerminalChat
from bot.router import Router
from bot.services import Services
from bot.settings import Settings, StartError
from bot.storage import open_store
from bot.storage.base import Store, StoreError
from bot.supervisor import Supervisor
from bot.workers.pool import Workers
from engine.variants import SPIDER, SUIT_COUNTS

log = logging.getLogger(__name__)

_HOW_TO_GET_A_TOKEN = """\
Neither TELEGRAM_TOKEN nor DISCORD_TOKEN is set, so the game opens here in the terminal.
To put it in a chat, write a token into a file named .env and start again:
  TELEGRAM_TOKEN=…  send /newbot to @BotFather in Telegram
  DISCORD_TOKEN=…   https://discord.com/developers/applications > New Application > Bot

"""


def run(*, require_token: bool) -> int:
    settings = Settings.load()
    if not settings.telegram_token and not settings.discord_token:
        if require_token:
            raise StartError("Set TELEGRAM_TOKEN or DISCORD_TOKEN; docs/hosting.md says how.")
        return chat("player", None, _HOW_TO_GET_A_TOKEN)
    configure_logging(settings.secrets())
    try:
        return asyncio.run(_serve(settings))
    except StartError as error:
        raise StartError(redact(str(error), settings.secrets())) from None
    except Exception:
        log.exception("The bot stopped")  # Python's own traceback would not be redacted.
        return 1


def chat(user: str, group: str | None, preface: str = "") -> int:
    settings = Settings.load()
    configure_logging(settings.secrets(), logging.WARNING)

    async def talk() -> None:
        async with _router(settings) as router:
            print(preface, end="", file=sys.stderr)
            await TerminalChat(router, settings.data_dir, user, group).run()

    asyncio.run(talk())
    return 0


@contextlib.asynccontextmanager
async def store_of(settings: Settings) -> AsyncIterator[Store]:
    """A failure, on opening or later, becomes a StartError that names the setting."""
    try:
        store = await open_store(settings.redis_url, settings.data_dir)
        try:
            yield store
        finally:
            await store.close()
    except StoreError as error:
        setting = "Redis at REDIS_URL" if settings.redis_url else "SQLite in SPIDER_DATA_DIR"
        cause = redact(" ".join(str(error).split()), settings.secrets())
        raise StartError(f"Cannot use {setting}: {cause}") from None


@contextlib.asynccontextmanager
async def _router(settings: Settings, limits: Limits | None = None) -> AsyncIterator[Router]:
    async with store_of(settings) as store:
        router = Router(store, workers=Workers(settings.workers), limits=limits)
        try:
            yield router
        finally:
            await router.services.stock.tasks.finish(0)
            router.services.workers.close()


async def _serve(settings: Settings) -> int:
    from bot.health import health_server  # The terminal starts faster without aiohttp.

    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with contextlib.suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with _router(settings, Limits(settings.commands_per_minute)) as router:
        services, supervisor = router.services, Supervisor(platform_makers(settings, router))
        async with health_server(settings.health, services, supervisor):
            running = [
                asyncio.create_task(work)
                for work in (supervisor.run(), _background(services, supervisor), stop.wait())
            ]
            done, pending = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            await tasks.stop(pending)
            await supervisor.close()
            for task in done:
                task.result()
    log.info("Stopped")
    return 0


async def _background(services: Services, supervisor: Supervisor) -> None:
    await supervisor.has_started.wait()
    _settle_memory()
    services.workers.start()
    for suits in SUIT_COUNTS:
        services.stock.refill(SPIDER, suits)
    await services.jobs.serve()


def _settle_memory() -> None:
    gc.freeze()  # Or each full collection walks the libraries too, and every move waits.
    # Once glibc has freed a block this large, it keeps smaller ones for reuse. Otherwise each
    # picture's buffers come fresh from the kernel, which costs a sixth of a move's time.
    bytes(8 * 2**20)
