"""What every store must do."""

import asyncio

import pytest

from bot.storage import open_store
from bot.storage.base import Rank, Write
from bot.storage.records import DamagedRecordError, NewerRecordError, Record, load, transact


class Tally(Record):
    count: int = 0


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def url(request):
    return None if request.param == "sqlite" else request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def connect(url, tmp_path):
    opened = []

    async def connect():
        opened.append(await open_store(url, tmp_path))
        return opened[-1]

    yield connect
    for store in opened:
        await store.close()


@pytest.fixture
async def store(connect):
    return await connect()


async def data(store, space, *names):
    return [stored and stored.data for stored in await store.read(space, names)]


async def test_any_bytes_come_back_in_another_connection(store, connect):
    value = bytes(range(256))
    assert await store.commit("s", {"a": None}, [Write("a", value)])
    assert await data(await connect(), "s", "a", "b") == [value, None]


async def test_spaces_are_apart_and_names_are_no_patterns(store):
    await store.commit("s", {}, [Write("a", b"1"), Write("*", b"2")])
    assert await data(store, "t", "a") == [None]
    assert await data(store, "s", "*", "%", "a") == [b"2", None, b"1"]


async def test_a_commit_that_expects_an_old_revision_changes_nothing(store):
    await store.commit("s", {}, [Write("a", b"1")])
    (old,) = await store.read("s", ["a"])
    assert await store.commit("s", {"a": old.revision}, [Write("a", b"1")])
    for expected in (old.revision, None):
        assert not await store.commit("s", {"a": expected}, [Write("b", b"2")], [Rank("z", "m", 1)])
    assert await data(store, "s", "b") == [None]
    assert await store.count("s", "z") == 0


async def test_a_deleted_record_is_absent(store):
    await store.commit("s", {}, [Write("a", b"1")])
    await store.commit("s", {}, [Write("a", None)])
    assert await store.commit("s", {"a": None}, [Write("b", b"2")])


async def test_a_record_expires_unless_it_is_written_again_for_good(store):
    await store.commit("s", {}, [Write(name, b"1", 0.05) for name in "ab"] + [Write("c", b"1", 99)])
    await store.commit("s", {}, [Write("b", b"2")])
    await asyncio.sleep(0.1)
    assert await data(store, "s", "a", "b", "c") == [None, b"2", b"1"]


async def test_a_sorted_set_pages_counts_and_keeps_53_bits(store):
    big = float(2**53 - 1)
    scores = {"d": big, "c": 2, "b": 2, "a": -1.5, "gone": 0}
    await store.commit("s", {}, [], [Rank("z", member, s) for member, s in scores.items()])
    await store.commit("s", {}, [], [Rank("z", "gone", None)])
    assert await store.members("s", "z") == [("a", -1.5), ("b", 2), ("c", 2), ("d", big)]
    assert await store.members("s", "z", skip=1, limit=2) == [("b", 2), ("c", 2)]
    assert await store.members("s", "z", up_to=-1.5) == [("a", -1.5)]
    assert [await store.count("s", "z", below=limit) for limit in (2, big)] == [1, 3]
    assert await store.count("s", "z") == 4


async def test_racing_transactions_lose_no_update(connect):
    async def add_one(records):
        tally = await records.get("t", Tally) or Tally()
        records.put("t", Tally(count=tally.count + 1))

    stores = [await connect(), await connect()]
    await asyncio.gather(*(transact(store, "s", add_one) for store in stores * 15))
    assert await load(stores[0], "s", "t", Tally) == Tally(format=1, count=30)


async def test_more_callers_than_connections_all_get_through(store):
    spaces = [f"s{number}" for number in range(300)]
    assert all(await asyncio.gather(*(store.commit(s, {}, [Write("a", b"1")]) for s in spaces)))


@pytest.mark.parametrize(
    ("stored", "error"),
    [
        (b'{"format":2,"count":"new kind"}', NewerRecordError),
        (b'{"format":1,"count":"x"}', DamagedRecordError),
        (b'{"count":1}', DamagedRecordError),
        (b"\xff{", DamagedRecordError),
    ],
)
async def test_an_unreadable_record_is_reported(store, stored, error):
    await store.commit("s", {}, [Write("t", stored)])
    with pytest.raises(error):
        await load(store, "s", "t", Tally)


async def test_a_scan_lists_every_record_and_set_with_its_lifetime(store):
    for space in ("p:a:1", "t:b"):
        await store.commit(
            space, {}, [Write("x:y", b"1"), Write("z", b"2", 99)], [Rank("s", "m", 1)]
        )
    found = {
        (k.space, k.name, k.is_set, k.lifetime and k.lifetime // 50) async for k in store.scan()
    }
    kinds = [("x:y", False, None), ("z", False, 1), ("s", True, None)]
    assert found == {(space, *kind) for space in ("p:a:1", "t:b") for kind in kinds}


async def test_a_redis_that_keeps_nothing_on_disk_is_a_risk(store, url, request):
    servers = 3 if "cluster" in request.node.name else int(bool(url))
    assert ["appendonly is no" in risk for risk in await store.risks()] == [True] * servers
