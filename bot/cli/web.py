"""The web subcommand: the browser table on this machine, with no token."""

import asyncio
import logging
import sys

from bot.server.logs import configure_logging
from bot.server.process import router_of, stop_signal, work_in_background
from bot.server.tables import local_table
from bot.support import background
from bot.support.addresses import Address, is_loopback, parse_address
from bot.support.errors import InputError
from bot.support.settings import Settings


def web(user: str, listen: str | None) -> int:
    settings = Settings.load()
    address = _loopback_address(listen) if listen else None
    configure_logging(settings.secrets(), logging.WARNING)

    async def serve() -> None:
        stop = stop_signal()
        async with (
            router_of(settings) as router,
            local_table(settings, router, user, address) as link,
        ):
            print(link, flush=True)
            print("Open that link in a browser. Ctrl-C stops the table.", file=sys.stderr)
            working = asyncio.create_task(work_in_background(router.play.services))
            try:
                await stop.wait()
            finally:
                await background.stop([working])

    asyncio.run(serve())
    return 0


def _loopback_address(text: str) -> Address:
    try:
        address = parse_address(text, allow_any_port=True)
    except ValueError:
        raise InputError(f"--listen should look like 127.0.0.1:8642, not {text!r}") from None
    if not is_loopback(address.host):
        raise InputError(
            "--listen must be on loopback, such as 127.0.0.1:8642; to let others play, "
            "set SPIDER_PUBLIC_URL and use run (docs/hosting.md)"
        )
    return address
