"""What an earlier release stored, and the buttons and links that it sent, still work.

Each folder in releases/ was written by the release of that name, in mid-play. Never edit one.

- backup.jsonl is its backup, and spider.sql is a dump of its SQLite file at the same moment.
- effects.json lists its pending jobs, and one of each kind of button and link in its messages.
  With each is the effect that it had under that release, less whatever differed between tries.
"""

import contextlib
import io
import json
import sqlite3
import time
from pathlib import Path

import pytest

from bot.cli.backup_file import read_backup, write_backup
from bot.deals.supply import DealSupply
from bot.storage import open_store
from tests.support.telegram_server import Message
from tests.support.trials import Trials
from tests.support.world import World, shared_workers

pytestmark = pytest.mark.usefixtures("no_errors_logged")

FOLDER = Path(__file__).with_name("releases")
DAY = 24 * 3600
FIRST_JOB_KINDS = {"tick", "gather", "post", "daily", "board"}
JOB_KINDS = {
    "857543b": FIRST_JOB_KINDS,
    "83ad2ed": FIRST_JOB_KINDS
    | {"prove", "notice", "weekly", "season", "challenge", "outcome", "rematch"}
    | {"streak", "begun", "answer", "catch-up", "puzzle-result"},
}
CHANGED_ON_PURPOSE = {
    # 83ad2ed stopped posting the best game's replay, and offers it on a button.
    "tick egilfxjwxrll/posts/telegram:-1 new",
    "tick oyth45474luy/posts/discord:7 new",
    "tick r7ivrcmjnhjy/posts/discord:7 new/file",
    "tick w4nzdlnmwcev/posts/telegram:-1 new/file",
    # With no hour there is no post, so a group needs no mark for having turned it off.
    "1|daily|off|101|/saved/g:telegram:-8 group is_muted",
    # It sends no closing post for a race in which nobody moved.
    "tick epx26ikuty4n/posts/telegram:-3 new",
    # It rates nobody who made no move, and changes no rating when everyone ties.
    "tick vzo7nn6r4lcp/created",
    "tick w4nzdlnmwcev/saved/g:telegram:-1 member:telegram:103 skills",
    # Its review shows a chart in place of the table, and it gives a rematch another id.
    "1|review||104|302125a4.1/reply/board",
    "1|review||104|302125a4.1/reply/cards",
    "1|tournament|rematch yjvpnfi2uppo||/saved/g:telegram:-9 group tournament",
    # The fixture that has any move rated also gives these two a podium.
    "tick ca7qvi3bd3gt/saved/g:telegram:-1 scorer:",
    # A season's table now stays for a year.
    "season telegram:-1 2027-01/deleted",
    "season telegram:-9 2027-01/deleted",
    # This game has had a hint, so there is no record left for the solver to ask about.
    "1|check||105|94d2a412.1/reply/commands",
    # A chance is now worked out for each table, and is not stored with the plan.
    "1|hint||105|94d2a412.1/saved/p:telegram:105 game:94d2a412 plan_chance",
    "1|card|KS #2|108|e8e03c44.0/saved/p:telegram:108 game:e8e03c44 plan_chance",
    # Today's coach finds no costly choice in this game, so there is none to play on from.
    "1|review||107|0afbc870.1/reply/commands",
    # The game before a new one is now kept, so nothing is asked unless a streak would end.
    "1|new|again|107|0afbc870.1/deleted",
    "1|new|again|104|302125a4.1/deleted",
    "1|restart||104|302125a4.1/deleted",
    "1|start|d_wisp_1st_Yw||/deleted",
    "1|from|0448e9c9 0|104|/deleted",
    "1|start|c_6srvjqp6wg_wisp_1st_Yw||/deleted",
    "1|new||105|94d2a412.1/saved/p:telegram:105 player asked",
    "1|new|yes|101|60c44ba5.1/saved/p:telegram:101 player asked",
}
"""How the paths begin of the parts of an old effect that a later release replaced."""


class Release:
    def __init__(self, name):
        self.name, self.folder = name, FOLDER / name
        effects = json.loads((self.folder / "effects.json").read_bytes())
        self.now, self.jobs, self.taps = effects["now"], effects["jobs"], effects["taps"]
        # Records expire by the real clock, so they are given back the time that has passed.
        self.age = time.time() - effects["written_at"]

    def backup(self):
        lines = [
            json.loads(line) for line in (self.folder / "backup.jsonl").read_bytes().splitlines()
        ]
        for line in lines:
            for record in line.get("records", {}).values():
                if "expires" in record:
                    record["expires"] += self.age
        return io.BytesIO("\n".join(map(json.dumps, lines)).encode())

    def write_sqlite_file(self, folder):
        with contextlib.closing(sqlite3.connect(folder / "spider.sqlite3")) as database, database:
            database.executescript((self.folder / "spider.sql").read_text("utf-8"))
            database.execute("UPDATE records SET expires = expires + ?", [self.age])


@pytest.fixture(params=JOB_KINDS)
def release(request):
    return Release(request.param)


@pytest.fixture(
    params=[
        "backup on Redis",
        pytest.param("backup on SQLite", marks=pytest.mark.long),
        pytest.param("its SQLite file", marks=pytest.mark.long),
    ]
)
async def store(request, release, redis_url, tmp_path):
    if request.param == "its SQLite file":
        release.write_sqlite_file(tmp_path)
    store = await open_store(redis_url if request.param == "backup on Redis" else None, tmp_path)
    if request.param != "its SQLite file":
        await read_backup(store, release.backup())
    yield store
    await store.close()


@pytest.fixture
async def trials(release, store):
    async with Trials(store, release.now, shared_workers()) as trials:
        yield trials


def lost_parts(release, then, now, path):
    """The parts of an old effect that today's effect lacks. Today's may have more."""
    if path.startswith(tuple(CHANGED_ON_PURPOSE)):
        return []
    if isinstance(then, dict):
        return [
            part
            for name, value in then.items()
            for part in lost_parts(release, value, (now or {}).get(name), f"{path}/{name}")
        ]
    if path.endswith(("/text", "/notice", "/commands")):
        is_kept = bool(now)  # Messages are reworded, and their buttons change.
    elif path.endswith(("/created", "/deleted")):
        is_kept = set(then) <= set(now or ())
    else:
        is_kept = then == now
    return [] if is_kept else [f"{path} was {then!r}, and is {now!r}"]


def contents(backup):
    lines = map(json.loads, backup.getvalue().splitlines())
    return {
        line["name"]: (
            {name: record["data"] for name, record in line.get("records", {}).items()},
            line.get("sets"),
        )
        for line in lines
        if line["type"] == "space"
    }


async def test_the_store_holds_every_record_and_set(release, store):
    await write_backup(store, copy := io.BytesIO())
    assert contents(copy) == contents(release.backup())


@pytest.mark.usefixtures("any_move_is_rated")
async def test_each_pending_job_has_the_effect_that_it_had(release, trials):
    assert {job.split()[0] for job in release.jobs} == JOB_KINDS[release.name]
    lost = []
    for job, then in release.jobs.items():
        lost += lost_parts(release, then, await trials.try_job(job), job)
    assert not lost, "\n".join(lost)


async def test_each_button_and_link_has_the_effect_that_it_had(release, trials, monkeypatch):
    async def none_ready(*_arguments):
        return None

    # Those releases dealt one of the shipped deals if none was ready, which a test can repeat.
    monkeypatch.setattr(DealSupply, "take_casual", none_ready)
    lost = []
    for tap in release.taps:
        name = tap.get("data") or tap["payload"]
        lost += lost_parts(release, tap["effect"], await trials.try_tap(tap), name)
    assert not lost, "\n".join(lost)


@pytest.mark.long
async def test_all_the_jobs_run_together_and_none_is_left_overdue(release, trials):
    for due in sorted(set(trials.pending_jobs().values())):
        trials.now = max(trials.now, due)
        await trials.run_due_jobs()
    queues = {key.space async for key in trials.store.scan() if key.space.startswith("jobs:")}
    for queue in queues:
        assert not await trials.store.members(queue, "due", up_to=trials.now)


async def test_a_pending_catch_up_job_redraws_the_board_in_the_chat(redis_url):
    """This job does nothing on a platform with no browser table, so it needs the whole bot."""
    release = Release("83ad2ed")
    records, _sets = contents(release.backup())["p:telegram:101"]
    board = Message(json.loads(records["board:casual"])["message"], chat=101, png=b"outdated")
    async with World(redis_url, "telegram", table=True) as world:
        world.server.chats[board.chat] = {"id": board.chat, "type": "private"}
        world.server.messages[board.id] = board
        await read_backup(world.store, release.backup())
        world.now = release.now
        await world.advance(10)
    assert board.png.startswith(b"\x89PNG")
