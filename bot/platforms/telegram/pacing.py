"""Keeping within Telegram's rate limits, which count edits as well as new messages."""

import asyncio
import contextlib
import time
from collections import deque
from dataclasses import dataclass

from bot.storage.base import Store, StoreError
from bot.storage.records import Record, Transaction, UnreadableRecordError, transact
from bot.support.background import Tasks


@dataclass(frozen=True, slots=True)
class Rate:
    interval: float
    """Seconds between calls in the long run."""
    burst: int


@dataclass(frozen=True, slots=True)
class Pace:
    private: Rate
    group: Rate
    overall: Rate
    is_shared: bool = False
    """Other replicas may write to the same chats."""


def standard_pace(replicas: int = 1) -> Pace:
    """Stay within 1 call a second in private, 20 a minute in a group and 30 a second in all."""
    overall = Rate(replicas / 27, max(1, 3 // replicas))
    return Pace(private=Rate(1, 3), group=Rate(3.5, 3), overall=overall, is_shared=replicas > 1)


UNLIMITED = Pace(private=Rate(0, 1), group=Rate(0, 1), overall=Rate(0, 1))


class Allowance:
    def __init__(self, rate: Rate) -> None:
        self.rate = rate
        self._refilled_at = 0.0

    def reserve(self) -> float:
        """Book the next call, and return how many seconds it must wait."""
        now = time.monotonic()
        self._refilled_at = max(self._refilled_at, now) + self.rate.interval
        return max(0.0, self._refilled_at - now - self.rate.burst * self.rate.interval)

    def seconds_until_full(self) -> float:
        return max(0.0, self._refilled_at - time.monotonic())


class Booking(Record):
    rested_at: float
    """When the chat's allowance will be full again, as Unix time."""


async def reserve_in_store(store: Store, chat_id: str, rate: Rate) -> float:
    """Book a call as `Allowance.reserve` does, for all replicas. Returns 0 if the store fails."""

    async def book(records: Transaction) -> float:
        now = time.time()
        booking = await records.get("booking", Booking)
        # No honest queue is longer than this, so a clock that jumped holds no chat for long.
        latest = min(booking.rested_at, now + 60) if booking else now
        rested_at = max(latest, now) + rate.interval
        records.put("booking", Booking(rested_at=rested_at), rested_at - now)
        return max(0.0, rested_at - now - rate.burst * rate.interval)

    with contextlib.suppress(StoreError, UnreadableRecordError):
        return await transact(store, f"pace:telegram:{chat_id}", book)
    return 0


class FairQueue:
    """Shares the overall allowance between groups of callers in turn, oldest first in each.

    A whole race is one such group, and so are all contests' posts. A casual player is one alone.
    """

    def __init__(self, rate: Rate) -> None:
        self._allowance = Allowance(rate)
        self._is_unlimited = rate.interval == 0
        self._groups: dict[str, deque[asyncio.Future[None]]] = {}
        self.tasks = Tasks()

    async def wait(self, caller_group: str) -> None:
        if self._is_unlimited:
            return
        if not self._groups:
            self.tasks.spawn(self._admit_in_turn())
        turn = asyncio.get_running_loop().create_future()
        self._groups.setdefault(caller_group, deque()).append(turn)
        await turn

    async def _admit_in_turn(self) -> None:
        while self._groups:
            await asyncio.sleep(self._allowance.reserve())
            caller_group = next(iter(self._groups))
            waiting = self._groups.pop(caller_group)
            turn = waiting.popleft()
            if waiting:
                self._groups[caller_group] = waiting  # It goes to the back.
            if not turn.done():
                turn.set_result(None)
