"""What commands and jobs may ask of Telegram."""

import asyncio
from functools import partial
from urllib.parse import quote, urlencode

import telegram
from telegram.constants import ChatAction, ChatMemberStatus
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.chat.messenger import CannotTellError, MessengerError
from bot.chat.replies import Reply
from bot.platforms.telegram.outbox import Outbox
from bot.platforms.telegram.sending import OutgoingMessage
from bot.platforms.telegram.transport import retry_throttled
from bot.players.identity import Chat, User
from bot.players.live_boards import LiveBoard
from renderers.layout import UPRIGHT

_MEMBERS_HIDDEN = ("chat_admin_required", "participant_id_invalid", "member list is inaccessible")
_ADMINS = (ChatMemberStatus.OWNER, ChatMemberStatus.ADMINISTRATOR)


class TelegramMessenger:
    shape = UPRIGHT

    def __init__(self, bot: telegram.Bot, outbox: Outbox) -> None:
        self._bot = bot
        self._outbox = outbox

    async def is_admin(self, chat: Chat, user: User) -> bool:
        member = await self._member(int(chat.id), user)
        return member is not None and member.status in _ADMINS

    async def is_member(self, chat: Chat, user: User) -> bool:
        member = await self._member(int(chat.id), user)
        if isinstance(member, telegram.ChatMemberRestricted):
            return member.is_member
        return member is not None and member.status in (*_ADMINS, ChatMemberStatus.MEMBER)

    async def can_reach(self, user: User) -> bool:
        """Whether the bot may write to them. The only way to find out is to try."""
        try:
            show_action = partial(self._bot.send_chat_action, int(user.id), ChatAction.UPLOAD_PHOTO)
            return await retry_throttled(show_action)
        except TelegramError as error:
            # A crowd may be told to wait for longer than this does, and that is no refusal.
            return isinstance(error, RetryAfter)

    def link(self, payload: str) -> str:
        return f"https://t.me/{self._bot.username}" + (f"?start={payload}" if payload else "")

    def share_link(self, payload: str, text: str) -> str:
        query = urlencode({"url": self.link(payload), "text": text}, quote_via=quote)
        return f"https://t.me/share/url?{query}"

    async def post(self, chat: Chat, reply: Reply, edits: str = "") -> str:
        receipt: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        player = "" if chat.is_group and not reply.live_game else chat.key
        replaced = int(edits) if edits else None
        self._outbox.put(OutgoingMessage(chat, reply, player, replaced, receipt=receipt))
        return await receipt

    async def redraw(self, user_key: str, board: LiveBoard, reply: Reply) -> None:
        receipt: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        outgoing = OutgoingMessage(
            board.chat, reply, user_key, board.message, receipt=receipt, only_edits=True
        )
        self._outbox.put(outgoing)
        await receipt

    async def _member(self, chat_id: int, user: User) -> telegram.ChatMember | None:
        try:
            return await retry_throttled(partial(self._bot.get_chat_member, chat_id, int(user.id)))
        except ChatMigrated as error:
            return await self._member(error.new_chat_id, user)
        except (BadRequest, Forbidden) as error:
            if any(known in error.message.lower() for known in _MEMBERS_HIDDEN):
                raise CannotTellError(error.message) from error
            return None
        except TelegramError as error:
            raise MessengerError(str(error)) from error
