"""Opening each day's daily, when a player asks for it or at the group's hour."""

from bot.contests import schedule, standings
from bot.contests.contest import Contest, Kind, State, Terms, Venue, load_contest, short_id
from bot.contests.groups import (
    WORLD,
    Group,
    change_group,
    day_after,
    group_space,
    load_group,
    next_time,
)
from bot.contests.opening import create_contest
from bot.contests.schedule import Notice
from bot.contests.services import Services
from bot.storage.base import Write
from bot.storage.records import Record, encode, load
from bot.workers.pool import WorkError
from engine.coaching import Grade
from engine.lines import Proof

DAILY_GRACE = 2 * 3600
"""How long after midnight the day's daily can still be played."""
_NEXT_DEAL = "next-daily"
_PROVE_AGAIN_AFTER = 10
_IDLE_DAYS = 7


def daily_id(group_key: str, day: str) -> str:
    return short_id("daily", group_key, day)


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
    grade: Grade | None = None


async def prove_next(services: Services, group_key: str) -> float | None:
    group = await load_group(services.store, group_key)
    day = group.today(services.clock())
    if await todays_daily(services, group):
        day = day_after(day)
    if await _ready_deal(services, group, day):
        return None
    variant, suits = group.daily_game(day)
    try:
        deal = await services.deals.ranked_in_turn(variant, suits, group.daily_grade(day))
    except WorkError:
        return services.clock() + _PROVE_AGAIN_AFTER
    ready = NextDeal(variant=variant.key, suits=suits, deal=deal, grade=group.daily_grade(day))
    await services.store.commit(group_space(group.key), {}, [Write(_NEXT_DEAL, encode(ready))])
    return None


async def deal_for_daily(services: Services, group: Group) -> Proof:
    day = group.today(services.clock())
    ready = await _ready_deal(services, group, day)
    variant, suits = group.daily_game(day)
    return ready or await services.deals.ranked_for(
        group.key, variant, suits, group.daily_grade(day)
    )


async def _ready_deal(services: Services, group: Group, day: str) -> Proof | None:
    variant, suits = group.daily_game(day)
    ready = await load(services.store, group_space(group.key), _NEXT_DEAL, NextDeal)
    wanted = (variant.key, suits, group.daily_grade(day))
    if ready is None or (ready.variant, ready.suits, ready.grade) != wanted:
        return None
    # A process may have died between opening a daily with it and deleting it.
    latest = await load_contest(services.store, group.daily)
    return None if latest and latest.seed == ready.deal.seed else ready.deal


def post_time(group: Group, contest: Contest) -> float:
    """A daily that someone opens early is still posted at the group's hour."""
    if contest.kind is not Kind.DAILY or not group.post_at:
        return 0
    return group.moment(contest.day, group.post_at)


async def open_daily(
    services: Services, group: Group, thread: str, deal: Proof, day: str = ""
) -> Contest:
    """If today's is open already, it is returned unchanged.

    ``day`` is the one that the deal was proved for, in case midnight has passed since.
    """
    now = services.clock()
    day = day or group.today(now)
    contest = await create_contest(services, _daily(group, day, thread, deal, now))
    await schedule.refresh_posts(services, contest, delay=0)

    def note_daily(group: Group) -> None:
        group.daily = contest.id
        group.thread = group.thread or thread

    await change_group(services.store, group.key, note_daily)
    await services.store.commit(group_space(group.key), {}, [Write(_NEXT_DEAL, None)])
    await schedule.prove_next_daily(services, group.key)
    if contest.venues and not group.is_muted:
        await schedule.post_daily_at(services, group.key, next_post(group, now))
    return contest


async def make_up_daily(services: Services, group: Group, day: str, deal: Proof) -> Contest:
    """A closed daily for a past day that had none, so that all who look back get one deal."""
    contest = _daily(group, day, "", deal, group.moment(day))
    contest.state = State.CLOSED
    contest.settled = True
    for venue in contest.venues:
        venue.announced = True
    return await create_contest(services, contest)


def _daily(group: Group, day: str, thread: str, deal: Proof, starts: float) -> Contest:
    midnight = group.moment(day_after(day))
    ends = midnight + DAILY_GRACE
    variant, suits = group.daily_game(day)
    return Contest(
        id=daily_id(group.key, day),
        kind=Kind.DAILY,
        terms=Terms(variant.key, suits, group.scoring, length=ends - starts),
        seed=deal.seed,
        proof=deal.line,
        state=State.RUNNING,
        starts=starts,
        ends=ends,
        home=group.key,
        venues=[] if group.key == WORLD else [Venue(group.key, thread)],
        day=day,
        last_entry=midnight,
    )


async def post_daily(services: Services, group_key: str) -> float | None:
    """Open the daily if its hour has come, which posts it. Returns when the next is due."""
    group = await load_group(services.store, group_key)
    now = services.clock()
    today = group.today(now)
    if group.is_muted or group.is_dormant:
        return None
    if now < group.moment(today, group.hour) or await todays_daily(services, group):
        return next_post(group, now)
    if not group.post_at and not await _was_played(services, group, day_after(today, -1)):
        return None
    if not group.played_on:  # An earlier version kept no note, so its week begins now.
        await note_played(services, group, today)
    elif has_gone_idle(group, today):
        await schedule.tell_group(services, group.key, Notice.FAREWELL, now)
        return None
    try:
        deal = await deal_for_daily(services, group)
    except WorkError:
        return now + _PROVE_AGAIN_AFTER
    await open_daily(services, group, group.thread, deal, today)
    return next_post(group, now)


def has_gone_idle(group: Group, today: str) -> bool:
    return bool(group.played_on) and today > day_after(group.played_on, _IDLE_DAYS)


async def note_played(services: Services, group: Group, day: str) -> None:
    """The posts go on for another week, or begin again."""
    if group.key == WORLD or (group.played_on >= day and not group.is_dormant):
        return

    def note(group: Group) -> None:
        group.played_on = max(group.played_on, day)
        group.is_dormant = False

    await change_group(services.store, group.key, note)
    if group.post_at:
        await schedule.post_daily_at(services, group.key, next_post(group, services.clock()))


async def _was_played(services: Services, group: Group, day: str) -> bool:
    best = await standings.page(services.store, daily_id(group.key, day), 0, 1)
    return any(row.entry.is_placed for row in best)


def next_post(group: Group, now: float) -> float:
    return next_time(group.hour, group.local(now))
