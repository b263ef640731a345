"""Answering an interaction, within Discord's three seconds."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Coroutine, Iterator
from typing import Any

import aiohttp
import discord

from bot.i18n import _
from bot.messages import Reply, Request
from bot.platforms.discord.content import CANNOT_EDIT, files, pieces, view_of
from bot.platforms.discord.tidying import Tidier

log = logging.getLogger(__name__)

PATIENCE = 1.0
"""Seconds to wait for the reply before deferring. Not deferring saves a round trip."""

_ALREADY_ACKNOWLEDGED = 40060


async def answer(
    interaction: discord.Interaction,
    request: Request,
    work: Coroutine[None, None, Reply],
    tidier: Tidier,
) -> None:
    exchange, deadline = _Exchange(interaction, request, tidier), time.monotonic() + PATIENCE
    task: asyncio.Future[Reply] | None = asyncio.ensure_future(work)
    while task:
        await asyncio.wait([task], timeout=max(0, deadline - time.monotonic()))
        # The move is saved whatever Discord says, and the next action draws it.
        with _logged(request):
            if not task.done():
                await exchange.defer()
        reply = await task
        with _logged(request):
            await exchange.deliver(reply)
        task = asyncio.ensure_future(reply.later()) if reply.later else None


@contextlib.contextmanager
def _logged(request: Request) -> Iterator[None]:
    try:
        yield
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.warning("Discord refused an answer to /%s: %s", request.command, error)


class _Exchange:
    def __init__(self, interaction: discord.Interaction, request: Request, tidier: Tidier) -> None:
        self._interaction, self._tap = interaction, request.tap
        self._player, self._tidier = request.user.key, tidier
        self._acknowledged = False
        self._posted: int | None = None
        self._is_thinking = False
        """Discord shows a public placeholder that our first message must fill."""

    async def defer(self) -> None:
        if not self._acknowledged:
            await self._interaction.response.defer()
            self._acknowledged, self._is_thinking = True, self._tap is None

    async def deliver(self, reply: Reply) -> None:
        if reply.is_message:
            await self._show(reply)
        # A board brought up to date needs no extra message to say so.
        if reply.notice and not (reply.redraw and reply.is_message):
            await self._post(pieces(reply.notice)[0], Reply(), private=True)
        elif self._tap and not reply.later:
            await self.defer()
        elif not reply.later and (self._is_thinking or not self._acknowledged):
            # A slash command must get some answer, even one that a newer request overtook.
            await self._post(
                _("That is out of date now; /board shows your game."), Reply(), private=True
            )

    async def _show(self, reply: Reply) -> None:
        interaction, tapped = self._interaction, self._interaction.message
        is_alone = interaction.guild_id is None and not interaction.context.private_channel
        is_hidden = bool(tapped and tapped.flags.ephemeral)
        private = is_hidden or (reply.private and not is_alone)
        is_theirs = self._tap and self._tap.owner and private == is_hidden
        first, *rest = pieces(reply.text)
        if reply.amends and self._posted:
            await interaction.followup.edit_message(self._posted, **_changes(first, reply))
        elif tapped and reply.in_place and is_theirs and await self._edit(first, reply):
            self._posted = tapped.id
        else:
            await self._post(first, reply, private=private)
        message = self._posted
        for piece in rest:
            await self._post(piece, Reply(), private=private)
        if message:
            channel = interaction.channel_id or 0
            await self._tidier.shown(self._player, reply, channel, message, interaction, private)
            if reply.on_sent:
                await reply.on_sent(str(message))

    async def _edit(self, content: str, reply: Reply) -> bool:
        fields = _changes(content, reply)
        try:
            if self._acknowledged:
                await self._interaction.edit_original_response(**fields)
            else:
                await self._interaction.response.edit_message(**fields)
                self._acknowledged = True
        except discord.HTTPException as error:
            if error.code == _ALREADY_ACKNOWLEDGED:
                self._acknowledged = True
            elif error.code not in CANNOT_EDIT:
                raise
            return False
        return True

    async def _post(self, content: str, reply: Reply, *, private: bool = False) -> None:
        interaction = self._interaction

        def fields() -> dict[str, Any]:
            view = {"view": view_of(reply.buttons)} if reply.buttons else {}
            return {"content": content, "files": files(reply), "ephemeral": private, **view}

        if not self._acknowledged:
            self._acknowledged = True
            try:
                self._posted = (await interaction.response.send_message(**fields())).message_id
                return
            except discord.HTTPException as error:
                if error.code != _ALREADY_ACKNOWLEDGED:
                    raise
                log.warning("Someone else answered first. Is another copy of the bot running?")
        if self._is_thinking and private:
            # A public placeholder cannot become private, and a follow-up would fill it.
            await interaction.edit_original_response(content="…")
            await interaction.followup.send(**fields())
            await interaction.delete_original_response()
        else:
            self._posted = (await interaction.followup.send(**fields(), wait=True)).id
        self._is_thinking = False


def _changes(content: str, reply: Reply) -> dict[str, Any]:
    """Only the new picture is listed, which removes the old one."""
    return {"content": content, "attachments": files(reply), "view": view_of(reply.buttons)}
