"""A player's statistics in words."""

from babel.numbers import format_decimal

from bot.players.habits import WorstHabit
from bot.players.progress import ProgressOverTime
from bot.players.statistics import Stats, Tally
from bot.wording.languages import N_, _, ngettext, present_language
from bot.wording.names import duration_text, game_title
from bot.wording.times import date_text
from engine.coaching import Habit
from engine.variants import VARIANTS

_HABITS = {
    Habit.EARLY_DEAL: N_("dealing while a card could still be turned"),
    Habit.LOST_GAP: N_("giving up an empty column"),
    Habit.MISSED_GAP: N_("missing a way to empty a column"),
    Habit.OFF_SUIT: N_("building off suit"),
    Habit.MISSED_JOIN: N_("leaving cards apart that could be joined in suit"),
}


def habit_text(worst: WorstHabit) -> str:
    text = _(
        "Your costliest habit is {habit}: it came up in {games} of your last {total} reviewed "
        "games, and took {points} points a game off your chance to win."
    )
    points = format_decimal(
        round(100 * worst.cost, int(worst.cost < 0.1)), locale=present_language()
    )
    return text.format(
        habit=_(_HABITS[worst.habit]), games=worst.games, total=worst.of, points=points
    )


def progress_title(progress: ProgressOverTime) -> str:
    game = game_title(VARIANTS[progress.variant], progress.suits)
    text = ngettext("{game}: {count} game", "{game}: {count} games", progress.games)
    return text.format(game=game, count=progress.games)


def progress_dates(progress: ProgressOverTime, now: float, zone: str) -> tuple[str, str]:
    """The days of the first point and the last. The first is empty if there is only one point."""
    first, last = (date_text(progress.points[end].at, now, zone) for end in (0, -1))
    return first if len(progress.points) > 1 else "", last


def latest_texts(progress: ProgressOverTime) -> tuple[str, str]:
    """The win rate and the accuracy at the last point."""
    latest = progress.points[-1]
    accuracy = "…" if latest.accuracy is None else f"{latest.accuracy:.0%}"
    return (
        _("Win rate: {percent}%").format(percent=round(100 * latest.win_rate)),
        _("Accuracy: {percent}").format(percent=accuracy),
    )


def window_text(progress: ProgressOverTime) -> str:
    return _("Each point averages up to {count} games.").format(count=progress.window)


def progress_in_words(progress: ProgressOverTime) -> str:
    """All that the picture shows, for a screen reader."""
    wins = ", ".join(f"{point.win_rate:.0%}" for point in progress.points)
    known = [f"{point.accuracy:.0%}" for point in progress.points if point.accuracy is not None]
    lines = [f"{progress_title(progress)}.", _("Win rate, oldest first: {list}.").format(list=wins)]
    if known:
        lines.append(_("Accuracy, oldest first: {list}.").format(list=", ".join(known)))
    return " ".join(lines)


def daily_streak_text(stats: Stats, length: int) -> str:
    return _("Daily streak: {count} (best {best})").format(count=length, best=stats.daily.best)


def tally_lines(key: str, tally: Tally) -> list[str]:
    """A player's totals for one kind of game, which the first line names."""
    variant_key, suits = key.split()
    lines = [
        game_title(VARIANTS[variant_key], int(suits)),
        _("Played {played}, won {won}, streak {streak} (best {best})").format(
            played=tally.played, won=tally.won, streak=tally.streak, best=tally.best_streak
        ),
    ]
    if tally.played:
        share = round(100 * tally.won / tally.played)
        lines.append(_("Win rate: {percent}%").format(percent=share))
    if tally.assisted:
        lines.append(_("Assisted: {count}").format(count=tally.assisted))
    if tally.best_scores:
        scores = " / ".join(f"{points} {name}" for name, points in tally.best_scores.items())
        best = _("Best score {score}, fewest moves {moves}, fastest {time}")
        fastest = duration_text(tally.fastest or 0)
        lines.append(best.format(score=scores, moves=tally.fewest_moves, time=fastest))
    return lines
