"""A queue for each chat, so that one throttled chat holds up no other."""

import asyncio
import contextlib
import logging
import warnings
from dataclasses import dataclass, field
from datetime import timedelta

from telegram.error import BadRequest, Forbidden, NetworkError, RetryAfter
from telegram.warnings import PTBDeprecationWarning

from bot.messages import Keyboard
from bot.platforms.telegram.pacing import Allowance, Pace
from bot.platforms.telegram.sending import Parcel, Sender

log = logging.getLogger(__name__)

_MAX_WAITING = 30
_NETWORK_TRIES = 5


@dataclass(slots=True)
class _Lane:
    allowance: Allowance
    waiting: list[Parcel] = field(default_factory=list)
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    shown: tuple[int | None, Keyboard] | None = None
    """The message last edited, and the buttons that it got."""
    failures: int = 0


class Outbox:
    def __init__(self, sender: Sender, pace: Pace) -> None:
        self._sender, self._pace = sender, pace
        self._overall = Allowance(pace.overall)
        self._lanes: dict[str, _Lane] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._closing = False

    @property
    def busy_chats(self) -> int:
        return len(self._lanes)

    def put(self, parcel: Parcel) -> None:
        chat = parcel.chat
        lane = self._lanes.get(chat.id)
        if lane is None:
            rate = self._pace.group if chat.is_group else self._pace.private
            lane = self._lanes[chat.id] = _Lane(Allowance(rate))
            task = asyncio.create_task(self._drive(chat.id, lane))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        if not _is_needless(parcel, lane):
            lane.waiting = _without_overtaken([*lane.waiting, parcel])[-_MAX_WAITING:]
        lane.wake.set()

    async def close(self, seconds: float) -> None:
        """Send what can be sent in this long, and drop the rest. The moves are already saved."""
        self._closing = True
        for lane in self._lanes.values():
            lane.wake.set()
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def _drive(self, chat_id: str, lane: _Lane) -> None:
        try:
            while lane.waiting:
                await asyncio.sleep(lane.allowance.reserve())
                await asyncio.sleep(self._overall.reserve())
                await self._send_next(lane)
                # The lane must outlive its debt, or the next message would get a fresh burst.
                while not (lane.waiting or self._closing) and (
                    rest := lane.allowance.seconds_until_rested()
                ):
                    lane.wake.clear()
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(lane.wake.wait(), rest)
        finally:
            del self._lanes[chat_id]

    async def _send_next(self, lane: _Lane) -> None:
        parcel, pause = lane.waiting.pop(0), 0.0
        lane.shown = (parcel.edits, parcel.reply.buttons) if parcel.edits else None
        try:
            if await self._sender.send(parcel):
                lane.failures = 0
                return
        except RetryAfter as error:
            pause = retry_seconds(error)
            log.warning("Telegram asked chat %s to wait %.0f s", parcel.chat.id, pause)
        except (Forbidden, BadRequest) as error:
            lane.shown = None
            log.warning("Telegram refused a message to chat %s: %s", parcel.chat.id, error)
            return
        except NetworkError as error:
            lane.failures += 1
            if lane.failures >= _NETWORK_TRIES:
                lane.failures, lane.shown = 0, None
                log.warning("Gave up on a message to chat %s: %s", parcel.chat.id, error)
                return
            pause = 0.25 * 2**lane.failures
        except Exception:
            lane.shown = None
            log.exception("A message to chat %s failed", parcel.chat.id)
            return
        lane.waiting = _without_overtaken([parcel, *lane.waiting])
        await asyncio.sleep(pause)


def retry_seconds(error: RetryAfter) -> float:
    with warnings.catch_warnings(action="ignore", category=PTBDeprecationWarning):
        wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def _is_needless(parcel: Parcel, lane: _Lane) -> bool:
    """A double tap asks for the very board that the first tap is already getting."""
    shown = [lane.shown, *((other.edits, other.reply.buttons) for other in lane.waiting)]
    return parcel.reply.redraw and (parcel.edits, parcel.reply.buttons) in shown


def _without_overtaken(parcels: list[Parcel]) -> list[Parcel]:
    """Of one player's waiting boards, keep the newest and any that say more than the position."""
    newest: dict[tuple[str, str], Parcel] = {}
    kept = []
    for parcel in reversed(parcels):
        if parcel.reply.board:
            later = newest.setdefault((parcel.player, parcel.chat.thread), parcel)
            if later is not parcel and parcel.reply.skippable:
                # A player who typed expects the board below their message, not further up.
                if parcel.edits is None:
                    later.edits = None
                continue
        kept.append(parcel)
    return kept[::-1]
