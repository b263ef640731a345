"""Checking the values that an action would store. Each function refuses one that is not valid."""

from collections.abc import Container
from datetime import time
from typing import TypeVar

from bot.core.refusals import Reason, RefusedError
from bot.support.days import zones

_T = TypeVar("_T")


def checked_choice(value: _T, choices: Container[object]) -> _T:
    if value not in choices:
        raise RefusedError(Reason.BAD_SETTING)
    return value


def checked_zone(name: str) -> str:
    return zones()[checked_choice(name.casefold(), zones())]


def checked_time(text: str) -> str:
    """Give a time of day as ``09:00``."""
    try:
        parsed = time.fromisoformat(text)
    except ValueError:
        raise RefusedError(Reason.BAD_SETTING) from None
    checked_choice(parsed.tzinfo, [None])
    return parsed.isoformat("minutes")
