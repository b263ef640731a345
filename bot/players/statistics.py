"""A player's own statistics. They share the player's space, so they change with the move."""

from datetime import date

import msgspec

from bot.players.games import SavedGame, Tallied
from bot.players.keys import STATS
from bot.storage.records import Record, Transaction

_RECENT_KEPT = 12


class Streak(msgspec.Struct, omit_defaults=True):
    """Days in a row with a win."""

    day: str = ""
    length: int = 0
    best: int = 0

    def extend(self, day: str) -> None:
        if day > self.day:
            self.length = self.length + 1 if self._days_until(day) == 1 else 1
            self.day = day
            self.best = max(self.best, self.length)

    def length_on(self, day: str) -> int:
        """A streak lives on until a whole day has passed without a win."""
        return self.length if self._days_until(day) <= 1 else 0

    def _days_until(self, day: str) -> int:
        return (date.fromisoformat(day) - date.fromisoformat(self.day or "0001-01-01")).days


class Tally(msgspec.Struct, omit_defaults=True):
    played: int = 0
    won: int = 0
    assisted: int = 0
    """Those of the finished games that had /check or /solve. They set no record."""
    best_scores: dict[str, int] = msgspec.field(default_factory=dict)
    """By scoring, since they cannot be compared."""
    fewest_moves: int | None = None
    fastest: float | None = None
    streak: int = 0
    best_streak: int = 0


class RecentGame(msgspec.Struct, frozen=True):
    runs: int
    of: int
    """How many runs would have won it."""
    moves: int


class Stats(Record):
    tallies: dict[str, Tally] = msgspec.field(default_factory=dict)
    """By variant and suits, as ``spider 1``."""
    recent: list[RecentGame] = msgspec.field(default_factory=list)
    daily: Streak = msgspec.field(default_factory=Streak)


async def tally(records: Transaction, saved: SavedGame) -> None:
    """Count what is new about the game: its first move, its end, or both. Save it afterwards."""
    reached = Tallied.ENDED if saved.is_over else Tallied.PLAYED
    if not saved.game.moves or saved.tallied >= reached:
        return
    stats = await records.get(STATS, Stats) or Stats()
    start = saved.game.opening
    totals = stats.tallies.setdefault(f"{start.variant.key} {start.suits}", Tally())
    if saved.tallied is Tallied.NOT_YET:
        totals.played += 1
    if saved.is_over and saved.assisted:
        totals.assisted += 1
    if saved.game.won and saved.assisted:
        totals.won += 1
    elif saved.game.won:
        _count_win(totals, saved)
        if saved.day:
            stats.daily.extend(saved.day)
    elif saved.is_over and not saved.practice:
        totals.streak = 0
    if saved.is_over:
        latest = RecentGame(saved.view().runs, start.variant.runs, saved.game.moves)
        stats.recent = [*stats.recent, latest][-_RECENT_KEPT:]
    saved.tallied = reached
    records.put(STATS, stats)


def _count_win(totals: Tally, saved: SavedGame) -> None:
    game = saved.game
    score = saved.view().score
    seconds = saved.seconds or 0
    totals.won += 1
    totals.best_scores[game.scoring.value] = max(score, totals.best_scores.get(game.scoring, score))
    totals.fewest_moves = min(game.moves, totals.fewest_moves or game.moves)
    totals.fastest = seconds if totals.fastest is None else min(seconds, totals.fastest)
    if not saved.practice:
        totals.streak += 1
        totals.best_streak = max(totals.best_streak, totals.streak)
