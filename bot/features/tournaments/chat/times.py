"""When a tournament starts and how long it lasts, as people type them.

Each phrase gives one of a day, a start, an end or a length. Nothing is guessed: a second value for
one of those, and a phrase with two readings, are declined by name.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import TypeAlias

from bot.chat.choosing import Chosen
from bot.chat.clock_words import month_of_name, read_time, weekday_of
from bot.chat.refusals import DeclinedError, contradiction, unknown_words
from bot.core.values import LONGEST_CONTEST, Group
from bot.features.tournaments.actions.starting import SHORTEST_SECONDS
from bot.support.days import day_after, next_time
from bot.wording.languages import _
from bot.wording.quoting import plain
from engine.scoring import Scoring

EXAMPLE = "/tournament start saturday 18:00 2h"
_UNITS = {"w": 7 * 86400, "d": 86400, "h": 3600, "m": 60, "s": 1}
_UNIT = r"(?:seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w)(?![^\W\d])"
# "1.30h" is left out, since it could mean 78 minutes or 90.
_AMOUNT = rf"\d{{1,9}}(?:\.(?:\d|25|75)|,5(?=\s*[hdw]))?\s*{_UNIT}"
_LENGTH = rf"(?:\d{{1,2}}h[0-5]\d|{_AMOUNT}(?:\s*(?:and\s+)?{_AMOUNT})*)"
_CLOCK = r"(?:\d{1,2}(?:[:.]\d\d)?\s*[ap]\.?m\.?|\d{1,2}[:.h]\d\d)"
# "To" and "at" also stand for other languages' words: "a las 20:00" arrives as "to at 20:00".
_UNTIL = r"(?:to(?:\s+at)?|until|till|[-–—])"
_NTH = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?"
_YEAR = r"(?:,?\s+(?P<year>\d{4}))?"
_SHORTEST_THAT_COULD_BE_A_TIME = 6
"""In hours. "1h30" is a length, but much of the world writes half past eight as "20h30"."""

_Match: TypeAlias = re.Match[str]


@dataclass(frozen=True, slots=True)
class Timing:
    starts_at: float | None
    local_start: str
    """The time of day that was named; empty if none was."""
    length: float | None
    rest: str
    """The words that say something else."""


def read_timing(text: str, group: Group, now: float) -> Timing:
    """Take the times, days and lengths out of some words, which are in lower case."""
    return _Reader(group, now).read(text)


def read_length(text: str, example: str) -> float:
    """Read words that are one length and nothing else, in seconds."""
    if not re.fullmatch(_LENGTH, text):
        raise unknown_words(text, example)
    parts = re.findall(r"([\d.]+)\s*([a-z]?)", text.replace(",", "."))
    units = [_UNITS[unit or "m"] for _number, unit in parts]
    if units != sorted(set(units), reverse=True):  # "1h 30m" is one length, and "30m 2h" is two.
        raise contradiction(text, example)
    seconds = sum(
        float(number) * unit for (number, _letter), unit in zip(parts, units, strict=True)
    )
    return _checked_length(seconds, text)


def start_time(group: Group, now: float, days_ahead: int, clock_time: str) -> float:
    """The moment of a local time so many days ahead, or a week later if that has passed."""
    day = day_after(group.today(now), days_ahead)
    is_past = group.moment(day, clock_time) <= now
    return group.moment(day_after(day, 7) if is_past else day, clock_time)


def _checked_length(seconds: float, words: str) -> float:
    if not SHORTEST_SECONDS <= seconds <= LONGEST_CONTEST:
        complaint = _("A tournament lasts up to 14 days, not “{word}”; try {example}.")
        raise DeclinedError(complaint.format(word=plain(words), example=EXAMPLE))
    return seconds


def _two_readings(words: str, first: str, second: str) -> DeclinedError:
    complaint = _("“{word}” has two readings; write “{first}” or “{second}”.")
    return DeclinedError(complaint.format(word=plain(words), first=first, second=second))


class _Reader:
    def __init__(self, group: Group, now: float) -> None:
        self._group, self._now = group, now
        self._today = group.local(now).date()
        self._chosen = Chosen(EXAMPLE)
        self._words: dict[str, str] = {}

    def read(self, text: str) -> Timing:
        on, month = r"(?:(?:at|on)\s+)*", rf"(?P<month>{_months(text)})\.?"
        # In order: each takes its phrases out of the text, unless it answers False.
        phrases: list[tuple[str, Callable[[_Match], bool | None]]] = [
            (rf"{on}(?P<year>\d{{4}})-(?P<month>\d\d?)-(?P<day>\d\d?)", self._date),
            (rf"{on}(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{{4}}|\d\d)?", self._date),
            (rf"{on}(?P<day>\d\d?)/(?P<month>\d\d?)(?:/(?P<year>\d{{4}}))?", self._slashed_date),
            (rf"{on}{_NTH}\s+(?:of\s+|de\s+)?{month}{_YEAR}", self._date),
            (rf"{on}{month}\s+{_NTH}{_YEAR}", self._date),
            (rf"{on}(?P<word>[^\W\d_][\w-]*)\.?(?!\s+scoring)", self._day_word),
            (rf"(?:(?:at|from)\s+)?({_CLOCK})\s*{_UNTIL}\s*({_CLOCK})", self._span),
            (rf"(?:until|till)\s+({_CLOCK})", lambda match: self._clock("end", match[1])),
            (rf"to\s+({_CLOCK})", self._start_or_end),
            (rf"(?:for|to)\s+({_LENGTH})", lambda match: self._length("length", match[1])),
            (rf"(?:at\s+)?in\s+({_LENGTH})", lambda match: self._length("wait", match[1])),
            (r"(?:to\s+)?at\s+(\d\d?)h", lambda match: self._clock("start", f"{match[1]}:00")),
            (rf"(?:(?:at|to)\s+)?(?:at|from)\s+({_CLOCK})(?<!\.\d\d)", self._start),
            (_LENGTH, self._bare_length),
            (rf"(?:at\s+)?(\d\d?:\d\d|{_CLOCK}(?<!\d))", self._start),
            (rf"(?:to\s+)?{on}(?P<day>\d\d?)\.(?P<month>\d\d)", self._dotted),
        ]
        for pattern, take in phrases:
            text = re.sub(rf"(?<!\S)(?:{pattern})(?=[,.]?(?:\s|$))[,.]?", _taking(take), text)
        has_lone_time = "start" in self._chosen and not self._has_day
        if has_lone_time and re.search(r"\bsun\b(?!\s+scoring)", text):
            raise _two_readings("sun", "sunday", "sun scoring")
        starts_at = self._starts_at()
        return Timing(starts_at, self._chosen.get("start", ""), self._seconds(starts_at), text)

    @property
    def _has_day(self) -> bool:
        return bool(self._chosen.keys() & {"date", "weekday"})

    def _choose(self, name: str, value: object, words: str) -> None:
        self._chosen.choose(name, value, words)
        self._words[name] = words

    def _date(self, match: _Match) -> None:
        found = self._next_date(match["day"], match["month"], match.groupdict().get("year"))
        if found is None:
            raise unknown_words(match[0], EXAMPLE)
        self._choose("date", found, match[0])

    def _next_date(self, day: str, month: str, year: str | None = None) -> date | None:
        """The date with this day and month, by default the next; None if there is no such day."""
        number = int(month) if month.isdecimal() else month_of_name(month) or 0
        is_next_year = (number, int(day)) < (self._today.month, self._today.day)
        full_year = int(year) % 100 + 2000 if year and len(year) == 2 else int(year or 0)
        try:
            return date(full_year or self._today.year + is_next_year, number, int(day))
        except ValueError:
            return None

    def _slashed_date(self, match: _Match) -> None:
        one, other, year = match["day"], match["month"], match["year"]
        readings = {self._next_date(one, other, year), self._next_date(other, one, year)}
        found = sorted(filter(None, readings))
        if len(found) > 1:
            raise _two_readings(match[0], *map(str, found))
        if not found:
            raise unknown_words(match[0], EXAMPLE)
        self._choose("date", found[0], match[0])

    def _dotted(self, match: _Match) -> None:
        """Read "20.03", which is a date beside another time, and a time beside another day."""
        words = f"{match['day']}.{match['month']}"
        day = self._next_date(match["day"], match["month"])
        if day and (not read_time(words) or "start" in self._chosen):
            self._choose("date", day, words)
        else:
            self._clock("start", words)

    def _day_word(self, match: _Match) -> bool:
        word = match["word"]
        if word == Scoring.SUN and match.start() == match.start("word"):
            return False  # Only "on sun" is surely the day.
        if word in ("today", "tonight", "tomorrow"):
            self._choose("date", self._today + timedelta(days=word == "tomorrow"), word)
        elif (weekday := weekday_of(word)) is not None:
            self._choose("weekday", weekday, word)
        else:
            return False
        return True

    def _clock(self, name: str, words: str) -> None:
        clock_time = read_time(words)
        if clock_time is None:
            raise unknown_words(words, EXAMPLE)
        dotted = None if self._has_day else re.fullmatch(r"(\d+)\.(\d+)", words)
        if dotted and (day := self._next_date(dotted[1], dotted[2])):
            raise _two_readings(words, clock_time, day.isoformat())
        self._choose(name, clock_time, words)

    def _start(self, match: _Match) -> None:
        self._clock("start", match[1])

    def _start_or_end(self, match: _Match) -> None:
        raise _two_readings(match[0], f"at {match[1]}", f"until {match[1]}")

    def _span(self, match: _Match) -> None:
        self._clock("start", match[1])
        self._clock("end", match[2])

    def _length(self, name: str, words: str) -> None:
        self._choose(name, read_length(words, EXAMPLE), words)

    def _bare_length(self, match: _Match) -> None:
        words = match[0].rstrip(",.")
        hours = re.fullmatch(r"(\d+)h\d\d", words)
        if hours and _SHORTEST_THAT_COULD_BE_A_TIME <= int(hours[1]) < 24:
            raise _two_readings(words, words.replace("h", ":"), f"{words}m")
        self._length("length", words)

    def _starts_at(self) -> float | None:
        chosen, group, now = self._chosen, self._group, self._now
        day, weekday, clock_time = chosen.get("date"), chosen.get("weekday"), chosen.get("start")
        if "wait" in chosen:
            if chosen.keys() & {"date", "weekday", "start"}:
                raise contradiction(self._words["wait"], EXAMPLE)
            return now + float(chosen["wait"])
        if day and weekday not in (None, day.weekday()):
            raise contradiction(self._words["weekday"], EXAMPLE)
        if clock_time is None:
            if (day and day != self._today) or weekday is not None:
                raise DeclinedError(_("At what time? Try {example}.").format(example=EXAMPLE))
            return None
        if weekday is not None and not day:
            return start_time(group, now, (weekday - self._today.weekday()) % 7, clock_time)
        if day is None:
            return next_time(clock_time, group.local(now))
        if group.moment(day.isoformat(), clock_time) <= now:
            words = plain(f"{self._words['date']} {self._words['start']}")
            raise DeclinedError(_("“{word}” has already passed.").format(word=words))
        return group.moment(day.isoformat(), clock_time)

    def _seconds(self, starts_at: float | None) -> float | None:
        if "end" not in self._chosen:
            return self._chosen.get("length")
        start: datetime = self._group.local(starts_at or self._now)
        seconds = next_time(self._chosen["end"], start) - start.timestamp()
        self._choose("length", seconds, self._words["end"])
        return _checked_length(seconds, self._words["end"])


def _months(text: str) -> str:
    """A pattern for those of the text's words that are months."""
    return "|".join(filter(month_of_name, re.findall(r"[^\W\d_]+", text))) or "(?!)"


def _taking(take: Callable[[_Match], bool | None]) -> Callable[[_Match], str]:
    return lambda match: match[0] if take(match) is False else " "
