"""From a Telegram update to a request, or to nothing if it is not for us."""

import logging
import re
from dataclasses import replace
from functools import partial
from typing import Any

import telegram
from telegram.constants import ChatMemberStatus, ChatType
from telegram.error import TelegramError

from bot.chat.messenger import MessengerError
from bot.chat.requests import Request, Upload
from bot.chat.router import listed_commands
from bot.players.identity import Chat, User

log = logging.getLogger(__name__)

PLATFORM = "telegram"
MAX_IN_PROGRESS = 2000
"""How many updates are handled at once. Further ones wait at Telegram."""

_NOT_IN_CHAT = (ChatMemberStatus.LEFT, ChatMemberStatus.BANNED)
# Edited messages are left out, or editing a move would play it again.
UPDATE_TYPES = (
    telegram.Update.MESSAGE,
    telegram.Update.CALLBACK_QUERY,
    telegram.Update.MY_CHAT_MEMBER,
)


def parse_update(fields: dict[str, Any], bot: telegram.Bot) -> telegram.Update:
    """Parse an update. One that cannot be parsed comes back empty, so that it is confirmed."""
    number = int(fields["update_id"])
    try:
        return telegram.Update.de_json(fields, bot)
    except Exception as error:
        log.warning("Update %s cannot be read, and is skipped: %s", number, type(error).__name__)
        return telegram.Update(number)


def read_update(
    update: telegram.Update, bot_name: str, *, has_table: bool = False
) -> Request | None:
    # Update ids can start again, so the id of the tap or the message goes with them.
    if (query := update.callback_query) and query.message:
        user, chat = _user(query.from_user), _chat(query.message)
        tap = Request.tapped(f"{update.update_id} {query.id}", user, chat, query.data or "")
        return replace(tap, chat_title=query.message.chat.title or "")
    message = update.message
    # A screenshot is taken as a file, so that its sender learns that it cannot be read.
    file = message and (message.document or next(iter(message.photo), None))
    if not message or not (message.text or file) or not message.from_user:
        return None
    text = message.text or message.caption or ""
    if file and not text.startswith("/position"):
        text = ""  # A file is a game to look at, whatever was written under it.
    if (message.forward_origin and not message.document) or message.is_automatic_forward:
        return None  # These are somebody else's words, or their own from another time.
    if message.sender_chat:
        # Anonymous admins and channels all share one placeholder user.
        sender = message.sender_chat
        user = User(PLATFORM, str(sender.id), sender.title or "", anonymous=True)
    else:
        user = _user(message.from_user)
    request_id = f"{update.update_id} {message.message_id} {message.date.timestamp():.0f}"
    request = Request.typed(request_id, user, _chat(message), text)
    request = replace(request, chat_title=message.chat.title or "")
    if file:
        upload = Upload(file.file_size or 0, partial(_download, file))
        request = replace(request, upload=upload)
    if message.sender_chat:
        request = replace(request, is_admin=message.sender_chat.id == message.chat.id)
    addressee = re.match(r"\s*/\w*@(\w+)", text)
    if addressee:
        return request if addressee[1].lower() == bot_name.lower() else None
    # A group's talk, and commands that may be another bot's, get no answer.
    is_ours = request.command in listed_commands(has_table=has_table, with_other_names=True)
    return request if is_ours or not request.chat.is_group else None


def read_migration(update: telegram.Update) -> tuple[Chat, str] | None:
    """A group's old chat and new id, when it becomes a supergroup. Both chats announce it."""
    message = update.message
    if not message or not (message.migrate_to_chat_id or message.migrate_from_chat_id):
        return None
    old = message.migrate_from_chat_id or message.chat.id
    return Chat(PLATFORM, str(old), True), str(message.migrate_to_chat_id or message.chat.id)


def read_bot_added(update: telegram.Update, bot_id: int) -> tuple[Chat, str, str] | None:
    """When the bot is added to a group: the chat, the language of whoever added it, its title."""
    change, message = update.my_chat_member, update.message
    if (
        change
        and change.old_chat_member.status in _NOT_IN_CHAT
        and change.new_chat_member.status not in _NOT_IN_CHAT
    ):
        chat, adder = change.chat, change.from_user
    elif (
        message
        and message.from_user
        and (message.group_chat_created or bot_id in [user.id for user in message.new_chat_members])
    ):
        chat, adder = message.chat, message.from_user
    else:
        return None
    if chat.type not in (ChatType.GROUP, ChatType.SUPERGROUP):
        return None
    return Chat(PLATFORM, str(chat.id), True), adder.language_code or "", chat.title or ""


async def _download(document: telegram.Document | telegram.PhotoSize) -> bytes:
    try:
        return bytes(await (await document.get_file()).download_as_bytearray())
    except TelegramError as error:
        # Its message may hold the file's address, and so the token.
        raise MessengerError(type(error).__name__) from None


def _user(user: telegram.User) -> User:
    return User(PLATFORM, str(user.id), user.full_name, language=user.language_code or "")


def _chat(message: telegram.MaybeInaccessibleMessage) -> Chat:
    # Reply chains carry a thread id too, and Telegram refuses it when it is sent back.
    in_topic = isinstance(message, telegram.Message) and message.is_topic_message
    thread = str(getattr(message, "message_thread_id", "")) if in_topic else ""
    return Chat(PLATFORM, str(message.chat.id), message.chat.type != ChatType.PRIVATE, thread)
