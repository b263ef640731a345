"""Every later version must open these records. Never edit the file: add one for a new format."""

import json
from dataclasses import replace
from pathlib import Path
from typing import ClassVar, get_args

import pytest

from bot.chat.answering import UnansweredCommand
from bot.cli.backup_file import read_backup
from bot.contests.contest import Contest, Kind, Order, State
from bot.contests.entries import Entry
from bot.contests.groups import Group
from bot.contests.public_names import PublicName
from bot.core.searches import PendingAction
from bot.deals.supply import ReadyDeals
from bot.features.dailies.records import NextDeal
from bot.features.duels.records import Challenge, ChallengeAnswer, Rivalry
from bot.features.leaderboards.records import Champions, Member, Scorer
from bot.features.positions.records import PastedTables
from bot.features.puzzles.records import PuzzleRace, PuzzleStats
from bot.features.together.records import GroupBests, TablePost
from bot.features.tournaments.records import LinkOffer
from bot.features.watching.records import Audience, PostedGames, WatchLink
from bot.platforms.telegram.pacing import Booking
from bot.platforms.telegram.polling import ParkedUpdate
from bot.play import Uncounted
from bot.players.games import Best, SavedGame, Side
from bot.players.habits import Habits
from bot.players.history import GameState, History
from bot.players.known_deals import KnownDeals
from bot.players.live_boards import LiveBoard
from bot.players.player import Player
from bot.players.statistics import Stats
from bot.storage.base import Stored
from bot.storage.jobs import JobRecord
from bot.storage.records import NewerRecordError, Record, SetAside, decode, encode
from engine import moves
from engine.coaching import Grade, Habit
from engine.puzzles import Aim
from engine.saving.record import FORMAT as GAME_FORMAT
from engine.saving.record import dump_game
from engine.scoring import Scoring
from engine.variants import VARIANTS
from tests.support.contests import DAY, places
from tests.support.tables import nearly_won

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
BY_NAME |= {"puzzles": PuzzleStats, "race": PuzzleRace, "name": PublicName}
BY_NAME |= {"history": History, "habits": Habits, "pasted": PastedTables}
BY_NAME |= {"bests": GroupBests, "table-post": TablePost, "ended": SavedGame}
BY_NAME |= {"audience": Audience, "posted": PostedGames, "link": WatchLink}
BY_SPACE = {"pace": Booking, "jobs": JobRecord, "stock": ReadyDeals, "inbox": ParkedUpdate}


MIGRATED = {"mu", "sigma", "is_repeat", "interferers", "is_fair", "is_muted"}
"""The fields that a migration replaces. Each has a test below."""


def read(kind, /, **fields):
    return decode("space", "name", Stored(b"", json.dumps(fields).encode()), kind)


def is_kept(before, after):
    if isinstance(before, dict):
        names = before.keys() - MIGRATED
        return all(name in after and is_kept(before[name], after[name]) for name in names)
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
    for text in ("/new yes", "/history"):
        listed = await ann.say(text)
    assert "Unfinished, 4 moves" in listed.text
    assert "Won, " in listed.text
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
        "2fekszfif33s": (3, "daily"),
        "imgto66s3p2e": (3, "tournament"),
        "myjo4ylbf46i": (3, "tournament"),
    }


def test_a_rating_of_format_2_is_the_number_that_it_showed():
    skill = {"mu": 31.5, "sigma": 4.25, "played": 9, "won": 4}
    (now,) = read(Member, format=2, name="Ann", skills={"all": skill}).skills.values()
    assert (now.points, now.played, now.won) == (1750, 9, 4)


@pytest.mark.parametrize(
    ("marks", "hints", "why"),
    [
        ({}, 0, None),
        ({}, 1, "hinted"),
        ({"practice": True}, 0, "named_deal"),
        ({"practice": True, "is_repeat": True}, 0, "played_before"),
        ({"assisted": True}, 0, "assisted"),
        ({"practice": True, "ended": 1, "records_set": ["moves"]}, 1, None),
    ],
)
def test_a_game_of_format_2_says_why_it_does_not_count(marks, hints, why):
    table = dump_game(replace(nearly_won(), hints=hints))
    assert read(SavedGame, format=2, id="a", table=table, **marks).uncounted == why


def test_a_contest_of_format_2_loses_the_key_of_whoever_cut_it_short():
    spaces = map(json.loads, FILE.with_name("records-2.jsonl").read_text().splitlines())
    data = next(
        s["records"]["contest"]["data"] for s in spaces if "contest" in s.get("records", {})
    )
    contest = read(Contest, **json.loads(data) | {"interferers": ["telegram:77"]})
    assert b"telegram:77" not in encode(contest)


def test_a_challenge_of_format_1_cannot_count_since_its_link_held_the_seed():
    fields = {"sender": "a:1", "name": "Ann", "seed": "seed:a", "result": {}, "is_fair": True}
    terms = {"variant": "wisp", "suits": 1, "scoring": "standard", "length": 0}
    assert not read(Challenge, format=1, terms=terms, **fields).is_fair


def test_a_group_of_format_2_that_had_turned_its_post_off_still_gets_none():
    group = read(Group, format=2, key="telegram:-1", is_muted=True)
    assert (group.post_at, b"is_muted" in encode(group)) == ("", False)


def test_migrations_run_one_after_another_from_any_format():
    class Note(Record):
        FORMAT = 3
        MIGRATIONS: ClassVar = {
            1: lambda fields: fields.update(words=fields.pop("text").split()),
            2: lambda fields: fields.update(count=len(fields.pop("words"))),
        }
        count: int

    assert read(Note, format=1, text="a b c").count == 3
    assert read(Note, format=2, words=["a"]).count == 1
    assert read(Note, format=3, count=7).count == 7
    with pytest.raises(NewerRecordError):
        read(Note, format=4, count=7)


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
    assert " ".join(Side) == "puzzle puzzle_race puzzle_own position shared"
    assert " ".join(Uncounted) == (
        "named_deal played_before seed_shown hinted assisted from_elsewhere shared"
    )
    assert " ".join(Best) == "first_win score moves time streak"
    assert " ".join(Aim) == "empty run keep turn join"
    assert " ".join(Habit) == "early_deal lost_gap missed_gap off_suit missed_join"
    assert " ".join(GameState) == "on won lost aside"
    assert (History.FORMAT, Habits.FORMAT) == (1, 1)
    assert (GAME_FORMAT, SavedGame.FORMAT, Player.FORMAT, Stats.FORMAT) == (1, 3, 3, 2)
    assert (Contest.FORMAT, Group.FORMAT, Challenge.FORMAT, Rivalry.FORMAT) == (3, 3, 2, 1)
