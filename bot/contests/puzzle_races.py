"""A group's race on one puzzle. Each has their own clock, so they need not start together."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from bot.contests.schedule import queue_for
from bot.players.identity import Chat
from bot.players.puzzle_ratings import RaceResult
from bot.storage.base import Store
from bot.storage.jobs import Job
from bot.storage.records import Record, Transaction, load, transact

LIFETIME = 24 * 3600
MAX_RUNNERS = 200
_RACE = "race"


class Runner(msgspec.Struct):
    name: str
    result: RaceResult | None = None


class PuzzleRace(Record):
    id: str
    puzzle: str
    chat: Chat
    language: str
    ends: float
    message: str = ""
    runners: dict[str, Runner] = msgspec.field(default_factory=dict)

    def finishers(self) -> list[tuple[str, RaceResult]]:
        """Fastest first."""
        done = [(runner.name, runner.result) for runner in self.runners.values() if runner.result]
        return sorted(done, key=lambda finisher: finisher[1])


@dataclass(frozen=True)
class PostPuzzleResult(Job):
    """Copy a player's result into the race, and show it."""

    KIND = "puzzle-result"
    race_id: str
    user_key: str

    @property
    def queue(self) -> str:
        return queue_for(self.user_key)


def _space(race_id: str) -> str:
    return f"z:{race_id}"


async def load_race(store: Store, race_id: str) -> PuzzleRace | None:
    return await load(store, _space(race_id), _RACE, PuzzleRace)


async def create_race(store: Store, race: PuzzleRace) -> PuzzleRace:
    """If it is there already, it is returned unchanged."""

    async def create(records: Transaction) -> PuzzleRace:
        existing = await records.get(_RACE, PuzzleRace)
        if existing is None:
            records.put(_RACE, race, LIFETIME)
        return existing or race

    return await transact(store, _space(race.id), create)


async def change_race(
    store: Store, race_id: str, now: float, change: Callable[[PuzzleRace], object]
) -> PuzzleRace | None:
    """None if it is over."""

    async def apply(records: Transaction) -> PuzzleRace | None:
        race = await records.get(_RACE, PuzzleRace)
        if race is None or now >= race.ends:
            return None
        change(race)
        records.put(_RACE, race, race.ends - now)
        return race

    return await transact(store, _space(race_id), apply)
