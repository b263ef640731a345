"""Rating a contest's players with a Bradley-Terry model, for all time and for the week."""

import math
from functools import partial

from bot.contests.contest import Contest, contest_space
from bot.contests.entries import Entry, entry_name
from bot.contests.groups import Group
from bot.contests.ranking import Row
from bot.features.leaderboards.records import (
    ALL_TIME,
    RATING_MODEL,
    Member,
    Skill,
    member_name,
    ratings_name,
    week_of,
)
from bot.players.keys import group_space
from bot.storage.base import Store
from bot.storage.records import Transaction, transact

_HEAT = 32
"""How many players are rated together. The model's cost grows with the square of this."""
_REMEMBERED = 8


async def rate_contest(
    store: Store, group: Group, contest: Contest, rows: list[Row[Entry]]
) -> None:
    """Rate a group's members. A large field is split into heats that each span the standings."""
    week = week_of(contest.day or group.today(contest.ends))
    heats = math.ceil(len(rows) / _HEAT)
    for heat in range(heats):
        work = partial(_rate_heat, group.key, contest.id, week, rows[heat::heats])
        members = await transact(store, group_space(group.key), work)
        await transact(
            store, contest_space(contest.id), partial(_note_changes, contest.id, members)
        )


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
    group: str, contest_id: str, week: str, rows: list[Row[Entry]], records: Transaction
) -> dict[str, Member]:
    """Rate one heat, unless that has been done. Returns the group's own members, by key."""
    # Entrants from a linked group count as newcomers here, and are rated in their own group.
    await records.fetch(*(member_name(row.key) for row in rows))
    members = [await records.get(member_name(row.key), Member) or Member(name="") for row in rows]
    own = {row.key: m for row, m in zip(rows, members, strict=True) if row.entry.group == group}
    if any(contest_id in member.rated for member in members):
        return own
    before = {key: member.skills.get(ALL_TIME, Skill()).points for key, member in own.items()}
    for period in (ALL_TIME, week):
        _update([member.skills.setdefault(period, Skill()) for member in members], rows)
    for row, member in zip(rows, members, strict=True):
        if row.entry.group != group:
            continue
        member.name = row.entry.name
        member.is_removed = False
        member.rated = [*member.rated, contest_id][-_REMEMBERED:]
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
