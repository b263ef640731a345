"""Opening each day's daily, when a player asks for it or at the group's hour."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.contests import schedule
from bot.contests.contest import Contest, Kind, State, Terms, Venue, load_contest, short_id
from bot.contests.groups import WORLD, Group, change_group, group_space, load_group
from bot.contests.opening import create_contest
from bot.contests.services import Services
from bot.storage.base import Write
from bot.storage.records import Record, encode, load
from bot.workers.pool import WorkError
from engine.lines import Proof

DAILY_GRACE = 2 * 3600
"""How long after midnight the day's daily can still be played."""
_NEXT_DEAL = "next-daily"
_PROVE_AGAIN_AFTER = 10


async def todays_daily(services: Services, group: Group) -> Contest | None:
    now = services.clock()
    latest = await load_contest(services.store, group.daily)
    # A change of time zone neither cuts a day short nor brings one back.
    is_its_day = latest and latest.is_running(now) and now < (latest.last_entry or latest.ends)
    return latest if latest and (is_its_day or latest.day >= group.today(now)) else None


class NextDeal(Record):
    """The deal of a group's next daily, proved ahead of need."""

    variant: str
    suits: int
    deal: Proof


async def prove_next(services: Services, group_key: str) -> float | None:
    group = await load_group(services.store, group_key)
    if await _ready_deal(services, group):
        return None
    try:
        deal = await services.deals.ranked_in_turn(group.daily_variant(), group.suits)
    except WorkError:
        return services.clock() + _PROVE_AGAIN_AFTER
    ready = NextDeal(variant=group.variant, suits=group.suits, deal=deal)
    await services.store.commit(group_space(group.key), {}, [Write(_NEXT_DEAL, encode(ready))])
    return None


async def deal_for_daily(services: Services, group: Group) -> Proof:
    ready = await _ready_deal(services, group)
    return ready or await services.deals.ranked_for(group.key, group.daily_variant(), group.suits)


async def _ready_deal(services: Services, group: Group) -> Proof | None:
    ready = await load(services.store, group_space(group.key), _NEXT_DEAL, NextDeal)
    if ready is None or (ready.variant, ready.suits) != (group.variant, group.suits):
        return None
    # A process may have died between opening a daily with it and deleting it.
    latest = await load_contest(services.store, group.daily)
    return None if latest and latest.seed == ready.deal.seed else ready.deal


def post_time(group: Group, contest: Contest) -> float:
    """A daily that someone opens early is still posted at the group's hour."""
    if contest.kind is not Kind.DAILY or not group.post_at:
        return 0
    hour = time.fromisoformat(group.post_at)
    return datetime.combine(date.fromisoformat(contest.day), hour, ZoneInfo(group.zone)).timestamp()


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

    def note_daily(group: Group) -> None:
        group.daily = contest.id

    await change_group(services.store, group.key, note_daily)
    await services.store.commit(group_space(group.key), {}, [Write(_NEXT_DEAL, None)])
    await schedule.prove_next_daily(services, group.key)
    return contest


async def post_daily(services: Services, group_key: str) -> float | None:
    """Open the daily if its hour has come, which posts it. Returns when the next is due."""
    group = await load_group(services.store, group_key)
    now = services.clock()
    if not group.post_at:
        return None
    is_due = group.local(now).time() >= time.fromisoformat(group.post_at)
    if is_due and not await todays_daily(services, group):
        try:
            deal = await deal_for_daily(services, group)
        except WorkError:
            return now + _PROVE_AGAIN_AFTER
        await open_daily(services, group, group.thread, deal)
    return next_post(group, now)


def next_post(group: Group, now: float) -> float:
    local = group.local(now)
    today = datetime.combine(local.date(), time.fromisoformat(group.post_at), local.tzinfo)
    return (today if today.timestamp() > now else today + timedelta(days=1)).timestamp()
