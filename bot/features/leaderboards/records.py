"""A member's ratings and season points, a group's champions, and the tables that order them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar

import msgspec

from bot.contests.contest import WORLD
from bot.contests.ranking import RankedTable
from bot.players.keys import group_space
from bot.storage.base import Store
from bot.storage.jobs import Job
from bot.storage.records import Migration, Record, only_adds_fields

ALL_TIME = "all"
CHAMPIONS = "champions"
CHAMPION_NOTICE = "champion"
FIRST_RATING = 1000


class Skill(msgspec.Struct):
    points: int = FIRST_RATING
    played: int = 0
    won: int = 0
    last_change: int = 0


def _to_points(fields: dict[str, Any]) -> None:
    """Format 2 had a mean and an uncertainty. The rating that they showed is kept."""
    for skill in fields.get("skills", {}).values():
        skill["points"] = round(FIRST_RATING + 40 * (skill.pop("mu") - 3 * skill.pop("sigma")))


class Member(Record):
    FORMAT = 3
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {1: only_adds_fields, 2: _to_points}

    name: str
    skills: dict[str, Skill] = msgspec.field(default_factory=dict)
    """Their skill by period: all time, and the week that they last played in, until it is over."""
    rated: list[str] = msgspec.field(default_factory=list)
    """Their latest contests, so that none counts twice."""
    is_removed: bool = False
    """An admin has taken them off the leaderboards, until they play again."""
    changes: dict[str, int] = msgspec.field(default_factory=dict)
    """What each of their latest contests did to their rating, by its id."""
    member_contest_day: str = ""
    """The last day on which a contest that a member started moved their rating."""


class Scorer(Record):
    """One member's points in one month."""

    name: str
    days: dict[str, int] = msgspec.field(default_factory=dict)
    """Their points by day. Only a day's best contest counts, so starting many gains nothing."""

    @property
    def points(self) -> int:
        return sum(self.days.values())


class Champion(msgspec.Struct):
    month: str
    key: str
    name: str
    points: int


class Champions(Record):
    """A group's champions, oldest first. A tie makes several for one month."""

    winners: list[Champion] = msgspec.field(default_factory=list)


@dataclass(frozen=True)
class CloseSeason(Job):
    KIND = "season"
    group_key: str
    month: str


@dataclass(frozen=True)
class DropSeason(Job):
    KIND = "old-season"
    group_key: str
    month: str


@dataclass(frozen=True)
class DropWeeks(Job):
    """Delete a group's ratings for this week and any before it."""

    KIND = "old-weeks"
    group_key: str
    week: str


def member_name(user_key: str) -> str:
    return f"member:{user_key}"


def ratings_name(period: str) -> str:
    return f"board:{period}"


def ratings_of(store: Store, group_key: str, period: str) -> RankedTable[Member]:
    """A group's ratings for `ALL_TIME` or for a week."""

    def score_of(member: Member) -> float | None:
        is_listed = period in member.skills and not member.is_removed
        return -member.skills[period].points if is_listed else None

    space, set_name = group_space(group_key), ratings_name(period)
    return RankedTable(store, space, set_name, member_name, Member, score_of, group_key == WORLD)


def season_of(store: Store, group_key: str, month: str) -> RankedTable[Scorer]:
    return RankedTable(
        store,
        group_space(group_key),
        f"season:{month}",
        lambda user_key: f"scorer:{month}:{user_key}",
        Scorer,
        lambda scorer: -scorer.points,
        is_worldwide=group_key == WORLD,
    )


def week_of(day: str) -> str:
    return date.fromisoformat(day).strftime("%G-W%V")


def month_of(day: str) -> str:
    return day[:7]
