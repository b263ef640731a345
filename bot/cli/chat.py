"""The chat subcommand: the bot in a terminal."""

import asyncio
import logging
import sys

from bot.platforms.terminal import TerminalChat
from bot.server.logs import configure_logging
from bot.server.process import router_of
from bot.support.settings import Settings


def chat(user: str, group: str | None, preface: str = "") -> int:
    settings = Settings.load()
    configure_logging(settings.secrets(), logging.WARNING)

    async def talk() -> None:
        async with router_of(settings) as router:
            print(preface, end="", file=sys.stderr)
            await TerminalChat(router, settings.data_dir, user, group).run()

    asyncio.run(talk())
    return 0
