"""The way from a chat to the browser table. Each platform has its own."""

from typing import Protocol

from bot.chat.buttons import Button
from bot.core.links import TableTarget
from bot.players.identity import Chat, VerifiedUser


class TableLauncher(Protocol):
    link_seconds: float
    """How long a secret link lasts; 0 if the platform signs its launches and needs none."""

    @property
    def activity_id(self) -> str:
        """The id of the Discord application, if it may embed the table."""

    def button(self, chat: Chat, start: TableTarget, owner: str = "") -> Button | None:
        """Make the Play button. It holds no secret, so a group may see it."""

    async def identify(self, proof: str) -> VerifiedUser | None:
        """Check launch data or an OAuth code; None if it is false. Raises MessengerError."""


def secret_link(table_url: str, token: str, start: TableTarget) -> str:
    """Make a link that signs a player in. The secret is in a fragment, which no log sees."""
    return f"{table_url}#key={token}" + (f"&start={start.text}" if start.text else "")
