"""Days and times, as the reader would say them."""

from collections.abc import Callable
from datetime import date, datetime
from functools import lru_cache
from typing import TypeAlias
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_skeleton, format_timedelta

from bot.wording.languages import present_language

Clock: TypeAlias = Callable[[float], str]
"""Words a moment. It is absolute, so that a message stays true without being edited."""


def clock_for(platform: str, zone: str) -> Clock:
    """Choose how to word a moment. Discord shows its own timestamps in each reader's zone."""
    if platform == "discord":
        return lambda at: f"<t:{int(at)}:f>"
    return lambda at: moment_text(datetime.fromtimestamp(at, ZoneInfo(zone)))


def moment_text(local: datetime) -> str:
    """Write a moment as ``Sat, Jan 16, 02:00 CET``."""
    zone = local.strftime("%Z")
    zone = zone if zone.isalpha() else f"UTC{zone}"
    return f"{day_text(local.date().isoformat())}, {local:%H:%M} {zone}"


def day_text(day: str) -> str:
    return format_skeleton("MMMEd", datetime.fromisoformat(day), locale=present_language())


def date_text(at: float, now: float, zone: str = "UTC") -> str:
    """Write the day of a moment as ``Jan 16``, with its year if that is not the present one."""
    local, today = (datetime.fromtimestamp(moment, ZoneInfo(zone)) for moment in (at, now))
    return _date_text(local.date(), local.year != today.year, present_language())


@lru_cache(maxsize=1024)
def _date_text(day: date, with_year: bool, language: str) -> str:
    midnight = datetime.fromisoformat(day.isoformat())
    return format_skeleton("yMMMd" if with_year else "MMMd", midnight, locale=language)


def short_day_text(day: str) -> str:
    return format_date(date.fromisoformat(day), "EEE d", locale=present_language())


def month_text(month: str) -> str:
    return format_date(date.fromisoformat(f"{month}-01"), "LLLL y", locale=present_language())


def length_text(seconds: float) -> str:
    return format_timedelta(int(seconds), format="short", threshold=1, locale=present_language())
