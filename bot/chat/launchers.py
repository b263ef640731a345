"""The way from a chat to the browser table. Each platform has its own."""

from dataclasses import dataclass, field
from typing import Protocol, Self

from bot.chat.buttons import Button
from bot.chat.live_boards import LiveBoard
from bot.chat.replies import Reply
from bot.players.identity import Chat, User

PLAY_PAYLOAD = "play_"
"""In a link to the bot's private chat, before a `TableTarget`."""


@dataclass(frozen=True, slots=True)
class TableTarget:
    """What the table should open: a game, a contest to join, or else the active game.

    It travels in links, so anyone can forge one. The play layer checks it like any request.
    """

    game_id: str = ""
    contest_id: str = ""

    @property
    def text(self) -> str:
        if self.contest_id:
            return f"join_{self.contest_id}"
        return f"game_{self.game_id}" if self.game_id else ""

    @classmethod
    def from_text(cls, text: str) -> Self:
        kind, _underscore, name = text.partition("_")
        return cls(
            game_id=name if kind == "game" else "", contest_id=name if kind == "join" else ""
        )


@dataclass(frozen=True, slots=True)
class VerifiedUser:
    """Someone that a platform vouches for, as they open the table."""

    user: User
    start: str = ""
    access_token: str = field(default="", repr=False)
    """What a Discord Activity must show to its client."""


class TableLauncher(Protocol):
    link_seconds: float
    """How long a secret link lasts; 0 if the platform signs its launches and needs none."""

    @property
    def activity_id(self) -> str:
        """The id of the Discord application, if it may embed the table."""

    def button(self, chat: Chat, start: TableTarget, owner: str = "") -> Button | None:
        """Play. It holds no secret, so a group may see it."""

    async def identify(self, proof: str) -> VerifiedUser | None:
        """From launch data or an OAuth code; None if it is false. Raises MessengerError."""

    async def redraw(self, user_key: str, board: LiveBoard, reply: Reply) -> None:
        """Edit a live board, notifying nobody. Raises MessengerError."""


def secret_link(table_url: str, token: str, start: TableTarget) -> str:
    """A fragment reaches no server, log or Referer."""
    return f"{table_url}#key={token}" + (f"&start={start.text}" if start.text else "")
