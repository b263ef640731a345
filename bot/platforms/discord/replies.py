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

log = logging.getLogger(__name__)

PATIENCE = 1.0
"""Seconds to wait for the reply before deferring. Not deferring saves a round trip."""

_ALREADY_ACKNOWLEDGED = 40060


async def answer(
    interaction: discord.Interaction, request: Request, work: Coroutine[None, None, Reply]
) -> None:
    exchange, deadline = _Exchange(interaction, request), time.monotonic() + PATIENCE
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
    def __init__(self, interaction: discord.Interaction, request: Request) -> None:
        self._interaction, self._tap = interaction, request.tap
        self._acknowledged = False
        self._posted: int | None = None
        self._is_thinking = False
        """Discord shows a public placeholder that our first message must fill."""

    async def defer(self) -> None:
        if not self._acknowledged:
            await self._interaction.response.defer()
            self._acknowledged, self._is_thinking = True, self._tap is None

    async def deliver(self, reply: Reply) -> None:
        private = reply.private and self._interaction.guild_id is not None
        if reply.is_message:
            first, *rest = pieces(reply.text)
            tapped = self._interaction.message
            is_hidden = bool(tapped and tapped.flags.ephemeral)
            in_place = (
                reply.in_place and self._tap and self._tap.owner and (is_hidden or not private)
            )
            if reply.amends:
                await self._edit(first, reply)
            elif not (in_place and await self._edit(first, reply)):
                await self._post(first, reply, private=private or is_hidden)
            for piece in rest:
                await self._post(piece, Reply(), private=private or is_hidden)
            if reply.on_sent and self._posted:
                await reply.on_sent(str(self._posted))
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

    async def _edit(self, content: str, reply: Reply) -> bool:
        # Only the new picture is listed, which removes the old one.
        fields: dict[str, Any] = {
            "content": content,
            "attachments": files(reply),
            "view": view_of(reply.buttons),
        }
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
