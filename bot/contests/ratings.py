"""Each group's leaderboards: a Bradley-Terry rating for all time, and one that starts each week."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import ClassVar

import msgspec
from openskill.models import BradleyTerryFull

from bot.contests.contest import Contest, contest_space
from bot.contests.entries import Entry, entry_name
from bot.contests.groups import Group, group_space
from bot.contests.standings import Row
from bot.storage.base import Store
from bot.storage.records import Migration, Record, Transaction, load, only_adds_fields, transact

ALL_TIME = "all"

_MODEL = BradleyTerryFull()
"""Of openskill's models, the one that keeps tied players level and above those they beat."""
_HEAT = 32
"""The model's cost grows with the square of the field."""
_REMEMBERED = 8


class Skill(msgspec.Struct):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    played: int = 0
    won: int = 0

    @property
    def points(self) -> int:
        """The model's cautious estimate, scaled so that a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


class Member(Record):
    FORMAT = 2
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {1: only_adds_fields}

    name: str
    skills: dict[str, Skill] = msgspec.field(default_factory=dict)
    """For all time, and for the last week that they played in."""
    rated: list[str] = msgspec.field(default_factory=list)
    """Their latest contests, so that none counts twice."""
    is_removed: bool = False
    """An admin has taken them off the leaderboards, until they play again."""
    changes: dict[str, int] = msgspec.field(default_factory=dict)
    """What each of those contests did to their rating."""


def member_name(user_key: str) -> str:
    return f"member:{user_key}"


def board_name(period: str) -> str:
    return f"board:{period}"


def week_of(day: str) -> str:
    return date.fromisoformat(day).strftime("%G-W%V")


def rated_rows(contest: Contest, rows: list[Row]) -> list[Row]:
    """Those who made a move, in the places that they earned.

    A rival's disqualification does not count here, and whoever cut the contest short comes last.
    """

    def earned(row: Row) -> Entry:
        is_out = row.entry.disqualified and not row.entry.is_disqualified_by_rival
        return msgspec.structs.replace(row.entry, disqualified=is_out)

    def standing(row: Row) -> tuple[bool, float]:
        return row.key in contest.interferers, row.entry.standing(contest.terms.order)

    movers = [row for row in rows if row.entry.result and row.entry.result.moves]
    ordered = sorted((replace(row, entry=earned(row)) for row in movers), key=standing)
    places: dict[tuple[bool, float], int] = {}
    return [
        replace(row, place=places.setdefault(standing(row), place))
        for place, row in enumerate(ordered, 1)
    ]


async def rate(store: Store, group: Group, contest: Contest, rows: list[Row]) -> None:
    """A large field is dealt into heats like cards, so that each spans the whole standings."""
    week = week_of(contest.day or group.today(contest.ends))
    heats = math.ceil(len(rows) / _HEAT)
    for heat in range(heats):
        work = partial(_rate_heat, group.key, contest.id, week, rows[heat::heats])
        members = await transact(store, group_space(group.key), work)
        await transact(
            store, contest_space(contest.id), partial(_note_changes, contest.id, members)
        )


async def _note_changes(contest_id: str, members: dict[str, Member], records: Transaction) -> None:
    await records.fetch(*map(entry_name, members))
    for key, member in members.items():
        entry = await records.get(entry_name(key), Entry)
        if entry and contest_id in member.changes:
            entry.rating = member.skills[ALL_TIME].points
            entry.rating_change = member.changes[contest_id]
            records.put(entry_name(key), entry)


@dataclass(frozen=True, slots=True)
class Rated:
    place: int
    key: str
    name: str
    skill: Skill


async def size(store: Store, group: str, period: str) -> int:
    return await store.count(group_space(group), board_name(period))


async def page(store: Store, group: str, period: str, skip: int, limit: int) -> list[Rated]:
    members = await store.members(group_space(group), board_name(period), skip=skip, limit=limit)
    found = [await row_of(store, group, period, key) for key, _points in members]
    return [rated for rated in found if rated]


async def row_of(store: Store, group: str, period: str, user_key: str) -> Rated | None:
    member = await load(store, group_space(group), member_name(user_key), Member)
    if member is None or member.is_removed or period not in member.skills:
        return None
    skill = member.skills[period]
    ahead = await store.count(group_space(group), board_name(period), below=-skill.points)
    return Rated(ahead + 1, user_key, member.name, skill)


async def rename(store: Store, group: str, user_key: str, name: str) -> None:
    async def work(records: Transaction) -> None:
        member = await records.get(member_name(user_key), Member)
        if member and member.name != name[:64]:
            member.name = name[:64]
            records.put(member_name(user_key), member)

    await transact(store, group_space(group), work)


async def set_removed(store: Store, group: str, user_key: str, is_removed: bool) -> str | None:
    """Their rating is kept, so this can be taken back. Returns their name, if they have one."""

    async def work(records: Transaction) -> str | None:
        member = await records.get(member_name(user_key), Member)
        if member is None:
            return None
        member.is_removed = is_removed
        for period, skill in member.skills.items():
            records.rank(board_name(period), user_key, None if is_removed else -skill.points)
        records.put(member_name(user_key), member)
        return member.name

    return await transact(store, group_space(group), work)


async def forget(store: Store, group: str, user_key: str) -> None:
    async def work(records: Transaction) -> None:
        member = await records.get(member_name(user_key), Member)
        for period in member.skills if member else ():
            records.rank(board_name(period), user_key, None)
        records.delete(member_name(user_key))

    await transact(store, group_space(group), work)


async def _rate_heat(
    group: str, contest_id: str, week: str, rows: list[Row], records: Transaction
) -> dict[str, Member]:
    """Returns the group's own members, by key."""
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
            records.rank(board_name(old), row.key, None)
        for period, skill in member.skills.items():
            records.rank(board_name(period), row.key, -skill.points)
        records.put(member_name(row.key), member)
    return own


def _update(skills: list[Skill], rows: list[Row]) -> None:
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    # A tie of everyone shows nothing, but the model would grow surer, and so raise them all.
    if len({row.place for row in rows}) > 1:
        teams = _MODEL.rate(teams, ranks=[float(row.place) for row in rows])
    # The model counts a game against each rival, though all of them rest on one deal.
    share = max(1, len(teams) - 1) ** -0.5
    for skill, (rating,), row in zip(skills, teams, rows, strict=True):
        skill.mu += share * (rating.mu - skill.mu)
        skill.sigma += share**2 * (rating.sigma - skill.sigma)
        skill.played += 1
        skill.won += row.entry.has_won
