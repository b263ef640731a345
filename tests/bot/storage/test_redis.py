"""Redis as hosted plans and failovers leave it."""

import asyncio
import signal

import pytest
from redis import Redis

from bot.storage import open_store, probing
from bot.storage.base import UNCHECKED, StoreError, Write
from bot.support.background import stop
from tests.support.redis_server import CuttingProxy, RedisServer
from tests.support.waiting import until


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


async def test_after_a_failover_it_leaves_the_old_primary(redis, tmp_path):
    with RedisServer(tmp_path) as successor:
        async with CuttingProxy(redis) as address:
            store = await open_store(address.url, None)
            await asyncio.gather(*(probing.probe(store) for _ in range(8)))
            redis.command("REPLICAOF", "127.0.0.1", successor.port)
            address.server = successor
            await asyncio.gather(*(probing.probe(store) for _ in range(40)))
            await store.close()
        assert successor.command("DBSIZE") == 1


async def test_a_full_redis_fails_the_probe_though_it_can_be_read(redis):
    store = await open_store(redis.url, None)
    redis.command("CONFIG", "SET", "maxmemory", "1")
    assert await store.read("a", ["b"]) == [None]
    with pytest.raises(StoreError, match="maxmemory"):
        await probing.probe(store)
    await store.close()


async def test_a_paused_redis_fails_a_whole_crowd_at_one_deadline(redis, monkeypatch):
    store = await open_store(redis.url, None)
    monkeypatch.setattr("bot.storage.redis_commands.TIMEOUT", 0.2)
    redis.process.send_signal(signal.SIGSTOP)
    reads = [asyncio.create_task(store.read("a", ["b"])) for _ in range(2000)]
    # Eight trips at a time, they would take eight deadlines. This timer is due after the second.
    await asyncio.sleep(0)
    await asyncio.wait(reads, timeout=0.5)
    redis.process.send_signal(signal.SIGCONT)
    results = await asyncio.gather(*reads, return_exceptions=True)
    assert {type(result) for result in results} == {StoreError}
    await store.close()


async def test_coming_back_empty_is_logged(redis, monkeypatch, caplog):
    monkeypatch.setattr(probing, "WATCH_SECONDS", 0.01)
    store = await open_store(redis.url, None)
    watching = asyncio.create_task(probing.watch_for_loss(store))
    await until(lambda: redis.command("DBSIZE"))
    assert not caplog.text
    redis.command("FLUSHALL")
    await until(lambda: "come back empty" in caplog.text)
    await stop([watching])
    await store.close()


async def test_it_runs_without_info_and_config_and_says_what_it_could_not_check(redis):
    redis.command("ACL", "SETUSER", "bot", "on", ">word", "~*", "&*", "+@all", "-info", "-config")
    store = await open_store(redis.url.replace("//", "//bot:word@"), None)
    await probing.probe(store)
    risks = await store.risks()
    assert [risk.startswith(UNCHECKED) for risk in risks] == [True] * 3
    await store.close()


async def test_a_long_queue_for_a_connection_is_no_outage(store, monkeypatch):
    monkeypatch.setattr("bot.storage.redis_commands.TIMEOUT", 0.5)
    monkeypatch.setattr("bot.storage.redis_commands._MOST_IN_A_TRIP", 1)
    slow_calls = (store._run("BLPOP", "nothing", 0.01) for _ in range(100))
    assert await asyncio.gather(*slow_calls) == [None] * 100


async def test_commands_that_wait_together_share_a_trip_and_keep_their_own_answers(redis):
    store = await open_store(redis.url, None)
    redis.command("SET", "spider:{s}:s1:wrong", "not a set")
    await store.commit("s", {}, [Write(f"{n}", b"%d" % n) for n in range(20)])
    before = reads_by(redis)
    reads = [asyncio.create_task(store.read("s", [f"{n}"])) for n in range(20)]
    refused = asyncio.create_task(store.count("s", "wrong"))
    dropped = asyncio.create_task(store.commit("s", {}, [Write("0", b"late")]))
    await asyncio.sleep(0)
    dropped.cancel()
    assert [(await read)[0].data for read in reads] == [b"%d" % n for n in range(20)]
    with pytest.raises(StoreError, match="WRONGTYPE"):
        await refused
    assert reads_by(redis) - before < 10
    assert (await store.read("s", ["0"]))[0].data == b"0"
    await store.close()


def reads_by(redis):
    with Redis.from_url(redis.url) as client:
        return client.info("stats")["total_reads_processed"]
