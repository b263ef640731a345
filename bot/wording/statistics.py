"""A player's statistics in words."""

from bot.contests.seasons import Champion
from bot.players.statistics import Stats, Tally
from bot.wording.languages import _
from bot.wording.names import duration_text, game_title
from bot.wording.quoting import plain
from bot.wording.times import month_text
from engine.variants import VARIANTS


def daily_streak_text(stats: Stats, today: str) -> str:
    text = _("Daily streak: {count} (best {best})")
    return text.format(count=stats.daily.length_on(today), best=stats.daily.best)


def tally_lines(key: str, tally: Tally) -> list[str]:
    """The first is the kind of game."""
    variant_key, suits = key.split()
    variant = VARIANTS[variant_key]
    lines = [
        game_title(variant, int(suits)),
        _("Played {played}, won {won}, streak {streak} (best {best})").format(
            played=tally.played, won=tally.won, streak=tally.streak, best=tally.best_streak
        ),
    ]
    if tally.played:
        lines.append(
            _("Win rate: {percent}%").format(percent=round(100 * tally.won / tally.played))
        )
    if tally.assisted:
        lines.append(_("Assisted: {count}").format(count=tally.assisted))
    if tally.best_scores:
        scores = " / ".join(f"{points} {name}" for name, points in tally.best_scores.items())
        lines.append(
            _("Best score {score}, fewest moves {moves}, fastest {time}").format(
                score=scores, moves=tally.fewest_moves, time=duration_text(tally.fastest or 0)
            )
        )
    return lines


def champions_text(month: str, winners: list[Champion]) -> str:
    names = ", ".join(plain(winner.name) for winner in winners)
    text = _("Champion of {month}: {names}. Points: {points}.")
    return "👑 " + text.format(month=month_text(month), names=names, points=winners[0].points)
