"""Where Telegram delivers a bot's updates. It keeps one place for each token.

So starting a copy of the bot never changes that place: only `take_over` does.
"""

from urllib.parse import urlsplit

import telegram
from telegram.error import BadRequest

from bot.platforms.telegram.transport import retry_throttled
from bot.platforms.telegram.updates import UPDATE_TYPES
from bot.support.errors import OtherCopyError, StartError
from bot.support.settings import Webhook


def check_is_ours(info: telegram.WebhookInfo, ours: Webhook | None) -> None:
    """Raise StartError if a copy with other settings gets the updates."""
    # Telegram remembers the kinds of update that were asked for, even by polling.
    is_unused = not info.url and not info.allowed_updates
    if is_unused or info.url == (ours.url if ours else ""):
        return
    # A webhook's path may be a secret.
    theirs = f"has its webhook on {urlsplit(info.url).hostname}" if info.url else "polls"
    raise OtherCopyError(
        f"Telegram delivers this bot's updates to another copy, which {theirs}; give this copy a "
        "token of its own or the same TELEGRAM_WEBHOOK_URL, or run “spider-bot takeover” once to "
        "move the updates here."
    )


def delivery_failure(info: telegram.WebhookInfo) -> str:
    """Say why updates are waiting at Telegram; empty if none are, or nothing has failed."""
    if not (info.url and info.last_error_message and info.pending_update_count):
        return ""
    return (
        f"Telegram cannot deliver to TELEGRAM_WEBHOOK_URL ({info.last_error_message}); check that "
        "the bot is running, and that your proxy passes that address to TELEGRAM_WEBHOOK_LISTEN."
    )


async def take_over(bot: telegram.Bot, webhook: Webhook | None) -> None:
    """Have the updates sent to this webhook or, with none, kept for polling. None is dropped."""
    if webhook is None:
        await retry_throttled(bot.delete_webhook)
        return
    try:
        await retry_throttled(
            lambda: bot.set_webhook(
                webhook.url, secret_token=webhook.secret, allowed_updates=UPDATE_TYPES
            )
        )
    except BadRequest as error:
        raise StartError(f"Telegram refused TELEGRAM_WEBHOOK_URL: {error}") from None
