"""How a closed contest changes its players' ratings and season points, and how a season ends."""

import math
from datetime import UTC, datetime
from functools import partial

from bot.contests.contest import DAY_GRACE, Contest, contest_space
from bot.contests.entries import Entry, entry_name
from bot.contests.groups import GROUP, WORLD, Group, load_group
from bot.contests.jobs import TellGroup
from bot.contests.ranking import RankedTable, Row
from bot.contests.services import Services
from bot.features.leaderboards.records import (
    ALL_TIME,
    CHAMPION_NOTICE,
    CHAMPIONS,
    RATING_MODEL,
    Champion,
    Champions,
    CloseSeason,
    Member,
    Scorer,
    Skill,
    member_name,
    month_of,
    ratings_name,
    season_of,
    week_of,
)
from bot.players.keys import group_space
from bot.storage.base import Rank, Store, Write
from bot.storage.records import Transaction, change_record, load, transact
from bot.support.days import day_after, next_time

_HEAT_SIZE = 32
"""How many players are rated together. The model's cost grows with the square of this."""
_CONTESTS_REMEMBERED = 8
_POINTS_FOR_PLAYING = 2
_POINTS_FOR_WINNING = 2
_POINTS_BY_PLACE = {1: 3, 2: 2, 3: 1}
_SCORERS_PER_COMMIT = 100
_SETTLING_SECONDS = 10 * 60
"""Seconds that the month's last daily is given to close."""


async def rate_contest(
    store: Store, group: Group, contest: Contest, rows: list[Row[Entry]]
) -> None:
    """Rate a group's members. A large field is split into heats that each span the standings."""
    week = week_of(contest.day or group.today(contest.ends))
    heats = math.ceil(len(rows) / _HEAT_SIZE)
    for heat in range(heats):
        work = partial(_rate_heat, group.key, contest.id, week, rows[heat::heats])
        members = await transact(store, group_space(group.key), work)
        note_changes = partial(_note_changes, contest.id, members)
        await transact(store, contest_space(contest.id), note_changes)


async def _note_changes(contest_id: str, members: dict[str, Member], records: Transaction) -> None:
    """Copy each member's new rating into their entry, for the standings to show."""
    await records.fetch(*map(entry_name, members))
    for key, member in members.items():
        entry = await records.get(entry_name(key), Entry)
        if entry and contest_id in member.changes:
            entry.rating = member.skills[ALL_TIME].points
            entry.rating_change = member.changes[contest_id]
            records.put(entry_name(key), entry)


async def _rate_heat(
    group_key: str, contest_id: str, week: str, rows: list[Row[Entry]], records: Transaction
) -> dict[str, Member]:
    """Rate one heat, unless that has been done. Returns the group's own members, by key."""
    # Entrants from a linked group count as newcomers here, and are rated in their own group.
    await records.fetch(*(member_name(row.key) for row in rows))
    members = [await records.get(member_name(row.key), Member) or Member(name="") for row in rows]
    entrants = list(zip(rows, members, strict=True))
    own = {row.key: member for row, member in entrants if row.entry.group == group_key}
    if any(contest_id in member.rated for member in members):
        return own
    before = {key: member.skills.get(ALL_TIME, Skill()).points for key, member in own.items()}
    for period in (ALL_TIME, week):
        _update([member.skills.setdefault(period, Skill()) for member in members], rows)
    for row, member in entrants:
        if row.key not in own:
            continue
        member.name = row.entry.name
        member.is_removed = False
        member.rated = [*member.rated, contest_id][-_CONTESTS_REMEMBERED:]
        member.changes = {id_: by for id_, by in member.changes.items() if id_ in member.rated}
        member.changes[contest_id] = member.skills[ALL_TIME].points - before[row.key]
        weeks = sorted(member.skills.keys() - {ALL_TIME})
        for old in weeks[:-1]:
            del member.skills[old]
            records.rank(ratings_name(old), row.key, None)
        for period, skill in member.skills.items():
            records.rank(ratings_name(period), row.key, -skill.points)
        records.put(member_name(row.key), member)
    return own


def _update(skills: list[Skill], rows: list[Row[Entry]]) -> None:
    """Change each skill in place by its row's place, with a Bradley-Terry model."""
    teams = [[RATING_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    # A tie of everyone shows nothing, but the model would grow surer, and so raise them all.
    if len({row.place for row in rows}) > 1:
        teams = RATING_MODEL.rate(teams, ranks=[float(row.place) for row in rows])
    # The model counts a game against each rival, though all of them rest on one deal.
    share = max(1, len(teams) - 1) ** -0.5
    for skill, (rating,), row in zip(skills, teams, rows, strict=True):
        skill.mu += share * (rating.mu - skill.mu)
        skill.sigma += share**2 * (rating.sigma - skill.sigma)
        skill.played += 1
        skill.won += row.entry.has_won


def _points_for(row: Row[Entry], players: int) -> int:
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
            scorer.days[day] = max(scorer.days.get(day, 0), _points_for(row, len(rows)))
            records.put(table.record_name(row.key), scorer)
            records.rank(table.set_name, row.key, -scorer.points)

    await services.jobs.add(CloseSeason(group.key, month), _season_end(group, month))
    own = [row for row in rows if row.entry.group == group.key and not row.entry.disqualified]
    for start in range(0, len(own), _SCORERS_PER_COMMIT):
        batch = own[start : start + _SCORERS_PER_COMMIT]
        await transact(services.store, group_space(group.key), partial(award, batch))


async def read_champions(services: Services, group_key: str) -> list[Champion]:
    stored = await load(services.store, group_space(group_key), CHAMPIONS, Champions)
    return stored.winners if stored else []


async def close_season(services: Services, job: CloseSeason) -> float | None:
    """Store the month's champion, have that announced, and drop the month's points."""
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
    for key in await table.player_keys():
        await _drop_scorer(table, key)
    return None


async def erase_from_seasons(services: Services, group_key: str, user_key: str) -> None:
    """Drop a player's titles, and their points in any month that the group's zone may be in."""

    def drop_titles(champions: Champions) -> None:
        champions.winners = [winner for winner in champions.winners if winner.key != user_key]

    today = datetime.fromtimestamp(services.clock(), UTC).date().isoformat()
    for month in {month_of(day_after(today, days)) for days in (-28, 0, 1)}:
        await _drop_scorer(season_of(services.store, group_key, month), user_key)
    await change_record(services.store, group_space(group_key), CHAMPIONS, Champions, drop_titles)


async def _drop_scorer(table: RankedTable[Scorer], user_key: str) -> None:
    deletion = Write(table.record_name(user_key), None)
    await table.store.commit(table.space, {}, [deletion], [Rank(table.set_name, user_key, None)])


def _season_end(group: Group, month: str) -> float:
    next_month = month_of(day_after(f"{month}-01", 31))
    return group.moment(f"{next_month}-01") + DAY_GRACE + _SETTLING_SECONDS
