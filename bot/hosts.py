"""What commands and jobs may ask of a platform, beyond answering the request in hand."""

from typing import Protocol

from bot.messages import Chat, Reply, User
from renderers.layout import Shape


class HostError(Exception):
    """The platform did not answer; asking again later may work."""


class UnreachableError(HostError):
    """The bot is blocked, removed or not allowed there; asking again will not help."""


class Host(Protocol):
    shape: Shape
    """Of the table, to suit its clients."""

    async def is_admin(self, chat: Chat, user: User) -> bool: ...

    async def is_member(self, chat: Chat, user: User) -> bool: ...

    async def can_reach(self, user: User) -> bool:
        """Whether a private answer to their request would arrive."""

    def link(self, payload: str) -> str:
        """An address that sends ``/start payload`` in private; empty if none is needed."""

    def share_link(self, payload: str, text: str) -> str:
        """An address that passes such a link on to a friend; empty if there can be none."""

    async def post(self, chat: Chat, reply: Reply, edits: str = "") -> str:
        """Send a message, or replace the one named, and return its id."""
