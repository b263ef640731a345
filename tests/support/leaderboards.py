"""A group's ratings and season, as values."""

from typing import NamedTuple

from bot.core.groups import group_here
from bot.features.leaderboards.records import ALL_TIME, month_of, ratings_of, season_of, week_of
from bot.features.leaderboards.rules.seasons import read_champions
from tests.support.acting import CLUB


class Rated(NamedTuple):
    place: int
    name: str
    rating: int
    won: int
    played: int


async def leaderboard(play, chat=CLUB, period="all"):
    """Every row, best first. The period is "all" or "week"."""
    group, today = await _group_and_day(play, chat)
    period = ALL_TIME if period == "all" else week_of(today)
    rows = []
    async for row in ratings_of(play.services.store, group.key, period).all_rows():
        skill = row.entry.skills[period]
        rows.append(Rated(row.place, row.entry.name, skill.points, skill.won, skill.played))
    return rows


async def rated_places(play, chat=CLUB, period="all"):
    """Each place and name, as in "1 Ann"."""
    return [f"{row.place} {row.name}" for row in await leaderboard(play, chat, period)]


async def group_streak(play, chat=CLUB):
    group, today = await _group_and_day(play, chat)
    return group.streak.length_on(today)


async def season(play, chat=CLUB):
    """The names and points of this month, best first."""
    group, today = await _group_and_day(play, chat)
    rows = season_of(play.services.store, group.key, month_of(today)).all_rows()
    return [(row.entry.name, row.entry.points) async for row in rows]


async def champions(play, chat=CLUB):
    """The names and points of past months' champions, newest first."""
    winners = await read_champions(play.services, chat.key)
    return [(winner.name, winner.points) for winner in reversed(winners)]


async def _group_and_day(play, chat):
    group = await group_here(play.services, chat)
    return group, group.today(play.services.clock())
