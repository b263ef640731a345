"""What commands and jobs may ask of Discord."""

from typing import Any

import discord

from bot.chat.messenger import MessengerError, UnreachableError
from bot.chat.replies import Reply
from bot.platforms.discord.board_tracker import BoardTracker
from bot.platforms.discord.content import changes, files, pieces, view_of
from bot.platforms.discord.errors import CALL_FAILURES, CANNOT_EDIT, MISSING_PERMISSIONS
from bot.players.identity import Chat, User
from bot.players.live_boards import LiveBoard
from renderers.layout import WIDE

_FINAL_STATUSES = (400, 403, 404)
"""The same post would get the same answer again."""


class DiscordMessenger:
    """Posts and asks about members. Admins are not asked about: each interaction names them."""

    shape = WIDE

    def __init__(self, client: discord.Client, boards: BoardTracker) -> None:
        self._client = client
        self._boards = boards

    async def is_admin(self, chat: Chat, user: User) -> bool:
        return False

    async def is_member(self, chat: Chat, user: User) -> bool:
        try:
            await self._client.http.get_member(int(chat.id), int(user.id))
        except (discord.Forbidden, discord.NotFound):
            return False
        except CALL_FAILURES as error:
            raise MessengerError(str(error)) from error
        return True

    async def can_reach(self, user: User) -> bool:
        return True

    def link(self, payload: str) -> str:
        return ""

    def share_link(self, payload: str, text: str) -> str:
        return ""

    async def post(self, chat: Chat, reply: Reply, edits: str = "") -> str:
        try:
            channel, message = await self._post(chat, reply, edits)
        except CALL_FAILURES as error:
            is_final = isinstance(error, discord.HTTPException) and error.status in _FINAL_STATUSES
            raise (UnreachableError if is_final else MessengerError)(str(error)) from error
        await self._boards.note_shown(chat.key, reply, channel, message)
        return str(message)

    async def redraw(self, user_key: str, board: LiveBoard, reply: Reply) -> None:
        try:
            await self._boards.edit(user_key, board, reply, changes(pieces(reply.text)[0], reply))
        except CALL_FAILURES as error:
            raise MessengerError(str(error)) from error

    async def _post(self, chat: Chat, reply: Reply, edits: str) -> tuple[int, int]:
        if chat.is_group and not chat.thread:
            raise UnreachableError("no channel is known")
        if chat.is_group:
            channel_id = int(chat.thread)
        else:
            channel_id = (await self._client.create_dm(discord.Object(int(chat.id)))).id
        channel = self._client.get_partial_messageable(channel_id)
        fields: dict[str, Any] = {"content": pieces(reply.text)[0], "view": view_of(reply.buttons)}
        roles = [reply.ping_role] if reply.ping_role else []
        if reply.pings or roles:
            mentions = [f"<@{user}>" for user in reply.pings] + [f"<@&{role}>" for role in roles]
            fields["content"] = f"{' '.join(mentions)}\n{fields['content']}"
            fields["allowed_mentions"] = discord.AllowedMentions(
                users=[discord.Object(int(user)) for user in reply.pings],
                roles=[discord.Object(int(role)) for role in roles],
            )
        try:
            return channel_id, await _send_or_edit(channel, reply, fields, edits)
        except discord.Forbidden as error:
            if not reply.picture or error.code != MISSING_PERMISSIONS:
                raise
        # Without the right to attach files, the words still say it all.
        if reply.board:
            fields["content"] = pieces(reply.in_words().text)[0]
        return channel_id, await _send_or_edit(channel, reply.in_words(), fields, edits)


async def _send_or_edit(
    channel: discord.PartialMessageable, reply: Reply, fields: dict[str, Any], edits: str
) -> int:
    if edits:
        try:
            message = channel.get_partial_message(int(edits))
            return (await message.edit(**fields, attachments=files(reply))).id
        except discord.HTTPException as error:
            if error.code not in CANNOT_EDIT:
                raise
    return (await channel.send(**fields, files=files(reply), silent=reply.quiet)).id
