"""Times of day and time zones, as people type them."""

import re
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from babel.core import Locale, get_global
from dateutil import parser

from bot.chat.choosing import Chosen
from bot.support.days import zones
from bot.wording.languages import present_language

_TIME_OR_OFFSET = re.compile(
    r"""(?<!\S)(?x:
        \d{1,2} (?:[:.]\d\d)? \s* [ap]\.?m\.?             # 9:30 p.m.
      | at \s+ \d{1,2} (?=$|[\s,]) (?!\s*[ap]\.?m\b)      # at 4, which is no number of suits
      | (?:utc|gmt) \s* [-+−] \s* \d{1,2} (?::?\d\d)?     # utc + 5:30
    )(?!\w)"""
)
"""Finds the times and offsets that may have spaces in them, and so are not one word."""
_OFFSET = re.compile(r"(?:utc|gmt)?([-+−])(\d{1,2})(?::?(\d\d))?")
_OFFERED = 8


def read_time(word: str) -> str | None:
    """Read a time of day, and give it as ``09:00``; None if the word is no time."""
    if not re.fullmatch(r"\d{1,2}([:.h]\d\d|([:.]\d\d)?\s*[ap]\.?m\.?)", word):
        return None
    try:
        return parser.parse(re.sub(r"(?<=\d)[.h](?=\d)", ":", word)).strftime("%H:%M")
    except (ValueError, OverflowError):
        return None


def zones_meant(words: str, now: float) -> list[str]:
    """Find the zones that a name, a city, an offset or an abbreviation could mean."""
    name = "_".join(words.split())
    if name in zones():
        return [zones()[name]]
    if cities := [zone for zone in _places() if zone.casefold().rpartition("/")[2] == name]:
        return cities
    if cities := [zone for zone in _places() if _own_name(zone) == " ".join(words.split())]:
        return cities
    moment = datetime.fromtimestamp(now, UTC)
    if match := _OFFSET.fullmatch(name.replace("_", "")):
        return _zones_at(match[1] == "+", int(match[2]), int(match[3] or 0), moment)
    return _zones_called(name, moment)


def offset_text(zone: str, now: float) -> str:
    """Write a zone's offset as ``UTC+03:00``. Names under ``Etc/`` have the opposite sign."""
    return "UTC" + datetime.fromtimestamp(now, ZoneInfo(zone)).isoformat()[-6:]


def _own_name(zone: str) -> str:
    """The zone's city in the player's language."""
    city = Locale.parse(present_language()).time_zones.get(zone, {}).get("city", "")
    return str(city).casefold()


@cache
def _places() -> list[str]:
    return sorted(set(get_global("zone_territories")) & set(zones().values()))


def _zones_at(is_east: bool, hours: int, minutes: int, moment: datetime) -> list[str]:
    fixed = f"etc/gmt{'-' if is_east else '+'}{hours}"
    if not minutes and fixed in zones():
        return [zones()[fixed]]
    offset = timedelta(hours=hours, minutes=minutes) * (1 if is_east else -1)
    return [zone for zone in _places() if moment.astimezone(ZoneInfo(zone)).utcoffset() == offset]


def _zones_called(abbreviation: str, moment: datetime) -> list[str]:
    """One zone for each different clock that goes by it, in winter or in summer."""
    seasons = [moment, moment + timedelta(days=182)]
    by_clock = defaultdict(list)
    for zone in _places():
        local = [season.astimezone(ZoneInfo(zone)) for season in seasons]
        if abbreviation in [(time.tzname() or "").casefold() for time in local]:
            by_clock[tuple(time.utcoffset() for time in local)].append(zone)
    well_known = set(get_global("windows_zone_mapping").values())
    return [max(same, key=well_known.__contains__) for same in by_clock.values()][:_OFFERED]


def month_of_name(word: str) -> int | None:
    """Read a month, full or short, in English or the player's language. January is 1."""
    for language in ("en", present_language()):
        for widths in Locale.parse(language).months.values():
            for number, name in (*widths["wide"].items(), *widths["abbreviated"].items()):
                if word.rstrip(".") == name.casefold().rstrip("."):
                    return int(number)
    return None


def weekday_of(word: str) -> int | None:
    """Read a weekday, full or short, in English or the player's language. Monday is 0."""
    for language in ("en", present_language()):
        for width in ("wide", "abbreviated"):
            for number, name in Locale.parse(language).days["format"][width].items():
                if word in (name.casefold().rstrip("."), name.casefold().partition("-")[0]):
                    return int(number)
    return None


FILLERS = ("set", "at", "to", "in", "on", "time", "zone")


def take_times(phrases: list[str], text: str) -> str:
    """Move the times and offsets that are more than one word from the text to the list."""
    phrases += _TIME_OR_OFFSET.findall(text)
    return _TIME_OR_OFFSET.sub(" ", text)


def time_and_place(text: str, example: str) -> tuple[str | None, str]:
    """The time of day in some words, and whatever else they say."""
    chosen, place = Chosen(example), []
    phrases: list[str] = []
    words = take_times(phrases, text).rstrip(". ").split()
    for word in phrases + words:
        if found := read_time(word):
            chosen.choose("time", found, word)
        elif word not in FILLERS:
            place.append(word)
    return chosen.get("time"), " ".join(place)
