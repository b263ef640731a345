import asyncio
import contextlib
import logging
import os
import shutil
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from bot.workers import pool
from bot.workers.pool import BusyError, CompilingError, Urgency, WorkError, Workers
from tests.support.process import spider_bot
from tests.support.tables import ROOT
from tests.support.waiting import PATIENCE, until


@pytest.fixture
async def workers():
    workers = Workers(niceness=0)
    await workers.run(os.getpid)
    yield workers
    started = workers.process_ids
    workers.close()
    for process in started:
        with pytest.raises(ProcessLookupError):
            os.kill(process, 0)


async def test_a_dead_worker_fails_only_its_own_task_and_is_replaced(workers, caplog):
    first = await workers.run(os.getpid)
    with pytest.raises(WorkError):
        await workers.run(partial(os.kill, first, signal.SIGKILL))
    second = await workers.run(os.getpid)
    assert second not in (first, os.getpid())
    os.kill(second, signal.SIGKILL)
    await until(lambda: second not in workers.process_ids)
    assert await workers.run(os.getpid) != second
    assert "ERROR" in [record.levelname for record in caplog.records]


@pytest.mark.parametrize("request_to_stop", [signal.SIGINT, signal.SIGTERM])
async def test_a_worker_leaves_it_to_the_bot_to_stop_it(workers, request_to_stop):
    assert await workers.run(partial(signal.raise_signal, request_to_stop)) is None


async def test_time_and_memory_are_limited(workers, monkeypatch):
    if sys.platform == "linux":
        with pytest.raises(WorkError, match="MemoryError"):
            await workers.run(partial(bytearray, 300 * 2**20))
    monkeypatch.setattr(pool, "TIME_LIMIT", 0.2)
    with pytest.raises(WorkError, match="time"):
        await workers.run(partial(time.sleep, 60))


async def test_a_full_queue_refuses_and_a_hint_still_gets_through(workers):
    slow = []
    for count, left_waiting in ((1, 0), (pool.MAX_WAITING, pool.MAX_WAITING)):
        slow += [asyncio.create_task(workers.run(partial(time.sleep, 25))) for _ in range(count)]
        await asyncio.sleep(0)  # They join the queue.
        await until(lambda expected=left_waiting: workers.waiting == expected)
    with pytest.raises(BusyError):
        await workers.run(os.getpid)
    assert await workers.run(os.getpid, Urgency.QUICK)
    assert not any(task.done() for task in slow)
    for task in slow:
        task.cancel()
    await asyncio.wait(slow)
    assert workers.waiting == 0


def test_a_cold_start_answers_before_the_kernel_is_compiled(tmp_path):
    cache = tmp_path / "cache"
    result = spider_bot(tmp_path, "chat", text="/new 4\nd\n/hint", NUMBA_CACHE_DIR=str(cache))
    assert "proven winnable" in result.stdout
    assert "Hint:" in result.stdout
    assert not list(cache.glob("*/*deal_onto*.nbc"))


async def test_quick_work_gives_way_while_compiling_and_the_log_says_so_once(
    tmp_path, monkeypatch, caplog
):
    caplog.set_level(logging.INFO, "bot")
    monkeypatch.setattr(pool, "_LOAD_SECONDS", PATIENCE)  # Only compiling may end the wait.
    # A copy of the engine that lacks one compiled function, and so compiles for a moment only.
    shutil.copytree(ROOT / "engine", tmp_path / "engine")
    for file in tmp_path.glob("engine/search/__pycache__/kernel._linked-*"):
        file.unlink()
    monkeypatch.syspath_prepend(tmp_path)
    with contextlib.closing(Workers(1, niceness=0)) as workers:
        asked = asyncio.create_task(workers.run(os.getpid))
        with pytest.raises(CompilingError):
            await workers.run(os.getpid, Urgency.QUICK)
        assert workers.is_compiling
        assert await asked in workers.process_ids
        assert not workers.is_compiling
    said = [(record.levelname, record.message[:22]) for record in caplog.records]
    assert said == [("INFO", "Compiling the solver, "), ("INFO", "The solver is compiled")]


async def test_loading_is_not_compiling(monkeypatch, caplog):
    caplog.set_level(logging.INFO, "bot")
    monkeypatch.setattr(pool, "_LOAD_SECONDS", PATIENCE)
    with contextlib.closing(Workers(1, niceness=0)) as workers:
        assert await workers.run(os.getpid, Urgency.QUICK)
    assert caplog.messages == []


def test_the_bot_itself_never_imports_the_compiler():
    check = "import sys, bot.cli.run, bot.platforms.telegram; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0
