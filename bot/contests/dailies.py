"""Opening each day's daily, when a player asks for it or at the group's hour."""

from datetime import datetime, time, timedelta

from bot.contests import schedule
from bot.contests.contest import Contest, Kind, State, Terms, Venue, load_contest, short_id
from bot.contests.groups import WORLD, Group, change_group, load_group
from bot.contests.opening import create_contest
from bot.contests.services import Services
from engine.lines import Proof

DAILY_GRACE = 2 * 3600
"""How long after midnight a daily that was begun before it can still be finished."""


async def todays_daily(services: Services, group: Group) -> Contest | None:
    now = services.clock()
    latest = await load_contest(services.store, group.daily)
    # A change of time zone neither cuts a day short nor brings one back.
    if latest and (latest.takes_entries(now) or latest.day >= group.today(now)):
        return latest
    return None


async def open_daily(services: Services, group: Group, thread: str, deal: Proof) -> Contest:
    """If today's is open already, it is returned unchanged."""
    now = services.clock()
    local = group.local(now)
    midnight = datetime.combine(local.date() + timedelta(days=1), time(), local.tzinfo).timestamp()
    ends = midnight + DAILY_GRACE
    contest = await create_contest(
        services,
        Contest(
            id=short_id("daily", group.key, group.today(now)),
            kind=Kind.DAILY,
            terms=Terms(group.variant, group.suits, group.scoring, length=ends - now),
            seed=deal.seed,
            proof=deal.line,
            state=State.RUNNING,
            starts=now,
            ends=ends,
            home=group.key,
            venues=[] if group.key == WORLD else [Venue(group.key, thread)],
            day=group.today(now),
            last_entry=midnight,
        ),
    )
    await schedule.refresh_posts(services, contest, delay=0)
    await change_group(services.store, group.key, lambda g: setattr(g, "daily", contest.id))
    return contest


async def post_daily(services: Services, group_key: str) -> float | None:
    """Open the daily if its hour has come, which posts it. Returns when the next is due."""
    group = await load_group(services.store, group_key)
    now = services.clock()
    if not group.post_at:
        return None
    is_due = group.local(now).time() >= time.fromisoformat(group.post_at)
    if is_due and not await todays_daily(services, group):
        deal = await services.deals.ranked(group.daily_variant(), group.suits)
        await open_daily(services, group, group.thread, deal)
    return next_post(group, now)


def next_post(group: Group, now: float) -> float:
    local = group.local(now)
    today = datetime.combine(local.date(), time.fromisoformat(group.post_at), local.tzinfo)
    return (today if today.timestamp() > now else today + timedelta(days=1)).timestamp()
