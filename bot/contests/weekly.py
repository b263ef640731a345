"""A tournament that comes back every week, for as long as people play it."""

from datetime import datetime, timedelta

from bot.contests import schedule
from bot.contests.contest import Contest, Venue, short_id
from bot.contests.groups import Group, Weekly, change_group, load_group
from bot.contests.opening import invite_group, open_tournament
from bot.contests.services import Services
from bot.workers.pool import WorkError
from engine.variants import VARIANTS

_POSTED_AHEAD = 24 * 3600
_MOST_UNPLAYED = 3
_PROVE_AGAIN_AFTER = 10


async def repeat_weekly(services: Services, contest: Contest) -> None:
    """From a week after this one's start."""

    def change(group: Group) -> None:
        first = group.local(contest.starts).replace(tzinfo=None).isoformat(timespec="minutes")
        thread = contest.venues[0].thread
        group.weekly = Weekly(contest.terms, contest.starter, thread, _week_after(first))

    await change_group(services.store, contest.home, change)
    await services.jobs.add(schedule.OpenWeekly(contest.home), services.clock())


async def stop_weekly(services: Services, group_key: str) -> None:
    await change_group(services.store, group_key, lambda group: setattr(group, "weekly", None))


def next_start(group: Group, weekly: Weekly) -> float:
    return group.moment(*weekly.next_start.split("T"))


async def open_next(services: Services, group_key: str) -> float | None:
    """Open its lobby a day ahead. Returns when to look again."""
    group = await load_group(services.store, group_key)
    weekly, now = group.weekly, services.clock()
    if weekly is None:
        return None
    if weekly.unplayed >= _MOST_UNPLAYED:
        await stop_weekly(services, group_key)
        return None
    starts = next_start(group, weekly)
    if now < starts - _POSTED_AHEAD:
        return starts - _POSTED_AHEAD
    if now < starts:  # Otherwise the bot was down, and this week is skipped.
        try:
            await _open(services, group, weekly, starts)
        except WorkError:
            return now + _PROVE_AGAIN_AFTER

    def move_on(group: Group) -> None:
        if group.weekly and group.weekly.next_start == weekly.next_start:
            group.weekly.next_start = _week_after(weekly.next_start)
            group.weekly.unplayed += now < starts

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
    await schedule.refresh_posts(services, contest, delay=0)


def _week_after(local: str) -> str:
    return (datetime.fromisoformat(local) + timedelta(weeks=1)).isoformat(timespec="minutes")
