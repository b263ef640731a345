"""Reading a contest's standings."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from bot.contests.contest import Contest, contest_space
from bot.contests.entries import STANDINGS, Entry, entry_name
from bot.storage.base import Store, all_members
from bot.storage.records import Transaction

_BATCH = 200


@dataclass(frozen=True, slots=True)
class Row:
    place: int
    key: str
    """The player's."""
    entry: Entry


async def page(store: Store, contest_id: str, skip: int, limit: int) -> list[Row]:
    """Ties share a place, and the next place skips as many."""
    space = contest_space(contest_id)
    members = await store.members(space, STANDINGS, skip=skip, limit=limit)
    records = Transaction(store, space)
    await records.fetch(*(entry_name(key) for key, _ in members))
    places: dict[float, int] = {}
    if skip and members:
        places[members[0][1]] = await store.count(space, STANDINGS, below=members[0][1]) + 1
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
    return [key for key, _ in await all_members(store, contest_space(contest_id), STANDINGS)]


async def entrants(store: Store, contest_id: str) -> int:
    return await store.count(contest_space(contest_id), STANDINGS)


async def row_of(store: Store, contest: Contest, user_key: str) -> Row | None:
    space = contest_space(contest.id)
    entry = await Transaction(store, space).get(entry_name(user_key), Entry)
    if entry is None:
        return None
    ahead = await store.count(space, STANDINGS, below=entry.standing(contest.terms.order))
    return Row(ahead + 1, user_key, entry)
