"""What a front end may read about a contest, and what it notes about its messages there."""

from collections.abc import Callable

from bot.contests.contest import Contest, Venue, change_contest, load_contest
from bot.contests.entries import Entry
from bot.contests.groups import Group, tournaments_on
from bot.contests.ranking import Page, Row
from bot.contests.services import Services
from bot.contests.standings import standings_of
from bot.contests.summaries import ContestDetails, ContestSummary, details_of


async def read_contest(services: Services, contest_id: str) -> ContestDetails | None:
    contest = await load_contest(services.store, contest_id)
    return details_of(services, contest) if contest else None


async def read_tournaments(services: Services, group: Group) -> list[ContestDetails]:
    """The tournaments that are on in a group, or wait for their start."""
    ids = dict.fromkeys((group.tournament, group.previous, group.upcoming))
    return [details_of(services, c) for c in await tournaments_on(services, group, ids)]


async def read_standings(
    services: Services, contest: ContestSummary, length: int, number: int = 1, reader_key: str = ""
) -> Page[Entry]:
    """Read a page of ``length`` rows, with the reader's own row if that is on another."""
    return await standings_of(services.store, contest).page(number, length, reader_key)


async def read_own_row(services: Services, contest: ContestSummary, key: str) -> Row[Entry] | None:
    return await standings_of(services.store, contest).row_of(key)


async def read_par(services: Services, contest_id: str) -> int:
    """The moves in the shortest known win of a contest's deal; 0 if none is known."""
    contest = await load_contest(services.store, contest_id)
    if contest is None:
        return 0
    best = [row.entry for row in await standings_of(services.store, contest).rows(0, 10)]
    wins = [entry.result.moves for entry in best if entry.result and entry.has_won]
    return min(filter(None, [contest.par, *wins]), default=0)


async def change_venue(
    services: Services, contest: ContestDetails, group_key: str, change: Callable[[Venue], object]
) -> None:
    """Change what is noted about a group's messages, unless a new round needs new ones."""

    def change_there(latest: Contest) -> None:
        venue = latest.venue(group_key)
        if venue and len(latest.rounds) == len(contest.rounds):
            change(venue)

    await change_contest(services.store, contest.id, change_there)
