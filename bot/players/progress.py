"""A player's win rate and accuracy over time, in the game that they play most."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.players.history import GameRow, GameState

MAX_POINTS = 12
_FEWEST_IN_A_POINT = 10


@dataclass(frozen=True, slots=True)
class ProgressPoint:
    at: int
    """When the last of its games was played."""
    win_rate: float
    accuracy: float | None
    """From 0 to 1; None if none of its games has been judged."""


@dataclass(frozen=True, slots=True)
class ProgressOverTime:
    variant: str
    suits: int
    games: int
    window: int
    """How many games each point averages, where there were as many by then."""
    points: tuple[ProgressPoint, ...]
    """Oldest first, with the same number of games between each two."""


def progress_in(rows: Sequence[GameRow]) -> ProgressOverTime | None:
    """Work it out from rows, newest first. None until a game has ended or been put aside."""
    ended = [row for row in rows if row.shows_progress and row.state is not GameState.ON]
    if not ended:
        return None
    variant, suits = Counter((row.variant, row.suits) for row in ended).most_common(1)[0][0]
    games = [row for row in ended if row.suits == suits and row.variant == variant]
    window = max(_FEWEST_IN_A_POINT, len(games) // MAX_POINTS)
    # A young history has points of fewer games, or it would have no line to show.
    last_start = len(games) - (window if len(games) >= 2 * window else math.ceil(len(games) / 4))
    step = max(1, math.ceil(last_start / (MAX_POINTS - 1)))
    points = [_point(games[start : start + window]) for start in range(0, last_start + 1, step)]
    return ProgressOverTime(variant, suits, len(games), window, tuple(reversed(points)))


def _point(games: Sequence[GameRow]) -> ProgressPoint:
    accuracies = [row.accuracy for row in games if row.accuracy is not None]
    win_rate = [row.state for row in games].count(GameState.WON) / len(games)
    return ProgressPoint(games[0].at, win_rate, fmean(accuracies) / 100 if accuracies else None)
