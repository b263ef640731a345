"""A lock for each key: first come, first served, with nothing kept for an idle key."""

import asyncio
from weakref import WeakValueDictionary


class KeyedLocks:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def take(self, key: str) -> asyncio.Lock:
        """Return the key's lock, for ``async with``."""
        return self._locks.setdefault(key, asyncio.Lock())
