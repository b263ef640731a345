"""Reminders, for players who ask: whether one is due, and when they stop by themselves."""

from dataclasses import dataclass
from datetime import time
from zoneinfo import ZoneInfo

from bot.contests import dailies, schedule
from bot.contests.groups import WORLD, load_group, next_time
from bot.play.actions import SetReminders
from bot.play.dailies import group_id_of
from bot.play.outcomes import Done
from bot.play.seat import Seat
from bot.players.keys import STATS
from bot.players.player import Reminders
from bot.players.statistics import Stats

DEFAULT_HOUR = "19:00"
_MOST_IGNORED = 3


async def set_reminders(seat: Seat, action: SetReminders) -> Done:
    player = seat.player
    if action.hour == "":
        player.reminders = None
        return Done()
    group = await load_group(seat.services.store, next(iter(player.groups), WORLD))
    reminders = player.reminders or Reminders(DEFAULT_HOUR, group.zone)
    reminders.hour = time.fromisoformat(action.hour or reminders.hour).isoformat("minutes")
    reminders.zone = ZoneInfo(action.zone or reminders.zone).key
    reminders.ignored = 0
    player.reminders = reminders
    await seat.services.jobs.add(
        schedule.RemindOfStreak(seat.user.key), _next_hour(seat, reminders)
    )
    return Done()


@dataclass(frozen=True, slots=True)
class StreakCheck:
    at_risk: int = 0
    """The length of the streak, if they should be nudged now."""
    group_id: str = ""
    look_again: float | None = None
    """None with no streak to lose. Their next daily starts the checks again."""


async def check_streak(seat: Seat) -> StreakCheck:
    reminders = seat.player.reminders
    if reminders is None:
        return StreakCheck()
    group = await load_group(seat.services.store, seat.player.daily_group or WORLD)
    today = group.today(seat.now)
    streak = (await seat.records.get(STATS, Stats) or Stats()).daily
    if not streak.length_on(today):
        return StreakCheck()
    game = await seat.summarise(dailies.daily_id(group.key, today))
    can_still_win = streak.day < today and not (game and game.is_over)
    is_time = reminders.local(seat.now).strftime("%H:%M") >= reminders.hour
    is_due = can_still_win and is_time and take_todays_nudge(seat)
    return StreakCheck(streak.length * is_due, group_id_of(group), _next_hour(seat, reminders))


def take_todays_nudge(seat: Seat) -> bool:
    """Whether one may be sent. It is noted beforehand, since a lost nudge is better than two."""
    reminders = seat.player.reminders
    if reminders is None:
        return False
    today = reminders.local(seat.now).date().isoformat()
    if reminders.ignored >= _MOST_IGNORED:
        seat.player.reminders = None
        return False
    if reminders.sent_on >= today:
        return False
    reminders.sent_on = today
    reminders.ignored += 1
    return True


def _next_hour(seat: Seat, reminders: Reminders) -> float:
    return next_time(reminders.hour, reminders.local(seat.now))
