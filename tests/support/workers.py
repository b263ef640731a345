"""The worker processes that the tests share, and ways to get between them and the bot."""

import asyncio
import atexit
from functools import cache

from bot.support.background import stop
from tests.support.internals import RememberingWorkers


@cache
def shared_workers():
    """Real worker processes, started once for all the tests of this process."""
    workers = RememberingWorkers()
    atexit.register(workers.close)
    workers.start()
    assert workers.warm.wait(100)
    return workers


def before_each_search(monkeypatch, hook):
    """The search starts once ``hook(task)`` has been awaited. If that raises, the search fails."""
    run = shared_workers().run

    async def hooked(task, *urgency):
        await hook(task)
        return await run(task, *urgency)

    monkeypatch.setattr(shared_workers(), "run", hooked)


def fail_searches(monkeypatch, error):
    async def fail(_task):
        raise error

    before_each_search(monkeypatch, fail)


async def die_while_searching(monkeypatch, work):
    """Cancelling it leaves the store as a kill would."""
    is_searching = asyncio.Event()

    async def hang(_task):
        is_searching.set()
        await asyncio.Event().wait()

    with monkeypatch.context() as patch:
        before_each_search(patch, hang)
        task = asyncio.create_task(work)
        await is_searching.wait()
        await stop([task])
