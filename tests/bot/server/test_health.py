import aiohttp
import pytest

from bot.contests.jobs import AdvanceContest
from bot.play import Play, open_store
from bot.server.health import health_server
from bot.server.supervisor import Supervisor
from bot.support.addresses import LOOPBACK, Address
from tests.support.redis_server import RedisServer, free_port


@pytest.mark.parametrize("kind", ["redis", "sqlite"])
async def test_a_full_store_is_named_and_an_overdue_job_shows(tmp_path, kind):
    address = Address(LOOPBACK, free_port())

    async def get(path):
        async with aiohttp.request("GET", f"http://{address.authority}/{path}") as answer:
            return await answer.text()

    with RedisServer(tmp_path) as redis:
        store = await open_store(redis.url if kind == "redis" else None, tmp_path)
        services = Play(store, clock=lambda: 1000).services
        async with health_server(address, services, Supervisor({})):
            await services.jobs.add(AdvanceContest("a"), 900)
            assert '"store": true' in await get("readyz")
            if kind == "redis":
                redis.command("CONFIG", "SET", "maxmemory", "1")
            else:
                await store._query("PRAGMA query_only = ON")  # Like a full disk, it can be read.
            assert '"store": false' in await get("readyz")
            figures = await get("metrics")
        await store.close()
    assert "spider_store_up 0.0" in figures
    assert "spider_jobs_overdue_seconds 100.0" in figures
