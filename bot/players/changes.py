"""Hearing that a player's games have changed, whichever process changed them."""

import asyncio
from dataclasses import dataclass
from typing import Self

import msgspec

from bot.storage.announcements import Announcements


@dataclass(frozen=True, slots=True)
class Change:
    """Says that a game should be read again. With no game named, changes may have been missed."""

    game_id: str = ""
    request_id: str = ""
    """The request that made it, so that a front end can pass over its own."""
    news: tuple[str, ...] = ()
    """Something else that has happened to the player: a feature's word for it, and then ids."""


def announce_change(announcements: Announcements, user_key: str, change: Change) -> None:
    announcements.announce(user_key, msgspec.json.encode(change).decode())


class Changes:
    """An endless stream of changes, for ``async for``."""

    def __init__(self, messages: asyncio.Queue[str]) -> None:
        self._messages = messages

    async def backlog(self) -> list[Change]:
        """Take those that have come already."""
        return [await anext(self) for _ in range(self._messages.qsize())]

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Change:
        message = await self._messages.get()
        try:
            return msgspec.json.decode(message, type=Change)
        except msgspec.DecodeError:
            return Change()  # The mark of a gap, or something that a later version sent.
