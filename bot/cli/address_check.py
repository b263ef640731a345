"""The doctor's checks that each public address leads to this bot, as its callers will find it."""

import contextlib
import re
from collections.abc import AsyncIterator, Awaitable
from typing import cast

import aiohttp
from aiohttp import web
from yarl import URL

from bot.chat.router import Router
from bot.platforms.browser.origins import TELEGRAM_WEB, activity_origin
from bot.platforms.telegram.webhook import WRONG_SECRET
from bot.server.tables import table_server, webhook_route
from bot.storage.base import Store
from bot.support.errors import StartError
from bot.support.findings import Finding, fault, ok
from bot.support.http import listen
from bot.support.outbound import has_proxy, trusted_roots
from bot.support.settings import Settings

_SECONDS = 10


async def check_addresses(settings: Settings, activity_id: str) -> list[Finding]:
    findings = []
    async with (
        _standing_in(settings, activity_id),
        aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=trusted_roots()),
            timeout=aiohttp.ClientTimeout(_SECONDS),
            trust_env=has_proxy(),
        ) as session,
    ):
        if url := settings.public_url:
            findings += await _table_findings(session, url, settings)
        if url and activity_id:
            findings.append(await _activity_finding(session, url, activity_id))
        if hook := settings.telegram_webhook:
            wrong = await _or_unreachable(_webhook_fault(session, hook.url))
            advice = f"have your proxy pass it to {hook.listen.authority} (TELEGRAM_WEBHOOK_LISTEN)"
            findings.append(
                fault(f"TELEGRAM_WEBHOOK_URL {wrong}; {advice}.")
                if wrong
                else ok("The webhook answers at TELEGRAM_WEBHOOK_URL.")
            )
    return findings


def activity_url(activity_id: str) -> str:
    return activity_origin(activity_id) + "/"


@contextlib.asynccontextmanager
async def _standing_in(settings: Settings, activity_id: str) -> AsyncIterator[None]:
    """Listen where the bot would. Where that fails, the bot itself is probably listening."""

    async def refuse(_request: web.Request) -> web.Response:
        raise web.HTTPForbidden(text=WRONG_SECRET)  # So Telegram keeps any update that comes now.

    hook, shared_route = settings.telegram_webhook, webhook_route(settings)
    async with contextlib.AsyncExitStack() as stack:
        if shared_route:
            shared_route.handler = refuse
        elif hook:
            with contextlib.suppress(StartError):
                runner = await listen(hook.listen, "", [web.post(hook.path, refuse)])
                stack.push_async_callback(runner.cleanup)
        if url := settings.public_url:
            server = table_server(settings, Router(cast(Store, None)), activity_id)
            with contextlib.suppress(StartError):
                serving = server.serving(settings.web_listen, url, shared_route=shared_route)
                await stack.enter_async_context(serving)
        yield


async def _table_findings(
    session: aiohttp.ClientSession, url: str, settings: Settings
) -> list[Finding]:
    if wrong := await _or_unreachable(_table_fault(session, URL(url), str(URL(url).origin()))):
        advice = f"check that your proxy or tunnel passes it to {settings.web_listen.authority}"
        return [fault(f"SPIDER_PUBLIC_URL {wrong}; {advice} (SPIDER_WEB_LISTEN).")]
    findings = [ok(f"The table and its socket answer at {url}")]
    if settings.telegram_token:
        wrong = await _or_unreachable(_framing_fault(session, url))
        advice = "have your proxy leave the page's Content-Security-Policy as it is"
        findings.append(
            fault(f"The Mini App {wrong}; {advice}.")
            if wrong
            else ok("Telegram Web may show the table in a frame.")
        )
    return findings


async def _activity_finding(session: aiohttp.ClientSession, url: str, activity_id: str) -> Finding:
    page = URL(activity_url(activity_id)).with_query(frame_id="doctor")
    if wrong := await _or_unreachable(_table_fault(session, page, activity_origin(activity_id))):
        target = url.partition("://")[2].rstrip("/")
        return fault(
            f"The Activity's address {wrong}; under Activities, URL Mappings, map / to {target}, "
            "and start the bot anew if its settings have changed."
        )
    return ok("The table and its socket answer through Discord's proxy.")


async def _table_fault(session: aiohttp.ClientSession, page: URL, origin: str) -> str:
    """Load the page, its script and its socket. Returns what went wrong, if anything."""
    async with session.get(page, allow_redirects=False) as answer:
        if answer.status != 200:
            return f"answers {answer.status}"
        script = re.search(rb'src="(static/\w+/main\.js)"', await answer.read())
    if script is None:
        return "leads to some other page"
    async with session.get(page.join(URL(script[1].decode())), allow_redirects=False) as answer:
        if (answer.status, answer.content_type) != (200, "text/javascript"):
            return "serves the page, but not its scripts"
    try:
        async with session.ws_connect(page.join(URL("socket")), origin=origin):
            return ""
    except aiohttp.WSServerHandshakeError as error:
        return f"serves the page, but answers {error.status} to its WebSocket"


async def _framing_fault(session: aiohttp.ClientSession, url: str) -> str:
    """A browser obeys every frame-ancestors rule, and X-Frame-Options only if there is none."""
    async with session.get(url, allow_redirects=False) as answer:
        policies = ";".join(answer.headers.getall("Content-Security-Policy", []))
    rules = [set(rule.split()) for rule in re.findall(r"frame-ancestors([^;,]*)", policies)]
    is_allowed = all("*" in rule or rule >= set(TELEGRAM_WEB) for rule in rules)
    is_barred = not is_allowed or (not rules and "X-Frame-Options" in answer.headers)
    return "is blank in Telegram Web, which may not frame it" if is_barred else ""


async def _webhook_fault(session: aiohttp.ClientSession, url: str) -> str:
    """Post without the secret, which the bot refuses in words of its own."""
    async with session.post(url, json={}, allow_redirects=False) as answer:
        is_ours = await answer.read() == WRONG_SECRET.encode()
        return "" if is_ours else f"answers {answer.status}, and not from this bot's webhook"


async def _or_unreachable(check: Awaitable[str]) -> str:
    try:
        return await check
    except (aiohttp.ClientError, OSError) as error:
        return f"cannot be reached ({str(error) or f'no answer in {_SECONDS} s'})"
