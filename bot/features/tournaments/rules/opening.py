"""Opening a tournament in each of its groups, once or every week for as long as people play it."""

from datetime import datetime, timedelta
from functools import partial

from bot.contests.contest import Contest, Kind, State, Terms, Venue, change_contest, load_contest
from bot.contests.entries import Entry
from bot.contests.groups import GROUP, Group, Weekly, change_group, load_group, tournaments_on
from bot.contests.jobs import UpdatePosts, refresh_posts
from bot.contests.lifecycle import create_contest
from bot.contests.ranking import Row
from bot.contests.services import Services
from bot.contests.standings import note_entered
from bot.core.transaction import PlayerTransaction
from bot.deals.supply import PROOF_RETRY_SECONDS
from bot.features.tournaments.records import OpenWeekly
from bot.players.keys import group_space
from bot.storage.records import Transaction, transact
from bot.support.ids import short_id
from bot.workers.pool import WorkError
from engine.lines import Proof
from engine.variants import VARIANTS

LOBBY_SECONDS = 10 * 60
KNOCKOUT_LOBBY_SECONDS = 60 * 60
_WEEKLY_POSTED_AHEAD = 24 * 3600
_MOST_WEEKS_UNPLAYED = 3


class GroupBusyError(Exception):
    """The group already has a tournament."""


async def open_tournament(
    services: Services,
    contest_id: str,
    venue: Venue,
    terms: Terms,
    starter: str,
    deal: Proof,
    *,
    starts_at: float | None,
    is_weekly: bool,
    is_by_member: bool,
    local_start: str,
) -> Contest:
    """Create a tournament in a group. Raises GroupBusyError.

    A deal that comes without a winning line was named by a player, which makes a friendly.
    """
    kind, wait = Kind.TOURNAMENT, 0
    if terms.knockout:
        kind, wait = Kind.KNOCKOUT, KNOCKOUT_LOBBY_SECONDS
    elif terms.race:
        kind, wait = Kind.RACE, LOBBY_SECONDS
    starts = starts_at or services.clock() + wait
    contest = Contest(
        id=contest_id,
        kind=kind,
        terms=terms,
        seed=deal.seed,
        proof=deal.line,
        state=State.LOBBY if wait or starts_at else State.RUNNING,
        starts=starts,
        ends=starts + terms.length,
        home=venue.group,
        venues=[venue],
        starter=starter,
        friendly=not deal.line,
        is_scheduled=starts_at is not None,
        is_weekly=is_weekly,
        is_by_member=is_by_member,
        local_start=local_start,
    )
    contest = await create_contest(services, contest)
    try:
        await book_group(services, venue.group, contest)
    except GroupBusyError:
        await change_contest(services.store, contest_id, _abandon)
        raise
    await change_group(services.store, venue.group, partial(_note_thread, venue))
    await refresh_posts(services, contest)
    return contest


def _note_thread(venue: Venue, group: Group) -> None:
    """Keep the first channel that is used: on Discord, notices have nowhere else to go."""
    group.thread = group.thread or venue.thread


async def invite_group(services: Services, contest: Contest, guest: Venue) -> Contest:
    """Add a guest group, unless it is busy with a tournament of its own."""

    def add_venue(contest: Contest) -> None:
        if not contest.venue(guest.group):
            contest.venues.append(Venue(guest.group, guest.thread))

    try:
        await book_group(services, guest.group, contest)
    except GroupBusyError:
        return contest
    await services.jobs.add(UpdatePosts(contest.id, guest.group), services.clock() + 1)
    return await change_contest(services.store, contest.id, add_venue) or contest


async def book_group(services: Services, key: str, contest: Contest) -> None:
    """Make it the group's tournament, or its upcoming one. Raises GroupBusyError."""
    if contest.is_scheduled and contest.state is State.LOBBY:
        await change_group(
            services.store, key, lambda group: setattr(group, "upcoming", contest.id)
        )
    else:
        outranks = key == contest.home and not contest.is_by_member
        await claim_group(services, key, contest.id, outranks_members=outranks)


async def claim_group(
    services: Services,
    key: str,
    contest_id: str,
    *,
    takes_over: bool = False,
    outranks_members: bool = False,
) -> None:
    """Make it the group's tournament. Raises GroupBusyError if another is on.

    One whose start time has come ``takes_over`` instead, and the other runs on to its end. So does
    one that ``outranks_members``, if a member started the other.
    """

    async def claim(records: Transaction) -> None:
        group = await records.get(GROUP, Group) or Group(key=key)
        if group.tournament == contest_id or (takes_over and group.previous == contest_id):
            return
        present = await load_contest(services.store, group.tournament)
        for other in await tournaments_on(services, group, [group.tournament]):
            if not (takes_over or (outranks_members and other.is_by_member)):
                raise GroupBusyError
        if present and present.state is not State.CANCELLED:
            group.previous = present.id
        today = group.today(services.clock())
        group.tournament = contest_id
        if group.upcoming == contest_id:
            group.upcoming = ""
        group.starts = (today, group.starts_on(today) + 1)
        records.put(GROUP, group)

    await transact(services.store, group_space(key), claim)


def _abandon(contest: Contest) -> None:
    contest.state = State.CANCELLED
    contest.venues = []


async def make_weekly(services: Services, contest: Contest) -> None:
    """Have a tournament come back every week, from a week after this one's start."""

    def change(group: Group) -> None:
        local = group.local(contest.starts)
        first = f"{local.date()}T{contest.local_start or format(local, '%H:%M')}"
        thread, next_start = contest.venues[0].thread, _week_after(first)
        group.weekly = Weekly(
            contest.terms, contest.starter, thread, next_start, is_by_member=contest.is_by_member
        )

    await change_group(services.store, contest.home, change)
    await services.jobs.add(OpenWeekly(contest.home), services.clock())


async def stop_weekly(services: Services, group_key: str) -> None:
    await change_group(services.store, group_key, lambda group: setattr(group, "weekly", None))


async def note_weekly_played(services: Services, contest: Contest, _rows: list[Row[Entry]]) -> None:
    """Reset the weekly tournament's count of unplayed weeks, after any contest but a daily."""

    def note(group: Group) -> None:
        if group.weekly:
            group.weekly.unplayed = 0

    if not contest.day:
        await change_group(services.store, contest.home, note)


async def forget_weekly_starter(tx: PlayerTransaction, group_keys: set[str]) -> None:
    def drop_starter(group: Group) -> None:
        if group.weekly and group.weekly.starter == tx.actor.key:
            group.weekly.starter = ""

    for key in group_keys:
        if (await load_group(tx.store, key)).weekly:
            await change_group(tx.store, key, drop_starter)


async def open_weekly(services: Services, job: OpenWeekly) -> float | None:
    """Open the weekly tournament's lobby a day ahead. Returns when to look again."""
    group = await load_group(services.store, job.group_key)
    weekly, now = group.weekly, services.clock()
    if weekly is None:
        return None
    starts = group.moment(*weekly.next_start.split("T"))
    if now < starts - _WEEKLY_POSTED_AHEAD:
        return starts - _WEEKLY_POSTED_AHEAD
    if weekly.unplayed >= _MOST_WEEKS_UNPLAYED:
        if not group.has_lost_channel:  # Otherwise it waits for an admin to move it.
            await stop_weekly(services, job.group_key)
        return None
    if now < starts:  # Otherwise the bot was down, and this week is skipped.
        try:
            await _open_this_weeks(services, group, weekly, starts)
        except WorkError:
            return now + PROOF_RETRY_SECONDS

    def move_on(group: Group) -> None:
        if group.weekly and group.weekly.next_start == weekly.next_start:
            group.weekly.next_start = _week_after(weekly.next_start)
            if now < starts:
                group.weekly.unplayed += 1

    await change_group(services.store, job.group_key, move_on)
    return now


async def _open_this_weeks(services: Services, group: Group, weekly: Weekly, starts: float) -> None:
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
        is_by_member=weekly.is_by_member,
        local_start=weekly.next_start.partition("T")[2],
    )
    if weekly.starter:
        await note_entered(services, weekly.starter, contest.id, group.key)
    for partner in group.partners:
        contest = await invite_group(services, contest, partner)
    await refresh_posts(services, contest, delay=0)


def _week_after(local: str) -> str:
    return (datetime.fromisoformat(local) + timedelta(weeks=1)).isoformat(timespec="minutes")
