"""Starting and stopping: the run and chat subcommands."""

import asyncio
import contextlib
import logging
import signal
import sys
from collections.abc import AsyncIterator

from bot import tasks
from bot.logs import configure_logging, redact
from bot.platforms import Platform
from bot.platforms.terminal import TerminalChat
from bot.router import Router
from bot.settings import Settings, StartError
from bot.storage import open_store
from bot.storage.base import StoreError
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
async def _router(settings: Settings) -> AsyncIterator[Router]:
    try:
        store = await open_store(settings.redis_url, settings.data_dir)
    except StoreError as error:
        setting = "Redis at REDIS_URL" if settings.redis_url else "SQLite in SPIDER_DATA_DIR"
        cause = redact(" ".join(str(error).split()), settings.secrets())
        raise StartError(f"Cannot use {setting}: {cause}") from None
    router = Router(store, workers=Workers(settings.workers))
    try:
        yield router
    finally:
        await router.services.stock.tasks.finish(0)
        router.services.workers.close()
        await store.close()


def _platforms(settings: Settings, router: Router) -> list[Platform]:
    """Each library is imported only if it is needed, which saves time and memory."""
    platforms: list[Platform] = []
    if settings.telegram_token:
        from bot.platforms.telegram import TelegramPlatform

        platforms.append(TelegramPlatform(router, settings))
    if settings.discord_token:
        from bot.platforms.discord import DiscordPlatform

        platforms.append(DiscordPlatform(router, settings))
    return platforms


async def _serve(settings: Settings) -> int:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with contextlib.suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with contextlib.AsyncExitStack() as stack:
        router = await stack.enter_async_context(_router(settings))
        platforms = _platforms(settings, router)
        for platform in platforms:
            stack.push_async_callback(platform.close)
            await platform.start()
        router.services.workers.start()
        for suits in SUIT_COUNTS:
            router.services.stock.refill(SPIDER, suits)
        serving = [asyncio.create_task(platform.serve()) for platform in platforms]
        serving.append(asyncio.create_task(router.services.jobs.serve()))
        waiting = [*serving, asyncio.create_task(stop.wait())]
        done, pending = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
        await tasks.stop(pending)
        for task in done:
            task.result()
    log.info("Stopped")
    return 0
