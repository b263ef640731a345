"""What the rules may ask of a chat platform, and the ways in which it fails to answer."""

from typing import Protocol

from bot.players.identity import Chat, User


class MessengerError(Exception):
    """The platform did not answer; asking again later may work."""


class UnreachableError(MessengerError):
    """The bot is blocked, removed or not allowed there; asking again will not help."""


class CannotTellError(MessengerError):
    """The platform will not say whether someone is in a group. That is not a no."""


class Roster(Protocol):
    """What a platform knows about its people."""

    async def is_admin(self, chat: Chat, user: User) -> bool: ...

    async def is_member(self, chat: Chat, user: User) -> bool: ...

    async def can_reach(self, user: User) -> bool:
        """Whether a private answer to their request would arrive."""
