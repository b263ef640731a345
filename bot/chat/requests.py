"""What a player typed or tapped, whatever the platform."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Self

from bot.chat.buttons import Button
from bot.players.identity import Chat, User

MAX_TEXT = 500
"""Characters that a player may send after a command."""


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that came with a message."""

    size: int
    read: Callable[[], Awaitable[bytes]]
    """Raises MessengerError."""


@dataclass(frozen=True, slots=True)
class Request:
    id: str
    """The same when the platform delivers one message twice."""
    user: User
    chat: Chat
    command: str
    text: str = ""
    tap: Button | None = None
    is_admin: bool | None = None
    """None where the platform has to be asked."""
    chat_title: str = ""
    upload: Upload | None = None

    @classmethod
    def typed(cls, id: str, user: User, chat: Chat, message: str) -> Self:
        """Read ``/name text``. Text with no command in front has an empty ``command``."""
        if match := re.match(r"\s*/([^\W\d]*)(?:@\w+)?(.*)", message, re.DOTALL):
            return cls(id, user, chat, match[1].lower(), match[2].strip())
        return cls(id, user, chat, "", message.strip())

    @classmethod
    def tapped(cls, id: str, user: User, chat: Chat, data: str) -> Self:
        button = Button.from_data(data) or Button("", "")
        return cls(id, user, chat, button.command, button.text, button)
