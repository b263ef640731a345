"""A player's puzzle rating: Elo, with each puzzle as an opponent whose rating never moves."""

import msgspec

from bot.players.games import PuzzleAttempt, SavedGame, Tallied
from bot.storage.records import Record, Transaction

PUZZLES = "puzzles"
FIRST_RATING = 1000
_NEWCOMER_PUZZLES = 10
_NEWCOMER_STEP = 120
_STEP = 40
_RACES_KEPT = 50


class RaceResult(msgspec.Struct, frozen=True, order=True):
    seconds: float
    moves: int


class PuzzleStats(Record):
    rating: int = FIRST_RATING
    solved: int = 0
    seen: list[str] = msgspec.field(default_factory=list)
    races: dict[str, RaceResult | None] = msgspec.field(default_factory=dict)
    """Their result in each of the last few races that they entered, by the race's id."""

    def enter_race(self, race: str) -> None:
        self.races = dict([*self.races.items(), (race, None)][-_RACES_KEPT:])


async def load_puzzle_stats(records: Transaction) -> PuzzleStats:
    return await records.get(PUZZLES, PuzzleStats) or PuzzleStats()


async def rate_puzzle(records: Transaction, saved: SavedGame, attempt: PuzzleAttempt) -> None:
    """Rate a puzzle that has just ended. A hint counts as a miss."""
    saved.tallied = Tallied.ENDED
    stats = await load_puzzle_stats(records)
    if attempt.is_fresh:
        has_won = attempt.is_solved and not saved.game.hints
        expected = 1 / (1 + 10 ** ((attempt.rating - stats.rating) / 400))
        step = _NEWCOMER_STEP if len(stats.seen) <= _NEWCOMER_PUZZLES else _STEP
        attempt.rating_change = round(step * (has_won - expected))
        stats.rating += attempt.rating_change
        stats.solved += has_won
        if has_won and attempt.race:
            stats.races[attempt.race] = RaceResult(saved.seconds or 0, saved.game.moves)
    attempt.own_rating = stats.rating
    records.put(PUZZLES, stats)
