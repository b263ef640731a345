"""Listening for HTTP."""

from collections.abc import Iterable
from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.support.addresses import Address
from bot.support.errors import StartError

MAX_BODY = 2**20


@dataclass
class SharedRoute:
    """A path on another part's port, for hosts that give a process only one."""

    path: str
    handler: Handler | None = None
    """What answers the path. It is None while the part that owns the path is not running."""

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if self.handler is None:
            raise web.HTTPServiceUnavailable
        return await self.handler(request)


async def listen(address: Address, setting: str, routes: Iterable[web.RouteDef]) -> web.AppRunner:
    """Serve the routes until the runner is cleaned up. ``setting`` is named if that fails."""
    app = web.Application(client_max_size=MAX_BODY)
    app.add_routes(routes)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, *address).start()
    except OSError as error:
        await runner.cleanup()
        raise StartError(
            f"Cannot listen on {address.authority} ({error.strerror}); change {setting}."
        ) from None
    return runner
