"""Answering an interaction, within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Coroutine
from io import BytesIO
from typing import Any

import discord

from bot.messages import Keyboard, Reply, Request, Style, split_text

log = logging.getLogger(__name__)

PATIENCE = 1.0
"""Seconds to wait for the reply before deferring. Not deferring saves a round trip."""

_MAX_CONTENT = 2000
_MAX_ALT_TEXT = 1024
_ALREADY_ACKNOWLEDGED = 40060
_CANNOT_EDIT = (10008, 30046, 50083)
_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.PRIMARY: discord.ButtonStyle.primary,
    Style.DANGER: discord.ButtonStyle.danger,
}


async def answer(
    interaction: discord.Interaction, request: Request, work: Coroutine[None, None, Reply]
) -> None:
    task = asyncio.create_task(work)
    exchange = _Exchange(interaction, request)
    try:
        await asyncio.wait([task], timeout=PATIENCE)
        if not task.done():
            await exchange.defer()
        await exchange.deliver(await task)
    except discord.HTTPException as error:
        # The move is saved whatever happens here, and the next action draws it.
        log.warning("Discord refused an answer to /%s: %s", request.command, error)
    await task


class _Exchange:
    def __init__(self, interaction: discord.Interaction, request: Request) -> None:
        self._interaction, self._tap = interaction, request.tap
        self._acknowledged = False
        self._is_thinking = False
        """Discord shows a public placeholder that our first message must fill."""

    async def defer(self) -> None:
        if not self._acknowledged:
            await self._interaction.response.defer()
            self._acknowledged, self._is_thinking = True, self._tap is None

    async def deliver(self, reply: Reply) -> None:
        if reply.is_message:
            first, *rest = split_text(_escape(reply.text), _MAX_CONTENT)
            in_place = reply.in_place and self._tap and self._tap.owner
            if not (in_place and await self._edit(first, reply)):
                await self._post(first, reply)
            for piece in rest:
                await self._post(piece, Reply())
        # A board brought up to date needs no extra message to say so.
        if reply.notice and not (reply.redraw and reply.is_message):
            await self._post(_escape(reply.notice), Reply(), private=True)
        elif self._tap:
            await self.defer()

    async def _edit(self, content: str, reply: Reply) -> bool:
        # Only the new picture is listed, which removes the old one.
        fields: dict[str, Any] = {
            "content": content,
            "attachments": _files(reply),
            "view": _view(reply.buttons),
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
            elif error.code not in _CANNOT_EDIT:
                raise
            return False
        return True

    async def _post(self, content: str, reply: Reply, *, private: bool = False) -> None:
        interaction = self._interaction

        def fields() -> dict[str, Any]:
            view = {"view": _view(reply.buttons)} if reply.buttons else {}
            return {"content": content, "files": _files(reply), "ephemeral": private, **view}

        if not self._acknowledged:
            self._acknowledged = True
            try:
                await interaction.response.send_message(**fields())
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
            await interaction.followup.send(**fields())
        self._is_thinking = False


def _escape(text: str) -> str:
    return discord.utils.escape_markdown(text)


def _files(reply: Reply) -> list[discord.File]:
    if reply.board:
        alt_text = reply.board.description()[:_MAX_ALT_TEXT]
        return [discord.File(BytesIO(reply.board.png()), "table.png", description=alt_text)]
    return [discord.File(BytesIO(reply.file.data), reply.file.name)] if reply.file else []


def _view(keyboard: Keyboard) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, buttons in enumerate(keyboard):
        for button in buttons:
            view.add_item(
                discord.ui.Button(
                    label=button.label, custom_id=button.data, style=_STYLES[button.style], row=row
                )
            )
    # discord.py keeps no stopped view in memory. Taps arrive through on_interaction instead,
    # and carry all that is needed, so they work after a restart.
    view.stop()
    return view
