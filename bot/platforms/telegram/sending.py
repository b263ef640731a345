"""Putting one reply into a Telegram chat."""

import asyncio
from dataclasses import dataclass, replace
from typing import Any

import telegram
from telegram.constants import MessageLimit
from telegram.error import BadRequest

from bot.hosts import HostError
from bot.messages import Chat, Keyboard, Reply, Style, split_text

_STYLES = {Style.PLAIN: None, Style.PRIMARY: "primary", Style.DANGER: "danger"}
_TOPIC_GONE = ("thread not found", "topic_closed", "topic_deleted")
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
    receipt: "asyncio.Future[str] | None" = None
    """Gets the message's id, or a HostError, if someone is waiting to know."""

    def settle(self, outcome: str | HostError) -> None:
        if self.receipt and not self.receipt.done():
            if isinstance(outcome, str):
                self.receipt.set_result(outcome)
            else:
                self.receipt.set_exception(outcome)


class Sender:
    def __init__(self, bot: telegram.Bot) -> None:
        self._bot = bot

    async def send(self, parcel: Parcel) -> int | None:
        """Make one call. Returns the message's id, or None if the parcel needs another."""
        try:
            if parcel.edits is None:
                return (await self._post(parcel)).message_id
            await self._edit(parcel)
        except BadRequest as error:
            cause = error.message.lower()
            if parcel.edits and any(known in cause for known in _CANNOT_EDIT):
                parcel.edits = None
                return None
            if parcel.chat.thread and any(known in cause for known in _TOPIC_GONE):
                parcel.chat = replace(parcel.chat, thread="")
                return None
            if "not modified" not in cause:
                raise
        return parcel.edits

    async def _post(self, parcel: Parcel) -> telegram.Message:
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
        if reply.picture:
            photo = telegram.InputFile(reply.picture.png(), "table.png")
            return await self._bot.send_photo(photo=photo, caption=_caption(reply), **common)
        if reply.file:
            document = telegram.InputFile(reply.file.data, reply.file.name)
            return await self._bot.send_document(
                document=document, caption=_caption(reply), **common
            )
        return await self._bot.send_message(text=_text(reply), **common)

    async def _edit(self, parcel: Parcel) -> None:
        reply = parcel.reply
        # An edit drops the caption and the buttons unless it repeats them.
        common: dict[str, Any] = {
            "chat_id": int(parcel.chat.id),
            "message_id": parcel.edits,
            "reply_markup": _markup(reply.buttons),
        }
        if reply.picture:
            photo = telegram.InputMediaPhoto(
                reply.picture.png(), _caption(reply), filename="table.png"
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
            telegram.InlineKeyboardButton(
                b.label, b.url or None, None if b.url else b.data, style=_STYLES[b.style]
            )
            for b in row
        ]
        for row in keyboard
    ]
    return telegram.InlineKeyboardMarkup(rows) if rows else None
