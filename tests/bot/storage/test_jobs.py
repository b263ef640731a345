import asyncio
import contextlib
from dataclasses import dataclass

import pytest

from bot.storage import jobs as jobs_module
from bot.storage import open_store
from bot.storage.jobs import Job, Jobs
from bot.support.background import stop
from tests.support.waiting import until


@dataclass(frozen=True)
class Work(Job):
    KIND = "work"
    number: str


@dataclass(frozen=True)
class Finish(Job):
    KIND = "finish"


@pytest.fixture
async def queue(redis_url):
    store = await open_store(redis_url, None)
    jobs = Jobs(store, lambda: jobs.now)
    jobs.now, jobs.store = 1000.0, store
    yield jobs
    await store.close()


@pytest.mark.logs_errors
async def test_a_job_that_fails_runs_again_even_if_the_store_swallows_cancellations(
    queue, monkeypatch
):
    monkeypatch.setattr(jobs_module, "LEASE", 0.03)
    read, renewals, runs = queue.store.read, [], []

    async def stubborn_read(space, names):
        renewals.append(names)
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.sleep(0.02)
        return await read(space, names)

    async def fail_once(job):
        runs.append(job.number)
        if runs.count(job.number) == 1:
            await until(lambda: renewals.count([job.name]) > 2)
            raise RuntimeError

    queue.register(Work, fail_once)
    for number in range(20):
        await queue.add(Work(str(number)), 0)
    monkeypatch.setattr(queue.store, "read", stubborn_read)
    for _ in range(2):
        await queue.run_due()
        queue.now += 1
    assert sorted(runs) == sorted(map(str, [*range(20)] * 2))
    assert await queue.store.count("jobs:any", "due") == 0


async def test_jobs_that_wait_for_their_chats_hold_up_no_other(queue):
    waiting, done = [], []

    async def wait(job):
        waiting.append(job)
        await asyncio.Event().wait()

    async def finish(_job):
        done.append(True)

    queue.register(Work, wait)
    queue.register(Finish, finish)
    for number in range(60):
        await queue.add(Work(str(number)), 0)
    await queue.add(Finish(), 1)
    serving = asyncio.create_task(queue.serve())
    await until(lambda: done)
    await stop([serving])
    assert len(waiting) == 60


async def test_a_job_that_a_stop_cuts_short_is_taken_up_at_once_by_the_next_process(queue):
    begun = []

    async def wait_the_first_time(job):
        begun.append(job.number)
        if len(begun) == 1:
            await asyncio.Event().wait()

    successor = Jobs(queue.store, lambda: queue.now)
    for jobs in (queue, successor):
        jobs.register(Work, wait_the_first_time)
    await queue.add(Work("1"), 0)
    serving = asyncio.create_task(queue.serve())
    await until(lambda: begun)
    await successor.run_due()
    assert begun == ["1"]
    await stop([serving])
    await successor.run_due()
    assert begun == ["1", "1"]


async def test_an_overdue_job_shows(queue):
    assert await queue.longest_delay() == 0
    await queue.add(Finish(), 700)
    assert await queue.longest_delay() == 300


@dataclass(frozen=True)
class Idle(Work):
    KIND = "idle"
    queue = jobs_module.IDLE


async def test_idle_jobs_run_one_at_a_time_and_nothing_waits_for_them(queue):
    begun, may_end = [], asyncio.Event()

    async def work(job):
        begun.append(job.number)
        await may_end.wait()

    queue.register(Idle, work)
    for number in "12":
        await queue.add(Idle(number), 0)
    serving = asyncio.create_task(queue.serve())
    await until(lambda: begun)
    await queue.run_due()
    assert (begun, await queue.longest_delay()) == (["1"], 0)
    may_end.set()
    await until(lambda: begun == ["1", "2"])
    await stop([serving])
