"""The week of dailies that climbs from an easy Monday to a hard weekend."""

from datetime import date

from engine.coaching import Grade
from engine.variants import GIGANTIC, RELAXED, SPIDER, SPIDERETTE, SPIDERWORT, WISP, Variant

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


def game_of(day: str) -> tuple[Variant, int]:
    weeks, weekday = divmod(date.fromisoformat(day).toordinal() - 1, 7)
    games = _WEEK[weekday]
    return games[weeks % len(games)]


def grade_of(day: str) -> Grade:
    return _GRADES[date.fromisoformat(day).weekday()]
