"""A player's puzzle rating, and a group's race on one puzzle.

A race is no `Contest`: it has no secret deal, no closing and no rating, and expires in a day.
Each racer has their own clock, so they need not start together.
"""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from bot.contests.services import Services
from bot.players.games import PuzzleAttempt, SavedGame, Tallied
from bot.players.identity import Chat
from bot.storage.base import Store
from bot.storage.jobs import Job
from bot.storage.records import Record, Transaction, change_record, create_record, load
from bot.support.ids import is_id

PUZZLES = "puzzles"
FIRST_RATING = 1000
_NEWCOMER_PUZZLES = 10
_NEWCOMER_STEP = 120
_STEP = 40
_RACES_KEPT = 50
RACE_SECONDS = 24 * 3600
MAX_RACERS = 200
_RACE = "race"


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
    """Change the player's Elo rating for a puzzle that has just ended. A hint counts as a miss."""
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


class Racer(msgspec.Struct):
    name: str
    result: RaceResult | None = None


class PuzzleRace(Record):
    id: str
    puzzle: str
    chat: Chat
    language: str
    ends: float
    message: str = ""
    runners: dict[str, Racer] = msgspec.field(default_factory=dict)

    def finishers(self) -> list[tuple[str, RaceResult]]:
        """Each name and result, fastest first."""
        done = [(runner.name, runner.result) for runner in self.runners.values() if runner.result]
        return sorted(done, key=lambda finisher: finisher[1])


@dataclass(frozen=True)
class PostPuzzleResult(Job):
    """Copy a player's result into the race, and show it."""

    KIND = "puzzle-result"
    RECIPIENT = "user_key"
    race_id: str
    user_key: str


def _race_space(race_id: str) -> str:
    return f"z:{race_id}"


async def load_race(services: Services, race_id: str) -> PuzzleRace | None:
    """Read a race; None if it is over, or if a player's text is no id."""
    if not is_id(race_id):
        return None
    race = await load(services.store, _race_space(race_id), _RACE, PuzzleRace)
    return race if race and services.clock() < race.ends else None


async def create_race(store: Store, race: PuzzleRace) -> PuzzleRace:
    return await create_record(store, _race_space(race.id), _RACE, race, RACE_SECONDS)


async def change_race(
    services: Services, race_id: str, change: Callable[[PuzzleRace], object]
) -> PuzzleRace | None:
    """Change a race and return it; None if it is over."""
    race = await load_race(services, race_id)
    if race is None:
        return None
    space, left = _race_space(race_id), race.ends - services.clock()
    return await change_record(services.store, space, _RACE, PuzzleRace, change, lifetime=left)
