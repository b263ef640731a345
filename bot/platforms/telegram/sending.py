"""Putting one reply into a Telegram chat."""

from dataclasses import dataclass
from typing import Any

import telegram
from telegram.constants import MessageLimit
from telegram.error import BadRequest

from bot.messages import Chat, Keyboard, Reply, Style, split_text

_STYLES = {Style.PLAIN: None, Style.PRIMARY: "primary", Style.DANGER: "danger"}
_CANNOT_EDIT = ("message to edit not found", "can't be edited", "no text in the message")


@dataclass(slots=True)
class Parcel:
    """A reply on its way."""

    chat: Chat
    reply: Reply
    player: str = ""
    edits: int | None = None
    """The message that it should replace."""
    answers: int | None = None
    """The message to quote, so that a group sees who is meant."""


class Sender:
    def __init__(self, bot: telegram.Bot) -> None:
        self._bot = bot

    async def send(self, parcel: Parcel) -> bool:
        """Make one call. False means that the parcel was changed and needs another."""
        if parcel.edits is None:
            await self._post(parcel)
            return True
        try:
            await self._edit(parcel)
        except BadRequest as error:
            if any(cause in error.message.lower() for cause in _CANNOT_EDIT):
                parcel.edits = None
                return False
            if "not modified" not in error.message:
                raise
        return True

    async def _post(self, parcel: Parcel) -> None:
        reply, chat = parcel.reply, parcel.chat
        common: dict[str, Any] = {
            "chat_id": int(chat.id),
            "message_thread_id": int(chat.thread) if chat.thread else None,
            "reply_markup": _markup(reply.buttons),
        }
        if parcel.answers:
            common["reply_parameters"] = telegram.ReplyParameters(
                parcel.answers, allow_sending_without_reply=True
            )
        if reply.board:
            photo = telegram.InputFile(reply.board.png(), "table.png")
            await self._bot.send_photo(photo=photo, caption=_caption(reply), **common)
        elif reply.file:
            document = telegram.InputFile(reply.file.data, reply.file.name)
            await self._bot.send_document(document=document, caption=_caption(reply), **common)
        else:
            await self._bot.send_message(text=_text(reply), **common)

    async def _edit(self, parcel: Parcel) -> None:
        reply = parcel.reply
        # An edit drops the caption and the buttons unless it repeats them.
        common: dict[str, Any] = {
            "chat_id": int(parcel.chat.id),
            "message_id": parcel.edits,
            "reply_markup": _markup(reply.buttons),
        }
        if reply.board:
            photo = telegram.InputMediaPhoto(
                reply.board.png(), _caption(reply), filename="table.png"
            )
            await self._bot.edit_message_media(photo, **common)
        else:
            await self._bot.edit_message_text(_text(reply), **common)


def fit(text: str, limit: int) -> str:
    """Telegram counts UTF-16 units, of which an emoji takes two."""
    wide = sum(ord(letter) > 0xFFFF for letter in text)
    return split_text(text, max(limit - wide, limit // 2))[0]


def _caption(reply: Reply) -> str:
    return fit(reply.text, MessageLimit.CAPTION_LENGTH)


def _text(reply: Reply) -> str:
    return fit(reply.text, MessageLimit.MAX_TEXT_LENGTH)


def _markup(keyboard: Keyboard) -> telegram.InlineKeyboardMarkup | None:
    rows = [
        [
            telegram.InlineKeyboardButton(b.label, callback_data=b.data, style=_STYLES[b.style])
            for b in row
        ]
        for row in keyboard
    ]
    return telegram.InlineKeyboardMarkup(rows) if rows else None
