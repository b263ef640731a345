"""The takeover subcommand: move Telegram's updates from another copy of the bot to this one."""

import asyncio

from bot.platforms.telegram.client import logged_in
from bot.platforms.telegram.delivery import take_over
from bot.server.logs import redact
from bot.support.errors import StartError
from bot.support.settings import Settings


def takeover() -> int:
    settings = Settings.load()
    if not settings.telegram_token:
        raise StartError("Set TELEGRAM_TOKEN; only Telegram's updates can be taken over.")

    async def move_updates() -> str:
        async with logged_in(settings) as bot:
            await take_over(bot, settings.telegram_webhook)
            return bot.username

    try:
        name = asyncio.run(move_updates())
    except StartError as error:
        raise StartError(redact(str(error), settings.secrets())) from None
    where = "go to TELEGRAM_WEBHOOK_URL" if settings.telegram_webhook else "wait to be polled"
    print(f"The updates of @{name} now {where}. Start the bot.")
    return 0
