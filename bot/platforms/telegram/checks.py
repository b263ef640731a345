"""The doctor's questions to Telegram. They change nothing, and end no running bot's poll."""

from collections.abc import Iterator
from urllib.parse import urlsplit

import telegram

from bot.chat.router import listed_commands
from bot.platforms.telegram.client import logged_in, mini_app_url
from bot.platforms.telegram.delivery import check_is_ours, delivery_failure
from bot.platforms.telegram.updates import UPDATE_TYPES
from bot.support.errors import StartError
from bot.support.findings import Finding, fault, note, ok
from bot.support.settings import TELEGRAM_API, Settings

_WEBHOOK_PORTS = (443, 80, 88, 8443)


async def check_telegram(settings: Settings) -> list[Finding]:
    try:
        async with logged_in(settings) as bot:
            me, info, menu = bot.bot, await bot.get_webhook_info(), await bot.get_my_commands()
    except StartError as error:
        return [fault(str(error))]
    findings = [ok(f"Telegram knows the bot as @{me.username}."), _delivery(info, settings)]
    if not me.can_join_groups:
        findings.append(note("No group can add the bot; send /setjoingroups to @BotFather."))
    wanted = listed_commands(has_table=bool(mini_app_url(settings)))
    if {entry.command for entry in menu} != {name for name in wanted if wanted[name].is_main}:
        findings.append(note("Telegram's command menu is not up to date; start the bot anew."))
    return [*findings, *_mini_app(me, settings)]


def _delivery(info: telegram.WebhookInfo, settings: Settings) -> Finding:
    hook = settings.telegram_webhook
    port = (hook and urlsplit(hook.url).port) or 443
    if settings.telegram_api_url == TELEGRAM_API and port not in _WEBHOOK_PORTS:
        return fault(
            f"Telegram calls no webhook on port {port}; "
            "use 443, 80, 88 or 8443 in TELEGRAM_WEBHOOK_URL."
        )
    try:
        check_is_ours(info, hook)
    except StartError as error:
        return fault(str(error))
    if not info.url:
        return ok("The bot will set its webhook when it starts." if hook else "The bot polls.")
    if failure := delivery_failure(info):
        return fault(failure)
    if missing := set(UPDATE_TYPES) - set(info.allowed_updates or UPDATE_TYPES):
        return fault(f"The webhook gets no {', '.join(sorted(missing))}; start the bot anew.")
    return ok("Telegram delivers to TELEGRAM_WEBHOOK_URL.")


def _mini_app(me: telegram.User, settings: Settings) -> Iterator[Finding]:
    url = mini_app_url(settings)
    if settings.public_url and not url:
        yield fault("Telegram opens no Mini App over HTTP; use HTTPS in SPIDER_PUBLIC_URL.")
    elif url and me.has_main_web_app:
        yield ok("The bot has a Main Mini App. Telegram does not say at which address.")
    elif url:
        yield note(
            "Play in a group leads to the private chat first; to open the table in one tap, "
            f"make {url} the Main Mini App in @BotFather."
        )
    elif me.has_main_web_app:
        yield fault(
            "The bot has a Main Mini App but no table; "
            "set SPIDER_PUBLIC_URL, or disable the app in @BotFather."
        )
