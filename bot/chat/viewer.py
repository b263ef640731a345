"""The person that a reply is drawn for, who need not own the game that it shows."""

from dataclasses import dataclass

from bot.chat.buttons import Button, Style
from bot.chat.messenger import Messenger
from bot.chat.services import ChatServices
from bot.core.snapshots import Snapshot
from bot.core.transaction import PlayerTransaction
from bot.players.identity import Chat, User
from bot.players.player import Player
from bot.wording.catalogue import Wording
from bot.wording.languages import use_language


@dataclass
class Viewer:
    user: User
    player: Player
    """Their own record, with their settings."""
    chat: Chat
    services: ChatServices

    @property
    def messenger(self) -> Messenger:
        return self.services.messengers[self.chat.platform]

    @property
    def wording(self) -> Wording:
        return self.services.wording

    def button(
        self, label: str, command: str, text: str = "", stamp: str = "", style: Style = Style.PLAIN
    ) -> Button:
        """Make a button that only this person can use."""
        return Button(label, command, text, self.user.id, stamp, style)

    def game_button(
        self, game: Snapshot, label: str, command: str, text: str = "", style: Style = Style.PLAIN
    ) -> Button:
        """Make a button that works only until the game moves on."""
        return self.button(label, command, text, game.ref.stamp, style)


def viewer_of(tx: PlayerTransaction, chat: Chat, services: ChatServices) -> Viewer:
    """The viewer for a job's message. It also switches to their language."""
    use_language(tx.player.present_language)
    return Viewer(tx.actor, tx.player, chat, services)
