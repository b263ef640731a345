"""Every later version must open these records. Never edit the file: add one for a new format."""

import json
from pathlib import Path
from typing import ClassVar, get_args

import pytest

from bot.chat.answering import UnansweredCommand
from bot.cli.backup_file import read_backup
from bot.contests.contest import Contest, Kind, Order, State
from bot.contests.entries import Entry
from bot.contests.groups import Group
from bot.core.searches import PendingAction
from bot.deals.supply import ReadyDeals
from bot.features.dailies.records import NextDeal
from bot.features.duels.records import Challenge, ChallengeAnswer, Rivalry
from bot.features.leaderboards.records import Champions, Member, Scorer
from bot.features.puzzles.records import PuzzleRace, PuzzleStats
from bot.features.tournaments.records import LinkOffer
from bot.platforms.telegram.pacing import Booking
from bot.platforms.telegram.polling import ParkedUpdate
from bot.players.games import Best, SavedGame, Side
from bot.players.known_deals import KnownDeals
from bot.players.live_boards import LiveBoard
from bot.players.player import Player
from bot.players.statistics import Stats
from bot.storage.base import Stored
from bot.storage.jobs import JobRecord
from bot.storage.records import NewerRecordError, Record, SetAside, decode, encode
from engine import moves
from engine.coaching import Grade
from engine.puzzles import Aim
from engine.saving.record import FORMAT as GAME_FORMAT
from engine.scoring import Scoring
from engine.variants import VARIANTS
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
BY_NAME |= {"deals": KnownDeals, "next-daily": NextDeal, "unanswered": UnansweredCommand}
BY_NAME |= {"scorer": Scorer, "champions": Champions, "rivalry": Rivalry, "offer": LinkOffer}
BY_NAME |= {"challenge": Challenge, "answer": ChallengeAnswer}
BY_NAME |= {"puzzles": PuzzleStats, "race": PuzzleRace}
BY_SPACE = {"pace": Booking, "jobs": JobRecord, "stock": ReadyDeals, "inbox": ParkedUpdate}


def is_kept(before, after):
    if isinstance(before, dict):
        return all(name in after and is_kept(value, after[name]) for name, value in before.items())
    return before == after


def test_every_kind_of_record_is_in_a_file_and_opens_whole():
    kinds = set()
    lines = [
        line
        for file in FILE.parent.glob("records-*.jsonl")
        for line in file.read_text().splitlines()
    ]
    for space in map(json.loads, lines):
        for name, item in space.get("records", {}).items():
            kind = BY_SPACE.get(space["name"].partition(":")[0]) or BY_NAME[name.partition(":")[0]]
            record = decode(space["name"], name, Stored(b"", item["data"].encode()), kind)
            before, after = json.loads(item["data"]), json.loads(encode(record))
            assert is_kept(before, after | {"format": before["format"]})
            kinds.add(kind)
    every_kind = Record.__subclasses__() + PendingAction.__subclasses__()
    # A pending action has no field, and is read from a command's record.
    assert kinds | {PendingAction} == {k for k in every_kind if k.__module__.startswith("bot.")}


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


def test_a_contest_of_format_1_is_migrated_and_says_its_kind():
    kinds = {}
    for space in map(json.loads, FILE.read_text().splitlines()):
        if item := space.get("records", {}).get("contest"):
            assert "kind" not in json.loads(item["data"])
            contest = decode(space["name"], "contest", Stored(b"", item["data"].encode()), Contest)
            written = json.loads(encode(contest))
            kinds[contest.id] = (written["format"], written["kind"])
    assert kinds == {
        "2fekszfif33s": (2, "daily"),
        "imgto66s3p2e": (2, "tournament"),
        "myjo4ylbf46i": (2, "tournament"),
    }


def test_migrations_run_one_after_another_from_any_format():
    class Note(Record):
        FORMAT = 3
        MIGRATIONS: ClassVar = {
            1: lambda fields: fields.update(words=fields.pop("text").split()),
            2: lambda fields: fields.update(count=len(fields.pop("words"))),
        }
        count: int

    def read(**fields):
        return decode("space", "note", Stored(b"", json.dumps(fields).encode()), Note)

    assert read(format=1, text="a b c").count == 3
    assert read(format=2, words=["a"]).count == 1
    assert read(format=3, count=7).count == 7
    with pytest.raises(NewerRecordError):
        read(format=4, count=7)


def test_every_record_can_be_migrated_from_every_earlier_format():
    for kind in (*BY_NAME.values(), *BY_SPACE.values()):
        assert sorted(kind.MIGRATIONS) == list(range(1, kind.FORMAT))


def test_a_new_value_that_can_be_stored_comes_with_a_new_format():
    """An older replica tells a newer record by its format alone, and else calls it damaged.

    So when one of these lists grows, raise the format of each record that can hold the new value.
    """
    assert " ".join(VARIANTS) == "spider relaxed spiderette wisp spiderwort gigantic"
    assert " ".join(Scoring) == "standard windows sun"
    assert " ".join(Grade) == "easy medium hard"
    assert " ".join(kind.__name__ for kind in get_args(moves.Action)) == "Move Deal Collect"
    assert " ".join(Kind) == "tournament race daily duel knockout round"
    assert " ".join(State) == "lobby running closing closed cancelled"
    assert " ".join(Order) == "moves score time"
    assert " ".join(Side) == "puzzle position"
    assert " ".join(Best) == "first_win score moves time streak"
    assert " ".join(Aim) == "empty run keep"
    assert (GAME_FORMAT, SavedGame.FORMAT, Player.FORMAT, Stats.FORMAT) == (1, 2, 2, 2)
    assert (Contest.FORMAT, Group.FORMAT, Challenge.FORMAT, Rivalry.FORMAT) == (2, 2, 1, 1)
