"""A reply as the parts of a Discord message."""

from io import BytesIO
from typing import Any

import discord

from bot.chat.buttons import Keyboard, Style
from bot.chat.replies import Reply, split_text
from renderers.layout import WIDE

_MAX_CONTENT = 2000
_MAX_ALT_TEXT = 1024
_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.PRIMARY: discord.ButtonStyle.primary,
    Style.DANGER: discord.ButtonStyle.danger,
}


def pieces(text: str) -> list[str]:
    return split_text(discord.utils.escape_markdown(text), _MAX_CONTENT)


def files(reply: Reply) -> list[discord.File]:
    if reply.picture:
        alt_text = reply.picture.description()[:_MAX_ALT_TEXT]
        return [discord.File(BytesIO(reply.picture.png(WIDE)), "table.png", description=alt_text)]
    if reply.file:
        alt_text = reply.text[:_MAX_ALT_TEXT]
        return [discord.File(BytesIO(reply.file.data), reply.file.name, description=alt_text)]
    return []


def view_of(keyboard: Keyboard) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, buttons in enumerate(keyboard):
        for button in buttons:
            view.add_item(
                discord.ui.Button(
                    label=button.label,
                    url=button.url or None,
                    custom_id=None if button.url else button.data,
                    style=_STYLES[button.style],
                    row=row,
                )
            )
    # discord.py keeps no stopped view in memory. Taps arrive through on_interaction instead,
    # and carry all that is needed, so they work after a restart.
    view.stop()
    return view


def changes(content: str, reply: Reply) -> dict[str, Any]:
    """The fields of an edit. Only the new picture is listed, which removes the old one."""
    return {"content": content, "attachments": files(reply), "view": view_of(reply.buttons)}
