"""Keeping a game to one live board: removing the old one, or editing it later."""

import contextlib
from collections.abc import Callable
from typing import Any, NamedTuple

import discord
from cachetools import TLRUCache

from bot.chat.replies import Reply
from bot.platforms.discord.errors import CALL_FAILURES
from bot.players.identity import Chat
from bot.players.live_boards import LiveBoard, LiveBoards
from bot.storage.base import Store

TOKEN_SECONDS = 15 * 60 - 5
"""How long an interaction can be answered, less the time that it and a call may take to travel."""
_HANDLES_KEPT = 2000
_USER_INSTALL = 1


def is_user_install(interaction: discord.Interaction) -> bool:
    """Whether only a player has installed the bot here, so that it can answer but not post."""
    # discord.py's own test asks if the one who taps installed it, but this may be another's board.
    is_installed_by_a_user = _USER_INSTALL in interaction._integration_owners
    return is_installed_by_a_user and not interaction.is_guild_integration()


class _Handle(NamedTuple):
    """The only way to reach a hidden message."""

    webhook: discord.Webhook
    expires_at: float


class BoardTracker:
    def __init__(self, client: discord.Client, store: Store, clock: Callable[[], float]) -> None:
        self._client = client
        self._boards = LiveBoards(store)
        self._handles = TLRUCache[int, _Handle](
            _HANDLES_KEPT, lambda _message, handle, _now: handle.expires_at, clock
        )
        """For each hidden board, by its message's id."""

    async def note_shown(
        self,
        player: str,
        reply: Reply,
        channel: int,
        message: int,
        interaction: discord.Interaction | None = None,
        is_ephemeral: bool = False,
        expires_at: float = 0,
    ) -> None:
        """Record a message as its game's live board, if it is one, and delete the one before.

        ``expires_at`` is when the interaction's token does.
        """
        hidden = is_ephemeral or bool(interaction and is_user_install(interaction))
        if reply.live_game and hidden and interaction:
            self._handles[message] = _Handle(interaction.followup, expires_at)
        chat = Chat("discord", str(channel), is_group=bool(interaction and interaction.guild_id))
        board = LiveBoard(chat=chat, message=message, hidden=hidden)
        old = await self._boards.replace(player, reply.live_game, board)
        with contextlib.suppress(*CALL_FAILURES):
            if old and not old.hidden:
                there = self._client.get_partial_messageable(int(old.chat.id))
                await there.get_partial_message(old.message).delete()
            elif old and (handle := self._handles.pop(old.message, None)):
                await handle.webhook.delete_message(old.message)

    async def edit(
        self, player: str, board: LiveBoard, reply: Reply, fields: dict[str, Any]
    ) -> None:
        """Edit a live board. A hidden one that can no longer be reached stays as it is."""
        if not board.hidden:
            there = self._client.get_partial_messageable(int(board.chat.id))
            await there.get_partial_message(board.message).edit(**fields)
        elif handle := self._handles.get(board.message):
            await handle.webhook.edit_message(board.message, **fields)
        await self._boards.replace(player, reply.live_game, board)
