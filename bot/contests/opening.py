"""Creating contests, and changing them."""

from collections.abc import Callable
from datetime import datetime, time, timedelta

from bot.contests import schedule
from bot.contests.groups import GROUP, WORLD, Group, change_group, group_space
from bot.contests.records import (
    CONTEST,
    Contest,
    State,
    Terms,
    Venue,
    contest_space,
    load_contest,
    short_id,
)
from bot.services import Services
from bot.storage.records import Transaction, transact
from engine.lines import Proof

LOBBY_SECONDS = 10 * 60
DAILY_GRACE = 2 * 3600
"""How long after midnight a daily that was begun before it can still be finished."""


class GroupBusyError(Exception):
    """The group already has a tournament."""


async def open_tournament(
    services: Services, contest_id: str, venue: Venue, terms: Terms, starter: str, deal: Proof
) -> Contest:
    """A deal with no line is one that somebody named, which makes a friendly."""
    starts = services.clock() + (LOBBY_SECONDS if terms.race else 0)
    contest = await _create(
        services,
        Contest(
            id=contest_id,
            terms=terms,
            seed=deal.seed,
            proof=deal.line,
            state=State.LOBBY if terms.race else State.RUNNING,
            starts=starts,
            ends=starts + terms.length,
            home=venue.group,
            venues=[venue],
            starter=starter,
            friendly=not deal.line,
        ),
    )
    try:
        await claim_group(services, venue.group, contest_id)
    except GroupBusyError:
        await change_contest(services, contest_id, _abandon)
        raise
    await schedule.refresh_posts(services, contest)
    return contest


async def claim_group(services: Services, key: str, contest_id: str) -> None:
    async def claim(records: Transaction) -> None:
        group = await records.get(GROUP, Group) or Group(key=key)
        if group.tournament == contest_id:
            return
        present = await load_contest(services.store, group.tournament)
        if present and present.is_on(services.clock()) and present.venue(key):
            raise GroupBusyError
        if present and present.state is not State.CANCELLED:
            group.previous = present.id
        today = group.today(services.clock())
        group.tournament, group.starts = contest_id, (today, group.starts_on(today) + 1)
        records.put(GROUP, group)

    await transact(services.store, group_space(key), claim)


async def todays_daily(services: Services, group: Group) -> Contest | None:
    now = services.clock()
    latest = await load_contest(services.store, group.daily)
    # A change of time zone neither cuts a day short nor brings one back.
    if latest and (latest.takes_entries(now) or latest.day >= group.today(now)):
        return latest
    return None


async def open_daily(services: Services, group: Group, thread: str, deal: Proof) -> Contest:
    """If today's is open already, that one stands."""
    now = services.clock()
    local = group.local(now)
    midnight = datetime.combine(local.date() + timedelta(days=1), time(), local.tzinfo).timestamp()
    contest = await _create(
        services,
        Contest(
            id=short_id("daily", group.key, group.today(now)),
            terms=Terms(group.variant, group.suits, group.scoring, midnight + DAILY_GRACE - now),
            seed=deal.seed,
            proof=deal.line,
            state=State.RUNNING,
            starts=now,
            ends=midnight + DAILY_GRACE,
            home=group.key,
            venues=[] if group.key == WORLD else [Venue(group.key, thread)],
            day=group.today(now),
            last_entry=midnight,
        ),
    )
    await schedule.refresh_posts(services, contest, delay=0)
    await change_group(services.store, group.key, lambda g: setattr(g, "daily", contest.id))
    return contest


async def change_contest(
    services: Services, contest_id: str, change: Callable[[Contest], None]
) -> Contest | None:
    async def work(records: Transaction) -> Contest | None:
        contest = await records.get(CONTEST, Contest)
        if contest:
            change(contest)
            records.put(CONTEST, contest)
        return contest

    return await transact(services.store, contest_space(contest_id), work)


async def _create(services: Services, contest: Contest) -> Contest:
    """If it exists already, that one stands."""

    async def create(records: Transaction) -> Contest:
        if existing := await records.get(CONTEST, Contest):
            return existing
        records.put(CONTEST, contest)
        return contest

    # The job comes first, so that no crash can leave a contest that never closes.
    first_tick = contest.starts if contest.state is State.LOBBY else contest.ends
    await schedule.tick_at(services, contest.id, first_tick)
    return await transact(services.store, contest_space(contest.id), create)


def _abandon(contest: Contest) -> None:
    contest.state, contest.venues = State.CANCELLED, []
