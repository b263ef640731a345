"""An action that waits for a worker, in two halves, and the record that outlasts a crash.

The first half is saved together with a `PendingAction`, and the second half deletes that record.
A request that comes again while its record is there is run again, instead of being a repeat. A
page sends its requests again by itself. A chat cannot, so it has the job `AnswerAgain` do that.
"""

import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from bot.core.loaded_game import LoadedGame
from bot.core.services import PlayServices
from bot.core.snapshots import GameRef
from bot.core.transaction import PlayerTransaction
from bot.players.identity import Owner, User
from bot.players.keys import player_space
from bot.storage.base import StoreError, Write
from bot.storage.jobs import Job
from bot.storage.records import Record, load
from bot.support.ids import short_id

_T = TypeVar("_T", covariant=True)
_Found = TypeVar("_Found")
_Outcome = TypeVar("_Outcome")
_Pending = TypeVar("_Pending", bound="PendingAction")
_KEPT_FOR = 24 * 3600


@dataclass(frozen=True, slots=True)
class Search(Generic[_T]):
    """``work`` runs outside any transaction, and ``finish`` in a new one with what was found."""

    work: Callable[[], Awaitable[Any]]
    finish: Callable[[PlayerTransaction, Any], Awaitable[_T]]
    about: GameRef | None = None
    """What was found is dropped if this game has moved on meanwhile."""
    is_light: bool = False
    """It is quick and can be done without: it counts against no limit, and may fail silently."""


class PendingAction(Record):
    """Marks a request whose search has begun. A front end may store more in a subclass."""


@dataclass(frozen=True)
class AnswerAgain(Job):
    """Run a chat command again, if its search never finished."""

    KIND = "answer"
    RECIPIENT = "user_key"
    user_key: str
    record: str


@dataclass(frozen=True, slots=True)
class BegunSearch(Generic[_T]):
    """A search whose first half has been run, for `Runner.finish_search`."""

    search: Search[_T]
    actor: User
    owner: Owner
    request_id: str
    is_noted: bool
    """It has a `PendingAction`."""


def begin_search(
    tx: PlayerTransaction, search: Search[_T], record: PendingAction
) -> BegunSearch[_T]:
    """Note a search in the transaction of its first half.

    A light one is not worth taking up again. Nor is one whose request has already changed a game,
    since running that again would play the move twice.
    """
    tx.is_pending = not search.is_light and not tx.changed
    if tx.is_pending:
        tx.records.put(pending_name(tx.request_id), record, _KEPT_FOR)
    return BegunSearch(search, tx.actor, tx.owner, tx.request_id, tx.is_pending)


def pending_name(request_id: str) -> str:
    return f"unanswered:{short_id(request_id)}"


async def is_pending(tx: PlayerTransaction) -> bool:
    """Whether this request has a search to finish. A player who has been erased has none."""
    if tx.player.is_forgotten:
        return False
    return await tx.records.get(pending_name(tx.request_id), PendingAction) is not None


async def read_pending(
    services: PlayServices, user_key: str, name: str, kind: type[_Pending]
) -> _Pending | None:
    return await load(services.store, player_space(user_key), name, kind)


async def drop_pending(services: PlayServices, owner: Owner, request_id: str) -> None:
    """Delete a request's `PendingAction`. If the store is down, it is left to expire."""
    with contextlib.suppress(StoreError):
        await services.store.commit(owner.space, {}, [Write(pending_name(request_id), None)])


def search_game(
    game: LoadedGame,
    work: Callable[[], Awaitable[_Found]],
    finish: Callable[[PlayerTransaction, LoadedGame, _Found], Awaitable[_Outcome]],
    *,
    is_light: bool = False,
) -> Search[_Outcome]:
    """Make a search about a game as it now stands."""
    ref = game.ref

    async def reload_and_finish(tx: PlayerTransaction, found: _Found) -> _Outcome:
        return await finish(tx, await tx.load(ref), found)

    return Search(work, reload_and_finish, ref, is_light)


def in_worker(tx: PlayerTransaction, task: Callable[[], _Found]) -> Callable[[], Awaitable[_Found]]:
    return partial(tx.services.workers.run, task)
