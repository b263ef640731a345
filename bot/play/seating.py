"""Running a request on a seat: in order, once, saved, and then announced."""

import asyncio
import contextlib
import logging
import math
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from bot.contests.entries import report
from bot.contests.services import Services
from bot.play.failures import failures_as_refusals
from bot.play.limits import Limits
from bot.play.refusals import Reason, RefusedError
from bot.play.searches import Search
from bot.play.seat import Roster, Seat
from bot.players.changes import Change, announce_change
from bot.players.identity import User
from bot.players.keys import PLAYER, game_name, player_space
from bot.players.player import FORGOTTEN_FOR, Player
from bot.storage.base import StoreError
from bot.storage.records import DamagedRecordError, Transaction, transact
from bot.support import metrics
from bot.support.locks import KeyedLocks

log = logging.getLogger(__name__)

_T = TypeVar("_T")
Work: TypeAlias = Callable[[Seat], Awaitable[_T]]


@dataclass(frozen=True, slots=True)
class Patience:
    """How a request waits for a store that is down. Without it, the request is refused."""

    on_outage: Callable[[], object]
    """Called once, when the waiting begins."""
    seconds: float = math.inf


class Seating:
    """Its methods raise RefusedError for a limit or an expected failure.

    Work that meets a refusal of its own should roll its seat back and return. The request is then
    noted as handled, since if it were delivered again later it might by then be legal.
    """

    def __init__(
        self, services: Services, rosters: Mapping[str, Roster], limits: Limits | None
    ) -> None:
        self._services = services
        self._rosters = rosters
        self._limits = limits
        self._locks = KeyedLocks()

    async def run(
        self,
        user: User,
        request_id: str,
        work: Work[_T],
        patience: Patience | None = None,
        game_id: str = "",
    ) -> _T:
        """One player's requests run in call order. Naming a game saves a trip to the store."""
        if self._limits and (refusal := self._limits.count_request(user.key)):
            raise RefusedError(refusal)

        async def once(seat: Seat) -> _T:
            seat.is_repeat = seat.player.has_handled(request_id)
            seat.player.is_forgotten = False
            if self._limits and (refusal := self._limits.count_in_record(seat.player, seat.now)):
                raise RefusedError(refusal)
            requests = seat.player.requests
            result = await work(seat)
            seat.player.requests = requests  # A refusal, which rolls back, still counts.
            seat.player.note_handled(request_id)
            return result

        return await self._in_order(user, request_id, once, patience, game_id)

    async def search(self, user: User, search: Search[Any]) -> Any:
        """Do a search's work, holding no seat. Give what it finds to its ``finish`` in `resume`."""
        limits = self._limits
        allowance = limits.search(user.key, is_counted=not search.is_light) if limits else None
        with failures_as_refusals(), allowance or nullcontext():
            return await search.work()

    async def resume(self, user: User, request_id: str, work: Work[_T]) -> _T:
        """The second half of a request, which `run` has already noted as handled."""
        return await self._in_order(user, request_id, work, None, "")

    async def read(self, user: User, work: Work[_T], game_id: str = "") -> _T:
        """For work that changes nothing, and so need not wait for their other requests."""
        with failures_as_refusals():
            while True:
                records = Transaction(self._services.store, player_space(user.key))
                try:
                    return await work(await self._seat(user, "", records, game_id))
                except DamagedRecordError:
                    continue  # It has been set aside.

    async def _seat(self, user: User, request_id: str, records: Transaction, game_id: str) -> Seat:
        if game_id:
            await records.fetch(PLAYER, game_name(game_id))
        player = await records.get(PLAYER, Player) or Player()
        now = self._services.clock()
        if user.pass_id and not player.holds_pass(user.pass_id, now):
            raise RefusedError(Reason.SIGNED_OUT)
        return Seat(self._services, self._rosters, user, request_id, player, records, now)

    async def _in_order(
        self, user: User, request_id: str, work: Work[_T], patience: Patience | None, game_id: str
    ) -> _T:
        give_up_at = time.monotonic() + patience.seconds if patience else 0
        found_damage = False

        async def attempt(records: Transaction) -> tuple[Seat, _T]:
            seat = await self._seat(user, request_id, records, game_id)
            seat.found_damage = found_damage
            result = await work(seat)
            if seat.is_repeat:
                records.discard()
            else:
                lifetime = FORGOTTEN_FOR if seat.player.is_forgotten else None
                records.put(PLAYER, seat.player, lifetime)
            return seat, result

        async with self._locks.take(user.key):
            with failures_as_refusals():
                # Trying again is safe: if a write did land, the next try finds a repeat.
                outages = 0
                while True:
                    try:
                        space = player_space(user.key)
                        seat, result = await transact(self._services.store, space, attempt)
                        break
                    except DamagedRecordError:
                        found_damage = True
                    except StoreError as error:
                        if patience is None or time.monotonic() > give_up_at:
                            raise
                        outages += 1
                        await _wait_for_store(patience, error, outages)
                await self._after_saving(seat)
        return result

    async def _after_saving(self, seat: Seat) -> None:
        # Games that were only looked at are reported too, which mends a report that was lost.
        for game in seat.loaded.values():
            if game.contest and game.contest.is_running(seat.now):
                try:
                    await report(self._services, seat.user.key, game.saved, seat.user.name)
                except StoreError as error:  # The close gathers it.
                    log.warning("A saved move is not yet in the standings: %s", error)
        for job in seat.due_once_saved:
            with contextlib.suppress(StoreError):  # It is due in a few seconds anyway.
                await self._services.jobs.add(job, seat.now)
        for game_id in sorted(seat.changed):
            change = Change(game_id, seat.request_id)
            announce_change(self._services.announcements, seat.user.key, change)


async def _wait_for_store(patience: Patience, error: StoreError, outages: int) -> None:
    metrics.FAILURES.labels("store").inc()
    if outages == 1:
        log.warning("A request waits for the store: %s", error)
        patience.on_outage()
    await asyncio.sleep(min(0.1 * outages, 2))
