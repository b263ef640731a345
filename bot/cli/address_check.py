"""The doctor's check that SPIDER_PUBLIC_URL leads to the browser table."""

import contextlib

import aiohttp
from yarl import URL

from bot.chat.router import Router
from bot.server.tables import table_server
from bot.support.errors import StartError
from bot.support.settings import Settings


async def check_address(settings: Settings, router: Router) -> tuple[bool, str]:
    """Fetch the page and open its socket. Returns whether both worked, and what to say."""
    url = settings.public_url or ""
    async with contextlib.AsyncExitStack() as stack:
        with contextlib.suppress(StartError):  # Then the bot itself is probably listening there.
            serving = table_server(settings, router).serving(settings.web_listen, url)
            await stack.enter_async_context(serving)
        fault = await _fault_at(url)
    if fault:
        advice = f"check that your proxy or tunnel passes it to {settings.web_listen.authority}"
        return False, f"SPIDER_PUBLIC_URL {fault}; {advice} (SPIDER_WEB_LISTEN)."
    return True, f"The table and its socket answer at {url}"


async def _fault_at(url: str) -> str:
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(10)) as session:
        try:
            async with session.get(url, allow_redirects=False) as answer:
                if answer.status != 200:
                    return f"answers {answer.status}"
                if b'id="setup"' not in await answer.read():
                    return "leads to some other page"
            async with session.ws_connect(url + "socket", origin=str(URL(url).origin())):
                return ""
        except aiohttp.WSServerHandshakeError as error:
            return f"serves the page, but answers {error.status} to its WebSocket"
        except (aiohttp.ClientError, OSError) as error:
            return f"cannot be reached ({str(error) or 'no answer in 10 s'})"
