"""Arithmetic on days, written as ``2027-01-31``, on times of day, and the time zones."""

from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import available_timezones

_NIGHT_ENDS, _NIGHT_BEGINS = 8, 22


def day_after(day: str, days: int = 1) -> str:
    return (date.fromisoformat(day) + timedelta(days=days)).isoformat()


def month_after(month: str, months: int = 1) -> str:
    """Count on from a month that is written as ``2027-01``."""
    year, index = divmod(int(month[:4]) * 12 + int(month[5:]) - 1 + months, 12)
    return f"{year}-{index + 1:02}"


def is_night(local: datetime) -> bool:
    return not _NIGHT_ENDS <= local.hour < _NIGHT_BEGINS


def next_time(clock_time: str, local: datetime) -> float:
    """When the clocks of that zone next show a time like ``09:00``."""
    today = datetime.combine(local.date(), time.fromisoformat(clock_time), local.tzinfo)
    is_to_come = today.timestamp() > local.timestamp()
    return (today if is_to_come else today + timedelta(days=1)).timestamp()


@cache
def zones() -> dict[str, str]:
    """Every zone's name, by its lower case."""
    return {name.casefold(): name for name in available_timezones() if name != "localtime"}
