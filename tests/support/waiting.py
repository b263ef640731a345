"""Waiting for something to happen."""

import asyncio
import time

PATIENCE = 90
"""Seconds. It only ends a test that has failed, so it is long enough for a very busy machine."""


async def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        await asyncio.sleep(0.002)
    return result
