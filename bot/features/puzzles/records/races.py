"""A group's race on one puzzle. Each player has their own clock, so they need not start together.

It is no `Contest`: it has no secret deal, no closing and no rating, and expires in a day.
"""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from bot.contests.services import Services
from bot.features.puzzles.records.ratings import RaceResult
from bot.players.identity import Chat
from bot.storage.base import Store
from bot.storage.jobs import Job
from bot.storage.records import Record, change_record, create_record, load
from bot.support.ids import is_id

RACE_SECONDS = 24 * 3600
MAX_RACERS = 200
_RACE = "race"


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


def _space(race_id: str) -> str:
    return f"z:{race_id}"


async def load_race(services: Services, race_id: str) -> PuzzleRace | None:
    """Read a race; None if it is over, or if a player's text is no id."""
    race = (
        await load(services.store, _space(race_id), _RACE, PuzzleRace) if is_id(race_id) else None
    )
    return race if race and services.clock() < race.ends else None


async def create_race(store: Store, race: PuzzleRace) -> PuzzleRace:
    return await create_record(store, _space(race.id), _RACE, race, RACE_SECONDS)


async def change_race(
    services: Services, race_id: str, change: Callable[[PuzzleRace], object]
) -> PuzzleRace | None:
    """Change a race and return it; None if it is over."""
    race = await load_race(services, race_id)
    if race is None:
        return None
    left = race.ends - services.clock()
    return await change_record(
        services.store, _space(race_id), _RACE, PuzzleRace, change, lifetime=left
    )
