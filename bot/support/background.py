"""Starting background tasks, and stopping them reliably."""

import asyncio
from collections.abc import Collection, Coroutine
from typing import Any


async def stop(tasks: Collection["asyncio.Future[Any]"]) -> None:
    """Cancel tasks until they end. The HTTP libraries can swallow a single cancellation."""
    while pending := [task for task in tasks if not task.done()]:
        for task in pending:
            task.cancel()
        await asyncio.wait(pending, timeout=0.5)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def finish(self, seconds: float) -> None:
        """Wait this long for the tasks to end, and then cancel those that have not."""
        if self._running and seconds:
            await asyncio.wait(self._running, timeout=seconds)
        await stop(self._running)
