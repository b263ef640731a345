"""Putting one reply into a Telegram chat."""

import asyncio
import hashlib
from dataclasses import dataclass, replace
from typing import Any

import telegram
from cachetools import LRUCache
from telegram.constants import MessageLimit
from telegram.error import BadRequest

from bot.chat.buttons import Button, Keyboard, Style
from bot.chat.messenger import MessengerError
from bot.chat.replies import Reply, Tracked, split_text
from bot.players.identity import Chat

_STYLES = {Style.PLAIN: None, Style.PRIMARY: "primary", Style.DANGER: "danger"}
_FILE_IDS_KEPT = 2000
_NO_PHOTOS = ("not enough rights to send photos", "chat_send_photos_forbidden")
_TOPIC_GONE = ("thread not found", "topic_closed", "topic_deleted")
_CANNOT_EDIT = ("message to edit not found", "can't be edited", "no text in the message")


@dataclass(slots=True, eq=False)
class OutgoingMessage:
    """A reply that waits to be sent, and where it is to go."""

    chat: Chat
    reply: Reply
    player: str = ""
    edits: int | None = None
    """The id of the message that it should replace."""
    answers: int | None = None
    """The message to quote, so that a group sees who is meant."""
    receipt: "asyncio.Future[str] | None" = None
    """Gets the message's id, or a MessengerError, if someone is waiting to know."""
    only_edits: bool = False
    """Send no new message if the one to replace cannot be edited."""

    @property
    def is_for_everyone(self) -> bool:
        """Whether it is a contest's post or the shared table, which go first in a group."""
        is_from_a_job = self.receipt is not None and self.player in ("", self.chat.key)
        return is_from_a_job or isinstance(self.reply.role, Tracked)

    def resolve(self, outcome: str | MessengerError) -> None:
        if self.receipt and not self.receipt.done():
            if isinstance(outcome, str):
                self.receipt.set_result(outcome)
            else:
                self.receipt.set_exception(outcome)


class Sender:
    def __init__(self, bot: telegram.Bot) -> None:
        self._bot = bot
        self._file_ids: LRUCache[bytes, str] = LRUCache(_FILE_IDS_KEPT)
        """Telegram's id for each picture, by its hash, so that none is uploaded twice."""

    async def send(self, outgoing: OutgoingMessage) -> int | None:
        """Make one call. Returns the message's id, or None if it must be called again."""
        png = outgoing.reply.picture.png() if outgoing.reply.picture else b""
        key = hashlib.sha256(png).digest()
        photo = self._file_ids.get(key, png)
        try:
            sent = await (self._edit if outgoing.edits else self._post)(outgoing, photo)
        except BadRequest as error:
            cause = error.message.lower()
            if outgoing.reply.picture and any(known in cause for known in _NO_PHOTOS):
                outgoing.reply = outgoing.reply.in_words()
                return None
            if "file" in cause and isinstance(photo, str):
                self._file_ids.pop(key, None)
                return None
            cannot_edit = any(known in cause for known in _CANNOT_EDIT)
            if cannot_edit and outgoing.edits and not outgoing.only_edits:
                outgoing.edits = None
                return None
            if outgoing.chat.thread and any(known in cause for known in _TOPIC_GONE):
                outgoing.chat = replace(outgoing.chat, thread="")
                return None
            if "not modified" not in cause:
                raise
            return outgoing.edits
        if sent.photo:
            self._file_ids[key] = sent.photo[-1].file_id
        return sent.message_id

    async def remove(self, chat: Chat, messages: list[int]) -> None:
        """Delete messages. One over 48 hours old cannot be deleted, so it loses its buttons."""
        try:
            await self._bot.delete_messages(int(chat.id), messages)
        except BadRequest:
            await self._bot.edit_message_reply_markup(int(chat.id), messages[0])

    async def _post(self, outgoing: OutgoingMessage, photo: bytes | str) -> telegram.Message:
        reply, chat = outgoing.reply, outgoing.chat
        common: dict[str, Any] = {
            "chat_id": int(chat.id),
            "message_thread_id": int(chat.thread) if chat.thread else None,
            "reply_markup": _markup(reply.buttons),
            "disable_notification": reply.quiet or None,
        }
        if outgoing.answers:
            common["reply_parameters"] = telegram.ReplyParameters(
                outgoing.answers, allow_sending_without_reply=True
            )
        if reply.picture:
            common["caption"] = _caption(reply)
            return await self._bot.send_photo(photo=photo, filename="table.png", **common)
        if reply.file:
            common["caption"] = _caption(reply)
            file = telegram.InputFile(reply.file.data, reply.file.name)
            if reply.file.is_animation:
                return await self._bot.send_animation(animation=file, **common)
            return await self._bot.send_document(document=file, **common)
        return await self._bot.send_message(text=_text(reply), **common)

    async def _edit(self, outgoing: OutgoingMessage, photo: bytes | str) -> telegram.Message:
        reply = outgoing.reply
        # An edit drops the caption and the buttons unless it repeats them.
        common: dict[str, Any] = {
            "chat_id": int(outgoing.chat.id),
            "message_id": outgoing.edits,
            "reply_markup": _markup(reply.buttons),
        }
        if reply.picture:
            media = telegram.InputMediaPhoto(photo, _caption(reply), filename="table.png")
            edited = await self._bot.edit_message_media(media, **common)
        else:
            edited = await self._bot.edit_message_text(_text(reply), **common)
        assert isinstance(edited, telegram.Message), "only an inline message gives True"
        return edited


def split_message(outgoing: OutgoingMessage) -> list[OutgoingMessage]:
    """Split a message whose text is too long, so that the rest follows in other messages."""
    reply = outgoing.reply
    first = _caption(reply) if reply.picture or reply.file else _text(reply)
    if rest := reply.text.removeprefix(first).strip():
        following = OutgoingMessage(outgoing.chat, Reply(rest, quiet=True), outgoing.player)
        return [outgoing, *split_message(following)]
    return [outgoing]


def fit(text: str, limit: int) -> str:
    """Cut text to a limit in UTF-16 units, as Telegram counts them: an emoji takes two."""
    wide = sum(ord(letter) > 0xFFFF for letter in text)
    return split_text(text, max(limit - wide, limit // 2))[0]


def _caption(reply: Reply) -> str:
    return fit(reply.text, MessageLimit.CAPTION_LENGTH)


def _text(reply: Reply) -> str:
    return fit(reply.text, MessageLimit.MAX_TEXT_LENGTH)


def _markup(keyboard: Keyboard) -> telegram.InlineKeyboardMarkup | None:
    rows = [[_inline_button(button) for button in row] for row in keyboard]
    return telegram.InlineKeyboardMarkup(rows) if rows else None


def _inline_button(button: Button) -> telegram.InlineKeyboardButton:
    return telegram.InlineKeyboardButton(
        button.label,
        url=None if button.opens_app else button.url or None,
        web_app=telegram.WebAppInfo(button.url) if button.opens_app else None,
        callback_data=None if button.url else button.data,
        style=_STYLES[button.style],
    )
