"""Telegram's allowances. Edits spend them just as new messages do."""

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


def polite(replicas: int = 1) -> Pace:
    """Burst and interval together stay within 1 a second, 20 a minute and 30 a second."""
    overall = Rate(replicas / 27, max(1, 3 // replicas))
    return Pace(private=Rate(1, 3), group=Rate(3.5, 3), overall=overall, is_shared=replicas > 1)


UNLIMITED = Pace(private=Rate(0, 1), group=Rate(0, 1), overall=Rate(0, 1))


class Allowance:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._rested_at = 0.0

    def reserve(self) -> float:
        """Book the next call, and return how many seconds it must wait."""
        now = time.monotonic()
        self._rested_at = max(self._rested_at, now) + self._rate.interval
        return max(0.0, self._rested_at - now - self._rate.burst * self._rate.interval)

    def seconds_until_rested(self) -> float:
        return max(0.0, self._rested_at - time.monotonic())


class Booking(Record):
    rested_at: float


async def reserve_in_store(store: Store, chat_id: str, rate: Rate) -> float:
    """Like `Allowance.reserve`, for all replicas together. With no store, each paces itself."""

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


class Turnstile:
    """Shares the overall allowance between crowds in turn, and within a crowd by who came first.

    A whole race is one crowd, and so are all the groups' posts; a casual player is a crowd of one.
    """

    def __init__(self, rate: Rate) -> None:
        self._allowance = Allowance(rate)
        self._is_unlimited = rate.interval == 0
        self._crowds: dict[str, deque[asyncio.Future[None]]] = {}
        self.tasks = Tasks()

    async def wait(self, crowd: str) -> None:
        if self._is_unlimited:
            return
        if not self._crowds:
            self.tasks.spawn(self._let_through())
        turn = asyncio.get_running_loop().create_future()
        self._crowds.setdefault(crowd, deque()).append(turn)
        await turn

    async def _let_through(self) -> None:
        while self._crowds:
            await asyncio.sleep(self._allowance.reserve())
            crowd = next(iter(self._crowds))
            waiting = self._crowds.pop(crowd)
            turn = waiting.popleft()
            if waiting:
                self._crowds[crowd] = waiting  # It goes to the back.
            if not turn.done():
                turn.set_result(None)
