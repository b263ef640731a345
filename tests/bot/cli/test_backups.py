"""spider-bot backup and spider-bot restore."""

import asyncio
import json
import os
import subprocess
from functools import partial
from io import BytesIO

import pytest

from bot.cli import backup_file
from bot.cli.backup_file import read_backup, write_backup
from bot.server import stores
from bot.storage import open_store
from bot.storage.base import Write
from bot.support.errors import InputError
from tests.support.copying import SAMPLE, contents, fail_after_spaces
from tests.support.process import COMMAND, environment, spider_bot, spider_bot_in_process


@pytest.mark.long
@pytest.mark.parametrize("target", ["redis_url", "cluster_url"])
def test_a_host_moves_from_sqlite_to_redis_whole(tmp_path, request, target):
    run = partial(spider_bot_in_process, tmp_path)
    redis = {"REDIS_URL": request.getfixturevalue(target)}
    script = "/new 2\nd\n/settings dark\n/tournament start\n/join\nd\nd"
    spider_bot(tmp_path, "chat", "--group", "club", text=script)
    assert run("backup", "all.jsonl").returncode == 0
    backup = (tmp_path / "all.jsonl").read_text()
    assert (tmp_path / "all.jsonl").stat().st_mode & 0o077 == 0
    assert run("restore", "-", text=backup, **redis).returncode == 0
    assert contents(run("backup", **redis).stdout) == contents(backup)

    look = ("chat", "--group", "club")
    questions = "/standings\n/games\n/stats\n/games 1\n/export"
    there = spider_bot(tmp_path, *look, text=questions, **redis).stdout
    assert there == spider_bot(tmp_path, *look, text=questions).stdout
    assert "2 moves, playing" in there
    assert "--force" in run("restore", "all.jsonl", **redis).stderr
    assert run("restore", "all.jsonl", "--force", **redis).returncode == 0
    assert contents(run("backup", **redis).stdout) == contents(backup)


def third_line(line):
    return lambda lines: [*lines[:2], line, *lines[3:]]


def space(name="p:x", **item):
    return json.dumps({"type": "space", "name": name, "records": {"a": {"data": "a"} | item}})


SPOILED = {
    "no end": (lambda lines: lines[:-1], "cut short"),
    "a line lost": (lambda lines: [lines[0], *lines[2:]], "missing"),
    "no head": (lambda lines: lines[1:], "line 1"),
    "two in one": (lambda lines: lines * 2, "line 15"),
    "nothing": (lambda lines: [], "cut short"),
    "no space": (lambda lines: [lines[0], '{"type":"end","lines":0}'], "empty store"),
    "newer": (lambda lines: [lines[0].replace("1", "2"), *lines[1:]], "newer"),
    "not JSON": (third_line("{oops"), "line 3"),
    "bad base64": (third_line(space(is_base64=True)), "line 3"),
    "stray letters in base64": (third_line(space(is_base64=True, data="YQ==?")), "line 3"),
    "a misspelt field": (third_line(space(base64=True)), "line 3"),
    "an endless life": (third_line(space(expires=1e300)), "line 3"),
    "half a character": (third_line(space(data="\ud800")), "line 3"),
    "nesting": (third_line('{"x":' + "[" * 200_000), "line 3"),
    "no name": (third_line(space("")), "line 3"),
    "a padded name": (third_line(space("p:x ")), "line 3"),
    "the store's own notes": (third_line(space("health")), "line 3"),
}


@pytest.mark.parametrize(("spoil", "named"), SPOILED.values(), ids=SPOILED)
def test_a_spoiled_backup_restores_nothing(tmp_path, spoil, named):
    text = "\n".join(spoil(SAMPLE.read_text().splitlines()))
    result = spider_bot_in_process(tmp_path, "restore", "-", text=text)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert named in result.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("head", [b"", b'{"type":"spider-bot backup","format":1}\n'])
def test_two_gigabytes_of_zeros_are_refused_unread(tmp_path, monkeypatch, head):
    monkeypatch.setattr(backup_file, "MAX_LINE", 2**20)
    with (tmp_path / "zeros").open("w+b") as file:
        file.write(head)
        file.truncate(2 * 10**9)
        file.seek(0)
        with pytest.raises(InputError, match="too long"):
            backup_file.copy_backup(file, BytesIO())
        assert file.tell() < 2**21


@pytest.fixture
def host(tmp_path, redis_url):
    """Runs a command in the folder of a host whose games are in Redis, with a good backup."""
    (home := tmp_path / "home").mkdir()
    (home / ".env").write_text(f"REDIS_URL={redis_url}")

    def host(*arguments, folder=home):
        return spider_bot_in_process(folder, *arguments, SPIDER_DATA_DIR=str(tmp_path / "data"))

    host("restore", SAMPLE)
    host.file = home / "games.jsonl"
    assert host("backup", host.file).returncode == 0
    host.good = host.file.read_text()
    return host


def assert_refused(host, result, *named):
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert [words for words in named if words not in result.stderr] == []
    assert host.file.read_text() == host.good
    assert sorted(path.name for path in host.file.parent.iterdir()) == [".env", "games.jsonl"]


def test_a_backup_from_another_folder_makes_no_store_and_keeps_the_file(host, tmp_path):
    result = host("backup", host.file, folder=tmp_path)
    assert_refused(host, result, str(tmp_path / "data"), str(tmp_path / ".env"))
    assert not (tmp_path / "data").exists()


def test_games_that_lie_in_the_other_store_do_not_replace_a_backup(host, tmp_path):
    assert host("restore", SAMPLE, folder=tmp_path).returncode == 0
    assert_refused(host, host("backup", host.file, folder=tmp_path), "other games")


def test_a_store_that_lost_its_games_does_not_replace_their_backup(host, redis_server):
    redis_server.command("FLUSHALL")
    redis_server.command("SET", "spider:{stock}:r:spider 1", "12345678{}")
    assert_refused(host, host("backup", host.file), "is empty", str(redis_server.port))
    host("restore", SAMPLE)  # As if new players had come.
    assert_refused(host, host("backup", host.file), "other games")
    assert host("restore", host.file, "--force").returncode == 0
    assert host("backup", host.file).returncode == 0


def test_a_backup_is_private_and_keeps_a_link_a_link(host, tmp_path):
    host.file.chmod(0o644)
    (link := tmp_path / "latest").symlink_to(host.file)
    assert host("backup", link).returncode == 0
    assert (link.is_symlink(), host.file.stat().st_mode & 0o777) == (True, 0o600)


@pytest.mark.long
def test_a_backup_that_the_shell_writes_is_private(tmp_path):
    spider_bot_in_process(tmp_path, "restore", SAMPLE)
    with (path := tmp_path / "games.jsonl").open("wb") as out:
        path.chmod(0o644)
        subprocess.run([*COMMAND, "backup"], cwd=tmp_path, env=environment(tmp_path), stdout=out)
    assert (len(contents(path.read_text())), path.stat().st_mode & 0o777) == (12, 0o600)


def test_a_backup_replaces_neither_the_store_nor_a_pipe(tmp_path):
    spider_bot_in_process(tmp_path, "restore", SAMPLE)
    os.mkfifo(tmp_path / "pipe")
    assert "plain file" in spider_bot_in_process(tmp_path, "backup", "pipe").stderr
    assert "store itself" in spider_bot_in_process(tmp_path, "backup", "spider.sqlite3").stderr
    assert len(contents(spider_bot_in_process(tmp_path, "backup").stdout)) == 12


def test_half_a_restore_is_neither_played_nor_backed_up_and_can_be_run_again(
    host, redis_server, monkeypatch
):
    redis_server.command("FLUSHALL")
    monkeypatch.setattr(stores, "PATIENCE", 0)
    with monkeypatch.context() as patch:
        fail_after_spaces(patch, 5)
        assert host("restore", host.file).returncode == 2
    assert_refused(host, host("backup", host.file), "run it again")
    assert_refused(host, host("chat"), "run it again")
    assert host("restore", host.file).returncode == 0
    assert contents(host("backup").stdout) == contents(host.good)


async def test_a_backup_keeps_bytes_that_are_not_text_and_catches_a_record_added_meanwhile(
    tmp_path,
):
    source, target = [await open_store(None, tmp_path / name) for name in "ab"]
    await source.commit("p:x", {}, [Write("odd", b"\xff\x00")])
    read, file = source.read, BytesIO()

    async def read_while_the_bot_writes(space, names):
        await source.commit("p:x", {"new": None}, [Write("new", b"1")])
        return await read(space, names)

    source.read = read_while_the_bot_writes
    await write_backup(source, file)
    await read_backup(target, file)
    assert [stored.data for stored in await target.read("p:x", ["odd", "new"])] == [
        b"\xff\x00",
        b"1",
    ]
    await asyncio.gather(source.close(), target.close())


def test_a_backup_that_powershell_saved_is_restored(tmp_path):
    text = SAMPLE.read_text()
    (tmp_path / "saved.jsonl").write_text(text, encoding="utf-16", newline="\r\n")
    assert "Restored 12 spaces" in spider_bot_in_process(tmp_path, "restore", "saved.jsonl").stderr
