"""The run subcommand: serve every platform that has a token."""

import asyncio
import logging
from pathlib import Path

from bot.cli.chat import chat
from bot.platforms.only_copy import only_copy
from bot.server.logs import configure_logging, redact
from bot.server.process import serve
from bot.support.errors import StartError
from bot.support.settings import Settings

log = logging.getLogger(__name__)

_HOW_TO_GET_A_TOKEN = """\
Neither TELEGRAM_TOKEN nor DISCORD_TOKEN is set, so the game opens here, and in your browser.
To put it in a chat, write a token into a file named .env and start again:
  TELEGRAM_TOKEN=…  send /newbot to @BotFather in Telegram
  DISCORD_TOKEN=…   https://discord.com/developers/applications > New Application > Bot

"""


def run(*, require_token: bool, if_public: bool = False) -> int:
    settings = Settings.load()
    if if_public and not settings.public_url:
        # Heroku starts a web process unasked, beside a host's worker; two would answer twice.
        raise StartError(
            "SPIDER_PUBLIC_URL is not set, so there is no table for this process to serve."
        )
    if not settings.telegram_token and not settings.discord_token:
        if require_token:
            raise StartError(
                "Set TELEGRAM_TOKEN or DISCORD_TOKEN, in the environment or in "
                f"{Path.cwd() / '.env'}; docs/hosting.md says how."
            )
        return chat("player", None, _HOW_TO_GET_A_TOKEN, with_table=True)
    configure_logging(settings.secrets())
    try:
        with only_copy(settings):
            return asyncio.run(serve(settings))
    except StartError as error:
        raise StartError(redact(str(error), settings.secrets())) from None
    except Exception:
        log.exception("The bot stopped")  # Python's own traceback would not be redacted.
        return 1
