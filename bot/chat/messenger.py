"""What commands and jobs may ask of a platform, beyond answering the request in hand."""

from typing import Protocol

from bot.chat.replies import Reply
from bot.core.platforms import CannotTellError, MessengerError, Roster, UnreachableError
from bot.players.identity import Chat
from bot.players.live_boards import LiveBoard
from renderers.layout import Shape

__all__ = ["CannotTellError", "Messenger", "MessengerError", "UnreachableError"]


class Messenger(Roster, Protocol):
    shape: Shape
    """The shape of the table's picture that suits this platform's clients."""

    def link(self, payload: str) -> str:
        """An address that sends ``/start payload`` in private; empty if none is needed."""

    def share_link(self, payload: str, text: str) -> str:
        """An address that passes such a link on to a friend; empty if there can be none."""

    async def post(self, chat: Chat, reply: Reply, edits: str = "") -> str:
        """Send a message, or replace the one named, and return its id."""


class BoardEditor(Protocol):
    async def redraw(self, user_key: str, board: LiveBoard, reply: Reply) -> None:
        """Edit a live board, notifying nobody. Raises MessengerError."""
