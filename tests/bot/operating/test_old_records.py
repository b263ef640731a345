"""Every later version must open these records. Never edit the file: add one for a new format."""

import json
from pathlib import Path

from bot.backups import read_backup
from bot.contests.groups import Group
from bot.contests.ratings import Member
from bot.contests.records import Contest, Entry
from bot.jobs import Job
from bot.liveboards import LiveBoard
from bot.platforms.telegram.polling import ParkedUpdate
from bot.players import Player, SavedGame
from bot.stats import Stats
from bot.stock import Shelf
from bot.storage.base import Stored
from bot.storage.records import Record, SetAside, decode, encode
from tests.support.contests import DAY, places

FILE = Path(__file__).with_name("records-1.jsonl")
BY_NAME = {"player": Player, "game": SavedGame, "stats": Stats, "board": LiveBoard}
BY_NAME |= {
    "contest": Contest,
    "entry": Entry,
    "group": Group,
    "member": Member,
    "damaged": SetAside,
}
BY_SPACE = {"jobs": Job, "stock": Shelf, "inbox": ParkedUpdate}


def test_every_kind_of_record_is_in_the_file_and_opens_whole():
    kinds = set()
    for space in map(json.loads, FILE.read_text().splitlines()):
        for name, item in space.get("records", {}).items():
            kind = BY_SPACE.get(space["name"].partition(":")[0]) or BY_NAME[name.partition(":")[0]]
            record = decode(space["name"], name, Stored(b"", item["data"].encode()), kind)
            before, after = json.loads(item["data"]), json.loads(encode(record))
            assert before.items() <= (after | {"format": before["format"]}).items()
            kinds.add(kind)
    assert kinds == {kind for kind in Record.__subclasses__() if kind.__module__.startswith("bot.")}


async def test_play_goes_on_from_them(telegram):
    with FILE.open("rb") as file:
        await read_backup(telegram.store, file)
    group, ann, bob = telegram.group(), telegram.person("Ann"), telegram.person("Bob")
    for person in (ann, bob):
        person.belong_to(group)
    telegram.now += 2 * DAY
    assert "Took back 1 move" in (await ann.say("/undo")).text
    assert (await ann.game()).history == "D D U U"
    assert "won 1" in (await ann.say("/stats")).text
    await bob.say("/deal")
    await telegram.advance(DAY)
    assert "1) Bob – 0 runs, 0 turned, 2 moves" in (await telegram.posts(group))[-1].text
    assert places((await ann.say("/leaderboard all", group)).text) == ["1 Ann", "2 Bob"]
