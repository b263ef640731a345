"""Opening a tournament, and making it the one that is on in each of its groups."""

from functools import partial

from bot.contests.contest import Contest, Kind, State, Terms, Venue, change_contest, load_contest
from bot.contests.groups import GROUP, Group, change_group
from bot.contests.jobs import UpdatePosts, refresh_posts
from bot.contests.lifecycle import create_contest
from bot.contests.services import Services
from bot.players.keys import group_space
from bot.storage.records import Transaction, transact
from engine.lines import Proof

LOBBY_SECONDS = 10 * 60
KNOCKOUT_LOBBY_SECONDS = 60 * 60


class GroupBusyError(Exception):
    """The group already has a tournament."""


async def open_tournament(
    services: Services,
    contest_id: str,
    venue: Venue,
    terms: Terms,
    starter: str,
    deal: Proof,
    starts_at: float | None = None,
    is_weekly: bool = False,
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
    contest = await create_contest(
        services,
        Contest(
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
        ),
    )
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
        await claim_group(services, key, contest.id)


async def claim_group(
    services: Services, key: str, contest_id: str, *, takes_over: bool = False
) -> None:
    """Make it the group's tournament. Raises GroupBusyError if another is on.

    One whose start time has come ``takes_over`` instead, and the other runs on to its end.
    """

    async def claim(records: Transaction) -> None:
        group = await records.get(GROUP, Group) or Group(key=key)
        if group.tournament == contest_id or (takes_over and group.previous == contest_id):
            return
        present = await load_contest(services.store, group.tournament)
        if present and present.is_on(services.clock()) and present.venue(key) and not takes_over:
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
