"""Telling every process that something changed.

An announcement is only a nudge to read again. Nothing is kept, and losing one loses nothing.
"""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Iterator
from typing import Protocol, runtime_checkable

from bot.storage.base import Store, StoreError
from bot.support.background import Tasks

log = logging.getLogger(__name__)

MISSED = ""
"""Every listener gets this whenever announcements may have been lost."""
_BACKLOG = 16
_RECONNECT_SECONDS = 0.5


@runtime_checkable
class Broadcaster(Protocol):
    """A store that can carry messages between processes."""

    async def broadcast(self, message: str) -> None: ...

    def broadcasts(self) -> AsyncIterator[str]:
        """An empty message once it is listening, then every process's. Raises StoreError."""


class Announcements:
    """Through the store if it can broadcast, and otherwise within this process."""

    def __init__(self, store: Store) -> None:
        self._broadcaster = store if isinstance(store, Broadcaster) else None
        self._listeners: dict[str, set[asyncio.Queue[str]]] = {}
        self._relay = Tasks()

    @property
    def reach_other_processes(self) -> bool:
        return self._broadcaster is not None

    async def announce(self, topic: str, message: str) -> None:
        """A topic is one line of text."""
        if self._broadcaster is None:
            self._deliver(topic, message)
            return
        try:
            await self._broadcaster.broadcast(f"{topic}\n{message}")
        except StoreError as error:
            log.debug("A change was not announced: %s", error)

    @contextlib.contextmanager
    def listen(self, topic: str) -> Iterator[asyncio.Queue[str]]:
        """A listener that falls behind loses its oldest messages."""
        if self._broadcaster and not self._relay:
            self._relay.spawn(self._relay_from(self._broadcaster))
        messages = asyncio.Queue[str](_BACKLOG)
        self._listeners.setdefault(topic, set()).add(messages)
        try:
            yield messages
        finally:
            self._listeners[topic].discard(messages)
            if not self._listeners[topic]:
                del self._listeners[topic]

    async def close(self) -> None:
        await self._relay.finish(0)

    async def _relay_from(self, broadcaster: Broadcaster) -> None:
        while True:
            try:
                async for text in broadcaster.broadcasts():
                    if text:
                        topic, _newline, message = text.partition("\n")
                        self._deliver(topic, message)
                    else:
                        for topic in self._listeners:
                            self._deliver(topic, MISSED)
            except StoreError as error:
                log.debug("Announcements are not arriving: %s", error)
            await asyncio.sleep(_RECONNECT_SECONDS)

    def _deliver(self, topic: str, message: str) -> None:
        for messages in self._listeners.get(topic, ()):
            if messages.full():
                messages.get_nowait()
            messages.put_nowait(message)
