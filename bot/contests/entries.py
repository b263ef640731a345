"""Entering a contest, reporting to its table, and reading the table."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from bot.contests import schedule
from bot.contests.records import (
    CONTEST,
    TABLE,
    Contest,
    Entry,
    Result,
    contest_space,
    entry_name,
)
from bot.messages import User
from bot.players import SavedGame
from bot.services import Services
from bot.storage.base import Store, all_members
from bot.storage.records import Transaction, transact

_BATCH = 200


@dataclass(frozen=True, slots=True)
class Row:
    place: int
    key: str
    entry: Entry


async def contest_and_entry(
    records: Transaction, user_key: str
) -> tuple[Contest | None, Entry | None]:
    await records.fetch(CONTEST, entry_name(user_key))
    return await records.get(CONTEST, Contest), await records.get(entry_name(user_key), Entry)


def put_entry(records: Transaction, contest: Contest, user_key: str, entry: Entry) -> None:
    records.put(entry_name(user_key), entry)
    records.rank(TABLE, user_key, entry.standing(contest.terms.order))


async def enter(services: Services, contest_id: str, user: User, group: str) -> Entry | None:
    """Their entry, new or old; None if they have none and it is too late."""

    async def work(records: Transaction) -> Entry | None:
        contest, entry = await contest_and_entry(records, user.key)
        if entry is None and contest and contest.takes_entries(services.clock()):
            entry = Entry(name=user.name[:64], group=group)
            put_entry(records, contest, user.key, entry)
        return entry

    return await transact(services.store, contest_space(contest_id), work)


async def report(services: Services, user_key: str, saved: SavedGame) -> None:
    """Bring the table up to a saved game. Repeated or overtaken reports change nothing."""
    view = saved.view()
    result = Result(
        won=view.won,
        over=saved.is_over,
        runs=view.runs,
        turned=view.turned,
        moves=view.moves,
        hints=saved.game.hints,
        score=view.score,
        seconds=int(saved.ended - saved.shown) if view.won and saved.ended and saved.shown else 0,
    )

    async def work(records: Transaction) -> Contest | None:
        contest, entry = await contest_and_entry(records, user_key)
        if not contest or not entry or contest.is_revealed:
            return None
        if entry.result and entry.result.age >= result.age:
            return None
        entry.result = result
        put_entry(records, contest, user_key, entry)
        return contest

    contest = await transact(services.store, contest_space(saved.id), work)
    if contest and contest.is_running(services.clock()):
        await schedule.refresh_posts(services, contest)


async def page(store: Store, contest_id: str, skip: int, limit: int) -> list[Row]:
    """Ties share a place, and the next place skips as many."""
    space = contest_space(contest_id)
    members = await store.members(space, TABLE, skip=skip, limit=limit)
    records = Transaction(store, space)
    await records.fetch(*(entry_name(key) for key, _ in members))
    places: dict[float, int] = {}
    if skip and members:
        places[members[0][1]] = await store.count(space, TABLE, below=members[0][1]) + 1
    rows = []
    for place, (key, standing) in enumerate(members, skip + 1):
        if entry := await records.get(entry_name(key), Entry):
            rows.append(Row(places.setdefault(standing, place), key, entry))
    return rows


async def all_rows(store: Store, contest_id: str) -> AsyncIterator[Row]:
    for skip in range(0, await entrants(store, contest_id), _BATCH):
        for row in await page(store, contest_id, skip, _BATCH):
            yield row


async def entrant_keys(store: Store, contest_id: str) -> list[str]:
    return [key for key, _ in await all_members(store, contest_space(contest_id), TABLE)]


async def entrants(store: Store, contest_id: str) -> int:
    return await store.count(contest_space(contest_id), TABLE)


async def row_of(store: Store, contest: Contest, user_key: str) -> Row | None:
    space = contest_space(contest.id)
    entry = await Transaction(store, space).get(entry_name(user_key), Entry)
    if entry is None:
        return None
    ahead = await store.count(space, TABLE, below=entry.standing(contest.terms.order))
    return Row(ahead + 1, user_key, entry)
