"""Turning reminders on, whether one is due, and when they stop by themselves."""

from dataclasses import dataclass

from bot.contests.contest import DAY_GRACE, Contest, load_contest
from bot.contests.services import Services
from bot.contests.standings import standings_of
from bot.contests.summaries import ContestSummary, summary_of
from bot.core.actions import Action
from bot.core.checking import checked_time, checked_zone
from bot.core.feature import Feature
from bot.core.groups import daily_streak, groups_with_dailies, usual_group
from bot.core.loaded_game import LoadedGame
from bot.core.outcomes import Done
from bot.core.transaction import PlayerTransaction
from bot.features.dailies.actions import group_id_of
from bot.features.dailies.rules import daily_id
from bot.features.reminders.records import RemindOfStart, RemindOfStreak
from bot.players.keys import STATS
from bot.players.player import Reminders
from bot.players.statistics import Stats
from bot.support.days import day_after, next_time

_DEFAULT_HOUR = "19:00"
_MOST_IGNORED = 3


@dataclass(frozen=True)
class SetReminders(Action[Done]):
    """Turn reminders on or off. What is None is kept: at first, 19:00 in their group's zone."""

    hour: str | None = None
    """A local time like ``19:00``, or empty for no reminders."""
    zone: str | None = None


@dataclass(frozen=True, slots=True)
class StreakAtRisk:
    """A streak, and the daily that would keep it going."""

    streak: int
    group_id: str
    contest_id: str
    """Empty if nobody has opened that daily yet."""
    ends: float


@dataclass(frozen=True, slots=True)
class StreakCheck:
    risk: StreakAtRisk | None = None
    """None unless they should be reminded now."""
    look_again: float | None = None
    """When to check next. With no streak it is None, and their next daily starts the checks."""


async def set_reminders(tx: PlayerTransaction, action: SetReminders) -> Done:
    player = tx.player
    if action.hour == "":
        player.reminders = None
        return Done()
    group = await usual_group(tx)
    reminders = player.reminders or Reminders(_DEFAULT_HOUR, group.zone)
    reminders.hour = checked_time(action.hour or reminders.hour)
    reminders.zone = checked_zone(action.zone or reminders.zone)
    reminders.ignored = 0
    player.reminders = reminders
    await tx.services.jobs.add(RemindOfStreak(tx.actor.key), _next_hour(tx, reminders))
    return Done()


async def check_streak(tx: PlayerTransaction) -> StreakCheck:
    """Find out whether to remind the player of their streak now, and if so, note that."""
    reminders = tx.player.reminders
    if reminders is None:
        return StreakCheck()
    if not await daily_streak(tx):
        return StreakCheck()
    is_time = reminders.local(tx.now).strftime("%H:%M") >= reminders.hour
    risk = await _streak_at_risk(tx) if is_time else None
    return StreakCheck(
        risk if risk and _use_todays_reminder(tx) else None, _next_hour(tx, reminders)
    )


async def _streak_at_risk(tx: PlayerTransaction) -> StreakAtRisk | None:
    """Find a daily for the day after their last win, which is on today and which they can win."""
    streak = (await tx.records.get(STATS, Stats) or Stats()).daily
    day = day_after(streak.day)
    for group in await groups_with_dailies(tx):
        game = await tx.summarise(daily_id(group.key, day))
        if group.today(tx.now) == day and not (game and game.is_over):
            daily = await load_contest(tx.store, daily_id(group.key, day))
            ends = daily.ends if daily else group.moment(day_after(day)) + DAY_GRACE
            return StreakAtRisk(streak.length, group_id_of(group), daily.id if daily else "", ends)
    return None


async def check_start(tx: PlayerTransaction, contest_id: str) -> ContestSummary | None:
    """Return the contest if the player should be reminded now that it has begun, and note that."""
    contest = await load_contest(tx.store, contest_id)
    if contest is None or not contest.is_running(tx.now):
        return None
    row = await standings_of(tx.store, contest).row_of(tx.actor.key)
    is_due = row is not None and not row.entry.result and _use_todays_reminder(tx)
    return summary_of(contest) if is_due else None


def _use_todays_reminder(tx: PlayerTransaction) -> bool:
    """Note today's reminder as sent, if it may be. Noting it first means that none comes twice."""
    reminders = tx.player.reminders
    if reminders is None:
        return False
    today = reminders.local(tx.now).date().isoformat()
    if reminders.ignored >= _MOST_IGNORED:
        tx.player.reminders = None
        return False
    if reminders.sent_on >= today:
        return False
    reminders.sent_on = today
    reminders.ignored += 1
    return True


def _next_hour(tx: PlayerTransaction, reminders: Reminders) -> float:
    return next_time(reminders.hour, reminders.local(tx.now))


async def _note_entry(tx: PlayerTransaction, _contest: Contest, _group_key: str) -> None:
    if tx.player.reminders:
        tx.player.reminders.ignored = 0


async def _watch_streak(tx: PlayerTransaction, game: LoadedGame) -> None:
    if game.saved.day and game.saved.game.moves and tx.player.reminders:
        await tx.run_soon(RemindOfStreak(tx.owner.key), at_commit=False)


async def _remind_entrants(services: Services, contest_id: str, keys: list[str]) -> None:
    for key in keys:
        await services.jobs.add(RemindOfStart(key, contest_id), services.clock())


FEATURE = Feature(
    actions={SetReminders: set_reminders},
    on_contest_entered=(_note_entry,),
    on_contest_begun=(_remind_entrants,),
    on_game_ended=(_watch_streak,),
)
