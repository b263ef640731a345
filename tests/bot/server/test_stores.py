"""Starting only on the right store, and on one that keeps its games to itself."""

import asyncio
import contextlib
import os
import re
import shutil
import subprocess
from io import BytesIO

import pytest

from bot.cli.backup_file import read_backup, write_backup
from bot.server import stores
from bot.server.process import store_of
from bot.storage import moving, open_store
from bot.storage.base import StoreError, Write
from bot.storage.probing import store_id
from bot.support.errors import StartError
from bot.support.settings import Settings
from tests.support.copying import SAMPLE, contents, fail_after_spaces
from tests.support.process import spider_bot
from tests.support.redis_server import RedisServer, free_port


@contextlib.asynccontextmanager
async def started(folder, url=None, *, allow_loss=True):
    settings = Settings(folder, redis_url=url, allow_data_loss=allow_loss)
    async with store_of(settings, may_create=True) as store:
        await stores.prepare_for_play(store, settings)
        yield store


async def games_at_start(folder, url=None, **options):
    async with started(folder, url, **options) as store:
        await write_backup(store, file := BytesIO())
    return contents(file.getvalue())


# A Redis that would lose games.


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "appendonly is no"),
        ("--appendonly yes --maxmemory-policy allkeys-lru", "allkeys-lru"),
        ("--appendonly yes --maxmemory-policy volatile-ttl", "volatile-ttl"),
    ],
)
async def test_a_redis_that_loses_games_is_refused_and_the_remedy_works(
    tmp_path, caplog, options, cause
):
    with RedisServer(tmp_path, *options.split()) as redis:
        with pytest.raises(StartError, match=f"{cause}.*REDIS_ALLOW_DATA_LOSS=yes") as refused:
            await games_at_start(tmp_path, redis.url, allow_loss=False)
        assert redis.command("DBSIZE") == 0
        assert await games_at_start(tmp_path, redis.url) == []
        redis.command(
            "CONFIG", "SET", *re.search("config set (.*?)`", str(refused.value))[1].split()
        )
        assert await games_at_start(tmp_path, redis.url, allow_loss=False) == []
    assert not caplog.text


@pytest.mark.parametrize("forbidden", ["-config", "-info"])
async def test_a_hosted_redis_is_judged_by_what_it_does_say(tmp_path, forbidden):
    with RedisServer(tmp_path) as redis:
        redis.command("ACL", "SETUSER", "bot", "on", ">word", "~*", "&*", "+@all", forbidden)
        with pytest.raises(StartError, match="appendonly is no"):
            await games_at_start(tmp_path, redis.url.replace("//", "//bot:word@"), allow_loss=False)


async def test_a_redis_that_syncs_each_second_is_used_with_a_warning(tmp_path, caplog):
    with RedisServer(tmp_path, "--appendonly", "yes") as redis:
        assert await games_at_start(tmp_path, redis.url, allow_loss=False) == []
    assert "config set appendfsync always" in caplog.text


async def test_each_node_of_a_cluster_is_judged(tmp_path, cluster, cluster_url):
    with contextlib.ExitStack() as stack:
        for node in cluster[:2]:
            node.command("CONFIG", "SET", "appendonly", "yes")
            stack.callback(node.command, "CONFIG", "SET", "appendonly", "no")
        with pytest.raises(StartError, match=f"on 127.0.0.1:{cluster[2].port}"):
            await games_at_start(tmp_path, cluster_url, allow_loss=False)


@pytest.mark.long
async def test_a_self_signed_certificate_names_the_setting_that_accepts_it(tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -keyout key -out certificate"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    port = free_port()
    tls = f"--tls-port {port} --tls-auth-clients no --tls-key-file key --tls-cert-file certificate"
    given = {"REDIS_URL": f"rediss://127.0.0.1:{port}"}
    with RedisServer(tmp_path, *tls.split()):
        with pytest.raises(StartError, match="REDIS_VERIFY_CERTIFICATE=off"):
            await games_at_start(tmp_path, given["REDIS_URL"])
        relaxed = Settings.parse(given | {"REDIS_VERIFY_CERTIFICATE": "off"})
        assert await games_at_start(tmp_path, relaxed.redis_url) == []


# From SQLite to Redis.


@pytest.fixture
async def games(tmp_path):
    """What a host has in SQLite, in the folder ``tmp_path / "a"``."""
    async with started(tmp_path / "a") as store:
        await read_backup(store, BytesIO(SAMPLE.read_bytes()))
    await asyncio.sleep(0.002)  # Records whose time is up are given a millisecond.
    return await games_at_start(tmp_path / "a")


@pytest.mark.parametrize("kind", ["redis", "cluster"])
async def test_an_empty_redis_takes_the_games_over_once(tmp_path, games, caplog, request, kind):
    url, folder = request.getfixturevalue(f"{kind}_url"), tmp_path / "a"
    async with started(folder) as store:
        old_id = await store_id(store)
    assert await games_at_start(folder, url) == games
    assert "Moved the games" in caplog.text
    async with started(folder, url) as store:
        assert await store_id(store) == old_id  # So the nightly backup goes on.
        await store.commit(games[0]["name"], {}, [Write("since", b"1")])
    assert "since" in (await games_at_start(folder, url))[0]["records"]

    with pytest.raises(StartError, match="moved to Redis, but REDIS_URL is not set") as refused:
        await games_at_start(folder)
    (folder / re.search(r"delete (\S+)", str(refused.value))[1]).unlink()
    assert await games_at_start(folder) == games


async def test_old_games_do_not_come_back_into_a_redis_that_was_emptied(
    tmp_path, games, redis_server, redis_url, caplog
):
    await games_at_start(tmp_path / "a", redis_url)
    redis_server.command("FLUSHALL")
    assert await games_at_start(tmp_path / "a", redis_url) == []
    assert "Redis is empty" in caplog.text


async def test_a_redis_with_games_of_its_own_is_left_alone(tmp_path, games, redis_url, store):
    await store.commit("p:x", {}, [Write("a", b"1")])
    assert [s["name"] for s in await games_at_start(tmp_path / "a", redis_url)] == ["p:x"]
    assert await games_at_start(tmp_path / "a") == games


@pytest.mark.parametrize("spaces", [0, 5])
async def test_a_move_that_broke_off_serves_nobody_and_is_redone(
    tmp_path, games, redis_url, monkeypatch, spaces
):
    monkeypatch.setattr(stores, "PATIENCE", 0)
    with monkeypatch.context() as patch:
        fail_after_spaces(patch, spaces)
        with pytest.raises(StartError, match="cut off"):
            await games_at_start(tmp_path / "a", redis_url)
    with pytest.raises(StartError, match="still filling"):
        await games_at_start(tmp_path / "another machine", redis_url)
    # The host goes back to SQLite for a while, and there everyone but one is forgotten.
    async with started(tmp_path / "a") as store:
        await store._query("DELETE FROM records WHERE space != ?", games[0]["name"])
        await store._query("DELETE FROM ranks WHERE space != ?", games[0]["name"])
    assert await games_at_start(tmp_path / "a", redis_url) == games[:1]


async def test_a_move_that_broke_off_at_its_last_step_is_redone(
    tmp_path, games, redis_url, monkeypatch
):
    write = moving._write

    def write_and_die(path, text):
        write(path, text)
        if path.suffix == ".moved":
            raise StoreError("cut off")

    with monkeypatch.context() as patch:
        patch.setattr(moving, "_write", write_and_die)
        with pytest.raises(StartError, match="cut off"):
            await games_at_start(tmp_path / "a", redis_url)
    assert await games_at_start(tmp_path / "a", redis_url) == games


@pytest.mark.parametrize("second", ["a", "copy"])
async def test_replicas_that_start_together_move_the_games_once(
    tmp_path, games, redis_url, caplog, second
):
    shutil.copytree(tmp_path / "a", tmp_path / "copy")
    starts = [games_at_start(tmp_path / name, redis_url) for name in ("a", second)]
    assert await asyncio.gather(*starts) == [games, games]
    assert caplog.text.count("Moved the games") == 1


async def test_games_are_not_moved_from_under_a_bot_that_plays_them(
    tmp_path, games, redis_server, redis_url, monkeypatch
):
    monkeypatch.setattr(stores, "PATIENCE", 0)
    async with started(tmp_path / "a"):
        with pytest.raises(StartError, match="stop that first"):
            await games_at_start(tmp_path / "a", redis_url)
    assert redis_server.command("DBSIZE") == 0


# Who may read the files.


def modes(folder):
    paths = [folder, *folder.rglob("*")]
    return {str(path.relative_to(folder)): oct(path.stat().st_mode)[-3:] for path in paths}


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


PRIVATE = {".": "700"} | {f"spider.sqlite3{end}": "600" for end in ("", "-wal", "-shm")}
PICTURES = {"pictures": "700", "pictures/player.png": "600"}


async def test_new_files_and_old_ones_are_private(tmp_path, usual_umask):
    first = await open_store(None, folder := tmp_path / "data")
    assert modes(folder) == PRIVATE
    (folder / "pictures").mkdir()
    (folder / "pictures/player.png").touch()
    for path in (folder, *folder.glob("spider*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    async with started(folder):
        assert modes(folder) == PRIVATE | PICTURES
    await first.close()


async def test_a_folder_that_is_shared_with_others_stays_open(tmp_path, usual_umask):
    (folder := tmp_path / "shared").mkdir()
    (folder / "theirs").touch()
    async with started(folder):
        assert modes(folder) == PRIVATE | {".": "755", "theirs": "644"}


@pytest.mark.long
def test_pictures_are_private_where_no_sqlite_file_is_made(tmp_path, usual_umask, redis_url):
    folder = tmp_path / "data"
    spider_bot(tmp_path, "chat", text="/new", SPIDER_DATA_DIR=str(folder), REDIS_URL=redis_url)
    assert modes(folder) == {".": "700"} | PICTURES
