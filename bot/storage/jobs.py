"""Work that is due at a time. It lives in the store, so it outlasts restarts and is shared out.

A job waits in a queue, which only the processes that can do it serve. One process at a time holds
a job, on a lease that it renews; if that process dies the job runs again, so every job must bear
repeating.
"""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import astuple, dataclass
from typing import ClassVar, TypeAlias, TypeVar

from bot.storage.base import Store, StoreError
from bot.storage.records import Record, Transaction, UnreadableRecordError, transact
from bot.support.background import stop

log = logging.getLogger(__name__)

Handler: TypeAlias = Callable[..., Awaitable[float | None]]
"""Takes a stored job's arguments; returns when to run again, if ever."""

ANYWHERE = "any"
LEASE = 60
_AT_ONCE = 50
_DUE = "due"


@dataclass(frozen=True)
class Job:
    """A subclass is one kind of job. Its fields are its arguments, each a single word."""

    KIND: ClassVar[str]

    @property
    def queue(self) -> str:
        return ANYWHERE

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
        self._store, self._clock = store, clock
        self.handlers: dict[str, Handler] = {}
        self.queues = {ANYWHERE}
        self._running: dict[tuple[str, str], asyncio.Task[None]] = {}

    def register(self, kind: type[_J], handler: Callable[[_J], Awaitable[float | None]]) -> None:
        """The handler returns when to run the job again, if ever."""
        self.handlers[kind.KIND] = lambda *arguments: handler(kind(*arguments))

    async def add(self, job: Job, at: float) -> None:
        """Have the job run no later than this."""
        await self.schedule(job.queue, job.name, at)

    async def schedule(self, queue: str, name: str, at: float) -> None:
        """Like `add`, for a job in its stored form."""

        async def bring_forward(records: Transaction) -> None:
            job = await records.get(name, JobRecord)
            if job is None or (not job.holder and at < job.due):
                _put(records, name, JobRecord(due=at))
            elif job.holder and (job.again is None or at < job.again):
                job.again = at
                _put(records, name, job)

        await transact(self._store, _space(queue), bring_forward)

    async def serve(self) -> None:
        try:
            while True:
                with contextlib.suppress(StoreError):  # Requests and /readyz report an outage.
                    await self._start_due()
                await asyncio.sleep(0.5)
        finally:
            await stop(list(self._running.values()))

    async def run_due(self) -> None:
        """Run all that is due, and whatever that makes due, and wait for it."""
        while await self._start_due():
            await asyncio.gather(*self._running.values())

    async def _start_due(self) -> bool:
        for queue in sorted(self.queues):
            due = await self._store.members(
                _space(queue), _DUE, limit=_AT_ONCE, up_to=self._clock()
            )
            for name, _ in due:
                if (queue, name) not in self._running and len(self._running) < _AT_ONCE:
                    self._running[queue, name] = asyncio.create_task(self._run(queue, name))
        return bool(self._running)

    async def _run(self, queue: str, name: str) -> None:
        holder = secrets.token_hex(6)
        try:
            if not await self._hold(queue, name, holder):
                return
            renewing = asyncio.create_task(self._renew(queue, name, holder))
            try:
                kind, *arguments = name.split()
                following = await self.handlers[kind](*arguments)
            except Exception:
                log.exception("The job “%s” failed and will be tried again", name)
                following = self._clock() + LEASE
            finally:
                renewing.cancel()
            await self._release(queue, name, holder, following)
        except (StoreError, UnreadableRecordError) as error:
            log.warning("The job “%s” waits for the store: %s", name, error)
        finally:
            del self._running[queue, name]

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

    async def _renew(self, queue: str, name: str, holder: str) -> None:
        while True:
            await asyncio.sleep(LEASE / 3)
            with contextlib.suppress(StoreError):
                await self._hold(queue, name, holder)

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
