"""What a command is given, and how it declines."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias, TypeVar

from bot.contests.entries import contest_and_entry
from bot.contests.records import Contest, contest_space
from bot.contests.schedule import gather_soon
from bot.hosts import Host
from bot.i18n import _
from bot.messages import Button, Keyboard, Reply, Request, Style
from bot.players import Player, SavedGame, game_name
from bot.services import Services
from bot.stats import tally
from bot.storage.records import Transaction
from bot.workers.pool import Urgency

_T = TypeVar("_T")
Suggestions: TypeAlias = list[tuple[str, str]]
"""Each a label and a value."""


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
    suggest: Callable[["Context"], Awaitable[Suggestions]] | None = None
    """Offers values for what has been typed so far, which is the request's text."""


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    summary: str
    run: Callable[["Context"], Awaitable[Reply]]
    example: str = ""
    options: tuple[Option, ...] = ()
    anonymous: bool = False
    """Whether someone who speaks as a group or channel may use it."""
    subcommands: tuple["Command", ...] = ()


@dataclass(frozen=True, slots=True)
class Pending:
    """Slow work, done after the player's turn, and the rest of the command, done in a new one."""

    work: Callable[[], Awaitable[Any]]
    resume: Callable[["Context", Any], Awaitable[Reply]]
    stamp: str
    """If set, the result is dropped unless the active game still has this stamp."""
    quiet: bool
    """Whether a dropped result deserves no word, and the work counts against no limit."""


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
    services: Services
    saved: SavedGame | None = None
    """The game that this request has looked at, if any."""
    contest: Contest | None = None
    """The contest that game belongs to."""
    pending: Pending | None = None

    @property
    def text(self) -> str:
        return self.request.text

    @property
    def host(self) -> Host:
        return self.services.hosts[self.request.chat.platform]

    @property
    def is_secret(self) -> bool:
        """The router makes the whole reply private when this is true, refusals included."""
        return self.contest is not None and not self.contest.is_revealed

    def keep_secret(self) -> None:
        if self.is_secret:
            raise DeclinedError(_("That would give the deal away, so it waits for the close."))

    @property
    def allows_hints(self) -> bool:
        return self.contest is None or self.contest.terms.hints

    def require_hints(self) -> None:
        if not self.allows_hints:
            raise DeclinedError(_("Hints are off in this contest."))

    def later(
        self,
        work: Callable[[], Awaitable[_T]],
        resume: Callable[["Context", _T], Awaitable[Reply]],
        about: SavedGame | None = None,
        *,
        quiet: bool = False,
    ) -> Reply:
        self.pending = Pending(work, resume, about.stamp if about else "", quiet)
        return Reply()

    def search(
        self,
        task: Callable[[], _T],
        resume: Callable[["Context", _T], Awaitable[Reply]],
        about: SavedGame | None = None,
        *,
        quiet: bool = False,
    ) -> Reply:
        work = partial(self.services.workers.run, task, Urgency.QUICK if quiet else Urgency.ASKED)
        return self.later(work, resume, about, quiet=quiet)

    async def find_game(self) -> SavedGame | None:
        """The active game, which may have ended."""
        return self.saved or await self.switch_to(self.player.active_game)

    async def switch_to(self, game_id: str) -> SavedGame | None:
        """Make one of their games the active one."""
        player, self.contest = self.player, None
        saved = self.saved = await self.records.get(game_name(game_id), SavedGame)
        player.active = game_id if game_id in player.contests else ""
        if saved and player.active:
            there = Transaction(self.services.store, contest_space(game_id))
            self.contest, entry = await contest_and_entry(there, self.request.user.key)
            is_open = self.contest and self.contest.is_running(self.now)
            if not saved.is_over and (not is_open or entry is None or entry.disqualified):
                saved.ended = self.now
        return saved

    async def casual_game(self) -> SavedGame | None:
        """Without making it the active one."""
        return await self.records.get(game_name(self.player.casual), SavedGame)

    async def game(self) -> SavedGame:
        saved = await self.find_game()
        if saved is None:
            raise DeclinedError(
                _("You have no game yet; start one with /new."), self.new_game_row()
            )
        return saved

    async def live_game(self) -> SavedGame:
        saved = await self.game()
        if saved.is_over and self.player.active:
            text = _("Your attempt is over. /standings shows the table, /games your other games.")
            raise DeclinedError(text, self.after_contest_row(saved))
        if saved.is_over:
            raise DeclinedError(
                _("This game is over; start another with /new."), self.new_game_row()
            )
        return saved

    async def save(self, saved: SavedGame) -> None:
        await tally(self.records, saved)
        if saved.is_over and self.contest:
            await gather_soon(self.services, saved.id, self.request.user.key)
        self.records.put(game_name(saved.id), saved)

    async def replace_casual_game(self, saved: SavedGame) -> None:
        if dropped := await self.casual_game():
            dropped.ended = self.now
            await tally(self.records, dropped)
            self.records.delete(game_name(dropped.id))
        self.player.casual, self.player.active = saved.id, ""
        self.saved, self.contest = saved, None
        await self.save(saved)

    def button(
        self, label: str, command: str, text: str = "", stamp: str = "", style: Style = Style.PLAIN
    ) -> Button:
        """A button that only this player can use."""
        return Button(label, command, text, self.request.user.id, stamp, style)

    def new_game_row(self) -> Keyboard:
        return ((self.button(_("New game"), "new", style=Style.PRIMARY),),)

    def after_contest_row(self, saved: SavedGame) -> Keyboard:
        casual = ("games", self.player.casual) if self.player.casual else ("new", "")
        standings = self.button(_("Standings"), "standings", saved.id)
        return ((standings, self.button(_("Casual game"), *casual)),)
