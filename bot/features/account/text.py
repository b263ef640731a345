"""A player's statistics in words."""

from bot.players.statistics import Stats, Tally
from bot.wording.languages import _
from bot.wording.names import duration_text, game_title
from engine.variants import VARIANTS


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
        percent = round(100 * tally.won / tally.played)
        lines.append(_("Win rate: {percent}%").format(percent=percent))
    if tally.assisted:
        lines.append(_("Assisted: {count}").format(count=tally.assisted))
    if tally.best_scores:
        scores = " / ".join(f"{points} {name}" for name, points in tally.best_scores.items())
        best = _("Best score {score}, fewest moves {moves}, fastest {time}")
        fastest = duration_text(tally.fastest or 0)
        lines.append(best.format(score=scores, moves=tally.fewest_moves, time=fastest))
    return lines
