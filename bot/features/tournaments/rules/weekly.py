"""A tournament that comes back every week, for as long as people play it."""

from datetime import datetime, timedelta

from bot.contests.contest import Contest, Venue
from bot.contests.entries import Entry
from bot.contests.groups import Group, Weekly, change_group, load_group
from bot.contests.jobs import refresh_posts
from bot.contests.ranking import Row
from bot.contests.services import Services
from bot.core.transaction import PlayerTransaction
from bot.deals.supply import PROOF_RETRY_SECONDS
from bot.features.tournaments.records import OpenWeekly
from bot.features.tournaments.rules.opening import invite_group, open_tournament
from bot.support.ids import short_id
from bot.workers.pool import WorkError
from engine.variants import VARIANTS

_POSTED_AHEAD = 24 * 3600
_MOST_UNPLAYED = 3


async def make_weekly(services: Services, contest: Contest) -> None:
    """Have a tournament come back every week, from a week after this one's start."""

    def change(group: Group) -> None:
        first = group.local(contest.starts).replace(tzinfo=None).isoformat(timespec="minutes")
        thread = contest.venues[0].thread
        group.weekly = Weekly(contest.terms, contest.starter, thread, _week_after(first))

    await change_group(services.store, contest.home, change)
    await services.jobs.add(OpenWeekly(contest.home), services.clock())


async def stop_weekly(services: Services, group_key: str) -> None:
    await change_group(services.store, group_key, lambda group: setattr(group, "weekly", None))


async def note_weekly_played(services: Services, contest: Contest, _rows: list[Row[Entry]]) -> None:
    """Any tournament that is played keeps the group's weekly one going."""

    def note(group: Group) -> None:
        if group.weekly:
            group.weekly.unplayed = 0

    if not contest.day:
        await change_group(services.store, contest.home, note)


async def forget_weekly_starter(tx: PlayerTransaction, group_keys: set[str]) -> None:
    def disown(group: Group) -> None:
        if group.weekly and group.weekly.starter == tx.actor.key:
            group.weekly.starter = ""

    for key in group_keys:
        if (await load_group(tx.store, key)).weekly:
            await change_group(tx.store, key, disown)


async def open_weekly(services: Services, job: OpenWeekly) -> float | None:
    """Open the weekly tournament's lobby a day ahead. Returns when to look again."""
    group_key = job.group_key
    group = await load_group(services.store, group_key)
    weekly, now = group.weekly, services.clock()
    if weekly is None:
        return None
    if weekly.unplayed >= _MOST_UNPLAYED:
        await stop_weekly(services, group_key)
        return None
    starts = group.moment(*weekly.next_start.split("T"))
    if now < starts - _POSTED_AHEAD:
        return starts - _POSTED_AHEAD
    if now < starts:  # Otherwise the bot was down, and this week is skipped.
        try:
            await _open(services, group, weekly, starts)
        except WorkError:
            return now + PROOF_RETRY_SECONDS

    def move_on(group: Group) -> None:
        if group.weekly and group.weekly.next_start == weekly.next_start:
            group.weekly.next_start = _week_after(weekly.next_start)
            if now < starts:
                group.weekly.unplayed += 1

    await change_group(services.store, group_key, move_on)
    return now


async def _open(services: Services, group: Group, weekly: Weekly, starts: float) -> None:
    terms = weekly.terms
    contest = await open_tournament(
        services,
        short_id("weekly", group.key, weekly.next_start),
        Venue(group.key, weekly.thread),
        terms,
        weekly.starter,
        await services.deals.ranked(VARIANTS[terms.variant], terms.suits),
        starts_at=starts,
        is_weekly=True,
    )
    for partner in group.partners:
        contest = await invite_group(services, contest, partner)
    await refresh_posts(services, contest, delay=0)


def _week_after(local: str) -> str:
    return (datetime.fromisoformat(local) + timedelta(weeks=1)).isoformat(timespec="minutes")
