"""What a command is given, and how it declines."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from bot.i18n import _
from bot.messages import Button, Keyboard, Reply, Request, Style
from bot.players import Player, SavedGame, game_name
from bot.storage.records import Transaction


class DeclinedError(Exception):
    """Stop with this answer. Whatever the command had changed is dropped."""

    def __init__(self, text: str, buttons: Keyboard = ()) -> None:
        super().__init__(text)
        self.reply = Reply(text, buttons=buttons) if buttons else Reply(notice=text)


@dataclass(frozen=True, slots=True)
class Option:
    """A field of a slash command. Platforms that have fields join their values into the text."""

    name: str
    summary: str
    required: bool = False
    choices: tuple[tuple[str, str], ...] = ()
    """Each a label and a value."""
    template: str = "{}"


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    summary: str
    run: Callable[["Context"], Awaitable[Reply]]
    example: str = ""
    options: tuple[Option, ...] = ()
    anonymous: bool = False
    """Whether someone who speaks as a group or channel may use it."""


@dataclass(slots=True)
class Context:
    """One attempt at one request.

    Changes go through ``records`` and land together after the command returns. If another
    process wrote first the command runs again, so anything else it does must bear repeating.
    """

    request: Request
    player: Player
    records: Transaction
    now: float
    commands: Mapping[str, Command]
    _saved: SavedGame | None = None

    @property
    def text(self) -> str:
        return self.request.text

    async def find_game(self) -> SavedGame | None:
        if self._saved is None and self.player.casual:
            self._saved = await self.records.get(game_name(self.player.casual), SavedGame)
        return self._saved

    async def game(self) -> SavedGame:
        """The present game, which may have ended."""
        saved = await self.find_game()
        if saved is None:
            raise DeclinedError(
                _("You have no game yet; start one with /new."), self.new_game_row()
            )
        return saved

    async def live_game(self) -> SavedGame:
        saved = await self.game()
        if saved.is_over:
            raise DeclinedError(
                _("This game is over; start another with /new."), self.new_game_row()
            )
        return saved

    def save(self, saved: SavedGame) -> None:
        self.records.put(game_name(saved.id), saved)

    def replace_game(self, saved: SavedGame) -> None:
        if self.player.casual:
            self.records.delete(game_name(self.player.casual))
        self.player.casual, self._saved = saved.id, saved
        self.save(saved)

    def button(
        self, label: str, command: str, text: str = "", stamp: str = "", style: Style = Style.PLAIN
    ) -> Button:
        """A button that only this player can use."""
        return Button(label, command, text, self.request.user.id, stamp, style)

    def new_game_row(self) -> Keyboard:
        return ((self.button(_("New game"), "new", style=Style.PRIMARY),),)
