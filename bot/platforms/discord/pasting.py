"""Taking a position. A slash command's field would lose its line breaks, so it gets a dialog."""

import discord

from bot.chat.messenger import MessengerError
from bot.chat.requests import Upload
from bot.platforms.discord.errors import CALL_FAILURES
from bot.wording.languages import _, speaking

COMMAND = "position"


async def open_paste_dialog(interaction: discord.Interaction) -> None:
    with speaking(interaction.locale.value):
        box = discord.ui.Modal(title=_("Position"), custom_id=COMMAND, timeout=1)
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            label=_("A line for each column, or a grid"),
            style=discord.TextStyle.paragraph,
            placeholder="1: ? ? ? KS QH\n2: ? ? 6C 5H\n3: -",
            custom_id="cards",
        )
    box.add_item(field)
    box.stop()  # As with buttons, the answer arrives through on_interaction.
    await interaction.response.send_modal(box)


def pasted_text(interaction: discord.Interaction) -> str:
    rows = dict(interaction.data or {}).get("components")
    fields = [
        field
        for row in (rows if isinstance(rows, list) else [])
        for field in row.get("components") or [row.get("component", {})]
    ]
    return "".join(field.get("value", "") for field in fields)


def upload_of(file: discord.Attachment) -> Upload:
    async def read() -> bytes:
        try:
            return await file.read()
        except CALL_FAILURES as error:
            raise MessengerError(str(error)) from error

    return Upload(file.size, read)
