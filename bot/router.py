"""From a request to a reply: order, ownership, repeats, saving and apologies."""

import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from bot.commands.boards import show
from bot.commands.context import Command, Context, DeclinedError, Option, Pending, Suggestions
from bot.commands.lifecycle import YES
from bot.commands.options import did_you_mean
from bot.commands.table import COMMANDS, UNLISTED
from bot.contests.entries import report
from bot.contests.handlers import handlers
from bot.hosts import HostError
from bot.i18n import _, use_language
from bot.jobs import Jobs
from bot.messages import MAX_BUTTON_DATA, MAX_TEXT, Button, Reply, Request, plain
from bot.players import PLAYER, Player, SavedGame, player_space
from bot.services import Services
from bot.stock import Stock
from bot.storage.base import Store, StoreError
from bot.storage.records import Transaction, UnreadableRecordError, transact
from bot.turns import Turns
from bot.workers.pool import BusyError, WorkError, Workers

log = logging.getLogger(__name__)


_Attempt: TypeAlias = Callable[[Transaction], Awaitable[tuple[Context, Reply]]]


class Router:
    def __init__(
        self, store: Store, clock: Callable[[], float] = time.time, workers: Workers | None = None
    ) -> None:
        workers = workers or Workers()
        self.services = Services(store, clock, Jobs(store, clock), workers, Stock(store, workers))
        self.services.jobs.handlers |= handlers(self.services, self.handle)
        self._turns = Turns()

    async def handle(self, request: Request) -> Reply:
        """Whatever the reply reports has been saved. One player's requests run in call order."""
        return await self._in_turn(request, partial(self._attempt, request))

    async def suggest(self, request: Request, option: Option) -> Suggestions:
        """Changes nothing, so it needs no turn."""
        records = Transaction(self.services.store, player_space(request.user.key))
        try:
            context = await self._context(request, records)
            return await option.suggest(context) if option.suggest else []
        except (StoreError, UnreadableRecordError):
            return []

    async def _in_turn(self, request: Request, attempt: _Attempt) -> Reply:
        store, key = self.services.store, request.user.key
        use_language(request.user.language)
        try:
            async with self._turns.take(key):
                context, reply = await transact(store, player_space(key), attempt)
                await _report(context)
        except StoreError as error:
            log.error("The store failed: %s", error)
            return Reply(notice=_("I can't reach my storage. Check /board in a moment."))
        except HostError as error:
            log.warning("/%s could not ask %s: %s", request.command, request.chat.platform, error)
            return Reply(notice=_("I couldn't check that with the chat service. Please try again."))
        except Exception:
            log.exception("/%s failed", plain(request.command))
            return Reply(notice=_("Sorry, that went wrong on my side. Your game is unchanged."))
        if context.pending:
            reply = replace(reply, later=partial(self._follow_up, context.request, context.pending))
        return replace(reply, private=True) if context.is_secret else reply

    async def _follow_up(self, request: Request, pending: Pending) -> Reply:
        try:
            result = await pending.work()
        except BusyError:
            notice = _("Too many searches are waiting. Nothing changed; try again in a minute.")
        except WorkError:
            notice = _("That search ran out of time or memory. Nothing changed.")
        else:
            return await self._in_turn(request, partial(self._resume, request, pending, result))
        return Reply(notice="" if pending.quiet else notice)

    async def _context(self, request: Request, records: Transaction) -> Context:
        player = await records.get(PLAYER, Player) or Player()
        player.client_language = request.user.language[:16] or player.client_language
        use_language(player.language or player.client_language)
        return Context(request, player, records, self.services.clock(), COMMANDS, self.services)

    async def _attempt(self, request: Request, records: Transaction) -> tuple[Context, Reply]:
        context = await self._context(request, records)
        if not request.command and not request.tap:
            request = context.request = _read_bare_text(request, context.player)
        if context.player.has_handled(request.id):
            return context, await _redraw(context)
        if request.command not in ("new", "hint", "score", "export", "help", "rules"):
            context.player.asked = None  # They played on, which answers the question.
        reply = await _or_decline(context, _run(context))
        # A refused move is noted too: delivered again later, it might by then be legal.
        context.player.note_handled(request.id)
        records.put(PLAYER, context.player)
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
        records.put(PLAYER, context.player)
        return context, reply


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


def _read_bare_text(request: Request, player: Player) -> Request:
    word = request.text.casefold().rstrip(".")
    if player.asked is not None and word in (YES, "y"):
        return replace(request, command="new", text=YES)
    if player.asked is not None and word in ("no", "n"):
        return replace(request, command="board", text="")
    if word == "d" or word in COMMANDS:
        return replace(request, command="deal" if word == "d" else word, text="")
    if word.isalpha() and len(word) > 2 and did_you_mean(word, COMMANDS):
        return replace(request, command=word, text="")
    return replace(request, command="move")


async def _run(context: Context) -> Reply:
    command, tap = _command_for(context.request), context.request.tap
    first, _space, rest = " ".join(context.text.split()).partition(" ")
    for subcommand in command.subcommands:
        if subcommand.name == first.casefold():
            command, context.request = subcommand, replace(context.request, text=rest)
    if tap and tap.stamp:
        saved = await _tapped_game(context)
        if saved is None or saved.stamp != tap.stamp:
            notice = _("That board was out of date, so nothing was played.")
            return replace(await _redraw(context), notice=notice)
    return await command.run(context)


async def _tapped_game(context: Context) -> SavedGame | None:
    """A button belongs to its own game, whichever one was active."""
    tap = context.request.tap
    if tap is None or not tap.stamp:
        return await context.find_game()
    game_id = tap.stamp.partition(".")[0]
    is_contest = game_id in context.player.contests
    return await context.switch_to(game_id if is_contest else context.player.casual)


def _command_for(request: Request) -> Command:
    command = COMMANDS.get(request.command) or UNLISTED.get(request.command)
    if request.tap and request.tap.owner not in ("", request.user.id):
        raise DeclinedError(_("That is another player's game. Start your own with /new."))
    if command is None and request.tap:
        raise DeclinedError(_("That button no longer works; /board shows your game."))
    if command is None:
        raise _unknown(request)
    if len(request.text) > MAX_TEXT:
        complaint = _("That is over the limit of {limit} characters; try something like /move 3 7.")
        raise DeclinedError(complaint.format(limit=MAX_TEXT))
    if request.user.anonymous and not command.anonymous:
        raise DeclinedError(
            _("I can't tell who you are while you post anonymously. Write to me in private.")
        )
    return command


def _unknown(request: Request) -> DeclinedError:
    name, near = plain(request.command), did_you_mean(request.command, COMMANDS)
    if not near:
        return DeclinedError(
            _("I don't know the command “{name}”; /help lists them.").format(name=name)
        )
    question = _("I don't know “{word}”. Did you mean “{near}”?").format(word=name, near=f"/{near}")
    button = Button(f"/{near} {plain(request.text)}".strip(), near, request.text, request.user.id)
    fits = len(button.data.encode()) <= MAX_BUTTON_DATA and "|" not in request.text
    return DeclinedError(question, ((button,),) if fits else ())


async def _redraw(context: Context) -> Reply:
    """The answer to a repeat or a stale tap. The first answer may never have arrived."""
    saved, tap = await _tapped_game(context), context.request.tap
    if saved is None or (tap and tap.owner != context.request.user.id):
        return Reply()
    return replace(show(context, saved), redraw=True)
