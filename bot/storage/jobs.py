"""Work that is due at a time. It lives in the store, so it outlasts restarts and is shared out.

A job waits in a queue, which only the processes that can do it serve. One process at a time holds
a job, on a lease that it renews; if that process stops or dies the job runs again, so every job
must bear repeating.
"""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import astuple, dataclass
from typing import ClassVar, TypeVar

from bot.storage.base import Rank, Store, StoreError, Write
from bot.storage.records import Record, Transaction, UnreadableRecordError, transact
from bot.support.background import stop
from bot.support.ids import split_key

log = logging.getLogger(__name__)


ANYWHERE = "any"
IDLE = "idle"
"""The queue of work that nobody waits for. Only `Jobs.serve` takes from it, one job at a time."""
LEASE = 60
LONGEST_RUN = 30 * 60
_AT_ONCE = 50
"""For each queue."""
_MOST_HELD = 5000
_MOMENT = 0.4
_AFTER_AN_OUTAGE = 5
_DUE = "due"


def queue_for(key: str) -> str:
    """The queue of the processes that can post to a group or player. A terminal has its own."""
    platform, _id = split_key(key)
    return key if platform == "terminal" else platform


@dataclass(frozen=True)
class Job:
    """A subclass is one kind of job. Its fields are its arguments, each a single word."""

    KIND: ClassVar[str]
    RECIPIENT: ClassVar[str] = ""
    """For a job that sends a message: the name of the field that holds its recipient's key."""

    @property
    def queue(self) -> str:
        return queue_for(getattr(self, self.RECIPIENT)) if self.RECIPIENT else ANYWHERE

    @property
    def name(self) -> str:
        """How it is stored: its kind, then its arguments. Equal jobs therefore merge."""
        return " ".join([self.KIND, *astuple(self)])


_J = TypeVar("_J", bound=Job)


class JobRecord(Record):
    due: float
    holder: str = ""
    """While someone holds it, ``due`` is the end of their lease."""
    again: float | None = None
    """It was asked for again while held."""


class Jobs:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store = store
        self._clock = clock
        self._handlers: dict[str, Callable[..., Awaitable[float | None]]] = {}
        self.queues = {ANYWHERE}
        self._running: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._began: dict[tuple[str, str], float] = {}

    def register(self, kind: type[_J], handler: Callable[[_J], Awaitable[float | None]]) -> None:
        """The handler returns when to run the job again, if ever."""
        self._handlers[kind.KIND] = lambda *arguments: handler(kind(*arguments))

    async def add(self, job: Job, at: float) -> None:
        """Have the job run no later than this."""
        name = job.name

        async def bring_forward(records: Transaction) -> None:
            stored = await records.get(name, JobRecord)
            if stored is None or (not stored.holder and at < stored.due):
                _put(records, name, JobRecord(due=at))
            elif stored.holder and (stored.again is None or at < stored.again):
                stored.again = at
                _put(records, name, stored)

        await transact(self._store, _space(job.queue), bring_forward)

    async def drop(self, job: Job) -> None:
        """Cancel a job that is no longer needed."""
        writes, ranks = [Write(job.name, None)], [Rank(_DUE, job.name, None)]
        await self._store.commit(_space(job.queue), {}, writes, ranks)

    async def serve(self) -> None:
        try:
            while True:
                with contextlib.suppress(StoreError):  # Requests and /readyz report an outage.
                    await self._start_due()
                    await self._start_idle()
                await asyncio.sleep(0.5)
        finally:
            await stop(list(self._running.values()))

    async def run_due(self) -> None:
        """Run all that is due, and whatever that makes due, and wait for it."""
        while await self._start_due():
            await asyncio.gather(*self._awaited())

    async def run_idle(self) -> None:
        """Like `run_due`, for the queue of work that nobody waits for."""
        while task := await self._start_idle():
            await task

    async def longest_delay(self) -> float:
        """Seconds for which the most overdue job of our queues has waited, or been held."""
        now = self._clock()
        firsts = [await self._store.members(_space(queue), _DUE, limit=1) for queue in self.queues]
        overdue = [now - due for first in firsts for _name, due in first]
        began = [at for (queue, _name), at in self._began.items() if queue != IDLE]
        held = [time.monotonic() - at - LEASE for at in began]
        return max([0, *overdue, *held])

    async def _start_due(self) -> bool:
        for queue in sorted(self.queues):
            due = await self._store.members(
                _space(queue), _DUE, limit=_AT_ONCE, up_to=self._clock()
            )
            # One that has run for a moment is waiting for a chat or a worker, and takes no slot.
            recently = time.monotonic() - _MOMENT
            busy = sum(key[0] == queue and began > recently for key, began in self._began.items())
            room = min(_AT_ONCE - busy, _MOST_HELD - len(self._running))
            waiting = [(queue, name) for name, _due in due if (queue, name) not in self._running]
            for key in waiting[: max(0, room)]:
                self._start(*key)
        return bool(self._awaited())

    async def _start_idle(self) -> asyncio.Task[None] | None:
        """Return the idle job that is running, after starting one if there is none."""
        due = await self._store.members(_space(IDLE), _DUE, limit=1, up_to=self._clock())
        running = next((task for key, task in self._running.items() if key[0] == IDLE), None)
        return running or (self._start(IDLE, due[0][0]) if due else None)

    def _start(self, queue: str, name: str) -> asyncio.Task[None]:
        self._began[queue, name] = time.monotonic()
        task = self._running[queue, name] = asyncio.create_task(self._run(queue, name))
        return task

    def _awaited(self) -> list[asyncio.Task[None]]:
        return [task for (queue, _name), task in self._running.items() if queue != IDLE]

    async def _run(self, queue: str, name: str) -> None:
        holder = secrets.token_hex(6)
        try:
            if await self._hold(queue, name, holder):
                following: float | None = self._clock()  # If stopped, it is due again at once.
                try:
                    following = await self._work_on_lease(queue, name, holder)
                finally:
                    await self._release(queue, name, holder, following)
        except (StoreError, UnreadableRecordError) as error:
            log.warning("The job “%s” waits for the store: %s", name, error)
        finally:
            del self._running[queue, name], self._began[queue, name]

    async def _work_on_lease(self, queue: str, name: str, holder: str) -> float | None:
        """The lease is renewed here, not by a task that would have to be cancelled afterwards.

        Libraries can swallow a cancellation, and the renewals would then never end.
        """
        work = asyncio.create_task(self._handle(name))
        give_up_at = time.monotonic() + LONGEST_RUN
        try:
            while not (await asyncio.wait([work], timeout=LEASE / 3))[0]:
                if time.monotonic() > give_up_at:
                    log.error("The job “%s” hangs, and is started again", name)
                    return self._clock()
                with contextlib.suppress(StoreError):
                    await self._hold(queue, name, holder)
            return work.result()
        finally:
            await stop([work])

    async def _handle(self, name: str) -> float | None:
        kind, *arguments = name.split()
        try:
            return await self._handlers[kind](*arguments)
        except StoreError as error:
            log.warning("The job “%s” waits for the store: %s", name, error)
            return self._clock() + _AFTER_AN_OUTAGE
        except Exception:
            log.exception("The job “%s” failed and will be tried again", name)
            return self._clock() + LEASE

    async def _hold(self, queue: str, name: str, holder: str) -> bool:
        async def take(records: Transaction) -> bool:
            job, now = await records.get(name, JobRecord), self._clock()
            if job is None:
                records.delete(name)
                records.rank(_DUE, name, None)
            if job is None or (job.holder != holder and job.due > now):
                return False
            again = job.again if job.holder == holder else None
            _put(records, name, JobRecord(due=now + LEASE, holder=holder, again=again))
            return True

        return await transact(self._store, _space(queue), take)

    async def _release(self, queue: str, name: str, holder: str, following: float | None) -> None:
        async def let_go(records: Transaction) -> None:
            job = await records.get(name, JobRecord)
            if job is None or job.holder != holder:
                return
            if times := [at for at in (following, job.again) if at is not None]:
                _put(records, name, JobRecord(due=min(times)))
            else:
                records.delete(name)
                records.rank(_DUE, name, None)

        await transact(self._store, _space(queue), let_go)


def _space(queue: str) -> str:
    return f"jobs:{queue}"


def _put(records: Transaction, name: str, job: JobRecord) -> None:
    records.put(name, job)
    records.rank(_DUE, name, job.due)
