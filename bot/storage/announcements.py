"""Telling every process that something changed.

An announcement only says to read again. Nothing is kept, and losing one loses nothing.
"""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Iterator
from typing import Protocol, runtime_checkable

import msgspec

from bot.storage.base import Store, StoreError
from bot.support.background import Tasks

log = logging.getLogger(__name__)

MISSED = ""
"""Every listener gets this whenever announcements may have been lost."""
_BACKLOG = 16
_BATCH_SECONDS = 0.03
_RECONNECT_SECONDS = 0.5


@runtime_checkable
class Broadcaster(Protocol):
    """A store that can carry messages between processes."""

    async def broadcast(self, message: str) -> None: ...

    def broadcasts(self) -> AsyncIterator[str]:
        """Yield "" once it is listening, then every process's messages. Raises StoreError."""


class Announcements:
    """Carries messages through the store if it can broadcast, and else within this process."""

    def __init__(self, store: Store) -> None:
        self._broadcaster = store if isinstance(store, Broadcaster) else None
        self._listeners: dict[str, set[asyncio.Queue[str]]] = {}
        self._relay = Tasks()
        self._unsent: list[tuple[str, str]] = []
        self._sending = Tasks()

    @property
    def reach_other_processes(self) -> bool:
        return self._broadcaster is not None

    def announce(self, topic: str, message: str) -> None:
        """Tell a topic's listeners, without waiting. Messages close in time are sent together."""
        if self._broadcaster is None:
            self._deliver(topic, message)
            return
        if not self._unsent:
            self._sending.spawn(self._send_soon(self._broadcaster))
        self._unsent.append((topic, message))

    @contextlib.contextmanager
    def listen(self, topic: str) -> Iterator[asyncio.Queue[str]]:
        """Give a queue of a topic's messages. A listener that falls behind loses the oldest."""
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
        self._broadcaster = None  # What is announced from now on starts no task.
        await self._sending.finish(1)
        await self._relay.finish(0)

    async def _send_soon(self, broadcaster: Broadcaster) -> None:
        await asyncio.sleep(_BATCH_SECONDS)
        batch, self._unsent = self._unsent, []
        try:
            await broadcaster.broadcast(msgspec.json.encode(batch).decode())
        except StoreError as error:
            log.debug("Some changes were not announced: %s", error)

    async def _relay_from(self, broadcaster: Broadcaster) -> None:
        while True:
            try:
                async for text in broadcaster.broadcasts():
                    for topic, message in self._unpack(text):
                        self._deliver(topic, message)
            except StoreError as error:
                log.debug("Announcements are not arriving: %s", error)
            await asyncio.sleep(_RECONNECT_SECONDS)

    def _unpack(self, text: str) -> list[tuple[str, str]]:
        try:
            return msgspec.json.decode(text, type=list[tuple[str, str]])
        except msgspec.DecodeError:  # The mark of a new connection, or a later version's message.
            return [(topic, MISSED) for topic in self._listeners]

    def _deliver(self, topic: str, message: str) -> None:
        for messages in self._listeners.get(topic, ()):
            if messages.full():
                messages.get_nowait()
            messages.put_nowait(message)
