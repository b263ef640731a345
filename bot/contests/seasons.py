"""Each group's monthly season, and its champions."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

import msgspec

from bot.contests import schedule
from bot.contests.contest import Contest
from bot.contests.dailies import DAILY_GRACE
from bot.contests.groups import GROUP, WORLD, Group, day_after, group_space, load_group, next_time
from bot.contests.services import Services
from bot.contests.standings import Row
from bot.storage.base import Rank, Store, Write, all_members
from bot.storage.records import Record, Transaction, load, transact

TURNING_UP = 2
WINNING = 2
PODIUM = {1: 3, 2: 2, 3: 1}
CHAMPIONS = "champions"
_AT_A_TIME = 100
_SETTLING = 10 * 60
"""Seconds that the month's last daily is given to close."""


class Scorer(Record):
    """One member's points in one month."""

    name: str
    days: dict[str, int] = msgspec.field(default_factory=dict)
    """Only their best contest of each day counts, so that starting many gains nothing."""

    @property
    def points(self) -> int:
        return sum(self.days.values())


class Champion(msgspec.Struct):
    month: str
    key: str
    name: str
    points: int


class Champions(Record):
    """Oldest first. A tie makes several for one month."""

    winners: list[Champion] = msgspec.field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Placed:
    place: int
    key: str
    scorer: Scorer


def month_of(day: str) -> str:
    return day[:7]


def points_for(row: Row, field: int) -> int:
    has_podium = field > 1 and row.entry.got_somewhere
    return TURNING_UP + WINNING * row.entry.has_won + has_podium * PODIUM.get(row.place, 0)


async def score(services: Services, group: Group, contest: Contest, rows: list[Row]) -> None:
    """``rows`` are all who made a move. It bears repeating."""
    day = contest.day or group.today(contest.ends)
    month = month_of(day)

    async def award(batch: list[Row], records: Transaction) -> None:
        await records.fetch(*(_scorer_name(month, row.key) for row in batch))
        for row in batch:
            scorer = await records.get(_scorer_name(month, row.key), Scorer) or Scorer(name="")
            scorer.name = row.entry.name
            scorer.days[day] = max(scorer.days.get(day, 0), points_for(row, len(rows)))
            records.put(_scorer_name(month, row.key), scorer)
            records.rank(_table_name(month), row.key, -scorer.points)

    await services.jobs.add(schedule.CloseSeason(group.key, month), _end(group, month))
    own = [row for row in rows if row.entry.group == group.key and not row.entry.disqualified]
    for start in range(0, len(own), _AT_A_TIME):
        batch = own[start : start + _AT_A_TIME]
        await transact(services.store, group_space(group.key), partial(award, batch))


async def leaders(store: Store, group_key: str, month: str, limit: int) -> list[Placed]:
    members = await store.members(group_space(group_key), _table_name(month), limit=limit)
    found = [await row_of(store, group_key, month, key) for key, _points in members]
    return [placed for placed in found if placed]


async def row_of(store: Store, group_key: str, month: str, user_key: str) -> Placed | None:
    space = group_space(group_key)
    scorer = await load(store, space, _scorer_name(month, user_key), Scorer)
    if scorer is None:
        return None
    ahead = await store.count(space, _table_name(month), below=-scorer.points)
    return Placed(ahead + 1, user_key, scorer)


async def champions(store: Store, group_key: str) -> list[Champion]:
    return (await load(store, group_space(group_key), CHAMPIONS, Champions) or Champions()).winners


async def close(services: Services, group_key: str, month: str) -> float | None:
    """Crown the champion, have that announced, and drop the month's points."""
    store, space = services.store, group_space(group_key)
    group = await load_group(store, group_key)
    if services.clock() < _end(group, month):
        return _end(group, month)
    best = [row for row in await leaders(store, group_key, month, 10) if row.place == 1]

    async def crown(records: Transaction) -> None:
        crowned = await records.get(CHAMPIONS, Champions) or Champions()
        if not best or any(winner.month == month for winner in crowned.winners):
            return
        crowned.winners += [Champion(month, r.key, r.scorer.name, r.scorer.points) for r in best]
        records.put(CHAMPIONS, crowned)
        latest = await records.get(GROUP, Group) or group
        latest.new_champion = month
        records.put(GROUP, latest)

    await transact(store, space, crown)
    if group_key != WORLD:
        # A minute after the daily's post, which says it instead if there is one.
        at = next_time(group.hour, group.local(services.clock() - _SETTLING)) + 60
        await schedule.tell_group(services, group_key, schedule.Notice.CHAMPION, at)
    for key, _points in await all_members(store, space, _table_name(month)):
        await _drop(store, group_key, month, key)
    return None


async def drop_points(services: Services, group_key: str, user_key: str) -> None:
    """From this month, and from either neighbour that the group's zone may be in."""
    today = datetime.fromtimestamp(services.clock(), UTC).date().isoformat()
    for month in {month_of(day_after(today, days)) for days in (-28, 0, 1)}:
        await _drop(services.store, group_key, month, user_key)


async def forget(services: Services, group_key: str, user_key: str) -> None:
    async def uncrown(records: Transaction) -> None:
        if crowned := await records.get(CHAMPIONS, Champions):
            crowned.winners = [winner for winner in crowned.winners if winner.key != user_key]
            records.put(CHAMPIONS, crowned)

    await drop_points(services, group_key, user_key)
    await transact(services.store, group_space(group_key), uncrown)


async def _drop(store: Store, group_key: str, month: str, user_key: str) -> None:
    deletion = Write(_scorer_name(month, user_key), None)
    await store.commit(
        group_space(group_key), {}, [deletion], [Rank(_table_name(month), user_key, None)]
    )


def _end(group: Group, month: str) -> float:
    next_month = month_of(day_after(f"{month}-01", 31))
    return group.moment(f"{next_month}-01") + DAILY_GRACE + _SETTLING


def _table_name(month: str) -> str:
    return f"season:{month}"


def _scorer_name(month: str, user_key: str) -> str:
    return f"scorer:{month}:{user_key}"
