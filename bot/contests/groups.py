"""A group: its settings, its present contests, and where to reach it."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import partial
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

import msgspec

from bot.contests.contest import WORLD, Contest, Terms, Venue, load_contest
from bot.contests.services import Services
from bot.players.identity import Chat
from bot.players.keys import group_space
from bot.players.statistics import Streak
from bot.storage.base import Store
from bot.storage.records import Migration, Record, change_record, load, only_adds_fields
from bot.support.ids import split_key
from engine.scoring import Scoring

GROUP = "group"
DEFAULT_HOUR = "09:00"


class Weekly(msgspec.Struct):
    """A tournament that comes back every week."""

    terms: Terms
    starter: str
    thread: str
    next_start: str
    """A local date and time with no zone, so that it keeps its hour when the clocks change."""
    unplayed: int = 0
    """How many of its tournaments have opened since anyone played in one."""
    is_by_member: bool = False


def _drop_is_muted(fields: dict[str, Any]) -> None:
    """Format 2 posted each morning unless it was muted. Now it does so only at a chosen hour."""
    fields.pop("is_muted", None)


class Group(Record):
    FORMAT = 3
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {1: only_adds_fields, 2: _drop_is_muted}

    key: str
    """Its first chat's key, which stays when Telegram gives the group a new id."""
    chat_id: str = ""
    """The id that Telegram has since given its chat, if any."""
    tournament: str = ""
    previous: str = ""
    """The id of its tournament before the latest."""
    daily: str = ""
    starts: tuple[str, int] = ("", 0)
    """A day, and how many tournaments began on it."""
    admins_only: bool = False
    """Only admins may start a tournament."""
    members_may_repeat: bool = False
    """A member may start a tournament that comes back every week."""
    members_may_share: bool = True
    """A member may start a shared table."""
    stays_home: bool = False
    """Outside ``thread``, the bot answers only in private."""
    ping_role: str = ""
    """The id of the role that its regular posts mention."""
    language: str = "en"
    zone: str = "UTC"
    variant: str = "spider"
    """The variant of its dailies, which also have its ``suits`` and ``scoring``."""
    suits: int = 1
    scoring: Scoring = Scoring.STANDARD
    post_at: str = ""
    """The local time of the daily's post, as ``09:00``; empty unless an admin has asked for one."""
    thread: str = ""
    streak: Streak = msgspec.field(default_factory=Streak)
    title: str = ""
    climbs: bool = False
    """Its dailies get harder through the week, rather than all being one game."""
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
    has_lost_channel: bool = False
    """A post could not be sent there, and no admin has been told."""
    puzzle_race: str = ""
    """The id of its latest."""

    def chat(self, thread: str = "") -> Chat:
        platform, first_id = split_key(self.key)
        return Chat(platform, self.chat_id or first_id, True, thread)

    @property
    def hour(self) -> str:
        """The hour of its daily's post, or the one that turning the post on would give it."""
        return self.post_at or DEFAULT_HOUR

    def moment(self, day: str, clock_time: str = "00:00") -> float:
        """The Unix time at which the group's clocks show this."""
        local = datetime.fromisoformat(f"{day}T{clock_time}")
        return local.replace(tzinfo=ZoneInfo(self.zone)).timestamp()

    def local(self, now: float) -> datetime:
        return datetime.fromtimestamp(now, ZoneInfo(self.zone))

    def starts_on(self, day: str) -> int:
        """How many tournaments it has begun on this day."""
        counted_day, count = self.starts
        return count if counted_day == day else 0

    def today(self, now: float) -> str:
        return self.local(now).date().isoformat()


async def load_group(store: Store, key: str) -> Group:
    """Read a group, following it if its chat has a new id. One that is not stored has defaults."""
    group = await load(store, group_space(key), GROUP, Group) or Group(key=key)
    return group if group.key == key else await load_group(store, group.key)


async def group_of(store: Store, chat: Chat) -> Group:
    """Read the group that a chat belongs to. Private chats all belong to `WORLD`."""
    return await load_group(store, chat.key if chat.is_group else WORLD)


async def change_group(store: Store, key: str, change: Callable[[Group], object]) -> Group:
    new = partial(Group, key=key)
    return await change_record(store, group_space(key), GROUP, Group, change, new) or new()


async def move_group(store: Store, old: Chat, new_id: str) -> None:
    """Follow a group whose chat has a new id. The new chat's record points to the old one."""
    key = (await group_of(store, old)).key
    new = Chat(old.platform, new_id)
    await change_group(store, new.key, lambda group: setattr(group, "key", key))
    await change_group(store, key, lambda group: setattr(group, "chat_id", new_id))


async def present_tournament(services: Services, group: Group) -> Contest | None:
    """The tournament that is on in the group, or else the one that waits for its start time.

    Of two that are on, an admin's comes before a member's.
    """
    on = await tournaments_on(services, group, (group.tournament, group.previous))
    on = on or await tournaments_on(services, group, (group.upcoming,))
    return min(on, key=lambda contest: contest.is_by_member, default=None)


async def tournaments_on(services: Services, group: Group, ids: Iterable[str]) -> list[Contest]:
    """Those of these contests that are on in the group."""
    contests = filter(None, [await load_contest(services.store, contest_id) for contest_id in ids])
    return [c for c in contests if c.is_on(services.clock()) and c.venue(group.key)]
