"""Running a command in a transaction, and following it up after a search or a crash."""

import contextlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from bot.chat.chance_bar import with_chance
from bot.chat.context import Context, FollowUp, Then
from bot.chat.dispatch import read_bare_text, redraw, run_command
from bot.chat.lost_channels import lost_channel_warning
from bot.chat.manners import find_home, with_manners
from bot.chat.refusals import DeclinedError, refusal_reply
from bot.chat.replies import Placement, Reply
from bot.chat.requests import Request
from bot.chat.services import ChatServices
from bot.core import searches
from bot.core.failures import failures_as_refusals
from bot.core.platforms import MessengerError
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.searches import AnswerAgain, BegunSearch, PendingAction, Search, pending_name
from bot.core.transaction import PlayerTransaction
from bot.players.identity import Chat, Owner, User
from bot.support import metrics
from bot.wording.languages import _, use_language
from bot.wording.quoting import plain

log = logging.getLogger(__name__)
ANSWER_AGAIN_SECONDS = 60
"""How long until an unanswered command is run again. No living search takes this long."""
_SEARCH_FAILURES = (Reason.TOO_MANY_SEARCHES, Reason.WORKERS_BUSY, Reason.SEARCH_FAILED)


class UnansweredCommand(PendingAction):
    """A command that waits for a search, with all that it takes to run it again."""

    id: str
    user: User
    chat: Chat
    command: str
    text: str
    is_admin: bool | None
    stamp: str
    """The game and revision that it was about, if any."""

    def request(self) -> Request:
        return Request(self.id, self.user, self.chat, self.command, self.text, None, self.is_admin)


def context_for(services: ChatServices, request: Request, tx: PlayerTransaction) -> Context:
    """Make a command's context, and switch to the player's language."""
    player = tx.player
    player.client_language = request.user.language[:16] or player.client_language
    use_language(player.present_language)
    return Context(tx.actor, player, request.chat, services, tx, request)


async def answer(services: ChatServices, request: Request, tx: PlayerTransaction) -> Reply:
    """Give the first reply to a request. If it needs a search, ``later`` gives the second."""
    context = context_for(services, request, tx)
    if not request.command and not request.tap:
        context.request = request = read_bare_text(services.features, request, tx.player)
    if tx.was_pending and await _has_moved_on(context):
        tx.is_repeat = True
    if tx.is_repeat:
        return await _reply(context, request, redraw)
    if request.chat.is_group:
        tx.player.note_group(request.chat.key)
    command = services.features.commands_by_name.get(request.command)
    if not (command and command.keeps_question):
        tx.player.asked = None
    reply = await _reply(context, request, run_command)
    if not request.tap and (warning := await lost_channel_warning(context)):
        return replace(reply, notice=f"{reply.notice}\n{warning}".strip())
    return reply


async def answer_again(services: ChatServices, job: AnswerAgain) -> float | None:
    """Run a command again and post its answer, if the process that was searching has died."""
    left = await searches.read_pending(services.core, job.user_key, job.record, UnansweredCommand)
    if left is None:
        return None
    request = left.request()

    async def first_half(tx: PlayerTransaction) -> Reply:
        if not await searches.is_pending(tx):
            raise RefusedError(Reason.REPEATED)  # Nothing may be stored for an erased player.
        tx.was_pending = True
        context = context_for(services, request, tx)
        if await _has_moved_on(context):
            return Reply()
        return await _reply(context, request, run_command)

    try:
        reply = await services.runner.run_unasked(request.user, first_half, request.id)
        while reply.later:
            reply = await reply.later()
        chat = request.user.private_chat if reply.private else request.chat
        reply = reply.with_notice_in_text()
        if reply.is_message:
            messenger = services.messengers[chat.platform]
            await reply.sent_as(await messenger.post(chat, replace(reply, role=reply.live_game)))
    except RefusedError as refused:
        if refused.refusal.reason is Reason.STORE_DOWN:
            return services.now + ANSWER_AGAIN_SECONDS
    except MessengerError as error:
        log.info("An answer did not reach %s: %s", job.user_key, error)
    await searches.drop_pending(services.core, Owner(job.user_key), request.id)
    return None


def apology(services: ChatServices, request: Request, error: Exception) -> Reply:
    """Answer a request that a limit or a failure stopped before anything was saved."""
    if isinstance(error, RefusedError):
        placement = Placement.OPTIONAL if error.refusal.was_told else Placement.NEW
        return Reply(notice=services.wording.refusal(error.refusal), placement=placement)
    if isinstance(error, MessengerError):
        metrics.FAILURES.labels("platform").inc()
        log.warning("/%s was not carried out: %r", plain(request.command), error)
        return Reply(notice=_("I couldn't check that with the chat service. Please try again."))
    metrics.FAILURES.labels("bug").inc()
    log.error("/%s failed", plain(request.command), exc_info=error)
    return Reply(notice=_("Sorry, that went wrong on my side. Your game is unchanged."))


async def _has_moved_on(context: Context) -> bool:
    """Whether a pending command is no longer about the active game as it stands."""
    left = await context.tx.records.get(pending_name(context.request.id), UnansweredCommand)
    if left is None:
        return True
    game = await context.active_game() if left.stamp else None
    return left.stamp != (game.ref.stamp if game else "")


async def _reply(
    context: Context, request: Request, command: Callable[[Context], Awaitable[Reply]]
) -> Reply:
    """Run a command, word its refusal if there is one, and add what every reply needs.

    ``request`` is as it arrived, whereas the context's may have lost a subcommand's word.
    """
    await find_home(context)
    try:
        reply = await command(context)

    except DeclinedError as declined:
        await context.roll_back()
        reply = declined.reply
    except RefusedError as refused:
        await context.roll_back()
        reply = await refusal_reply(context, refused.refusal)
    else:
        if context.follow_up:
            later = await _begin_follow_up(context, request, context.follow_up)
            reply = replace(reply, later=later)
        reply = await with_chance(context, reply)
    if context.player.text_board and reply.board and not context.keeps_picture:
        reply = reply.in_words()
    if context.tx.found_damage:
        damage = _("A saved record was damaged, so I set it aside for my host to mend.")
        reply = replace(reply, notice=f"{damage} {reply.notice}".strip())
    reply = with_manners(
        context, request, replace(reply, private=reply.private or context.is_secret)
    )
    if context.chat.is_group and reply.live_game:
        context.player.own_game_in = context.chat.key
        if not reply.private:
            for subscriber in context.services.features.on_public_board:
                await subscriber(context, reply.live_game)
    return reply


async def _begin_follow_up(
    context: Context, request: Request, follow_up: FollowUp
) -> Callable[[], Awaitable[Reply]]:
    """Note the search with the command's first half, and return what gives the second reply."""
    about = follow_up.search.about
    record = UnansweredCommand(
        id=request.id,
        user=request.user,
        chat=request.chat,
        command=request.command,
        text=request.text,
        is_admin=request.is_admin,
        stamp=about.stamp if about else "",
    )
    begun = searches.begin_search(context.tx, follow_up.search, record)
    if begun.is_noted:
        await context.services.jobs.add(_job_for(request), context.now + ANSWER_AGAIN_SECONDS)
    later = partial(_follow_up, context.services, request, begun, follow_up.then)
    if follow_up.progress:
        return partial(follow_up.progress.until, later, context.is_secret)
    return later


async def _follow_up(
    services: ChatServices, request: Request, begun: BegunSearch[Any], then: Then[Any]
) -> Reply:
    search = begun.search

    async def second_half(context: Context, finish: Callable[[], Awaitable[object]]) -> Reply:
        active = await context.active_game() if search.about else None
        if search.about == (active.ref if active else None):
            return await then(context, await finish())
        if search.is_light:
            return Reply()
        return Reply(notice=services.wording.refusal(Refusal(Reason.OUT_OF_DATE)))

    async def present(tx: PlayerTransaction, finish: Callable[[], Awaitable[object]]) -> Reply:
        context = context_for(services, request, tx)
        return await _reply(context, request, partial(second_half, finish=finish))

    try:
        reply = await services.runner.finish_search(begun, present)
    except Exception as error:
        reply = Reply() if _needs_no_apology(search, error) else apology(services, request, error)
    if begun.is_noted:
        with contextlib.suppress(RefusedError), failures_as_refusals():
            await services.jobs.drop(_job_for(request))
    return reply


def _needs_no_apology(search: Search[Any], error: Exception) -> bool:
    """Whether the request was answered elsewhere, or its search could be done without."""
    reason = error.refusal.reason if isinstance(error, RefusedError) else None
    return reason is Reason.REPEATED or (search.is_light and reason in _SEARCH_FAILURES)


def _job_for(request: Request) -> AnswerAgain:
    return AnswerAgain(request.user.key, pending_name(request.id))
