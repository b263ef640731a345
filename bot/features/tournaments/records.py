"""A code that links two groups, and the jobs of tournaments."""

from dataclasses import dataclass

from bot.contests.contest import Venue
from bot.storage.jobs import Job
from bot.storage.records import Record


class LinkOffer(Record):
    """The group that made a link code. It is stored under that code."""

    venue: Venue


@dataclass(frozen=True)
class OpenWeekly(Job):
    KIND = "weekly"
    group_key: str


@dataclass(frozen=True)
class SendRaceBoard(Job):
    KIND = "board"
    RECIPIENT = "user_key"
    contest_id: str
    user_key: str


@dataclass(frozen=True)
class PingRacers(Job):
    KIND = "ping"
    RECIPIENT = "group_key"
    contest_id: str
    group_key: str
