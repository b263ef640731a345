"""A player's puzzle rating: Elo, with each puzzle as an opponent whose rating never moves."""

import msgspec

from bot.players.games import SavedGame, Tallied
from bot.players.keys import PUZZLES
from bot.storage.records import Record, Transaction

FIRST_RATING = 1000
_FIRST_PUZZLES, _FIRST_STEP, _STEP = 10, 120, 40
_RACES_KEPT = 50


class RaceResult(msgspec.Struct, frozen=True, order=True):
    seconds: float
    moves: int


class PuzzleStats(Record):
    rating: int = FIRST_RATING
    solved: int = 0
    seen: list[str] = msgspec.field(default_factory=list)
    races: dict[str, RaceResult | None] = msgspec.field(default_factory=dict)
    """The last few that they entered."""

    def enter_race(self, race: str) -> None:
        self.races = dict([*self.races.items(), (race, None)][-_RACES_KEPT:])


async def load_puzzle_stats(records: Transaction) -> PuzzleStats:
    return await records.get(PUZZLES, PuzzleStats) or PuzzleStats()


async def rate_puzzle(records: Transaction, saved: SavedGame) -> None:
    """Once, when it ends. A hint counts as a miss."""
    attempt = saved.puzzle
    if attempt is None or not saved.is_over or saved.tallied is Tallied.ENDED:
        return
    saved.tallied = Tallied.ENDED
    stats = await load_puzzle_stats(records)
    if attempt.is_fresh:
        has_won = attempt.is_solved and not saved.game.hints
        expected = 1 / (1 + 10 ** ((attempt.rating - stats.rating) / 400))
        step = _FIRST_STEP if len(stats.seen) <= _FIRST_PUZZLES else _STEP
        attempt.rating_change = round(step * (has_won - expected))
        stats.rating += attempt.rating_change
        stats.solved += has_won
        if has_won and attempt.race:
            stats.races[attempt.race] = RaceResult(saved.seconds or 0, saved.game.moves)
    attempt.own_rating = stats.rating
    records.put(PUZZLES, stats)
