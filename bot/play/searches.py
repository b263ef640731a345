"""An action that has to wait for a worker, in two halves."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from bot.play.permissions import LoadedGame
from bot.play.seat import Seat
from bot.play.snapshots import GameRef

_T = TypeVar("_T", covariant=True)
_Found = TypeVar("_Found")
_Outcome = TypeVar("_Outcome")


@dataclass(frozen=True, slots=True)
class Search(Generic[_T]):
    """``work`` runs once the player's seat is free, and ``finish`` on a new seat afterwards."""

    work: Callable[[], Awaitable[Any]]
    finish: Callable[[Seat, Any], Awaitable[_T]]
    about: GameRef | None = None
    """What was found is dropped if this game has moved on meanwhile."""
    is_light: bool = False
    """It is quick and can be done without: it counts against no limit, and may fail silently."""


def search_game(
    game: LoadedGame,
    work: Callable[[], Awaitable[_Found]],
    finish: Callable[[Seat, LoadedGame, _Found], Awaitable[_Outcome]],
    *,
    is_light: bool = False,
) -> Search[_Outcome]:
    """A search about a game as it now stands."""
    ref = GameRef(game.saved.id, game.saved.revision)

    async def reload_and_finish(seat: Seat, found: _Found) -> _Outcome:
        return await finish(seat, await seat.load(ref), found)

    return Search(work, reload_and_finish, ref, is_light)


def in_worker(seat: Seat, task: Callable[[], _Found]) -> Callable[[], Awaitable[_Found]]:
    return partial(seat.services.workers.run, task)
