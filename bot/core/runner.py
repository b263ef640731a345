"""Running a request in a transaction: in order, once, saved, and then announced."""

import asyncio
import contextlib
import logging
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias, TypeVar

from bot.contests.standings import report_result
from bot.core.failures import failures_as_refusals
from bot.core.limits import Limits
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.searches import BegunSearch, drop_pending, is_pending, pending_name
from bot.core.services import PlayServices
from bot.core.transaction import PlayerTransaction
from bot.players.changes import Change, announce_change
from bot.players.identity import Owner, User
from bot.players.keys import PLAYER, game_name, player_space
from bot.players.player import FORGOTTEN_FOR, Player
from bot.storage.base import StoreError
from bot.storage.records import ContentionError, DamagedRecordError, Transaction, load, transact
from bot.support import metrics
from bot.support.locks import KeyedLocks

log = logging.getLogger(__name__)
_T = TypeVar("_T")
_Outcome = TypeVar("_Outcome")
Work: TypeAlias = Callable[[PlayerTransaction], Awaitable[_T]]


@dataclass(frozen=True, slots=True)
class Patience:
    """How a request waits for a store that is down. Without it, the request is refused."""

    on_outage: Callable[[], object]
    """Called once, when the waiting begins."""
    seconds: float = math.inf


class Runner:
    """Runs work on an owner's records. Raises RefusedError for a limit or an expected failure.

    Work that meets a refusal of its own should roll back and return. The request is then noted as
    handled, since if it were delivered again later it might by then be legal.

    Each method's ``owner`` is the actor unless it is given, and naming the ``game_id`` that the
    work will read saves a trip to the store.
    """

    def __init__(self, services: PlayServices, limits: Limits | None) -> None:
        self._services = services
        self._limits = limits
        self._locks = KeyedLocks()

    async def run(
        self,
        actor: User,
        request_id: str,
        work: Work[_T],
        patience: Patience | None = None,
        *,
        game_id: str = "",
        owner: Owner | None = None,
    ) -> _T:
        """Run a player's request. Those for one owner run in the order of these calls."""
        limits = self._limits
        if limits and (refusal := limits.count_request(actor.key)):
            raise RefusedError(refusal)

        async def once(tx: PlayerTransaction) -> _T:
            if tx.player.has_handled(tx.request_id):
                tx.was_pending = await is_pending(tx)
                tx.is_repeat = not tx.was_pending
            if tx.is_own:
                tx.player.is_forgotten = False
                if limits and (refusal := limits.count_in_record(tx.player, tx.now)):
                    raise RefusedError(refusal)
            requests = tx.player.requests
            result = await work(tx)
            tx.player.requests = requests  # A refusal, which rolls back, still counts.
            tx.player.note_handled(tx.request_id)
            return result

        if owner not in (None, Owner(actor.key)):  # Two actors may choose the same id.
            request_id = f"{actor.key} {request_id}"
        return await self._in_order(actor, owner, request_id, once, patience, game_id)

    async def run_unasked(self, actor: User, work: Work[_T], request_id: str = "") -> _T:
        """Run a job's work for a player. It counts against no limit, and is never a repeat."""
        return await self._in_order(actor, None, request_id, work)

    async def finish_search(
        self,
        begun: BegunSearch[_Outcome],
        present: Callable[[PlayerTransaction, Callable[[], Awaitable[_Outcome]]], Awaitable[_T]],
    ) -> _T:
        """Do a search, holding no lock, and then run its second half in a new transaction.

        ``present`` is given that transaction, and a function that runs the second half. If the
        request has been finished elsewhere meanwhile, this is refused as REPEATED.
        """
        search = begun.search

        async def second_half(found: object, tx: PlayerTransaction) -> _T:
            tx.is_admitted = True
            tx.was_pending = begun.is_noted
            if begun.is_noted and not await is_pending(tx):
                game = await tx.look(search.about.id) if search.about else None
                raise RefusedError(Refusal(Reason.REPEATED, game))
            return await present(tx, partial(search.finish, tx, found))

        allowance: contextlib.AbstractContextManager[None] = contextlib.nullcontext()
        if self._limits:
            allowance = self._limits.search(begun.actor.key, is_counted=not search.is_light)
        try:
            with failures_as_refusals(), allowance:
                found = await search.work()
            work = partial(second_half, found)
            return await self._in_order(begun.actor, begun.owner, begun.request_id, work)
        except Exception:  # The player is told, so it must not be taken up again.
            await drop_pending(self._services, begun.owner, begun.request_id)
            raise

    async def read(
        self, viewer: User, work: Work[_T], *, game_id: str = "", owner: Owner | None = None
    ) -> _T:
        """Run work that changes nothing, and so need not wait for other requests."""
        owner = owner or Owner(viewer.key)
        with failures_as_refusals():
            while True:
                records = Transaction(self._services.store, owner.space)
                with contextlib.suppress(DamagedRecordError):  # It has now been set aside.
                    return await work(await self._open(viewer, owner, "", records, game_id))

    async def _open(
        self, actor: User, owner: Owner, request_id: str, records: Transaction, game_id: str
    ) -> PlayerTransaction:
        if game_id:
            await records.fetch(PLAYER, game_name(game_id))
        player = await records.get(PLAYER, Player) or Player()
        now = self._services.clock()
        tx = PlayerTransaction(self._services, actor, owner, request_id, player, records, now)
        if actor.pass_id:
            holder: Player | None = player
            if not tx.is_own:
                holder = await load(tx.store, player_space(actor.key), PLAYER, Player)
            if holder is None or not holder.holds_pass(actor.pass_id, now):
                raise RefusedError(Reason.SIGNED_OUT)
        return tx

    async def _in_order(
        self,
        actor: User,
        owner: Owner | None,
        request_id: str,
        work: Work[_T],
        patience: Patience | None = None,
        game_id: str = "",
    ) -> _T:
        """Run the work under the owner's lock until it commits, and then announce its changes."""
        owner = owner or Owner(actor.key)
        give_up_at = time.monotonic() + patience.seconds if patience else 0
        found_damage = False

        async def attempt(records: Transaction) -> tuple[PlayerTransaction, _T]:
            tx = await self._open(actor, owner, request_id, records, game_id)
            tx.found_damage = found_damage
            result = await work(tx)
            _prepare_commit(tx)
            return tx, result

        async with self._locks.take(owner.space):
            with failures_as_refusals():
                # Trying again is safe: if a write did land, the next try finds a repeat.
                outages = 0
                while True:
                    try:
                        tx, result = await transact(self._services.store, owner.space, attempt)
                        break
                    except DamagedRecordError:
                        found_damage = True
                    except ContentionError:
                        if patience is None or time.monotonic() > give_up_at:
                            raise
                    except StoreError as error:
                        if patience is None or time.monotonic() > give_up_at:
                            raise
                        outages += 1
                        await _wait_for_store(patience, error, outages)
                await _after_commit(tx)
        return result


def _prepare_commit(tx: PlayerTransaction) -> None:
    """Add the owner's record to the writes. A repeat, or a stranger's request, writes nothing."""
    if tx.is_repeat or not (tx.is_own or tx.is_admitted):
        tx.records.discard()
        return
    if tx.was_pending and not tx.is_pending:
        tx.records.delete(pending_name(tx.request_id))
    if tx.player.is_forgotten:  # Even if a search that they began earlier has just noted something.
        tx.records.put(PLAYER, Player(handled=tx.player.handled, is_forgotten=True), FORGOTTEN_FOR)
    else:
        tx.records.put(PLAYER, tx.player)


async def _after_commit(tx: PlayerTransaction) -> None:
    services = tx.services
    # Games that were only looked at are reported too, which mends a report that was lost.
    for game in tx.loaded.values():
        if game.contest and game.contest.is_running(tx.now):
            name = tx.actor.name if tx.is_own else ""
            try:
                await report_result(services, tx.owner.key, game.saved, name)
            except StoreError as error:  # The close gathers it.
                log.warning("A saved move is not yet in the standings: %s", error)
    for job in tx.due_after_commit:
        with contextlib.suppress(StoreError):  # It is due in a few seconds anyway.
            await services.jobs.add(job, tx.now)
    for game_id in sorted(tx.changed):
        announce_change(services.announcements, tx.owner.key, Change(game_id, tx.request_id))


async def _wait_for_store(patience: Patience, error: StoreError, outages: int) -> None:
    metrics.FAILURES.labels("store").inc()
    if outages == 1:
        log.warning("A request waits for the store: %s", error)
        patience.on_outage()
    await asyncio.sleep(min(0.1 * outages, 2))
