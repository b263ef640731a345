"""The Telegram bot: its start, its menu, and the path of one update."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import telegram
from cachetools import TTLCache
from telegram.constants import CallbackQueryLimit, ChatAction
from telegram.error import TelegramError

from bot.chat.buttons import Button
from bot.chat.replies import Placement, Reply
from bot.chat.requests import Request
from bot.chat.router import Router, listed_commands
from bot.contests.groups import move_group
from bot.platforms.telegram.client import as_start_errors, make_bot, mini_app_url
from bot.platforms.telegram.delivery import check_is_ours
from bot.platforms.telegram.launcher import TelegramLauncher
from bot.platforms.telegram.messenger import TelegramMessenger
from bot.platforms.telegram.outbox import Outbox
from bot.platforms.telegram.pacing import UNLIMITED, standard_pace
from bot.platforms.telegram.polling import Poller
from bot.platforms.telegram.sending import OutgoingMessage, Sender, fit, split_message
from bot.platforms.telegram.transport import Transport, retry_throttled
from bot.platforms.telegram.updates import PLATFORM, read_bot_added, read_migration, read_update
from bot.platforms.telegram.webhook import WebhookServer
from bot.players.identity import Chat
from bot.players.live_boards import LiveBoards
from bot.support.background import Tasks, stop
from bot.support.http import SharedRoute
from bot.support.languages import LANGUAGES
from bot.support.locks import KeyedLocks
from bot.support.settings import Settings
from bot.wording.languages import _, speaking

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 4
_POINTER_SECONDS = 120
_SLOW_SECONDS = 0.7
_ACTION_SECONDS = 4.5
"""How often “typing” is sent again. Telegram shows it for five seconds."""
_TOAST_LENGTH = 60
"""The longest notice that is shown as a toast. A longer one is an alert, which waits for OK."""


class TelegramPlatform:
    def __init__(
        self, router: Router, settings: Settings, shared_route: SharedRoute | None = None
    ) -> None:
        self._shared_route = shared_route
        self._router = router
        self._webhook = settings.telegram_webhook
        # Polling has its own, so that it never waits behind uploads.
        self._connections = Transport(), Transport()
        self._bot = make_bot(settings, *self._connections)
        pace = standard_pace(settings.telegram_replicas) if settings.telegram_pacing else UNLIMITED
        store, clock = router.play.services.store, router.play.services.clock
        on_moved = partial(move_group, store)
        self._outbox = Outbox(Sender(self._bot), pace, LiveBoards(store), on_moved)
        self._messenger = TelegramMessenger(self._bot, self._outbox)
        self._table_url = mini_app_url(settings)
        if settings.public_url and not self._table_url:
            log.warning("Telegram offers no table, because SPIDER_PUBLIC_URL is not HTTPS")
        self._inbox: Poller | WebhookServer | None = None
        self._answers = Tasks()
        self._typing = KeyedLocks()
        self._pointed = TTLCache[tuple[Chat, str], None](10_000, _POINTER_SECONDS, clock)

    @property
    def is_ready(self) -> bool:
        return self._inbox is not None and self._inbox.is_ready

    async def start(self) -> None:
        services = self._router.services
        with as_start_errors():
            await retry_throttled(self._bot.initialize)
            check_is_ours(await retry_throttled(self._bot.get_webhook_info), self._webhook)
            services.messengers[PLATFORM] = services.editors[PLATFORM] = self._messenger
            if self._table_url:
                services.launchers[PLATFORM] = TelegramLauncher(
                    self._bot, self._table_url, services.core.clock
                )
            if hook := self._webhook:
                self._inbox = WebhookServer(self._bot, hook, self._handle, self._shared_route)
                await self._inbox.open()
            else:
                self._inbox = Poller(self._bot, services.core.store, self._handle)
        listed = listed_commands(has_table=bool(self._table_url)).values()
        commands = [command for command in listed if command.is_main]
        try:
            for language in LANGUAGES:
                with speaking(language):
                    menu = [(command.name, _(command.summary)) for command in commands]
                code = None if language == "en" else language[:2]
                await self._bot.set_my_commands(menu, language_code=code)
        except TelegramError as error:
            log.warning("Telegram's command menu was not updated: %s", error)
        services.jobs.queues.add(PLATFORM)
        log.info("Telegram: ready at https://t.me/%s", self._bot.username)

    async def serve(self) -> None:
        assert self._inbox, "start() comes first"
        await self._inbox.run()

    async def close(self) -> None:
        self._router.services.jobs.queues.discard(PLATFORM)
        if self._inbox:
            await self._inbox.close(_DRAIN_SECONDS)
        await self._answers.finish(1)
        await self._outbox.close(_DRAIN_SECONDS)
        for connection in self._connections:
            await connection.shutdown()

    @property
    def is_idle(self) -> bool:
        """Whether everything that was received has been handled, and its answer sent."""
        busy = self._answers or self._outbox.busy_chats or (self._inbox and self._inbox.in_progress)
        return not busy

    async def _handle(self, update: telegram.Update) -> None:
        """Handle an update until its move is saved. Showing it goes on in the background."""
        has_table = bool(self._table_url)
        try:
            if migration := read_migration(update):
                await move_group(self._router.play.services.store, *migration)
            elif added := read_bot_added(update, self._bot.id):
                await self._router.greet(*added)
            elif request := read_update(update, self._bot.username, has_table=has_table):
                await self._answer(update, request)
        except Exception:
            # Or it would come back after every restart, to fail again.
            log.exception("Update %s is dropped", update.update_id)

    async def _answer(self, update: telegram.Update, request: Request) -> None:
        is_late = False

        def tell(reply: Reply) -> None:
            nonlocal is_late
            self._deliver(update, request, reply, is_late=is_late)
            is_late = True

        reply = await self._router.handle(request, on_outage=tell)
        tell(reply)
        if reply.later:
            self._answers.spawn(self._follow_up(update, request, reply.later))

    async def _follow_up(
        self, update: telegram.Update, request: Request, later: Callable[[], Awaitable[Reply]]
    ) -> None:
        typing = self._answers.spawn(self._keep_typing(request.chat))
        try:
            reply = await later()
        finally:
            await stop([typing])
        self._deliver(update, request, reply, is_late=True)
        if reply.later:
            await self._follow_up(update, request, reply.later)

    async def _keep_typing(self, chat: Chat) -> None:
        """Show “typing” until cancelled, or until Telegram refuses it."""
        thread = int(chat.thread) if chat.thread else None
        await asyncio.sleep(_SLOW_SECONDS)
        with contextlib.suppress(TelegramError):
            async with self._typing.take(f"{chat.id} {thread}"):  # One is enough for a crowd.
                while True:
                    await self._bot.send_chat_action(int(chat.id), ChatAction.TYPING, thread)
                    await asyncio.sleep(_ACTION_SECONDS)

    def _deliver(
        self, update: telegram.Update, request: Request, reply: Reply, *, is_late: bool = False
    ) -> None:
        outgoing = OutgoingMessage(request.chat, reply, request.user.key)
        query = update.callback_query
        says_something = bool(reply.notice or reply.is_message)
        is_diverted = reply.private and request.chat.is_group and says_something
        if is_diverted:
            outgoing.chat = Chat(PLATFORM, request.user.id)
            outgoing.reply = reply = replace(reply, quiet=False)
        if query and not is_late:
            pointer = _("I answered in our private chat.") if is_diverted else ""
            if reply.placement is Placement.POINTER:  # Its message may be left out.
                pointer = reply.text
            self._answers.spawn(_answer_tap(query, reply.notice or pointer))
        elif reply.is_message or reply.placement is not Placement.OPTIONAL:
            outgoing.reply = reply.with_notice_in_text()
        if query and query.message and request.tap and request.tap.owner:
            if reply.placement.is_in_place and not is_diverted:
                outgoing.edits = query.message.message_id
        elif update.message and reply.placement is not Placement.AMEND:
            if is_diverted and not reply.leaves_no_trace:
                self._point_to_private_chat(request, update.message.message_id)
            elif outgoing.chat.is_group and not reply.board:
                outgoing.answers = update.message.message_id
        if reply.placement is Placement.POINTER and not self._claim_pointer(request.chat, "join"):
            return
        if outgoing.reply.is_message:
            for piece in split_message(outgoing):
                self._outbox.put(piece)

    def _claim_pointer(self, chat: Chat, purpose: str) -> bool:
        """Whether to point to the private chat: one message serves all who ask together."""
        is_first = (chat, purpose) not in self._pointed
        self._pointed.setdefault((chat, purpose), None)
        return is_first

    def _point_to_private_chat(self, request: Request, message_id: int) -> None:
        if not self._claim_pointer(request.chat, "answer"):
            return
        button = Button(_("Open the chat"), "", url=self._messenger.link(""))
        pointer = Reply(_("I answered in our private chat."), buttons=((button,),), quiet=True)
        self._outbox.put(OutgoingMessage(request.chat, pointer, answers=message_id))


async def _answer_tap(query: telegram.CallbackQuery, notice: str) -> None:
    """Acknowledge a tap with its notice. This is not rate limited, so it skips the outbox."""
    text = fit(notice, CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH)
    try:
        await query.answer(text or None, show_alert=len(text) > _TOAST_LENGTH)
    except TelegramError as error:
        log.debug("A tap went unanswered: %s", error)  # Usually "query is too old".
