"""A player's own statistics. They share the player's space, so they change with the move."""

from collections.abc import Mapping
from datetime import date
from typing import ClassVar

import msgspec

from bot.players.fairness import counts
from bot.players.games import Best, SavedGame, Tallied
from bot.players.keys import STATS
from bot.players.known_deals import note_seen
from bot.storage.records import Migration, Record, Transaction, only_adds_fields

_RECENT_KEPT = 12
_EARLIER_KEPT = 3


def _number(day: str) -> int:
    return date.fromisoformat(day).toordinal()


class Streak(msgspec.Struct, omit_defaults=True):
    """Days in a row with a win."""

    day: str = ""
    length: int = 0
    best: int = 0
    earlier: list[tuple[str, int]] = msgspec.field(default_factory=list)
    """The last day and length of a few streaks before this one, which a late win may join up."""

    def extend(self, day: str) -> None:
        """Count a day with a win. Days may come in any order."""
        streaks = [*self.earlier, (self.day, self.length), (day, 1)]
        numbered = [(_number(last), length) for last, length in streaks if length]
        spans = sorted((last - length + 1, last) for last, length in numbered)
        merged = [spans[0]]
        for first, last in spans[1:]:
            if first <= merged[-1][1] + 1:
                merged[-1] = (merged[-1][0], max(last, merged[-1][1]))
            else:
                merged.append((first, last))
        streaks = [(date.fromordinal(last).isoformat(), last - first + 1) for first, last in merged]
        self.best = max(self.best, *(length for _last, length in streaks))
        self.day, self.length = streaks[-1]
        self.earlier = streaks[-1 - _EARLIER_KEPT : -1]

    def length_on(self, day: str) -> int:
        """Its length as of a day: 0 once a whole day has passed without a win."""
        return self.length if self.day and _number(day) - _number(self.day) <= 1 else 0


class Tally(msgspec.Struct, omit_defaults=True):
    played: int = 0
    won: int = 0
    assisted: int = 0
    """Those of the finished games that had /check or /solve. They set no record."""
    best_scores: dict[str, int] = msgspec.field(default_factory=dict)
    """The best score under each scoring, since those cannot be compared."""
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
    FORMAT = 2
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {1: only_adds_fields}

    tallies: dict[str, Tally] = msgspec.field(default_factory=dict)
    """By variant and suits, as ``spider 1``."""
    recent: list[RecentGame] = msgspec.field(default_factory=list)
    """The last few games to end, the latest last."""
    daily: Streak = msgspec.field(default_factory=Streak)


async def tally(records: Transaction, saved: SavedGame) -> None:
    """Count what is new about the game: its first move, its end, or both. Save it afterwards."""
    reached = Tallied.ENDED if saved.is_over else Tallied.PLAYED
    if saved.side or not saved.game.moves or saved.tallied >= reached:
        return
    await note_seen(records, saved.game)
    if saved.was_won:
        saved.tallied = reached
        return
    stats = await records.get(STATS, Stats) or Stats()
    totals = stats.tallies.setdefault(_key_of(saved), Tally())
    if saved.tallied is Tallied.NOT_YET:
        totals.played += 1
    if saved.is_over and saved.assisted:
        totals.assisted += 1
    if saved.game.won and not counts(saved):
        totals.won += 1
    elif saved.game.won:
        _count_win(totals, saved)
        if saved.day:
            stats.daily.extend(saved.day)
    elif saved.is_over and not saved.practice:
        if saved.resignation is not None:
            saved.resignation = totals.streak
        totals.streak = 0
    if saved.is_over:
        stats.recent = [*stats.recent, _as_recent(saved)][-_RECENT_KEPT:]
    saved.tallied = reached
    records.put(STATS, stats)


async def streak_at_stake(records: Transaction, saved: SavedGame) -> int:
    """The length of the winning streak that would end if this game were put aside."""
    stats = await records.get(STATS, Stats) if _ends_streak_if_left(saved) else None
    return stats.tallies.get(_key_of(saved), Tally()).streak if stats else 0


async def tally_put_aside(records: Transaction, saved: SavedGame) -> None:
    """End the streak if the game is unfinished. Nothing that happens in it later touches one."""
    await tally(records, saved)
    if _ends_streak_if_left(saved) and (stats := await records.get(STATS, Stats)):
        stats.tallies.get(_key_of(saved), Tally()).streak = 0
        stats.recent = [*stats.recent, _as_recent(saved)][-_RECENT_KEPT:]
        records.put(STATS, stats)
    if saved.can_go_on:
        saved.practice = True
        saved.resignation = None if saved.resignation is None else 0


def _ends_streak_if_left(saved: SavedGame) -> bool:
    return saved.revision > 0 and not (
        saved.is_over or saved.side or saved.practice or saved.was_won
    )


def _key_of(saved: SavedGame) -> str:
    start = saved.game.opening
    return f"{start.variant.key} {start.suits}"


def _as_recent(saved: SavedGame) -> RecentGame:
    view = saved.view()
    return RecentGame(view.runs, view.variant.runs, view.moves)


async def take_back_resignation(records: Transaction, saved: SavedGame) -> None:
    """Undo what `tally` counted for its end. Call this before the game changes."""
    if saved.tallied is not Tallied.ENDED:
        return
    saved.tallied = Tallied.PLAYED
    stats = await records.get(STATS, Stats)
    totals = stats.tallies.get(_key_of(saved)) if stats else None
    if saved.was_won or stats is None or totals is None:
        return
    totals.assisted = max(0, totals.assisted - saved.assisted)
    # If another game has ended since, the streak is not restored.
    if stats.recent[-1:] == [_as_recent(saved)]:
        stats.recent.pop()
        totals.streak += saved.resignation or 0
    records.put(STATS, stats)


def _count_win(totals: Tally, saved: SavedGame) -> None:
    game = saved.game
    score = saved.view().score
    seconds = saved.seconds or 0
    saved.records_set = _records_set(totals, saved)
    totals.won += 1
    totals.best_scores[game.scoring.value] = max(score, totals.best_scores.get(game.scoring, score))
    totals.fewest_moves = min(game.moves, totals.fewest_moves or game.moves)
    totals.fastest = seconds if totals.fastest is None else min(seconds, totals.fastest)
    totals.streak += not saved.is_aside  # Or wins could be saved up, and collected with no risk.
    totals.best_streak = max(totals.best_streak, totals.streak)


def _records_set(totals: Tally, saved: SavedGame) -> list[Best]:
    if totals.fewest_moves is None:
        return [] if totals.won else [Best.FIRST_WIN]
    score = saved.view().score
    is_beaten = {
        Best.SCORE: score > totals.best_scores.get(saved.game.scoring, score),
        Best.MOVES: saved.game.moves < totals.fewest_moves,
        Best.TIME: int(saved.seconds or 0) < int(totals.fastest or 0),
        Best.STREAK: not saved.is_aside and totals.streak >= max(1, totals.best_streak),
    }
    return [best for best in is_beaten if is_beaten[best]]
