"""The jobs of a contest, and asking for them."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.contests.contest import Contest
from bot.contests.services import Services
from bot.storage.jobs import Job

POLITE_PAUSE = 20
"""Seconds between edits of a standings message: 3 of the 20 a minute that Telegram allows."""
_GATHER_DELAY = 5


def queue_for(key: str) -> str:
    """The queue of those who can post to this group or player. A terminal reaches only its own."""
    platform = key.partition(":")[0]
    return key if platform == "terminal" else platform


@dataclass(frozen=True)
class AdvanceContest(Job):
    """Start it, close it or delete it, whichever is due."""

    KIND = "tick"
    contest_id: str


@dataclass(frozen=True)
class GatherResult(Job):
    """Report a game that has ended, in case the process that saved it died first."""

    KIND = "gather"
    contest_id: str
    user_key: str


@dataclass(frozen=True)
class OpenScheduledDaily(Job):
    KIND = "daily"
    group_key: str

    @property
    def queue(self) -> str:
        return queue_for(self.group_key)


@dataclass(frozen=True)
class ProveNextDaily(Job):
    KIND = "prove"
    group_key: str


@dataclass(frozen=True)
class UpdatePosts(Job):
    """Bring a group's messages about a contest up to date."""

    KIND = "post"
    contest_id: str
    group_key: str

    @property
    def queue(self) -> str:
        return queue_for(self.group_key)


@dataclass(frozen=True)
class SendRaceBoard(Job):
    KIND = "board"
    contest_id: str
    user_key: str

    @property
    def queue(self) -> str:
        return queue_for(self.user_key)


class Notice(StrEnum):
    GREETING = auto()
    FAREWELL = auto()
    CHAMPION = auto()


@dataclass(frozen=True)
class TellGroup(Job):
    """Post something that belongs to no contest."""

    KIND = "notice"
    group_key: str
    notice: str

    @property
    def queue(self) -> str:
        return queue_for(self.group_key)


@dataclass(frozen=True)
class OpenWeekly(Job):
    KIND = "weekly"
    group_key: str


@dataclass(frozen=True)
class CloseSeason(Job):
    KIND = "season"
    group_key: str
    month: str


@dataclass(frozen=True)
class SettleChallenge(Job):
    """Count the game with which a player answered a challenge."""

    KIND = "challenge"
    user_key: str
    challenge_id: str


@dataclass(frozen=True)
class _ToPlayer(Job):
    user_key: str

    @property
    def queue(self) -> str:
        return queue_for(self.user_key)


@dataclass(frozen=True)
class TellOutcome(_ToPlayer):
    KIND = "outcome"
    rivalry_id: str
    bout_id: str


@dataclass(frozen=True)
class OfferRematch(_ToPlayer):
    KIND = "rematch"
    contest_id: str


@dataclass(frozen=True)
class RemindOfStreak(_ToPlayer):
    KIND = "streak"


@dataclass(frozen=True)
class RemindOfStart(_ToPlayer):
    KIND = "begun"
    contest_id: str


async def tick_at(services: Services, contest_id: str, at: float) -> None:
    await services.jobs.add(AdvanceContest(contest_id), at)


async def refresh_posts(services: Services, contest: Contest, delay: float = POLITE_PAUSE) -> None:
    for venue in contest.venues:
        await services.jobs.add(UpdatePosts(contest.id, venue.group), services.clock() + delay)


async def gather_soon(services: Services, contest_id: str, user_key: str) -> None:
    """Call this before a game's end is saved."""
    await services.jobs.add(GatherResult(contest_id, user_key), services.clock() + _GATHER_DELAY)


async def send_board(services: Services, contest_id: str, user_key: str) -> None:
    await services.jobs.add(SendRaceBoard(contest_id, user_key), services.clock())


async def post_daily_at(services: Services, group_key: str, at: float) -> None:
    await services.jobs.add(OpenScheduledDaily(group_key), at)


async def prove_next_daily(services: Services, group_key: str) -> None:
    await services.jobs.add(ProveNextDaily(group_key), services.clock())


async def tell_group(services: Services, group_key: str, notice: Notice, at: float) -> None:
    await services.jobs.add(TellGroup(group_key, notice), at)
