"""The chat subcommand: the bot in a terminal."""

import asyncio
import contextlib
import logging
import sys

from bot.platforms.terminal import TerminalChat
from bot.server.logs import configure_logging
from bot.server.process import router_of
from bot.support.settings import Settings


def chat(user: str, group: str | None, preface: str = "", *, with_table: bool = False) -> int:
    settings = Settings.load()
    configure_logging(settings.secrets(), logging.WARNING)

    async def talk() -> None:
        async with router_of(settings) as router, contextlib.AsyncExitStack() as stack:
            print(preface, end="", file=sys.stderr, flush=True)
            if with_table:
                from bot.server.tables import local_table

                link = await stack.enter_async_context(local_table(settings, router, user, None))
                print(f"Drag the cards in your browser: {link}\n", flush=True)
            await TerminalChat(router, settings.data_dir, user, group).run()

    asyncio.run(talk())
    return 0
