"""A month's season: the points that a closed contest gives, and how the season ends."""

from datetime import UTC, datetime
from functools import partial

import msgspec

from bot.contests.contest import DAY_GRACE, WORLD, Contest
from bot.contests.entries import Entry
from bot.contests.groups import GROUP, Group, load_group
from bot.contests.jobs import TellGroup
from bot.contests.public_names import public_names
from bot.contests.ranking import RankedTable, Row
from bot.contests.services import Services
from bot.features.leaderboards.records import (
    CHAMPION_NOTICE,
    CHAMPIONS,
    Champion,
    Champions,
    CloseSeason,
    DropSeason,
    Scorer,
    month_of,
    season_of,
)
from bot.features.leaderboards.rules.ratings import weight_of
from bot.players.keys import group_space
from bot.storage.base import Rank, Write
from bot.storage.records import Transaction, change_record, load, transact
from bot.support.days import month_after, next_time

MONTHS_KEPT = 12
"""How long a season's final table stays. Its champion stays for good."""
_LEAST_WEIGHT_FOR_A_PODIUM = 0.5
_POINTS_FOR_PLAYING = 2
_POINTS_FOR_WINNING = 2
_POINTS_BY_PLACE = {1: 3, 2: 2, 3: 1}
_SCORERS_PER_COMMIT = 100
_SETTLING_SECONDS = 10 * 60
"""Seconds that the month's last daily is given to close."""


def _points_for(row: Row[Entry], *, has_podium: bool) -> int:
    points = _POINTS_FOR_PLAYING
    if row.entry.has_won and row.entry.result and not row.entry.result.hints:
        points += _POINTS_FOR_WINNING
    if has_podium and row.entry.qualifies_for_podium:
        points += _POINTS_BY_PLACE.get(row.place, 0)
    return points


async def award_points(
    services: Services, group: Group, contest: Contest, rows: list[Row[Entry]]
) -> None:
    """Give the group's members their points. ``rows`` are all who made a move."""
    day = contest.day or group.today(contest.ends)
    month = month_of(day)
    weight = await weight_of(services, contest, rows)
    has_podium = len(rows) > 1 and weight >= _LEAST_WEIGHT_FOR_A_PODIUM
    table = season_of(services.store, group.key, month)

    async def award(batch: list[Row[Entry]], records: Transaction) -> None:
        await records.fetch(*(table.record_name(row.key) for row in batch))
        for row in batch:
            scorer = await records.get(table.record_name(row.key), Scorer) or Scorer(name="")
            scorer.name = row.entry.name
            points = _points_for(row, has_podium=has_podium)
            scorer.days[day] = max(scorer.days.get(day, 0), points)
            records.put(table.record_name(row.key), scorer)
            records.rank(table.set_name, row.key, -scorer.points)

    await services.jobs.add(CloseSeason(group.key, month), _season_end(group, month))
    own = [row for row in rows if row.entry.group == group.key and not row.entry.disqualified]
    for start in range(0, len(own), _SCORERS_PER_COMMIT):
        batch = own[start : start + _SCORERS_PER_COMMIT]
        await transact(services.store, group_space(group.key), partial(award, batch))


async def read_champions(services: Services, group_key: str) -> list[Champion]:
    stored = await load(services.store, group_space(group_key), CHAMPIONS, Champions)
    winners = stored.winners if stored else []
    if group_key == WORLD:
        names = await public_names(services.store, {winner.key for winner in winners})
        return [msgspec.structs.replace(winner, name=names[winner.key]) for winner in winners]
    return winners


async def close_season(services: Services, job: CloseSeason) -> float | None:
    """Store the month's champion, and have that announced."""
    group_key, month = job.group_key, job.month
    store, space = services.store, group_space(group_key)
    group = await load_group(store, group_key)
    if services.clock() < _season_end(group, month):
        return _season_end(group, month)
    table = season_of(store, group_key, month)
    best = [row for row in await table.rows(0, 10) if row.place == 1]

    async def store_champions(records: Transaction) -> None:
        champions = await records.get(CHAMPIONS, Champions) or Champions()
        if not best or any(winner.month == month for winner in champions.winners):
            return
        champions.winners += [Champion(month, r.key, r.entry.name, r.entry.points) for r in best]
        records.put(CHAMPIONS, champions)
        latest = await records.get(GROUP, Group) or group
        latest.new_champion = month
        records.put(GROUP, latest)

    await transact(store, space, store_champions)
    if group_key != WORLD:
        # A minute after the daily's post, which says it instead if there is one.
        at = next_time(group.hour, group.local(services.clock() - _SETTLING_SECONDS)) + 60
        await services.jobs.add(TellGroup(group_key, CHAMPION_NOTICE), at)
    last_kept = month_after(month, MONTHS_KEPT)
    await services.jobs.add(DropSeason(group_key, month), _season_end(group, last_kept))
    return None


async def drop_season(services: Services, job: DropSeason) -> None:
    table = season_of(services.store, job.group_key, job.month)
    for key in await table.player_keys():
        await _drop_scorer(table, key)


async def erase_from_seasons(services: Services, group_key: str, user_key: str) -> None:
    """Drop a player's titles, and their points in every month that may be kept."""

    def drop_titles(champions: Champions) -> None:
        champions.winners = [winner for winner in champions.winners if winner.key != user_key]

    today = datetime.fromtimestamp(services.clock(), UTC).date().isoformat()
    for back in range(-1, MONTHS_KEPT + 3):
        month = month_after(month_of(today), -back)
        await _drop_scorer(season_of(services.store, group_key, month), user_key)
    await change_record(services.store, group_space(group_key), CHAMPIONS, Champions, drop_titles)


async def _drop_scorer(table: RankedTable[Scorer], user_key: str) -> None:
    deletion = Write(table.record_name(user_key), None)
    await table.store.commit(table.space, {}, [deletion], [Rank(table.set_name, user_key, None)])


def _season_end(group: Group, month: str) -> float:
    return group.moment(f"{month_after(month)}-01") + DAY_GRACE + _SETTLING_SECONDS
