"""Creating contests, and changing them."""

from collections.abc import Callable

from bot.contests import schedule
from bot.contests.contest import (
    CONTEST,
    Contest,
    Kind,
    State,
    Terms,
    Venue,
    contest_space,
    load_contest,
)
from bot.contests.groups import GROUP, Group, group_space
from bot.contests.services import Services
from bot.storage.records import Transaction, transact
from engine.lines import Proof

LOBBY_SECONDS = 10 * 60


class GroupBusyError(Exception):
    """The group already has a tournament."""


async def open_tournament(
    services: Services, contest_id: str, venue: Venue, terms: Terms, starter: str, deal: Proof
) -> Contest:
    """A deal that comes without a winning line was named by a player, which makes a friendly."""
    starts = services.clock() + (LOBBY_SECONDS if terms.race else 0)
    contest = await create_contest(
        services,
        Contest(
            id=contest_id,
            kind=Kind.RACE if terms.race else Kind.TOURNAMENT,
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
    """Make it the group's tournament. Raises GroupBusyError if another is on."""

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
        group.tournament = contest_id
        group.starts = (today, group.starts_on(today) + 1)
        records.put(GROUP, group)

    await transact(services.store, group_space(key), claim)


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


async def create_contest(services: Services, contest: Contest) -> Contest:
    """If one with that id exists already, it is returned unchanged."""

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
    contest.state = State.CANCELLED
    contest.venues = []
