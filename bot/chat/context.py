"""What a command is given: the request, and the way to the play layer."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from bot.chat.command import YES
from bot.chat.progress import Progress
from bot.chat.replies import Reply
from bot.chat.requests import Request
from bot.chat.viewer import Viewer
from bot.core.actions import Action, Origin, SlowAction
from bot.core.dispatch import perform
from bot.core.refusals import Reason, RefusedError
from bot.core.searches import Search, in_worker
from bot.core.snapshots import GameRef, GameSummary, Permit, Snapshot
from bot.core.transaction import PlayerTransaction
from bot.players.identity import Chat
from bot.wording.languages import _, present_language
from bot.wording.reasons import compiling_text

_PLATFORMS_WITHOUT_TYPING = ("discord",)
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

    tx: PlayerTransaction
    request: Request
    is_secret: bool = False
    """The active game's deal is secret, so the router makes the reply private, even a refusal."""
    follow_up: FollowUp | None = None
    keeps_picture: bool = False
    """The reply's table is sent as a picture even to a player who prefers text."""
    home: Chat | None = None
    """The group's home channel, if it has one and the request came from another."""
    chance: float | None = None
    """The chance to win, to show under the board, if the command has found it out."""

    @property
    def text(self) -> str:
        return self.request.text

    @property
    def now(self) -> float:
        return self.tx.now

    @property
    def origin(self) -> Origin:
        """Where they ask from. Whatever that posts goes to the group's home, if it has one."""
        return Origin(
            self.home or self.chat,
            self.request.is_admin,
            present_language(),
            self.request.chat_title,
        )

    @property
    def is_confirmed(self) -> bool:
        return self.text.casefold().rstrip(".") == YES

    async def roll_back(self) -> None:
        await self.tx.roll_back()
        self.player = self.tx.player

    def question(self, text: str, command: str) -> str:
        """Add the command that confirms a question, unless commands are not typed here."""
        if self.chat.platform in _PLATFORMS_WITHOUT_TYPING:
            return text
        return f"{text} " + _("{command} confirms.").format(command=command)

    # The active game: the one that a command means, since none is named.

    async def active_game(self) -> GameSummary | None:
        """The game that their commands are about. It may have ended."""
        return await self.activate(self.player.active_game)

    async def activate(self, game_id: str) -> GameSummary | None:
        """Make a game the active one."""
        game = await self.tx.summarise(game_id)
        self.player.active = game_id if game_id in self.player.other_games else ""
        self.player.on_page = ""
        self.is_secret = game is not None and game.is_secret
        return game

    async def require_game(self, permit: Permit | None = None) -> GameSummary:
        """The active game. Refuses if there is none, or if it does not permit this."""
        game = await self.active_game()
        if game is None:
            raise RefusedError(Reason.NO_GAME)
        if permit:
            (await self.tx.load(game.ref)).require(permit)
        return game

    async def look(self, permit: Permit | None = None) -> Snapshot:
        """Like `require_game`, with all that it takes to draw the game."""
        game = await self.require_game(permit)
        return (await self.tx.load(game.ref)).snapshot()

    # Actions.

    async def act(self, action: Action[_T]) -> _T:
        """Carry out an action. One that is about a game is about the active game."""
        return await perform(self.tx, await self._game_for(action), action)

    async def act_slowly(
        self, action: SlowAction[_T], then: Then[_T], progress: Progress | None = None
    ) -> Reply:
        """Carry out a slow action, and answer with ``then``: at once, or after its search."""
        result = await perform(self.tx, await self._game_for(action), action)
        if isinstance(result, Search):
            self.follow_up = FollowUp(result, then, progress)
            if self.services.core.workers.is_compiling and not result.is_light:
                return Reply(notice=compiling_text())
            return progress.draw(0) if progress else Reply()
        return await then(self, result)

    def run_in_worker(self, task: Callable[[], _T], then: Then[_T]) -> Reply:
        """Do slow work of the chat's own, such as drawing. It counts as a search."""
        return self.run_later(in_worker(self.tx, task), then)

    def run_later(self, work: Callable[[], Awaitable[_T]], then: Then[_T]) -> Reply:
        """Do any slow work after this request has been saved, holding up none of their others."""

        async def pass_on(_tx: PlayerTransaction, result: _T) -> _T:
            return result

        self.follow_up = FollowUp(Search(work, pass_on), then)
        return Reply()

    async def _game_for(self, action: Action[Any] | SlowAction[Any]) -> GameRef | None:
        is_about_game = type(action) in self.tx.services.features.game_actions
        return (await self.require_game()).ref if is_about_game else None
