"""/healthz, /readyz and /metrics."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.contests.services import Services
from bot.server.supervisor import Supervisor
from bot.storage.base import StoreError
from bot.storage.probing import probe
from bot.support import metrics
from bot.support.addresses import Address
from bot.support.errors import StartError
from bot.support.http import listen
from bot.support.settings import DEFAULT_HEALTH

log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def health_server(
    address: Address | None, services: Services, supervisor: Supervisor
) -> AsyncIterator[None]:
    async def store_answers() -> bool:
        """A store that is full, or has become a replica, can still be read."""
        with contextlib.suppress(StoreError, TimeoutError):
            await asyncio.wait_for(probe(services.store), 2)
            return True
        return False

    async def alive(_request: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def ready(_request: web.Request) -> web.Response:
        """One platform is enough, or a balancer would cut off the other too."""
        store = await store_answers()
        platforms = supervisor.readiness()
        status = 200 if store and any(platforms.values()) else 503
        parts = {"store": store, **platforms, "solver": services.workers.warm.is_set()}
        return web.json_response(parts, status=status)

    async def figures(_request: web.Request) -> web.Response:
        metrics.STORE_UP.set(await store_answers())
        with contextlib.suppress(StoreError):
            metrics.JOBS_OVERDUE.set(await services.jobs.longest_delay())
        metrics.SOLVER_UP.set(services.workers.warm.is_set())
        metrics.SEARCHES_WAITING.set(services.workers.waiting)
        for name, is_up in supervisor.readiness().items():
            metrics.PLATFORM_UP.labels(name).set(is_up)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    routes = [web.get("/healthz", alive), web.get("/readyz", ready), web.get("/metrics", figures)]
    async with contextlib.AsyncExitStack() as stack:
        try:
            if address:
                runner = await listen(address, "SPIDER_HEALTH_LISTEN", routes)
                stack.push_async_callback(runner.cleanup)
        except StartError as error:
            if address is not DEFAULT_HEALTH:
                raise
            log.warning("There are no health checks. %s", error)  # Nobody asked for that port.
        yield
