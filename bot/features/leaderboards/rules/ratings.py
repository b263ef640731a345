"""Elo ratings for a whole field. What one player gains, their rivals lose.

Two friends therefore cannot both gain by playing each other. A contest that a member started
counts for only the share of the group that played in it, and for each player once a day, so that
one of them gains next to nothing by the other's losing on purpose.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import groupby

from bot.contests.contest import Contest, contest_space
from bot.contests.entries import Entry, entry_name
from bot.contests.groups import load_group
from bot.contests.ranking import Row
from bot.contests.services import Services
from bot.features.leaderboards.records import (
    ALL_TIME,
    DropWeeks,
    Member,
    Skill,
    member_name,
    ratings_name,
    ratings_of,
    week_of,
)
from bot.players.keys import group_space
from bot.storage.records import Transaction, transact
from bot.support.days import day_after

MOST_GAINED = 60
"""Elo's K: what beating a whole field that was sure to win would be worth."""
_CONTESTS_REMEMBERED = 8
_PER_COMMIT = 100


@dataclass(slots=True)
class _Entrant:
    row: Row[Entry]
    day: str
    """The contest's day, in the zone of the group that they played for."""
    before: list[int]
    """Their ratings before the contest: for all time, and for the week."""
    changes: Sequence[int] = ()


def rating_changes(ratings: Sequence[int], places: Sequence[int], weight: float = 1) -> list[int]:
    """What a contest does to each rating. Each player is compared with every other."""
    if len(set(places)) < 2:
        return [0] * len(places)
    at_rating, at_place = Counter(ratings), Counter(places)
    # Both count a tie with oneself as a half, which cancels out.
    expected = {
        own: sum(count / (1 + 10 ** ((other - own) / 400)) for other, count in at_rating.items())
        for own in at_rating
    }
    beaten, behind = {}, 0
    for place in sorted(at_place, reverse=True):
        beaten[place] = behind + at_place[place] / 2
        behind += at_place[place]
    step, last = weight * MOST_GAINED / (len(places) - 1), max(places)
    changes = [int(step * (beaten[p] - expected[r])) for r, p in zip(ratings, places, strict=True)]
    return [min(by, 0) if p == last else by for by, p in zip(changes, places, strict=True)]


async def weight_of(services: Services, contest: Contest, rows: list[Row[Entry]]) -> float:
    """How much a contest counts: in full, or if a member started it, by its share of the group."""
    if not contest.is_by_member:
        return 1
    keys = {row.entry.group for row in rows}
    members = sum([await ratings_of(services.store, key, ALL_TIME).size() for key in keys])
    return (len(rows) - 1) / max(members - 1, len(rows) - 1, 1)


async def rate_contest(services: Services, contest: Contest, rows: list[Row[Entry]]) -> None:
    """Rate each player in the group that they played for, unless that has been done."""
    entrants = await _entrants(services, contest, rows)
    places = [entrant.row.place for entrant in entrants]
    weight = await weight_of(services, contest, [entrant.row for entrant in entrants])
    by_period = [rating_changes([e.before[n] for e in entrants], places, weight) for n in (0, 1)]
    for entrant, *changes in zip(entrants, *by_period, strict=True):
        entrant.changes = changes
    uses_up_the_day = contest.is_by_member and len(entrants) > 1
    for key, in_group in groupby(entrants, lambda entrant: entrant.row.entry.group):
        own = list(in_group)
        await _drop_week_when_over(services, key, own[0].day)
        for start in range(0, len(own), _PER_COMMIT):
            apply = partial(_apply, contest.id, own[start : start + _PER_COMMIT], uses_up_the_day)
            members = await transact(services.store, group_space(key), apply)
            note_changes = partial(_note_changes, contest.id, members)
            await transact(services.store, contest_space(contest.id), note_changes)


async def _entrants(services: Services, contest: Contest, rows: list[Row[Entry]]) -> list[_Entrant]:
    """Those whom the contest rates, group by group. A run that was cut short has rated some."""
    entrants = []
    for key in dict.fromkeys(row.entry.group for row in rows):
        day = contest.day or (await load_group(services.store, key)).today(contest.ends)
        own = [row for row in rows if row.entry.group == key]
        records = Transaction(services.store, group_space(key))
        await records.fetch(*(member_name(row.key) for row in own))
        for row in own:
            member = await records.get(member_name(row.key), Member) or Member(name="")
            is_rated = contest.id in member.rated
            skills = [member.skills.get(period, Skill()) for period in (ALL_TIME, week_of(day))]
            before = [skill.points - (skill.last_change if is_rated else 0) for skill in skills]
            if is_rated or not contest.is_by_member or member.member_contest_day < day:
                entrants.append(_Entrant(row, day, before))
    return entrants


async def _apply(
    contest_id: str, entrants: list[_Entrant], uses_up_the_day: bool, records: Transaction
) -> dict[str, Member]:
    """Store some members' changes, and return those members by key."""
    await records.fetch(*(member_name(entrant.row.key) for entrant in entrants))
    members = {}
    for entrant in entrants:
        key, entry = entrant.row.key, entrant.row.entry
        member = members[key] = await records.get(member_name(key), Member) or Member(name="")
        if contest_id in member.rated:
            continue
        member.name, member.is_removed = entry.name, False
        member.rated = [*member.rated, contest_id][-_CONTESTS_REMEMBERED:]
        member.changes = {id_: by for id_, by in member.changes.items() if id_ in member.rated}
        member.changes[contest_id] = entrant.changes[0]
        if uses_up_the_day:
            member.member_contest_day = entrant.day
        for period, change in zip((ALL_TIME, week_of(entrant.day)), entrant.changes, strict=True):
            skill = member.skills.setdefault(period, Skill())
            skill.points, skill.last_change = skill.points + change, change
            skill.played, skill.won = skill.played + 1, skill.won + entry.has_won
            records.rank(ratings_name(period), key, -skill.points)
        records.put(member_name(key), member)
    return members


async def _note_changes(contest_id: str, members: dict[str, Member], records: Transaction) -> None:
    """Copy each member's new rating into their entry, for the standings to show."""
    await records.fetch(*map(entry_name, members))
    for key, member in members.items():
        entry = await records.get(entry_name(key), Entry)
        if entry and contest_id in member.changes:
            entry.rating = member.skills[ALL_TIME].points
            entry.rating_change = member.changes[contest_id]
            records.put(entry_name(key), entry)


async def _drop_week_when_over(services: Services, group_key: str, day: str) -> None:
    group = await load_group(services.store, group_key)
    tuesday = day_after(day, 8 - date.fromisoformat(day).weekday())  # Sunday's daily closes late.
    await services.jobs.add(DropWeeks(group_key, week_of(day)), group.moment(tuesday))


async def drop_weeks(services: Services, job: DropWeeks) -> None:
    async def drop(keys: list[str], records: Transaction) -> None:
        await records.fetch(*map(member_name, keys))
        for key in keys:
            if member := await records.get(member_name(key), Member):
                for week in [p for p in member.skills if p != ALL_TIME and p <= job.week]:
                    del member.skills[week]
                    records.rank(ratings_name(week), key, None)
                records.put_if_changed(member_name(key), member)

    keys = await ratings_of(services.store, job.group_key, ALL_TIME).player_keys()
    for start in range(0, len(keys), _PER_COMMIT):
        batch = partial(drop, keys[start : start + _PER_COMMIT])
        await transact(services.store, group_space(job.group_key), batch)
