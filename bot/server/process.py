"""Opening the store and the router, serving until a signal comes, and closing them."""

import asyncio
import contextlib
import gc
import logging
import signal
from collections.abc import AsyncIterator

from bot.chat.router import Router
from bot.contests.services import Services
from bot.core.limits import Limits
from bot.platforms import platform_makers
from bot.server import stores
from bot.server.supervisor import Supervisor
from bot.storage.base import Store, StoreError
from bot.storage.probing import watch_for_loss
from bot.support import background
from bot.support.settings import Settings
from bot.workers.pool import Workers
from engine.variants import SPIDER, SUIT_COUNTS

log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def store_of(settings: Settings, *, may_create: bool = False) -> AsyncIterator[Store]:
    """A failure, on opening or later, becomes a StartError that names the store."""
    try:
        store = await stores.connect(settings, may_create=may_create)
        try:
            yield store
        finally:
            await store.close()
    except StoreError as error:
        raise stores.start_error(settings, error) from None


@contextlib.asynccontextmanager
async def router_of(settings: Settings, limits: Limits | None = None) -> AsyncIterator[Router]:
    async with store_of(settings, may_create=True) as store:
        await stores.prepare_for_play(store, settings)
        workers = Workers(settings.workers, settings.worker_niceness)
        router = Router(store, workers=workers, limits=limits)
        try:
            yield router
        finally:
            await router.play.close()
            workers.close()


def stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with contextlib.suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def serve(settings: Settings) -> int:
    from bot.server.health import health_server
    from bot.server.tables import public_table, webhook_route

    stop = stop_signal()
    async with router_of(settings, Limits(settings.commands_per_minute, is_shared=True)) as router:
        services = router.play.services
        shared_route = webhook_route(settings)
        supervisor = Supervisor(platform_makers(settings, router, shared_route))

        async def after_start() -> None:
            await supervisor.has_started.wait()
            log.info("The games are kept in %s", stores.store_name(settings))
            await work_in_background(services)

        async with (
            health_server(settings.health, services, supervisor),
            public_table(settings, router, shared_route),
        ):
            running = [
                asyncio.create_task(work) for work in (supervisor.run(), after_start(), stop.wait())
            ]
            done, pending = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            await background.stop(pending)
            await supervisor.close()
            for task in done:
                task.result()
    log.info("Stopped")
    return 0


async def work_in_background(services: Services) -> None:
    """Warm the workers, fill the supply of deals, and run jobs until cancelled."""
    _settle_memory()
    services.workers.start()
    for suits in SUIT_COUNTS:
        services.deals.refill(SPIDER, suits)
    services.deals.refill_ranked(SPIDER, 1)
    await asyncio.gather(services.jobs.serve(), watch_for_loss(services.store))


def _settle_memory() -> None:
    gc.freeze()  # Or each full collection walks the libraries too, and every move waits.
    # A full collection walks every open socket too, so it should be rare. Moves leave few cycles.
    gc.set_threshold(10_000, 10, 1000)
    # Once glibc has freed a block this large, it keeps smaller ones for reuse. Otherwise each
    # picture's buffers come fresh from the kernel, which costs a sixth of a move's time.
    bytes(8 * 2**20)
