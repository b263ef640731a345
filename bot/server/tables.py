"""Running the browser table: behind a public address, or on loopback for one player."""

import contextlib
import logging
import secrets
import sys
from collections.abc import AsyncIterator

from bot.chat.launchers import secret_link
from bot.chat.router import Router
from bot.chat.table_bridge import TableBridge
from bot.core.links import TableTarget
from bot.features.for_page import page_services
from bot.platforms.browser.server import MAX_CONNECTIONS, TableServer
from bot.platforms.terminal import PLATFORM, TerminalLauncher, terminal_user
from bot.play import IssuePass, Refusal
from bot.support.addresses import LOOPBACK, Address
from bot.support.errors import StartError
from bot.support.http import SharedRoute
from bot.support.settings import Settings

log = logging.getLogger(__name__)

LOCAL_ADDRESS = Address(LOOPBACK, 8642)
"""It is the same each time, so that a page left open finds its way back."""


def webhook_route(settings: Settings) -> SharedRoute | None:
    """If the table and Telegram's webhook are to share a port."""
    hook = settings.telegram_webhook
    is_shared = hook is not None and settings.public_url and hook.listen == settings.web_listen
    return SharedRoute(hook.path) if hook and is_shared else None


@contextlib.asynccontextmanager
async def public_table(
    settings: Settings, router: Router, shared_route: SharedRoute | None = None
) -> AsyncIterator[None]:
    if not settings.public_url:
        yield
        return
    _allow_many_sockets()
    router.services.table_url = settings.public_url
    server = table_server(settings, router)
    async with server.serving(settings.web_listen, settings.public_url, shared_route=shared_route):
        log.info("The table: ready at %s", settings.public_url)
        yield


@contextlib.asynccontextmanager
async def local_table(
    settings: Settings, router: Router, user: str, address: Address | None
) -> AsyncIterator[str]:
    """Gives the player's secret link. Other programs on this machine can reach loopback too."""
    server = table_server(settings, router)
    async with contextlib.AsyncExitStack() as stack:
        try:
            serving = server.serving(address or LOCAL_ADDRESS, None, "--listen")
            url = await stack.enter_async_context(serving)
        except StartError:
            if address:
                raise
            url = await stack.enter_async_context(server.serving(Address(LOOPBACK, 0), None))
        router.services.table_url = url
        launcher = router.services.launchers[PLATFORM] = TerminalLauncher()
        issue = IssuePass(launcher.link_seconds)
        issued = await router.play.act(terminal_user(user), secrets.token_hex(8), None, issue)
        if isinstance(issued, Refusal):
            raise StartError(f"Cannot make a link: {router.services.wording.refusal(issued)}")
        yield secret_link(url, issued.token, TableTarget())


def table_server(settings: Settings, router: Router, activity_id: str = "") -> TableServer:
    services = page_services(router.play, TableBridge(router.services))
    return TableServer(services, max(600, settings.commands_per_minute), activity_id)


def _allow_many_sockets() -> None:
    """The usual soft limit is 1,024 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(OSError, ValueError):
            wanted = max(soft, min(hard, 2 * MAX_CONNECTIONS))
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
