"""A queue for each chat, so that one throttled chat holds up no other."""

import asyncio
import contextlib
import logging
import warnings
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import TypeVar

from telegram.error import (
    BadRequest,
    ChatMigrated,
    Forbidden,
    NetworkError,
    RetryAfter,
    TelegramError,
    TimedOut,
)
from telegram.warnings import PTBDeprecationWarning

from bot.chat.buttons import Keyboard
from bot.chat.messenger import MessengerError, UnreachableError
from bot.chat.replies import Placement
from bot.platforms.telegram.pacing import Allowance, Pace, Turnstile, reserve_in_store
from bot.platforms.telegram.sending import Parcel, Sender
from bot.players.identity import Chat
from bot.players.keys import CASUAL
from bot.players.live_boards import LiveBoard, LiveBoards
from bot.storage.base import StoreError
from bot.support import metrics
from bot.support.background import Tasks

log = logging.getLogger(__name__)

_T = TypeVar("_T")

_MAX_WAITING = 30
_MAX_CHATS = 20_000
_MAX_DELETED = 100
_NETWORK_TRIES = 5


@dataclass(slots=True)
class _Lane:
    chat: Chat
    allowance: Allowance
    waiting: list[Parcel] = field(default_factory=list)
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    shown: tuple[int | None, Keyboard] | None = None
    """The message last edited, and the buttons that it got."""
    failures: int = 0
    outdated: list[int] = field(default_factory=list)
    """Old boards. They are removed together, when nothing better is waiting."""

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
        self._overall = Turnstile(pace.overall)
        self._lanes: dict[str, _Lane] = {}
        self._tasks = Tasks()
        self._closing = False

    @property
    def busy_chats(self) -> int:
        return len(self._lanes)

    def _lane(self, chat: Chat) -> _Lane:
        if chat.id not in self._lanes:
            rate = self._pace.group if chat.is_group else self._pace.private
            self._lanes[chat.id] = _Lane(chat, Allowance(rate))
            self._tasks.spawn(self._drive(self._lanes[chat.id]))
        self._lanes[chat.id].wake.set()
        return self._lanes[chat.id]

    def put(self, parcel: Parcel) -> None:
        if len(self._lanes) >= _MAX_CHATS and parcel.chat.id not in self._lanes:
            metrics.FAILURES.labels("undelivered").inc()
            parcel.settle(MessengerError("too many chats are waiting"))
            return
        lane = self._lane(parcel.chat)
        if not _is_needless(parcel, lane):
            lane.waiting = _without_overtaken([*lane.waiting, parcel])
        if parcel.chat.is_group:
            lane.waiting.sort(key=lambda waiting: not waiting.is_for_everyone)
        if len(lane.waiting) > _MAX_WAITING:
            dropped = min(lane.waiting, key=lambda waiting: waiting.is_for_everyone)
            lane.waiting.remove(dropped)
            dropped.settle(MessengerError("too many messages are waiting"))

    async def close(self, seconds: float) -> None:
        """Send what can be sent in this long, and drop the rest. The moves are already saved."""
        self._closing = True
        for lane in self._lanes.values():
            lane.wake.set()
        await self._tasks.finish(seconds)
        await self._overall.tasks.finish(0)

    async def _drive(self, lane: _Lane) -> None:
        try:
            while lane.has_work:
                await asyncio.sleep(lane.allowance.reserve())
                if self._pace.is_shared:
                    rate = self._pace.group if lane.chat.is_group else self._pace.private
                    await asyncio.sleep(
                        await reserve_in_store(self._boards.store, lane.chat.id, rate)
                    )
                await self._overall.wait(_crowd_of(lane))
                await (self._send_next(lane) if lane.waiting else self._tidy(lane))
                # The lane must outlive its debt, or the next message would get a fresh burst.
                while not (lane.has_work or self._closing) and (
                    rest := lane.allowance.seconds_until_rested()
                ):
                    lane.wake.clear()
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(lane.wake.wait(), rest)
        finally:
            del self._lanes[lane.chat.id]
            for parcel in lane.waiting:
                parcel.settle(MessengerError("the bot is stopping"))

    async def _tidy(self, lane: _Lane) -> None:
        messages, lane.outdated = lane.outdated, []
        try:
            await self._sender.remove(lane.chat, messages)
        except RetryAfter as error:
            lane.outdated[:0] = messages
            await asyncio.sleep(retry_seconds(error))
        except TelegramError as error:
            log.debug("An old board stays in %s: %s", lane.chat.id, error)

    async def _send_next(self, lane: _Lane) -> None:
        parcel = lane.waiting.pop(0)
        lane.shown = (parcel.edits, parcel.reply.buttons) if parcel.edits else None
        try:
            pause = await self._try(lane, parcel)
        except asyncio.CancelledError:
            lane.waiting.append(parcel)
            raise
        except Exception as error:
            is_known = isinstance(error, TelegramError | StoreError)
            level = logging.WARNING if is_known else logging.ERROR
            log.log(
                level,
                "Gave up on a message to %s: %s",
                parcel.chat.id,
                error,
                exc_info=not is_known,
            )
            metrics.FAILURES.labels("undelivered").inc()
            is_final = isinstance(error, Forbidden | BadRequest)
            parcel.settle((UnreachableError if is_final else MessengerError)(str(error)))
            lane.shown = None
            pause = None
        if pause is None:
            lane.failures = 0
        else:
            lane.waiting = _without_overtaken([parcel, *lane.waiting])
            await asyncio.sleep(pause)

    async def _try(self, lane: _Lane, parcel: Parcel) -> float | None:
        """Returns how long to wait before trying again, or None when it is done."""
        game = parcel.reply.live_game
        if game and parcel.reply.placement is Placement.AMEND:
            live = await self._boards.find(parcel.player, game.name)
            parcel.edits = live.message if live and live.chat == parcel.chat else None
            parcel.reply = replace(parcel.reply, placement=Placement.IN_PLACE)
        try:
            message = await self._sender.send(parcel)
        except RetryAfter as error:
            metrics.FAILURES.labels("throttled").inc()
            log.warning("Telegram asked chat %s to wait: %s", parcel.chat.id, error)
            return retry_seconds(error)
        except ChatMigrated as error:
            await self._on_moved(parcel.chat, str(error.new_chat_id))
            parcel.chat = replace(parcel.chat, id=str(error.new_chat_id))
            parcel.edits = parcel.answers = None
            return 0
        except NetworkError as error:
            if isinstance(error, TimedOut) and not parcel.edits:
                # Telegram has very likely posted it, and cannot be asked. A twin would stay.
                log.warning(
                    "A message to %s went unconfirmed, and is not sent again", parcel.chat.id
                )
                parcel.settle("")
                return None
            lane.failures += 1
            if isinstance(error, BadRequest) or lane.failures >= _NETWORK_TRIES:
                raise
            return float(0.25 * 2**lane.failures)
        if message is None:
            return 0
        parcel.settle(str(message))
        board = LiveBoard(chat=parcel.chat, message=message)
        if old := await self._boards.replace(parcel.player, parcel.reply.live_game, board):
            there = self._lane(old.chat)
            there.outdated = [*there.outdated, old.message][-_MAX_DELETED:]
        await parcel.reply.sent_as(str(message))
        return None


def retry_seconds(error: RetryAfter) -> float:
    with warnings.catch_warnings(action="ignore", category=PTBDeprecationWarning):
        wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


async def patiently(call: Callable[[], Awaitable[_T]]) -> _T:
    """For a call outside the lanes: it waits out a few 429s."""
    for _ in range(5):
        try:
            return await call()
        except RetryAfter as error:
            await asyncio.sleep(retry_seconds(error))
    return await call()


def _crowd_of(lane: _Lane) -> str:
    if not lane.waiting:
        return "tidying"
    parcel = lane.waiting[0]
    game = parcel.reply.live_game
    if game and game.name != CASUAL:
        return game.name
    return "posts" if parcel.receipt else lane.chat.id


def _is_needless(parcel: Parcel, lane: _Lane) -> bool:
    """A double tap asks for the very board that the first tap is already getting."""
    shown = [lane.shown, *((other.edits, other.reply.buttons) for other in lane.waiting)]
    is_redraw = parcel.reply.placement is Placement.REDRAW
    return is_redraw and (parcel.edits, parcel.reply.buttons) in shown


def _without_overtaken(parcels: list[Parcel]) -> list[Parcel]:
    """Of one player's waiting boards, keep the newest and any that say more than the position."""
    newest: dict[tuple[str, ...], Parcel] = {}
    kept = []
    for parcel in reversed(parcels):
        if game := parcel.reply.live_game:
            later = newest.setdefault((parcel.player, game.name, parcel.chat.thread), parcel)
            if later is not parcel and game.is_skippable and not parcel.receipt:
                _take_over(later, parcel)
                continue
        kept.append(parcel)
    return kept[::-1]


def _take_over(later: Parcel, skipped: Parcel) -> None:
    """A player who typed expects the board below their message, not further up."""
    if skipped.edits is None and skipped.reply.placement is not Placement.AMEND:
        later.edits = None
        later.reply = replace(later.reply, placement=Placement.NEW)
