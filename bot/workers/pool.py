"""A bounded queue in front of a few worker processes, each watched by a thread."""

import asyncio
import contextlib
import itertools
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, TypeVar

from bot.workers.main import COMPILING

log = logging.getLogger(__name__)

_T = TypeVar("_T")

MAX_WAITING = 32
NICENESS = 10
"""Searches give way to moves, and so to anything else that the machine runs."""
TIME_LIMIT = 30.0
"""Every task keeps to a much shorter budget of its own; past this its worker is killed."""
_LOAD_SECONDS = 1.5
"""Enough for a worker to load a kernel that is already compiled."""
_COMPILE_SECONDS = 300.0


class Urgency(IntEnum):
    QUICK = 0
    """It can be done without, so it does not wait long, and one worker is kept free for it."""
    ASKED = 1
    SPARE = 2
    IDLE = 3
    """Nobody waits for it, and it takes only a moment."""


_PATIENCE = {Urgency.QUICK: 1, Urgency.ASKED: 20, Urgency.SPARE: 120, Urgency.IDLE: 120}


class WorkError(Exception):
    """The worker died, or ran out of time or memory."""


class BusyError(WorkError):
    """The work was never started."""


class CompilingError(BusyError):
    """Quick work gave way, because the searches are being compiled. Nothing is wrong."""


@dataclass(order=True, slots=True)
class _Task:
    urgency: Urgency
    number: int
    call: Callable[[], Any] = field(compare=False)
    result: Future[Any] = field(compare=False, default_factory=Future)


class Workers:
    def __init__(self, size: int = 2, niceness: int = NICENESS) -> None:
        self._size = size
        self._niceness = niceness
        self._numbers = itertools.count()
        self._changed = threading.Condition()
        self._waiting: list[_Task] = []
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._threads: list[threading.Thread] = []
        self._started = 0.0
        self._has_compiled = False
        self._is_compiling = False
        self._has_failed = False
        self._closed = threading.Event()
        self.warm = threading.Event()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @property
    def is_compiling(self) -> bool:
        """True from when a first worker finds that it must compile, until one is ready."""
        return self._is_compiling

    @property
    def process_ids(self) -> list[int]:
        return [process.pid for process in list(self._processes.values())]

    def start(self) -> None:
        """The first worker compiles the kernel if need be; the others then load its work."""
        if not self._threads:
            self._started = time.monotonic()
            self._add_thread(0)

    async def run(self, task: Callable[[], _T], urgency: Urgency = Urgency.ASKED) -> _T:
        """``task`` is pickled, so it must be a module's function, or a partial of one."""
        self.start()
        queued = _Task(urgency, next(self._numbers), task)
        with self._changed:
            if sum(other.urgency is urgency for other in self._waiting) >= MAX_WAITING:
                raise BusyError
            self._waiting.append(queued)
            self._changed.notify_all()
        result: asyncio.Future[_T] = asyncio.wrap_future(queued.result)
        try:
            # A first start may compile for a minute, but one that has failed is not waited for.
            while self._is_warming(urgency) and not result.done():
                await asyncio.wait([result], timeout=0.05)
            if self.warm.is_set():
                await asyncio.wait([result], timeout=_PATIENCE[urgency])
            if queued.result.cancel():
                raise CompilingError if self._is_compiling else BusyError
            return await result
        finally:
            result.cancel()
            with self._changed, contextlib.suppress(ValueError):
                self._waiting.remove(queued)

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            self._changed.notify_all()
            for process in self._processes.values():
                process.kill()
        for thread in self._threads:
            thread.join()

    def _is_warming(self, urgency: Urgency) -> bool:
        limit = _COMPILE_SECONDS
        if urgency is Urgency.QUICK:
            limit = 0 if self._is_compiling else _LOAD_SECONDS
        is_hopeful = not self._has_failed and time.monotonic() < self._started + limit
        return is_hopeful and not self.warm.is_set()

    def _add_thread(self, slot: int) -> None:
        thread = threading.Thread(target=self._keep_alive, args=(slot,), daemon=True)
        thread.start()
        self._threads.append(thread)

    def _keep_alive(self, slot: int) -> None:
        failures = 0
        while not self._closed.wait(min(2**failures - 1, 60)):
            try:
                failures = 0 if self._serve(slot) else failures + 1
            except OSError as error:
                log.error("A worker cannot start: %s", error)
                failures += 1
            self._has_failed = bool(failures)
            if failures:
                self._is_compiling = False

    def _serve(self, slot: int) -> bool:
        """Start a process and give it tasks until it ends. Returns whether it became ready."""
        with self._changed:
            if self._closed.is_set():
                return True
            process = self._processes[slot] = _spawn(self._niceness)
        is_ready = False
        with contextlib.suppress(BrokenPipeError), process:
            try:
                if compiles := _exchange(process, None, _COMPILE_SECONDS) == COMPILING:
                    self._note_compiling()
                    _exchange(process, None, _COMPILE_SECONDS)
                is_ready = True
                # Compiling leaves a process large, so one that did it makes way for a lean one.
                # Only once, in case what it compiled could not be saved.
                if not compiles or self._has_compiled:
                    self._work(slot, process)
                self._has_compiled = True
            except WorkError as error:
                if not self._closed.is_set():
                    log.error("A worker is being replaced: %s", error)
            finally:
                process.kill()
        return is_ready

    def _note_compiling(self) -> None:
        if not self.warm.is_set() and not self._is_compiling:
            log.info("Compiling the solver, which takes up to a minute and is done only once")
            self._is_compiling = True

    def _work(self, slot: int, process: subprocess.Popen[bytes]) -> None:
        if not self.warm.is_set():
            if self._is_compiling:
                log.info("The solver is compiled, after %d s", time.monotonic() - self._started)
            self.warm.set()
            self._is_compiling = False
            for other in range(1, self._size):
                self._add_thread(other)
        while queued := self._next(slot, process):
            try:
                queued.result.set_result(_exchange(process, queued.call, TIME_LIMIT))
            except WorkError as error:
                queued.result.set_exception(error)
                raise

    def _next(self, slot: int, process: subprocess.Popen[bytes]) -> _Task | None:
        is_reserved = slot == 1
        with self._changed:
            while not self._closed.is_set():
                if process.poll() is not None:
                    raise WorkError(f"it ended with status {process.returncode}")
                queued = min(self._waiting, default=None)
                if queued is None or (is_reserved and queued.urgency is not Urgency.QUICK):
                    self._changed.wait(1)
                    continue
                self._waiting.remove(queued)
                if queued.result.set_running_or_notify_cancel():
                    return queued
        return None


def _spawn(niceness: int) -> subprocess.Popen[bytes]:
    # A worker needs no secret, and one thread: each more would reserve memory for nothing.
    settings = {k: v for k, v in os.environ.items() if not k.endswith(("_TOKEN", "_SECRET"))}
    settings.pop("REDIS_URL", None)
    settings |= {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "bot.workers.main", str(niceness)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=settings,
    )


def _exchange(process: subprocess.Popen[bytes], task: object, seconds: float) -> Any:
    """Pickle only ever crosses this private pipe, to our own child; nothing stored uses it."""
    assert process.stdin
    assert process.stdout
    watchdog = threading.Timer(seconds, process.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        if task:
            process.stdin.write(pickle.dumps(task))
            process.stdin.flush()
        failure, result = pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        raise WorkError("it died or ran out of time") from None
    finally:
        watchdog.cancel()
    if failure:
        raise WorkError(failure)
    return result
