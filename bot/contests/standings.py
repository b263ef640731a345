"""A contest's standings: entering a player, keeping their result up to date, and reading them."""

from dataclasses import replace
from functools import partial

import msgspec

from bot.contests import entries
from bot.contests.contest import CONTEST, Contest, contest_space
from bot.contests.entries import STANDINGS, Entry, entry_name
from bot.contests.jobs import refresh_posts
from bot.contests.ranking import RankedTable, Row
from bot.contests.services import Services
from bot.contests.summaries import ContestSummary
from bot.players.games import SavedGame
from bot.players.identity import User
from bot.players.keys import ENTERED, player_space
from bot.storage.base import Rank, Store
from bot.storage.records import Transaction, transact


def standings_of(store: Store, contest: Contest | ContestSummary) -> RankedTable[Entry]:
    score_of = partial(Entry.standing, order=contest.terms.order)
    space = contest_space(contest.id)
    return RankedTable(store, space, STANDINGS, entry_name, Entry, score_of, contest.is_worldwide)


class ContestFullError(Exception):
    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self.limit = limit


async def add_entry(services: Services, contest_id: str, user: User, group: str) -> Entry | None:
    """Enter a player, or find their entry. Returns None if they have none and it is too late.

    Raises ContestFullError.
    """

    async def work(records: Transaction) -> Entry | None:
        contest, entry = await entries.contest_and_entry(records, user.key)
        if entry or contest is None:
            return entry
        rules = services.rules_of(contest)
        if not rules.takes_entries(contest, services.clock()):
            return None
        if rules.max_entrants:
            if await services.store.count(records.space, STANDINGS) >= rules.max_entrants:
                raise ContestFullError(rules.max_entrants)
            records.put(CONTEST, contest)  # Two who want the last place cannot both commit.
        entry = Entry(name=user.name[:64], group=group)
        entries.put_entry(records, contest, user.key, entry)
        return entry

    return await transact(services.store, contest_space(contest_id), work)


async def note_entered(services: Services, user_key: str, contest_id: str, group: str) -> None:
    """List a contest in the records of a player who was entered for it, so /forget finds it."""
    entered = Rank(ENTERED, f"{contest_id} {group}", services.clock())
    await services.store.commit(player_space(user_key), {}, [], [entered])


async def report_result(
    services: Services, user_key: str, saved: SavedGame, name: str = ""
) -> None:
    """Copy a game's result, and its player's present name, to their entry.

    A report that is repeated, or that a later one has overtaken, changes nothing.
    """
    if saved.shown is None and not saved.game.moves:
        return  # Its player has not had the table yet.
    result = entries.result_of(saved)

    async def work(records: Transaction) -> Contest | None:
        contest, entry = await entries.contest_and_entry(records, user_key)
        if not contest or not entry or contest.is_revealed:
            return None
        is_newer = entry.result is None or entry.result.age < result.age
        is_renamed = bool(name and entry.name) and entry.name != name[:64]
        if not is_newer and not is_renamed:
            return None
        entry.result = result if is_newer else entry.result
        entry.name = name[:64] if is_renamed else entry.name
        entries.put_entry(records, contest, user_key, entry)
        return contest

    contest = await transact(services.store, contest_space(saved.id), work)
    if contest and contest.is_running(services.clock()):
        await refresh_posts(services, contest, services.rules_of(contest).post_seconds)


def earned_rows(contest: Contest, rows: list[Row[Entry]]) -> list[Row[Entry]]:
    """The players who made a move, in the places that they earned.

    A rival's disqualification does not count here.
    """

    def earned(row: Row[Entry]) -> Entry:
        is_out = row.entry.disqualified and not row.entry.is_disqualified_by_rival
        return msgspec.structs.replace(row.entry, disqualified=is_out)

    def standing(row: Row[Entry]) -> float:
        return row.entry.standing(contest.terms.order)

    movers = [row for row in rows if row.entry.result and row.entry.result.moves]
    ordered = sorted((replace(row, entry=earned(row)) for row in movers), key=standing)
    places: dict[float, int] = {}
    return [
        replace(row, place=places.setdefault(standing(row), place))
        for place, row in enumerate(ordered, 1)
    ]
