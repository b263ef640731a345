"""Which game a group's daily is on each day. A week may climb from easy to hard."""

from datetime import date

from bot.contests.groups import Group
from engine.coaching import Grade
from engine.variants import (
    GIGANTIC,
    RELAXED,
    SPIDER,
    SPIDERETTE,
    SPIDERWORT,
    VARIANTS,
    WISP,
    Variant,
)

# From Monday. A day with two games has each in alternate weeks.
_WEEK = (
    [(SPIDER, 1)],
    [(WISP, 1), (SPIDERETTE, 1)],
    [(SPIDERWORT, 1), (GIGANTIC, 1)],
    [(RELAXED, 2)],
    [(SPIDER, 2)],
    [(RELAXED, 4)],
    [(SPIDER, 4)],
)
_GRADES = (Grade.EASY,) * 2 + (Grade.MEDIUM,) * 3 + (Grade.HARD,) * 2


def daily_game(group: Group, day: str) -> tuple[Variant, int]:
    """The variant, and the number of suits."""
    if not group.climbs:
        return VARIANTS[group.variant], group.suits
    weeks, weekday = divmod(date.fromisoformat(day).toordinal() - 1, 7)
    games = _WEEK[weekday]
    return games[weeks % len(games)]


def daily_grade(group: Group, day: str) -> Grade | None:
    return _GRADES[date.fromisoformat(day).weekday()] if group.climbs else None
