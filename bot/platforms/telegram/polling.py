"""Long polling that confirms an update only once it is safe.

python-telegram-bot's own polling confirms updates before they are handled, so a crash loses
them. Here an update is safe once it has been handled, or, if that takes more than a moment,
once it is parked in the store. One slow player therefore never holds up the next poll.
"""

import asyncio
import contextlib
import logging
import time
import warnings
from collections.abc import Callable, Coroutine
from typing import Any

import telegram
from telegram.error import Conflict, EndPointNotFound, InvalidToken, RetryAfter, TelegramError

from bot.platforms.telegram.transport import retry_seconds
from bot.platforms.telegram.updates import MAX_IN_PROGRESS, UPDATE_TYPES, parse_update
from bot.storage.base import Rank, Store, StoreError, Write, all_members
from bot.storage.records import Record, UnreadableRecordError, encode, load
from bot.support.background import Tasks
from bot.support.errors import StartError

log = logging.getLogger(__name__)

warnings.filterwarnings("ignore", r"Please use 'Bot.getUpdates'")

_WAIT_STEP_SECONDS = 0.02
_MAX_WAIT_STEPS = 8
_LONG_POLL_SECONDS = 25
_NEWCOMER_SECONDS = 30
"""For this long after its start, a poller gives way to another that it finds."""
_ORDER = "order"
_PARKED_SECONDS = 7 * 24 * 3600


class ParkedUpdate(Record):
    update: dict[str, Any]


class Poller:
    def __init__(
        self,
        bot: telegram.Bot,
        store: Store,
        handle: Callable[[telegram.Update], Coroutine[None, None, None]],
    ) -> None:
        self._bot = bot
        self._store = store
        self._handle = handle
        self._space = f"inbox:telegram:{bot.id}"
        self._offset: int | None = None
        self._unconfirmed: dict[int, asyncio.Task[None]] = {}
        self._tasks = Tasks()
        self._last_place = 0
        self._failures = 0
        self._has_resumed = False
        self._newcomer_until = time.monotonic() + _NEWCOMER_SECONDS

    @property
    def in_progress(self) -> int:
        return len(self._tasks)

    @property
    def is_ready(self) -> bool:
        return self._has_resumed and self._failures < 3

    async def run(self) -> None:
        while True:
            try:
                if not self._has_resumed:
                    await self._resume_parked()
                while self.in_progress > MAX_IN_PROGRESS:
                    await asyncio.sleep(_WAIT_STEP_SECONDS)
                await self._poll()
                self._failures = 0
            except (InvalidToken, EndPointNotFound):  # A raw call gives the second for a 401.
                raise StartError("Telegram no longer accepts TELEGRAM_TOKEN.") from None
            except RetryAfter as error:
                await asyncio.sleep(retry_seconds(error))
            except (TelegramError, StoreError) as error:
                is_conflict = isinstance(error, Conflict)
                is_newcomer = time.monotonic() < self._newcomer_until
                if is_conflict and (is_newcomer or "webhook" in str(error).lower()):
                    raise StartError(
                        "Telegram delivers this bot's updates to another copy; "
                        "stop that one, or give this one a token of its own."
                    ) from None
                advice = " Is another copy of the bot running?" if is_conflict else ""
                log.warning("Polling Telegram failed: %s%s", error, advice)
                self._failures += 1
                await asyncio.sleep(min(0.25 * self._failures, 5))

    async def close(self, seconds: float) -> None:
        """Finish and confirm the updates once `run` is cancelled. Unfinished ones come again."""
        await self._tasks.finish(seconds)
        if self._unconfirmed and not any(task.cancelled() for task in self._unconfirmed.values()):
            self._offset = max(self._unconfirmed) + 1
        if self._offset:
            with contextlib.suppress(TelegramError):
                await self._get_updates(timeout=0, limit=1)

    async def _get_updates(self, timeout: int, **more: object) -> list[telegram.Update]:
        """Fetch updates and parse each alone: the library fails a whole batch for one bad one."""
        fields = {"offset": self._offset, "timeout": timeout, **more}
        raw = await self._bot.do_api_request("getUpdates", fields, read_timeout=timeout + 15)
        return [parse_update(update, self._bot) for update in raw]

    async def _poll(self) -> None:
        updates = await self._get_updates(timeout=_LONG_POLL_SECONDS, allowed_updates=UPDATE_TYPES)
        # That call confirmed the offset. Ids can start again lower, so it must not be reused.
        self._offset = None
        if not updates:
            return
        for update in updates:
            if update.update_id not in self._unconfirmed:
                self._unconfirmed[update.update_id] = self._tasks.spawn(self._handle(update))
        # Parking costs two writes, so a batch that keeps moving gets a little longer.
        pending = set(self._unconfirmed.values())
        for _ in range(_MAX_WAIT_STEPS):
            done, pending = await asyncio.wait(pending, timeout=_WAIT_STEP_SECONDS)
            if not done or not pending:
                break
        if slow := [update for update in updates if not self._unconfirmed[update.update_id].done()]:
            await self._park(slow)
        self._offset = updates[-1].update_id + 1
        self._unconfirmed.clear()

    async def _park(self, updates: list[telegram.Update]) -> None:
        writes = []
        ranks = []
        for update in updates:
            name = str(update.update_id)
            self._last_place = max(self._last_place + 1, time.time_ns() // 1000)
            parked = ParkedUpdate(update=update.to_dict())
            writes.append(Write(name, encode(parked), _PARKED_SECONDS))
            ranks.append(Rank(_ORDER, name, self._last_place))
        await self._store.commit(self._space, {}, writes, ranks)
        for update in updates:
            handling = self._unconfirmed[update.update_id]
            self._tasks.spawn(self._unpark(str(update.update_id), handling))

    async def _unpark(self, name: str, handling: asyncio.Task[None] | None) -> None:
        if handling:
            await handling
        writes, ranks = [Write(name, None)], [Rank(_ORDER, name, None)]
        while True:
            try:
                await self._store.commit(self._space, {}, writes, ranks)
                return
            except StoreError:
                await asyncio.sleep(1)

    async def _resume_parked(self) -> None:
        for name, _ in await all_members(self._store, self._space, _ORDER):
            try:
                parked = await load(self._store, self._space, name, ParkedUpdate)
            except UnreadableRecordError as error:
                log.warning("An update cannot be played: %s", error)
                continue
            update = parse_update(parked.update, self._bot) if parked else None
            handling = self._tasks.spawn(self._handle(update)) if update else None
            self._tasks.spawn(self._unpark(name, handling))
        self._has_resumed = True
