import asyncio
import contextlib

from bot.support.background import stop


async def test_a_task_that_swallows_a_cancellation_is_still_stopped():
    async def stubborn():
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.sleep(60)
        await asyncio.sleep(60)

    task = asyncio.create_task(stubborn())
    await asyncio.sleep(0)
    await stop([task])
    assert task.cancelled()
