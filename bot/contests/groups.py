"""A group: its settings, its present contests, and where to reach it."""

from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta
from typing import ClassVar
from zoneinfo import ZoneInfo

import msgspec

from bot.contests.climb import game_of, grade_of
from bot.contests.contest import Terms, Venue
from bot.players.identity import Chat
from bot.players.statistics import Streak
from bot.storage.base import Store
from bot.storage.records import (
    Migration,
    Record,
    Transaction,
    load,
    only_adds_fields,
    transact,
)
from engine.coaching import Grade
from engine.scoring import Scoring
from engine.variants import VARIANTS, Variant

GROUP = "group"
WORLD = "world"
"""The group that private chats share for the worldwide daily."""


DEFAULT_HOUR = "09:00"
_NIGHT_ENDS, _NIGHT_BEGINS = 8, 22


def is_night(local: datetime) -> bool:
    return not _NIGHT_ENDS <= local.hour < _NIGHT_BEGINS


def next_time(clock_time: str, local: datetime) -> float:
    """When the clocks of that zone next show a time like ``09:00``."""
    today = datetime.combine(local.date(), time.fromisoformat(clock_time), local.tzinfo)
    is_to_come = today.timestamp() > local.timestamp()
    return (today if is_to_come else today + timedelta(days=1)).timestamp()


class Weekly(msgspec.Struct):
    """A tournament that comes back every week."""

    terms: Terms
    starter: str
    thread: str
    next_start: str
    """A local date and time with no zone, so that it keeps its hour when the clocks change."""
    unplayed: int = 0
    """How many in a row have opened since one was played."""


class Group(Record):
    FORMAT = 2
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {1: only_adds_fields}

    key: str
    """Its first chat's key, which stays when Telegram gives the group a new id."""
    chat_id: str = ""
    """The new id, if so."""
    tournament: str = ""
    previous: str = ""
    """The tournament before that one."""
    daily: str = ""
    starts: tuple[str, int] = ("", 0)
    """A day, and how many tournaments began on it."""
    admins_only: bool = False
    language: str = "en"
    zone: str = "UTC"
    variant: str = "spider"
    """With the next two, the game of its dailies."""
    suits: int = 1
    scoring: Scoring = Scoring.STANDARD
    post_at: str = ""
    """The local time of the daily's post, as ``09:00``."""
    thread: str = ""
    streak: Streak = msgspec.field(default_factory=Streak)
    title: str = ""
    climbs: bool = False
    """Its dailies follow `bot.contests.climb`, not the game above."""
    is_muted: bool = False
    """An admin has turned the morning's post off."""
    played_on: str = ""
    """The last day on which a member played or asked for a daily."""
    is_dormant: bool = False
    """Nobody played for a week, so nothing is posted until somebody does."""
    notified_on: str = ""
    """The last day that has had its one post."""
    greeted_at: float = 0
    owes_greeting: bool = False
    new_champion: str = ""
    """A month whose champion has not been announced yet."""
    upcoming: str = ""
    """A tournament that waits for its start time."""
    weekly: Weekly | None = None
    partners: list[Venue] = msgspec.field(default_factory=list)
    """The groups that are invited to each of its tournaments, as it is to theirs."""

    def chat(self, thread: str = "") -> Chat:
        platform, _, first_id = self.key.partition(":")
        return Chat(platform, self.chat_id or first_id, True, thread)

    def daily_variant(self) -> Variant:
        return VARIANTS[self.variant]

    def daily_game(self, day: str) -> tuple[Variant, int]:
        """The variant, and the number of suits."""
        return game_of(day) if self.climbs else (self.daily_variant(), self.suits)

    def daily_grade(self, day: str) -> Grade | None:
        return grade_of(day) if self.climbs else None

    @property
    def hour(self) -> str:
        """With none chosen, a group is still told its results, on the morning after it played."""
        return self.post_at or DEFAULT_HOUR

    def moment(self, day: str, clock_time: str = "00:00") -> float:
        return (
            datetime.fromisoformat(f"{day}T{clock_time}")
            .replace(tzinfo=ZoneInfo(self.zone))
            .timestamp()
        )

    def local(self, now: float) -> datetime:
        return datetime.fromtimestamp(now, ZoneInfo(self.zone))

    def starts_on(self, day: str) -> int:
        return self.starts[1] if self.starts[0] == day else 0

    def today(self, now: float) -> str:
        return self.local(now).date().isoformat()


def day_after(day: str, days: int = 1) -> str:
    return (date.fromisoformat(day) + timedelta(days=days)).isoformat()


def group_space(key: str) -> str:
    return f"g:{key}"


async def load_group(store: Store, key: str) -> Group:
    group = await load(store, group_space(key), GROUP, Group) or Group(key=key)
    return group if group.key == key else await load_group(store, group.key)


async def group_of(store: Store, chat: Chat) -> Group:
    return await load_group(store, chat.key if chat.is_group else WORLD)


async def change_group(store: Store, key: str, change: Callable[[Group], None]) -> Group:
    async def work(records: Transaction) -> Group:
        group = await records.get(GROUP, Group) or Group(key=key)
        change(group)
        records.put(GROUP, group)
        return group

    return await transact(store, group_space(key), work)


async def move_group(store: Store, old: Chat, new_id: str) -> None:
    """Follow a group whose chat has a new id. The new chat's record points to the old one."""
    key = (await group_of(store, old)).key
    new = Chat(old.platform, new_id)
    await change_group(store, new.key, lambda group: setattr(group, "key", key))
    await change_group(store, key, lambda group: setattr(group, "chat_id", new_id))
