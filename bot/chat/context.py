"""What a command is given: the request, and the way to the play layer."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias, TypeVar

from bot.chat.command import Command
from bot.chat.progress import Progress
from bot.chat.replies import Reply
from bot.chat.requests import Request
from bot.chat.viewer import Viewer
from bot.play import Action, GameRef, Origin, Permit, Reason, SlowAction, Snapshot
from bot.play.dispatch import is_about_a_game, perform
from bot.play.refusals import RefusedError
from bot.play.searches import Search
from bot.play.seat import Seat
from bot.play.snapshots import GameSummary
from bot.wording.languages import _, present_language

_FILLS_IN_COMMANDS = ("discord",)

_T = TypeVar("_T")
Then: TypeAlias = Callable[["Context", _T], Awaitable[Reply]]
"""Words the outcome of slow work. It gets a new context, since other requests may come between."""


@dataclass(frozen=True, slots=True)
class FollowUp:
    """The rest of a command, to run after its first reply."""

    search: Search[Any]
    then: Then[Any]
    progress: Progress | None = None


@dataclass
class Context(Viewer):
    """One attempt at one request.

    Its changes are saved together after the command returns. If another process wrote first the
    command runs again, so anything else that it does must bear repeating. A refusal is raised as
    RefusedError, and the router words it.
    """

    request: Request
    commands: Mapping[str, Command]
    is_secret: bool = False
    """The active game's deal is secret, so the router makes the reply private, even a refusal."""
    follow_up: FollowUp | None = None
    ignored: str = ""
    chance: float | None = None
    """To show under the board, if the command has found it out."""

    @property
    def text(self) -> str:
        return self.request.text

    @property
    def now(self) -> float:
        return self.seat.now

    @property
    def origin(self) -> Origin:
        return Origin(self.chat, self.request.is_admin, present_language(), self.request.chat_title)

    def note_ignored(self, words: str) -> None:
        """The command goes on without these words, and the reply names them."""
        self.ignored = "" if self.request.tap else words

    def question(self, text: str, command: str) -> str:
        """Where commands are filled in rather than typed, only the button can confirm."""
        if self.chat.platform in _FILLS_IN_COMMANDS:
            return text
        return f"{text} " + _("{command} confirms.").format(command=command)

    # The active game: the one that a command means, since none is named.

    async def active_game(self) -> GameSummary | None:
        """It may have ended."""
        return await self.activate(self.player.active_game)

    async def activate(self, game_id: str) -> GameSummary | None:
        game = await self.seat.summarise(game_id)
        self.player.active = game_id if game_id in self.player.other_games else ""
        self.is_secret = game is not None and game.is_secret
        return game

    async def require_game(self, permit: Permit | None = None) -> GameSummary:
        """The active game. Refuses if there is none, or if it does not permit this."""
        game = await self.active_game()
        if game is None:
            raise RefusedError(Reason.NO_GAME)
        if permit:
            await self.seat.require(game.ref, permit)
        return game

    async def look(self, permit: Permit | None = None) -> Snapshot:
        """Like `require_game`, with all that it takes to draw the game."""
        game = await self.require_game(permit)
        return (await self.seat.load(game.ref)).snapshot()

    # Actions.

    async def act(self, action: Action[_T]) -> _T:
        """One that is about a game is about the active game."""
        return await perform(self.seat, await self._game_for(action), action)

    async def act_slowly(
        self, action: SlowAction[_T], then: Then[_T], progress: Progress | None = None
    ) -> Reply:
        """If it needs a search, the reply is empty or shows progress, and ``then`` answers."""
        result = await perform(self.seat, await self._game_for(action), action)
        if isinstance(result, Search):
            self.follow_up = FollowUp(result, then, progress)
            return progress.draw(0) if progress else Reply()
        return await then(self, result)

    def run_in_worker(self, task: Callable[[], _T], then: Then[_T]) -> Reply:
        """For slow work of the chat's own, such as drawing. It counts as a search."""

        async def pass_on(_seat: Seat, result: _T) -> _T:
            return result

        self.follow_up = FollowUp(Search(partial(self.services.workers.run, task), pass_on), then)
        return Reply()

    async def _game_for(self, action: Action[Any] | SlowAction[Any]) -> GameRef | None:
        return (await self.require_game()).ref if is_about_a_game(action) else None
