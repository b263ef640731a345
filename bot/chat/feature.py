"""What a feature can add to the chat."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from bot.chat.command import Command
from bot.chat.replies import Reply
from bot.chat.requests import Request
from bot.core.services import PlayServices
from bot.core.snapshots import GameSummary, Snapshot
from bot.core.values import Kind
from bot.players.identity import Chat
from bot.players.live_boards import LiveGame
from bot.players.player import Player

if TYPE_CHECKING:
    from bot.chat.boards import BoardDraft
    from bot.chat.contest_messages import ContestMessages
    from bot.chat.context import Context
    from bot.chat.notices import Notice
    from bot.chat.services import ChatServices
    from bot.chat.viewer import Viewer

_RunJob: TypeAlias = Callable[["ChatServices", Any], Awaitable[float | None]]


@dataclass(kw_only=True)
class ChatFeature:
    """One feature's commands, messages and buttons. `bot.features.for_chat` lists them all."""

    commands: tuple[Command, ...] = ()
    jobs: dict[type, _RunJob] = field(default_factory=dict)
    """The jobs that send messages. Each function returns when to run its job again, if ever."""
    links: dict[str, Callable[["Context", Any], Awaitable[Reply]]] = field(default_factory=dict)
    """By prefix: the answer to a link, given what the play layer says that it means."""
    contest_messages: dict[Kind, type["ContestMessages"]] = field(default_factory=dict)
    notices: dict[str, "Notice"] = field(default_factory=dict)
    """By the name that a `TellGroup` job gives."""
    more_buttons: tuple[tuple[str, str], ...] = ()
    """An untranslated label and a command, for each button under a board's Menu…."""

    on_board: tuple[Callable[["Viewer", Snapshot, "BoardDraft"], None], ...] = ()
    """Each may amend a board before it is sent."""
    on_bare_text: tuple[Callable[[Request, Player], Request | None], ...] = ()
    """Each may say which command a message with no slash means."""
    on_command: tuple[Callable[["Context"], Awaitable[Reply | None]], ...] = ()
    """Each may answer a request in place of its command."""
    on_public_board: tuple[Callable[["Context", LiveGame], Awaitable[None]], ...] = ()
    """Told when an answer shows a player's own game to their group."""
    on_typed_move: tuple[Callable[["Context", GameSummary], Awaitable[Reply | None]], ...] = ()
    """Each may answer the words of /move before they are read as moves."""
    on_lobby: tuple[Callable[["Viewer"], Reply | None], ...] = ()
    """Each may answer a player who has entered a contest, and must come back for its start."""
    on_added_to_group: tuple[Callable[[PlayServices, Chat, str, str], Awaitable[None]], ...] = ()
    """Told the chat, its language and its title."""
    on_unreachable: tuple[Callable[[Player], None], ...] = ()
    """Told of a player who has blocked the bot. What it changes in their record is saved."""

    @cached_property
    def commands_by_name(self) -> dict[str, Command]:
        return {command.name: command for command in _with_other_names(self.commands)}

    def menu(self, *, has_table: bool, with_other_names: bool = False) -> dict[str, Command]:
        """The commands that /help and the platforms list, in order, by name."""
        commands = _with_other_names(self.commands) if with_other_names else self.commands
        listed = [c for c in commands if c.place and (has_table or not c.needs_table)]
        return {command.name: command for command in sorted(listed, key=lambda c: c.place)}


def _with_other_names(commands: tuple[Command, ...]) -> tuple[Command, ...]:
    return *commands, *(replace(c, name=c.other_name) for c in commands if c.other_name)
