"""Making the library's client, and wording its failures for whoever starts the bot."""

import contextlib
from collections.abc import AsyncIterator, Iterator

import telegram
from telegram.error import InvalidToken, TelegramError

from bot.platforms.telegram.transport import Transport, retry_throttled
from bot.support.errors import StartError
from bot.support.settings import TELEGRAM_API, Settings


def make_bot(settings: Settings, calls: Transport, polls: Transport) -> telegram.Bot:
    return telegram.Bot(
        settings.telegram_token or "",
        base_url=f"{settings.telegram_api_url}/bot",
        base_file_url=f"{settings.telegram_api_url}/file/bot",
        request=calls,
        get_updates_request=polls,
    )


@contextlib.asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[telegram.Bot]:
    """A client for a few calls. Any failure becomes a StartError."""
    with as_start_errors():
        async with Transport() as transport:
            bot = make_bot(settings, transport, transport)
            await retry_throttled(bot.initialize)
            yield bot


@contextlib.contextmanager
def as_start_errors() -> Iterator[None]:
    try:
        yield
    except InvalidToken:
        raise StartError("Telegram rejected TELEGRAM_TOKEN; copy it from @BotFather.") from None
    except TelegramError as error:
        cause = " ".join(str(error).split())[:200]
        raise StartError(
            f"Cannot reach Telegram to check TELEGRAM_TOKEN ({cause}); "
            "check the network, and TELEGRAM_API_URL if it is set."
        ) from None


def mini_app_url(settings: Settings) -> str | None:
    """The table's address, or None if it is HTTP: Telegram refuses a message that has one."""
    url = settings.public_url
    is_refused = url and url.startswith("http:") and settings.telegram_api_url == TELEGRAM_API
    return None if is_refused else url
