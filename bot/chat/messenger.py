"""What commands and jobs may ask of a platform, beyond answering the request in hand."""

from typing import Protocol

from bot.chat.replies import Reply
from bot.play import Roster
from bot.players.identity import Chat
from renderers.layout import Shape


class MessengerError(Exception):
    """The platform did not answer; asking again later may work."""


class UnreachableError(MessengerError):
    """The bot is blocked, removed or not allowed there; asking again will not help."""


class CannotTellError(MessengerError):
    """The platform will not say whether someone is in a group. That is not a no."""


class Messenger(Roster, Protocol):
    shape: Shape
    """Of the table, to suit its clients."""

    def link(self, payload: str) -> str:
        """An address that sends ``/start payload`` in private; empty if none is needed."""

    def share_link(self, payload: str, text: str) -> str:
        """An address that passes such a link on to a friend; empty if there can be none."""

    async def post(self, chat: Chat, reply: Reply, edits: str = "") -> str:
        """Send a message, or replace the one named, and return its id."""
