"""Deals that are proven winnable, kept ready so that /new does not wait."""

import asyncio
import contextlib
import json
import logging
import secrets
import zlib
from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files

import msgspec

from bot.players.player import Player
from bot.storage.base import Store, StoreError
from bot.storage.records import Record, Transaction, UnreadableRecordError, transact
from bot.support.background import Tasks
from bot.workers import searches
from bot.workers.pool import Urgency, WorkError, Workers
from engine.coaching import Grade
from engine.lines import Proof
from engine.variants import Variant

log = logging.getLogger(__name__)

SPACE = "stock"
FULL = 12
"""How many deals of each kind to keep ready."""
PROOF_RETRY_SECONDS = 10
"""How long a job waits to try again, if the workers could not prove a deal."""
_SEEDS_TRIED = 40
_RANKED = "ranked"
_RANKED_READY = 2
_CASUAL_BEAM = 64
_RANKED_BEAM = 256


class ReadyDeals(Record):
    """The deals that are ready, for one variant and number of suits."""

    deals: list[Proof] = msgspec.field(default_factory=list)


def casual_seed() -> str:
    return f"seed:{secrets.token_hex(6)}"


def secret_seed() -> str:
    return f"seed:{secrets.token_hex(16)}"


@cache
def starters() -> dict[str, list[Proof]]:
    """Proven deals that ship with the bot. `python -m benchmarks.starters` makes them."""
    data = json.loads(files("bot.deals").joinpath("starters.json").read_text())
    return {name: [Proof(*deal) for deal in deals.items()] for name, deals in data.items()}


def shipped_deal(variant: Variant, suits: int, player: Player, key: str) -> Proof | None:
    """The player's next among the deals that ship with the bot, for when no other is to be had."""
    shipped = starters().get(_name(variant, suits))
    player.starters += 1
    return shipped[(zlib.crc32(key.encode()) + player.starters) % len(shipped)] if shipped else None


class DealSupply:
    def __init__(self, store: Store, workers: Workers) -> None:
        self._store = store
        self._workers = workers
        self._filling: set[str] = set()
        self._shared: dict[tuple[str, str, int], asyncio.Task[Proof]] = {}
        self._one_in_advance = asyncio.Lock()
        self.tasks = Tasks()

    async def take_casual(self, variant: Variant, suits: int, grade: Grade | None) -> Proof | None:
        """Take a casual deal, if one is ready or, with no grade, can be proved in a moment."""
        ready = await self._take(_name(variant, suits, grade or ""))
        if not ready and not grade and self._workers.warm.is_set():
            with contextlib.suppress(WorkError):
                ready = await self._prove(variant, suits, casual_seed, 0, Urgency.QUICK)
        self.refill(variant, suits, grade or "")
        return ready

    async def prove_casual(self, variant: Variant, suits: int, grade: Grade | None) -> Proof:
        return await self._prove(variant, suits, casual_seed, 0, Urgency.ASKED, grade)

    async def ranked(self, variant: Variant, suits: int, grade: Grade | None = None) -> Proof:
        """Take a deal that no player has had. Its line is always shortened with the same effort."""
        if grade is None:
            ready = await self._take(_name(variant, suits, _RANKED))
            self.refill_ranked(variant, suits)
            if ready:
                return ready
        return await self._prove(variant, suits, secret_seed, _RANKED_BEAM, Urgency.ASKED, grade)

    async def ranked_for(
        self, purpose: str, variant: Variant, suits: int, grade: Grade | None = None
    ) -> Proof:
        """Take a ranked deal. All who ask for one purpose at the same time get the same one."""
        key = (purpose, variant.key, suits)
        if key not in self._shared:
            self._shared[key] = asyncio.create_task(self.ranked(variant, suits, grade))
            self._shared[key].add_done_callback(lambda _task: self._shared.pop(key))
        return await asyncio.shield(self._shared[key])

    async def ranked_in_advance(
        self, variant: Variant, suits: int, grade: Grade | None = None
    ) -> Proof:
        """Prove a ranked deal that is not needed yet. These take turns, to keep workers free."""
        async with self._one_in_advance:
            return await self._prove(
                variant, suits, secret_seed, _RANKED_BEAM, Urgency.SPARE, grade
            )

    def refill_ranked(self, variant: Variant, suits: int) -> None:
        self.refill(variant, suits, _RANKED)

    def refill(self, variant: Variant, suits: int, kind: str = "") -> None:
        if (name := _name(variant, suits, kind)) not in self._filling:
            self._filling.add(name)
            self.tasks.spawn(self._fill(variant, suits, kind))

    async def _take(self, name: str) -> Proof | None:
        async def take(records: Transaction) -> Proof | None:
            ready = await records.get(name, ReadyDeals)
            if not ready or not ready.deals:
                return None
            records.put(name, ReadyDeals(deals=ready.deals[1:]))
            return ready.deals[0]

        return await transact(self._store, SPACE, take)

    async def _fill(self, variant: Variant, suits: int, kind: str) -> None:
        name = _name(variant, suits, kind)
        # Few graded or ranked deals are kept. Ranked ones have longer seeds and shorter lines.
        wanted = min(FULL, _RANKED_READY) if kind else FULL
        seed = secret_seed if kind == _RANKED else casual_seed
        beam = _RANKED_BEAM if kind == _RANKED else _CASUAL_BEAM
        grade = Grade(kind) if kind in list(Grade) else None

        async def add(proofs: list[Proof], records: Transaction) -> int:
            deals = (await records.get(name, ReadyDeals) or ReadyDeals()).deals + proofs
            if proofs:
                records.put(name, ReadyDeals(deals=deals))
            return len(deals)

        try:
            proofs: list[Proof] = []
            while await transact(self._store, SPACE, partial(add, proofs)) < wanted:
                proofs = [await self._prove(variant, suits, seed, beam, Urgency.SPARE, grade)]
        except (StoreError, UnreadableRecordError, WorkError) as error:
            log.info("The supply of %s waits for the next /new: %r", name, error)
        finally:
            self._filling.discard(name)

    async def _prove(
        self,
        variant: Variant,
        suits: int,
        seed: Callable[[], str],
        beam: int,
        urgency: Urgency,
        grade: Grade | None = None,
    ) -> Proof:
        seeds = [seed() for _ in range(4 if urgency is Urgency.QUICK else _SEEDS_TRIED)]
        task = partial(searches.prove, variant, suits, seeds, beam, grade)
        proof = await self._workers.run(task, urgency)
        if proof is None:
            raise WorkError("no deal was proven in time")
        return proof


def _name(variant: Variant, suits: int, kind: str = "") -> str:
    return f"{variant.key} {suits} {kind}".strip()
