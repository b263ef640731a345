"""Which game each day's daily is, when it opens, and how playing it keeps a group's posts going."""

from datetime import date

from bot.contests.contest import (
    DAY_GRACE,
    WORLD,
    Contest,
    Kind,
    State,
    Terms,
    Venue,
    change_contest,
    load_contest,
)
from bot.contests.entries import Entry
from bot.contests.groups import Group, change_group, load_group
from bot.contests.jobs import TellGroup, refresh_posts
from bot.contests.lifecycle import create_contest
from bot.contests.ranking import Row
from bot.contests.rules import ContestRules
from bot.contests.services import Services
from bot.contests.standings import standings_of
from bot.core.transaction import PlayerTransaction
from bot.deals.supply import PROOF_RETRY_SECONDS
from bot.features.dailies import records
from bot.features.dailies.records import NEXT_DEAL, NextDeal
from bot.players.keys import group_space
from bot.storage.base import Write
from bot.storage.records import encode, load
from bot.support.days import day_after, next_time
from bot.support.ids import short_id
from bot.workers.pool import WorkError
from engine import variants
from engine.coaching import Grade
from engine.lines import Proof
from engine.variants import VARIANTS, Variant

# A week that climbs, from Monday. A day with two games has each in alternate weeks.
_WEEK = (
    [(variants.SPIDER, 1)],
    [(variants.WISP, 1), (variants.SPIDERETTE, 1)],
    [(variants.SPIDERWORT, 1), (variants.GIGANTIC, 1)],
    [(variants.RELAXED, 2)],
    [(variants.SPIDER, 2)],
    [(variants.RELAXED, 4)],
    [(variants.SPIDER, 4)],
)
_GRADES = (Grade.EASY,) * 2 + (Grade.MEDIUM,) * 3 + (Grade.HARD,) * 2
_IDLE_DAYS = 7


class DailyRules(ContestRules):
    async def previous_row(
        self, services: Services, contest: Contest, user_key: str
    ) -> Row[Entry] | None:
        yesterday = day_after(contest.day, -1)
        earlier = await load_contest(services.store, daily_id(contest.home, yesterday))
        row = await standings_of(services.store, earlier).row_of(user_key) if earlier else None
        is_final = earlier is not None and earlier.settled
        return row if row and row.entry.is_placed and is_final else None


async def note_entry(tx: PlayerTransaction, contest: Contest, group_key: str) -> None:
    """Keep the group's posts going, whatever the contest. For a daily, remember its group too."""
    if contest.kind is Kind.DAILY:
        tx.player.daily_group = group_key
    if group_key != WORLD:
        group = await load_group(tx.store, group_key)
        await note_played(tx.services, group, group.today(tx.now))


async def note_results(services: Services, contest: Contest, rows: list[Row[Entry]]) -> None:
    """Keep the posts going in each group that played, and extend the streak of a daily's group."""
    for key in dict.fromkeys(row.entry.group for row in rows):
        group = await load_group(services.store, key)
        await note_played(services, group, contest.day or group.today(contest.ends))
    if contest.kind is Kind.DAILY and any(row.entry.has_won for row in rows):
        await change_group(
            services.store, contest.home, lambda group: group.streak.extend(contest.day)
        )


def daily_game(group: Group, day: str) -> tuple[Variant, int]:
    """The variant and the number of suits of a group's daily on a day."""
    if not group.climbs:
        return VARIANTS[group.variant], group.suits
    weeks, weekday = divmod(date.fromisoformat(day).toordinal() - 1, 7)
    games = _WEEK[weekday]
    return games[weeks % len(games)]


def deal_wanted(group: Group, day: str) -> tuple[Variant, int, Grade | None]:
    """The variant, the number of suits and the grade that a day's deal must have."""
    grade = _GRADES[date.fromisoformat(day).weekday()] if group.climbs else None
    return *daily_game(group, day), grade


def daily_id(group_key: str, day: str) -> str:
    return short_id("daily", group_key, day)


async def todays_daily(services: Services, group: Group) -> Contest | None:
    """The group's daily for today; None if it has not been opened yet."""
    now = services.clock()
    latest = await load_contest(services.store, group.daily)
    # A change of time zone neither cuts a day short nor brings one back.
    is_its_day = latest and latest.is_running(now) and now < (latest.last_entry or latest.ends)
    return latest if latest and (is_its_day or latest.day >= group.today(now)) else None


async def prove_next(services: Services, job: records.ProveNextDaily) -> float | None:
    """Prove the deal of the group's next daily, unless it is ready. Returns when to try again."""
    group = await load_group(services.store, job.group_key)
    day = group.today(services.clock())
    if await todays_daily(services, group):
        day = day_after(day)
    if await _ready_deal(services, group, day):
        return None
    variant, suits, grade = deal_wanted(group, day)
    try:
        deal = await services.deals.ranked_in_advance(variant, suits, grade)
    except WorkError:
        return services.clock() + PROOF_RETRY_SECONDS
    ready = NextDeal(variant=variant.key, suits=suits, deal=deal, grade=grade)
    await services.store.commit(group_space(group.key), {}, [Write(NEXT_DEAL, encode(ready))])
    return None


async def deal_for_daily(services: Services, group: Group) -> Proof:
    day = group.today(services.clock())
    ready = await _ready_deal(services, group, day)
    return ready or await services.deals.ranked_for(group.key, *deal_wanted(group, day))


async def _ready_deal(services: Services, group: Group, day: str) -> Proof | None:
    variant, suits, grade = deal_wanted(group, day)
    ready = await load(services.store, group_space(group.key), NEXT_DEAL, NextDeal)
    if ready is None or (ready.variant, ready.suits, ready.grade) != (variant.key, suits, grade):
        return None
    # A process may have died between opening a daily with it and deleting it.
    latest = await load_contest(services.store, group.daily)
    return None if latest and latest.seed == ready.deal.seed else ready.deal


async def open_daily(
    services: Services, group: Group, thread: str, deal: Proof, day: str, *, is_posted: bool = True
) -> Contest:
    """Open a day's daily. If it is open already, it is returned unchanged.

    ``day`` is the one that the deal was proved for, in case midnight has passed since.
    """
    now = services.clock()
    contest = _new_daily(group, day, thread, deal, now)
    for venue in contest.venues:
        venue.announced = not is_posted
    contest = await create_contest(services, contest)
    await refresh_posts(services, contest, delay=0)

    def note_daily(group: Group) -> None:
        group.daily = contest.id
        group.thread = group.thread or thread

    await change_group(services.store, group.key, note_daily)
    await services.store.commit(group_space(group.key), {}, [Write(NEXT_DEAL, None)])
    await services.jobs.add(records.ProveNextDaily(group.key), now)
    if group.post_at:
        await schedule_post(services, group)
    return contest


async def post_if_unposted(services: Services, daily: Contest, thread: str) -> None:
    """Give a daily that was opened in private its post, now that the group has asked for it."""

    def ask_for_post(contest: Contest) -> None:
        for venue in contest.venues:
            venue.announced, venue.thread = False, thread

    if daily.is_running(services.clock()) and any(venue.announced for venue in daily.venues):
        await change_contest(services.store, daily.id, ask_for_post)
        await refresh_posts(services, daily, delay=0)


async def create_past_daily(services: Services, group: Group, day: str, deal: Proof) -> Contest:
    """Store a closed daily for a past day that had none, so that all who look back get one deal."""
    contest = _new_daily(group, day, "", deal, group.moment(day))
    contest.state = State.CLOSED
    contest.settled = contest.is_skipped = True
    for venue in contest.venues:
        venue.announced = True
    return await create_contest(services, contest)


def _new_daily(group: Group, day: str, thread: str, deal: Proof, starts: float) -> Contest:
    midnight = group.moment(day_after(day))
    ends = midnight + DAY_GRACE
    variant, suits = daily_game(group, day)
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


async def open_on_schedule(services: Services, job: records.OpenScheduledDaily) -> float | None:
    """Open the daily if its hour has come, which posts it. Returns when the next is due."""
    group = await load_group(services.store, job.group_key)
    now = services.clock()
    today = group.today(now)
    if not group.post_at or group.is_dormant:
        return None
    if now < group.moment(today, group.hour) or await todays_daily(services, group):
        return _next_post(group, now)
    if not group.played_on:  # An earlier version kept no note, so its week begins now.
        await note_played(services, group, today)
    elif has_gone_idle(group, today):
        await services.jobs.add(TellGroup(group.key, records.FAREWELL), now)
        return None
    try:
        deal = await deal_for_daily(services, group)
    except WorkError:
        return now + PROOF_RETRY_SECONDS
    await open_daily(services, group, group.thread, deal, today)
    return _next_post(group, now)


def has_gone_idle(group: Group, today: str) -> bool:
    return bool(group.played_on) and today > day_after(group.played_on, _IDLE_DAYS)


async def note_played(services: Services, group: Group, day: str) -> None:
    """Note that the group played on a day, so its posts go on for another week or begin again."""
    if group.key == WORLD or (group.played_on >= day and not group.is_dormant):
        return

    def note(group: Group) -> None:
        group.played_on = max(group.played_on, day)
        group.is_dormant = False

    await change_group(services.store, group.key, note)
    if group.post_at:
        await schedule_post(services, group)


async def schedule_post(services: Services, group: Group) -> None:
    due = _next_post(group, services.clock())
    await services.jobs.add(records.OpenScheduledDaily(group.key), due)


def _next_post(group: Group, now: float) -> float:
    return next_time(group.hour, group.local(now))
