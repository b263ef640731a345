"""From a request to a reply: order, repeats, saving, waiting out failures, and apologies."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from bot import metrics
from bot.commands.context import Context, DeclinedError, Option, Pending, Suggestions
from bot.commands.table import COMMANDS
from bot.contests.entries import report
from bot.contests.handlers import handlers
from bot.dispatch import read_bare_text, redraw, run_command
from bot.hosts import HostError
from bot.i18n import _, use_language
from bot.jobs import Jobs
from bot.limits import Limits, SearchLimitError
from bot.messages import Reply, Request, plain
from bot.players import FORGOTTEN_FOR, PLAYER, Player, player_space
from bot.services import Services
from bot.stock import Stock
from bot.storage.base import Store, StoreError
from bot.storage.records import (
    DamagedRecordError,
    NewerRecordError,
    Transaction,
    UnreadableRecordError,
    transact,
)
from bot.turns import Turns
from bot.workers.pool import BusyError, WorkError, Workers

log = logging.getLogger(__name__)

_Attempt: TypeAlias = Callable[[Transaction], Awaitable[tuple[Context, Reply]]]
Tell: TypeAlias = Callable[[Reply], object]


class _Waiting(NamedTuple):
    tell: Tell
    until: float


class Router:
    def __init__(
        self,
        store: Store,
        clock: Callable[[], float] = time.time,
        workers: Workers | None = None,
        limits: Limits | None = None,
    ) -> None:
        workers = workers or Workers()
        self.services = Services(store, clock, Jobs(store, clock), workers, Stock(store, workers))
        self.services.jobs.handlers |= handlers(self.services, self.handle)
        self._turns, self._limits = Turns(), limits

    async def handle(
        self, request: Request, on_outage: Tell | None = None, patience: float = math.inf
    ) -> Reply:
        """Whatever the reply reports has been saved. One player's requests run in call order.

        With ``on_outage``, which is told once, it waits up to ``patience`` for a failing store.
        """
        use_language(request.user.language)
        if self._limits and (refusal := self._limits.admit(request.user.key)):
            return refusal
        name = request.command if request.command in COMMANDS else "other"
        metrics.REQUESTS.labels(request.user.platform, name).inc()
        with metrics.REQUEST_SECONDS.time():
            waiting = _Waiting(on_outage, time.monotonic() + patience) if on_outage else None
            return await self._in_turn(request, partial(self._attempt, request), waiting)

    async def suggest(self, request: Request, option: Option) -> Suggestions:
        """Changes nothing, so it needs no turn."""
        records = Transaction(self.services.store, player_space(request.user.key))
        try:
            context = await self._context(request, records)
            return await option.suggest(context) if option.suggest else []
        except (StoreError, UnreadableRecordError):
            return []

    async def _in_turn(
        self, request: Request, attempt: _Attempt, waiting: _Waiting | None
    ) -> Reply:
        try:
            async with self._turns.take(request.user.key):
                context, reply = await self._save(request, attempt, waiting)
                await _report(context)
        except Exception as error:
            return Reply(notice=_apology(request, error))
        if context.pending:
            reply = replace(reply, later=partial(self._follow_up, context.request, context.pending))
        return replace(reply, private=True) if context.is_secret else reply

    async def _save(
        self, request: Request, attempt: _Attempt, waiting: _Waiting | None
    ) -> tuple[Context, Reply]:
        """Trying again is safe: if a write did land, the next try finds the request handled."""
        store, space = self.services.store, player_space(request.user.key)
        failures, damage = 0, ""
        while True:
            try:
                context, reply = await transact(store, space, attempt)
                return context, replace(reply, notice=f"{damage} {reply.notice}".strip())
            except DamagedRecordError:
                damage = _("A saved record was damaged, so I set it aside for my host to mend.")
            except StoreError as error:
                if waiting is None or time.monotonic() > waiting.until:
                    raise
                metrics.FAILURES.labels("store").inc()
                failures += 1
                if failures == 1:
                    log.warning("A request waits for the store: %s", error)
                    text = _("My storage is down. I will carry this out as soon as it is back.")
                    waiting.tell(Reply(notice=text))
                await asyncio.sleep(min(0.1 * failures, 2))

    async def _follow_up(self, request: Request, pending: Pending) -> Reply:
        key, limits = request.user.key, self._limits
        try:
            with limits.search(key, is_counted=not pending.quiet) if limits else nullcontext():
                result = await pending.work()
        except Exception as error:
            notice = _apology(request, error)
            return Reply(notice="" if pending.quiet else notice)
        return await self._in_turn(request, partial(self._resume, request, pending, result), None)

    async def _context(self, request: Request, records: Transaction) -> Context:
        player = await records.get(PLAYER, Player) or Player()
        player.client_language = request.user.language[:16] or player.client_language
        use_language(player.language or player.client_language)
        return Context(request, player, records, self.services.clock(), COMMANDS, self.services)

    async def _attempt(self, request: Request, records: Transaction) -> tuple[Context, Reply]:
        context = await self._context(request, records)
        if not request.command and not request.tap:
            request = context.request = read_bare_text(request, context.player)
        if context.player.has_handled(request.id):
            return context, await redraw(context)
        if request.command not in ("new", "hint", "score", "export", "help", "rules"):
            context.player.asked = None  # They played on, which answers the question.
        context.player.is_forgotten = False
        reply = await _or_decline(context, run_command(context))
        # A refused move is noted too: delivered again later, it might by then be legal.
        context.player.note_handled(request.id)
        _put_player(context)
        return context, reply

    async def _resume(
        self, request: Request, pending: Pending, result: Any, records: Transaction
    ) -> tuple[Context, Reply]:
        context = await self._context(request, records)
        saved = await context.find_game() if pending.stamp else None
        if pending.stamp and (saved is None or saved.stamp != pending.stamp):
            notice = _("The table changed while I was thinking, so please ask again.")
            return context, Reply(notice="" if pending.quiet else notice)
        reply = await _or_decline(context, pending.resume(context, result))
        _put_player(context)
        return context, reply


def _put_player(context: Context) -> None:
    player = context.player
    context.records.put(PLAYER, player, FORGOTTEN_FOR if player.is_forgotten else None)


async def _or_decline(context: Context, command: Awaitable[Reply]) -> Reply:
    try:
        return await command
    except DeclinedError as declined:
        context.records.discard()
        context.saved = context.pending = None
        context.player = await context.records.get(PLAYER, Player) or Player()
        return declined.reply


async def _report(context: Context) -> None:
    if context.saved and context.contest and context.contest.is_running(context.now):
        try:
            await report(context.services, context.request.user.key, context.saved)
        except StoreError as error:
            log.warning("A saved move is not yet in its table: %s", error)  # The close gathers it.


def _apology(request: Request, error: Exception) -> str:
    match error:
        case SearchLimitError():
            kind, text = "limit", _("That is too many searches at once; try again in a minute.")
        case BusyError():
            kind = "busy"
            text = _("Too many searches are waiting. Nothing changed; try again in a minute.")
        case WorkError():
            kind, text = "search", _("That search ran out of time or memory. Nothing changed.")
        case StoreError():
            kind, text = "store", _("I can't reach my storage. Check /board in a moment.")
        case HostError():
            kind = "platform"
            text = _("I couldn't check that with the chat service. Please try again.")
        case NewerRecordError():
            kind, text = "newer", _("A newer version of me saved that, so I have left it alone.")
        case _:
            kind, text = "bug", _("Sorry, that went wrong on my side. Your game is unchanged.")
    metrics.FAILURES.labels(kind).inc()
    if kind == "bug":
        log.error("/%s failed", plain(request.command), exc_info=error)
    elif kind != "limit":
        log.warning("/%s was not carried out: %r", plain(request.command), error)
    return text
