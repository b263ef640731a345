"""Listening for HTTP."""

from collections.abc import Iterable

from aiohttp import web

from bot.support.addresses import Address
from bot.support.errors import StartError

MAX_BODY = 2**20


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
        place = f"{address.host}:{address.port}"
        raise StartError(
            f"Cannot listen on {place} ({error.strerror}); change {setting}."
        ) from None
    return runner
