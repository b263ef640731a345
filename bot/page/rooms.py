"""The pages of one process that show the same game, and the one task that serves them all."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.support.background import Tasks

if TYPE_CHECKING:
    from bot.page.session import PageSession


@dataclass
class Room:
    key: str
    pages: dict["PageSession", tuple[int, int] | None] = field(default_factory=dict)
    """With the column and the row of the card that each is holding."""
    has_changed: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when ``pages`` changes."""


class Rooms:
    def __init__(self) -> None:
        self._open: dict[str, tuple[Room, asyncio.Task[None]]] = {}
        self._serving = Tasks()

    def find(self, key: str) -> Room | None:
        return self._open[key][0] if key in self._open else None

    @contextlib.contextmanager
    def entered(
        self, key: str, page: "PageSession", serve: Callable[[Room], Coroutine[None, None, None]]
    ) -> Iterator[None]:
        """Have a page in a room. ``serve`` runs for as long as the room has any page."""
        if key not in self._open:
            room = Room(key)
            self._open[key] = room, self._serving.spawn(serve(room))
        room, serving = self._open[key]
        room.pages[page] = None
        room.has_changed.set()
        try:
            yield
        finally:
            del room.pages[page]
            room.has_changed.set()
            if not room.pages:
                del self._open[key]
                serving.cancel()
