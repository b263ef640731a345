"""Each group's monthly season: giving points, and naming the champion."""

from datetime import UTC, datetime
from functools import partial

from bot.contests.contest import DAY_GRACE, Contest
from bot.contests.entries import Entry
from bot.contests.groups import GROUP, WORLD, Group, load_group
from bot.contests.jobs import TellGroup
from bot.contests.ranking import RankedTable, Row
from bot.contests.services import Services
from bot.features.leaderboards.records import (
    CHAMPION_NOTICE,
    CHAMPIONS,
    Champion,
    Champions,
    CloseSeason,
    Scorer,
    month_of,
    season_of,
)
from bot.players.keys import group_space
from bot.storage.base import Rank, Write
from bot.storage.records import Transaction, change_record, load, transact
from bot.support.days import day_after, next_time

_POINTS_FOR_PLAYING = 2
_POINTS_FOR_WINNING = 2
_POINTS_BY_PLACE = {1: 3, 2: 2, 3: 1}
_AT_A_TIME = 100
_SETTLING = 10 * 60
"""Seconds that the month's last daily is given to close."""


def points_for(row: Row[Entry], players: int) -> int:
    points = _POINTS_FOR_PLAYING
    if row.entry.has_won:
        points += _POINTS_FOR_WINNING
    if players > 1 and row.entry.qualifies_for_podium:
        points += _POINTS_BY_PLACE.get(row.place, 0)
    return points


async def award_points(
    services: Services, group: Group, contest: Contest, rows: list[Row[Entry]]
) -> None:
    """Give the group's members their points. ``rows`` are all who made a move."""
    day = contest.day or group.today(contest.ends)
    month = month_of(day)
    table = season_of(services.store, group.key, month)

    async def award(batch: list[Row[Entry]], records: Transaction) -> None:
        await records.fetch(*(table.record_name(row.key) for row in batch))
        for row in batch:
            scorer = await records.get(table.record_name(row.key), Scorer) or Scorer(name="")
            scorer.name = row.entry.name
            scorer.days[day] = max(scorer.days.get(day, 0), points_for(row, len(rows)))
            records.put(table.record_name(row.key), scorer)
            records.rank(table.set_name, row.key, -scorer.points)

    await services.jobs.add(CloseSeason(group.key, month), _end(group, month))
    own = [row for row in rows if row.entry.group == group.key and not row.entry.disqualified]
    for start in range(0, len(own), _AT_A_TIME):
        batch = own[start : start + _AT_A_TIME]
        await transact(services.store, group_space(group.key), partial(award, batch))


async def read_champions(services: Services, group_key: str) -> list[Champion]:
    stored = await load(services.store, group_space(group_key), CHAMPIONS, Champions)
    return stored.winners if stored else []


async def close_season(services: Services, job: CloseSeason) -> float | None:
    """Store the month's champion, have that announced, and drop the month's points."""
    group_key, month = job.group_key, job.month
    store, space = services.store, group_space(group_key)
    group = await load_group(store, group_key)
    if services.clock() < _end(group, month):
        return _end(group, month)
    table = season_of(store, group_key, month)
    best = [row for row in await table.rows(0, 10) if row.place == 1]

    async def crown(records: Transaction) -> None:
        crowned = await records.get(CHAMPIONS, Champions) or Champions()
        if not best or any(winner.month == month for winner in crowned.winners):
            return
        crowned.winners += [Champion(month, r.key, r.entry.name, r.entry.points) for r in best]
        records.put(CHAMPIONS, crowned)
        latest = await records.get(GROUP, Group) or group
        latest.new_champion = month
        records.put(GROUP, latest)

    await transact(store, space, crown)
    if group_key != WORLD:
        # A minute after the daily's post, which says it instead if there is one.
        at = next_time(group.hour, group.local(services.clock() - _SETTLING)) + 60
        await services.jobs.add(TellGroup(group_key, CHAMPION_NOTICE), at)
    for key in await table.player_keys():
        await _drop(table, key)
    return None


async def erase_from_seasons(services: Services, group_key: str, user_key: str) -> None:
    """Drop a player's titles, and their points in any month that the group's zone may be in."""

    def drop_titles(champions: Champions) -> None:
        champions.winners = [winner for winner in champions.winners if winner.key != user_key]

    today = datetime.fromtimestamp(services.clock(), UTC).date().isoformat()
    for month in {month_of(day_after(today, days)) for days in (-28, 0, 1)}:
        await _drop(season_of(services.store, group_key, month), user_key)
    await change_record(services.store, group_space(group_key), CHAMPIONS, Champions, drop_titles)


async def _drop(table: RankedTable[Scorer], user_key: str) -> None:
    deletion = Write(table.record_name(user_key), None)
    await table.store.commit(table.space, {}, [deletion], [Rank(table.set_name, user_key, None)])


def _end(group: Group, month: str) -> float:
    next_month = month_of(day_after(f"{month}-01", 31))
    return group.moment(f"{next_month}-01") + DAY_GRACE + _SETTLING
