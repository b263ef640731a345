"""spider-bot backup and spider-bot restore."""

import asyncio
import json
from io import BytesIO

import pytest

from bot.cli.backup_file import read_backup, write_backup
from bot.storage import open_store
from bot.storage.base import Write
from tests.support.process import spider_bot, spider_bot_in_process
from tests.support.tables import ROOT


def contents(backup):
    spaces = [line for line in map(json.loads, backup.splitlines()) if line["type"] == "space"]
    for space in spaces:
        for record in space.get("records", {}).values():
            record["expires"] = "expires" in record
    return spaces


@pytest.mark.long
@pytest.mark.parametrize("target", ["redis_url", "cluster_url"])
def test_a_host_moves_from_sqlite_to_redis_whole(tmp_path, request, target):
    redis = {"REDIS_URL": request.getfixturevalue(target)}
    script = "/new 2\nd\n/settings dark\n/tournament start\n/join\nd\nd"
    spider_bot(tmp_path, "chat", "--group", "club", text=script)
    assert spider_bot(tmp_path, "backup", "all.jsonl").returncode == 0
    backup = (tmp_path / "all.jsonl").read_text()
    assert (tmp_path / "all.jsonl").stat().st_mode & 0o077 == 0
    assert spider_bot(tmp_path, "restore", "-", text=backup, **redis).returncode == 0
    assert contents(spider_bot(tmp_path, "backup", **redis).stdout) == contents(backup)

    look = ("chat", "--group", "club")
    questions = "/standings\n/games\n/stats\n/games 1\n/export"
    there = spider_bot(tmp_path, *look, text=questions, **redis).stdout
    assert there == spider_bot(tmp_path, *look, text=questions).stdout
    assert "2 moves, playing" in there
    assert "--force" in spider_bot(tmp_path, "restore", "all.jsonl", **redis).stderr
    assert spider_bot(tmp_path, "restore", "all.jsonl", "--force", **redis).returncode == 0
    assert contents(spider_bot(tmp_path, "backup", **redis).stdout) == contents(backup)


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: [lines[0], *lines[2:]], "missing"),
        (lambda lines: lines[1:], "line 1"),
        (lambda lines: [*lines[:2], "{oops", *lines[2:]], "line 3"),
        (lambda lines: [lines[0].replace("1", "2"), *lines[1:]], "newer"),
    ],
)
def test_a_spoiled_backup_restores_nothing(tmp_path, spoil, named):
    lines = (ROOT / "tests/bot/storage/records-1.jsonl").read_text().splitlines()
    result = spider_bot_in_process(tmp_path, "restore", "-", text="\n".join(spoil(lines)))
    assert (result.returncode, named in result.stderr) == (2, True)
    assert contents(spider_bot_in_process(tmp_path, "backup").stdout) == []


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
    text = (ROOT / "tests/bot/storage/records-1.jsonl").read_text()
    (tmp_path / "saved.jsonl").write_text(text, encoding="utf-16", newline="\r\n")
    assert "Restored 12 spaces" in spider_bot_in_process(tmp_path, "restore", "saved.jsonl").stderr
