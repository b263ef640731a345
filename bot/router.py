"""From a request to a reply: order, ownership, repeats, saving and apologies."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace

from bot.commands.boards import show
from bot.commands.context import Command, Context, DeclinedError
from bot.commands.lifecycle import YES
from bot.commands.table import COMMANDS
from bot.i18n import _
from bot.messages import MAX_TEXT, Reply, Request, plain
from bot.players import PLAYER, Player, player_space
from bot.storage.base import Store, StoreError
from bot.storage.records import Transaction, transact
from bot.turns import Turns

log = logging.getLogger(__name__)


class Router:
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.store, self.clock = store, clock
        self._turns = Turns()

    async def handle(self, request: Request) -> Reply:
        """Whatever the reply reports has been saved. One player's requests run in call order."""
        try:
            async with self._turns.take(request.user.key):
                space = player_space(request.user.key)
                return await transact(self.store, space, lambda tx: self._attempt(request, tx))
        except StoreError as error:
            log.error("The store failed: %s", error)
            return Reply(notice=_("I can't reach my storage. Check /board in a moment."))
        except Exception:
            log.exception("/%s failed", plain(request.command))
            return Reply(notice=_("Sorry, that went wrong on my side. Your game is unchanged."))

    async def _attempt(self, request: Request, records: Transaction) -> Reply:
        player = await records.get(PLAYER, Player) or Player()
        if not request.command and not request.tap:
            request = _read_bare_text(request, player)
        context = Context(request, player, records, self.clock(), COMMANDS)
        if player.has_handled(request.id):
            return await _redraw(context)
        if request.command not in ("new", "hint", "score", "export", "help", "rules"):
            player.asked = None  # They played on, which answers the question.
        try:
            reply = await _run(context)
        except DeclinedError as declined:
            records.discard()
            player, reply = await records.get(PLAYER, Player) or Player(), declined.reply
        # A refused move is noted too: delivered again later, it might by then be legal.
        if not request.user.anonymous:
            player.note_handled(request.id)
            records.put(PLAYER, player)
        return reply


def _read_bare_text(request: Request, player: Player) -> Request:
    word = request.text.casefold().rstrip(".")
    if player.asked is not None and word in (YES, "y"):
        return replace(request, command="new", text=YES)
    if player.asked is not None and word in ("no", "n"):
        return replace(request, command="board", text="")
    if word == "d" or word in COMMANDS:
        return replace(request, command="deal" if word == "d" else word, text="")
    return replace(request, command="move")


async def _run(context: Context) -> Reply:
    command, tap = _command_for(context.request), context.request.tap
    if tap and tap.stamp:
        saved = await context.find_game()
        if saved is None or saved.stamp != tap.stamp:
            notice = _("That board was out of date, so nothing was played.")
            return replace(await _redraw(context), notice=notice)
    return await command.run(context)


def _command_for(request: Request) -> Command:
    command = COMMANDS.get(request.command)
    if request.tap and request.tap.owner not in ("", request.user.id):
        raise DeclinedError(_("That is another player's game. Start your own with /new."))
    if command is None and request.tap:
        raise DeclinedError(_("That button no longer works; /board shows your game."))
    if command is None:
        complaint = _("I don't know the command “{name}”; /help lists them.")
        raise DeclinedError(complaint.format(name=plain(request.command)))
    if len(request.text) > MAX_TEXT:
        complaint = _("That is over the limit of {limit} characters; try something like /move 3 7.")
        raise DeclinedError(complaint.format(limit=MAX_TEXT))
    if request.user.anonymous and not command.anonymous:
        raise DeclinedError(
            _("I can't tell who you are while you post anonymously. Write to me in private.")
        )
    return command


async def _redraw(context: Context) -> Reply:
    """The answer to a repeat or a stale tap. The first answer may never have arrived."""
    saved = await context.find_game()
    tap = context.request.tap
    if saved is None or (tap and tap.owner != context.request.user.id):
        return Reply()
    return replace(show(context, saved), redraw=True)
