"""The jobs that every contest has, and asking for them."""

from dataclasses import dataclass

from bot.contests.contest import Contest, contest_space
from bot.contests.rules import POST_EDIT_SECONDS
from bot.contests.services import Services
from bot.players.changes import Change, announce_change
from bot.storage.jobs import Job


@dataclass(frozen=True)
class AdvanceContest(Job):
    """Start a contest, close it or delete it, whichever is due."""

    KIND = "tick"
    contest_id: str


@dataclass(frozen=True)
class GatherResult(Job):
    """Report a game that has ended, in case the process that saved it died first."""

    KIND = "gather"
    contest_id: str
    user_key: str


@dataclass(frozen=True)
class UpdatePosts(Job):
    """Bring a group's messages about a contest up to date."""

    KIND = "post"
    RECIPIENT = "group_key"
    contest_id: str
    group_key: str


@dataclass(frozen=True)
class TellGroup(Job):
    """Post a notice that belongs to no contest. Each feature registers its own by name."""

    KIND = "notice"
    RECIPIENT = "group_key"
    group_key: str
    notice: str


async def advance_at(services: Services, contest_id: str, at: float) -> None:
    await services.jobs.add(AdvanceContest(contest_id), at)


async def refresh_posts(
    services: Services, contest: Contest, delay: float = POST_EDIT_SECONDS
) -> None:
    """Have the contest's messages brought up to date in each of its groups, and on open pages."""
    announce_change(services.announcements, contest_space(contest.id), Change(contest.id))
    for venue in contest.venues:
        await services.jobs.add(UpdatePosts(contest.id, venue.group), services.clock() + delay)
