"""Letting a crowd in a few at a time, so that each can still be deferred within three seconds."""

import asyncio
from collections.abc import Callable, Coroutine
from weakref import WeakValueDictionary

_AT_ONCE = 8
_LONGEST_TURN = 0.25
"""Seconds after which a request is taken to be waiting, as for a search, and gives up its place."""

_places = WeakValueDictionary[str, asyncio.Semaphore]()


async def in_turn(
    chat_key: str,
    work: Callable[[], Coroutine[None, None, None]],
    before_waiting: Callable[[], Coroutine[None, None, None]],
) -> None:
    """Do a request's work. If its server has many others in hand, it queues behind them."""
    places = _places.setdefault(chat_key, asyncio.Semaphore(_AT_ONCE))
    async with asyncio.TaskGroup() as group:
        if places.locked():
            group.create_task(before_waiting())
        async with places:
            await asyncio.wait([group.create_task(work())], timeout=_LONGEST_TURN)
