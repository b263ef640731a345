"""A queue for each chat, so that one throttled chat holds up no other."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace

from telegram.error import (
    BadRequest,
    ChatMigrated,
    Forbidden,
    NetworkError,
    RetryAfter,
    TelegramError,
    TimedOut,
)

from bot.chat.buttons import Keyboard
from bot.chat.messenger import MessengerError, UnreachableError
from bot.chat.replies import Placement
from bot.platforms.telegram.pacing import Allowance, FairQueue, Pace, reserve_in_store
from bot.platforms.telegram.sending import OutgoingMessage, Sender
from bot.platforms.telegram.transport import retry_seconds
from bot.players.identity import Chat
from bot.players.keys import CASUAL
from bot.players.live_boards import LiveBoard, LiveBoards
from bot.storage.base import StoreError
from bot.support import metrics
from bot.support.background import Tasks

log = logging.getLogger(__name__)

_MAX_WAITING = 30
_MAX_CHATS = 20_000
_MAX_DELETED = 100
_NETWORK_TRIES = 5


@dataclass(slots=True)
class _ChatQueue:
    chat: Chat
    allowance: Allowance
    waiting: list[OutgoingMessage] = field(default_factory=list)
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    shown: tuple[int | None, Keyboard] | None = None
    """The message last edited, and the buttons that it got."""
    failures: int = 0
    outdated: list[int] = field(default_factory=list)
    """The ids of old boards, which are deleted together once no message is waiting."""

    @property
    def has_work(self) -> bool:
        return bool(self.waiting or self.outdated)


class Outbox:
    def __init__(
        self,
        sender: Sender,
        pace: Pace,
        boards: LiveBoards,
        on_moved: Callable[[Chat, str], Awaitable[None]],
    ) -> None:
        self._sender = sender
        self._pace = pace
        self._on_moved = on_moved
        self._boards = boards
        self._overall = FairQueue(pace.overall)
        self._queues: dict[str, _ChatQueue] = {}
        self._tasks = Tasks()
        self._closing = False

    @property
    def busy_chats(self) -> int:
        return len(self._queues)

    def _queue_of(self, chat: Chat) -> _ChatQueue:
        if chat.id not in self._queues:
            rate = self._pace.group if chat.is_group else self._pace.private
            self._queues[chat.id] = _ChatQueue(chat, Allowance(rate))
            self._tasks.spawn(self._drain(self._queues[chat.id]))
        self._queues[chat.id].wake.set()
        return self._queues[chat.id]

    def put(self, outgoing: OutgoingMessage) -> None:
        if len(self._queues) >= _MAX_CHATS and outgoing.chat.id not in self._queues:
            metrics.FAILURES.labels("undelivered").inc()
            outgoing.resolve(MessengerError("too many chats are waiting"))
            return
        queue = self._queue_of(outgoing.chat)
        if not _is_duplicate(outgoing, queue):
            queue.waiting = _without_stale_boards([*queue.waiting, outgoing])
        if outgoing.chat.is_group:
            queue.waiting.sort(key=lambda waiting: not waiting.is_for_everyone)
        if len(queue.waiting) > _MAX_WAITING:
            dropped = min(queue.waiting, key=lambda waiting: waiting.is_for_everyone)
            queue.waiting.remove(dropped)
            dropped.resolve(MessengerError("too many messages are waiting"))

    async def close(self, seconds: float) -> None:
        """Send what can be sent in this long, and drop the rest. The moves are already saved."""
        self._closing = True
        for queue in self._queues.values():
            queue.wake.set()
        await self._tasks.finish(seconds)
        await self._overall.tasks.finish(0)

    async def _drain(self, queue: _ChatQueue) -> None:
        try:
            while queue.has_work:
                await asyncio.sleep(queue.allowance.reserve())
                if self._pace.is_shared:
                    store, rate = self._boards.store, queue.allowance.rate
                    await asyncio.sleep(await reserve_in_store(store, queue.chat.id, rate))
                await self._overall.wait(_caller_group(queue))
                await (self._send_next(queue) if queue.waiting else self._delete_outdated(queue))
                # Keep the queue until its allowance has refilled, or the chat gets a fresh burst.
                while not (queue.has_work or self._closing) and (
                    refill := queue.allowance.seconds_until_full()
                ):
                    queue.wake.clear()
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(queue.wake.wait(), refill)
        finally:
            del self._queues[queue.chat.id]
            for outgoing in queue.waiting:
                outgoing.resolve(MessengerError("the bot is stopping"))

    async def _delete_outdated(self, queue: _ChatQueue) -> None:
        messages, queue.outdated = queue.outdated, []
        try:
            await self._sender.remove(queue.chat, messages)
        except RetryAfter as error:
            queue.outdated[:0] = messages
            await asyncio.sleep(retry_seconds(error))
        except TelegramError as error:
            log.debug("An old board stays in %s: %s", queue.chat.id, error)

    async def _send_next(self, queue: _ChatQueue) -> None:
        outgoing = queue.waiting.pop(0)
        queue.shown = (outgoing.edits, outgoing.reply.buttons) if outgoing.edits else None
        try:
            pause = await self._try_sending(queue, outgoing)
        except asyncio.CancelledError:
            queue.waiting.append(outgoing)
            raise
        except Exception as error:
            is_known = isinstance(error, TelegramError | StoreError)
            level = logging.WARNING if is_known else logging.ERROR
            text = "Gave up on a message to %s: %s"
            log.log(level, text, outgoing.chat.id, error, exc_info=not is_known)
            metrics.FAILURES.labels("undelivered").inc()
            is_final = isinstance(error, Forbidden | BadRequest)
            outgoing.resolve((UnreachableError if is_final else MessengerError)(str(error)))
            queue.shown = None
            pause = None
        if pause is None:
            queue.failures = 0
        else:
            queue.waiting = _without_stale_boards([outgoing, *queue.waiting])
            await asyncio.sleep(pause)

    async def _try_sending(self, queue: _ChatQueue, outgoing: OutgoingMessage) -> float | None:
        """Try to send it. Returns the seconds to wait before trying again, or None when done."""
        game = outgoing.reply.live_game
        if game and outgoing.reply.placement is Placement.AMEND:
            live = await self._boards.find(outgoing.player, game.name)
            outgoing.edits = live.message if live and live.chat == outgoing.chat else None
            outgoing.reply = replace(outgoing.reply, placement=Placement.IN_PLACE)
        try:
            message = await self._sender.send(outgoing)
        except RetryAfter as error:
            metrics.FAILURES.labels("throttled").inc()
            log.warning("Telegram asked chat %s to wait: %s", outgoing.chat.id, error)
            return retry_seconds(error)
        except ChatMigrated as error:
            await self._on_moved(outgoing.chat, str(error.new_chat_id))
            outgoing.chat = replace(outgoing.chat, id=str(error.new_chat_id))
            outgoing.edits = outgoing.answers = None
            return 0
        except NetworkError as error:
            if isinstance(error, TimedOut) and not outgoing.edits:
                # Telegram has very likely posted it, and cannot be asked. A copy would stay.
                log.warning(
                    "A message to %s went unconfirmed, and is not sent again", outgoing.chat.id
                )
                outgoing.resolve("")
                return None
            queue.failures += 1
            if isinstance(error, BadRequest) or queue.failures >= _NETWORK_TRIES:
                raise
            return float(0.25 * 2**queue.failures)
        if message is None:
            return 0
        outgoing.resolve(str(message))
        board = LiveBoard(chat=outgoing.chat, message=message)
        if old := await self._boards.replace(outgoing.player, outgoing.reply.live_game, board):
            old_queue = self._queue_of(old.chat)
            old_queue.outdated = [*old_queue.outdated, old.message][-_MAX_DELETED:]
        await outgoing.reply.sent_as(str(message))
        return None


def _caller_group(queue: _ChatQueue) -> str:
    """Name the group of callers with which a chat shares its turn in the `FairQueue`."""
    if not queue.waiting:
        return "deletions"
    outgoing = queue.waiting[0]
    game = outgoing.reply.live_game
    if game and game.name != CASUAL:
        return game.name
    return "posts" if outgoing.receipt else queue.chat.id


def _is_duplicate(outgoing: OutgoingMessage, queue: _ChatQueue) -> bool:
    """Whether it redraws a board that is already shown or waiting, as after a double tap."""
    shown = [queue.shown, *((other.edits, other.reply.buttons) for other in queue.waiting)]
    is_redraw = outgoing.reply.placement is Placement.REDRAW
    return is_redraw and (outgoing.edits, outgoing.reply.buttons) in shown


def _without_stale_boards(messages: list[OutgoingMessage]) -> list[OutgoingMessage]:
    """Of one player's waiting boards, keep the newest and any that say more than the position."""
    newest: dict[tuple[str, ...], OutgoingMessage] = {}
    kept = []
    for outgoing in reversed(messages):
        if game := outgoing.reply.live_game:
            later = newest.setdefault((outgoing.player, game.name, outgoing.chat.thread), outgoing)
            if later is not outgoing and game.is_skippable and not outgoing.receipt:
                _inherit_placement(later, outgoing)
                continue
        kept.append(outgoing)
    return kept[::-1]


def _inherit_placement(later: OutgoingMessage, skipped: OutgoingMessage) -> None:
    """Send the later board as a new message if the skipped one answered typed text."""
    if skipped.edits is None and skipped.reply.placement is not Placement.AMEND:
        later.edits = None
        later.reply = replace(later.reply, placement=Placement.NEW)
