"""The player that a reply is drawn for."""

from dataclasses import dataclass

from bot.chat.buttons import Button, Style
from bot.chat.messenger import Messenger
from bot.chat.services import ChatServices
from bot.play import GameRef, Snapshot
from bot.play.seat import Seat
from bot.players.identity import Chat, User
from bot.players.player import Player


def stamp_of(game: GameRef) -> str:
    """A game and its revision, as a button carries them."""
    return f"{game.id}.{game.revision}"


@dataclass
class Viewer:
    seat: Seat
    chat: Chat
    services: ChatServices

    @property
    def user(self) -> User:
        return self.seat.user

    @property
    def player(self) -> Player:
        return self.seat.player

    @property
    def messenger(self) -> Messenger:
        return self.services.messengers[self.chat.platform]

    def button(
        self, label: str, command: str, text: str = "", stamp: str = "", style: Style = Style.PLAIN
    ) -> Button:
        """A button that only this player can use."""
        return Button(label, command, text, self.user.id, stamp, style)

    def game_button(
        self, game: Snapshot, label: str, command: str, text: str = "", style: Style = Style.PLAIN
    ) -> Button:
        """A button that works only until the game moves on."""
        return self.button(label, command, text, stamp_of(game.ref), style)
