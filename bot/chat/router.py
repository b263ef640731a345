"""From a request to a reply. The play layer does the ordering and the saving."""

import contextlib
import logging
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from bot.chat import notices, nudges, posts
from bot.chat.catching_up import CatchUpBoard, catch_up_board
from bot.chat.chance_bar import with_chance
from bot.chat.command import Option, Suggestions
from bot.chat.commands.menu import COMMANDS, PLAY, listed_commands
from bot.chat.context import Context, FollowUp
from bot.chat.dispatch import read_bare_text, redraw, run_command
from bot.chat.messenger import MessengerError
from bot.chat.puzzle_posts import post_puzzle_result
from bot.chat.races import send_race_board
from bot.chat.refusals import DeclinedError, refusal_reply
from bot.chat.replies import Placement, Reply, Tracked
from bot.chat.requests import Request
from bot.chat.services import ChatServices
from bot.chat.unanswered import AnswerAgain, Unanswered, note_answered, note_unanswered, record_name
from bot.chat.viewer import stamp_of
from bot.contests.puzzle_races import PostPuzzleResult
from bot.contests.schedule import (
    OfferRematch,
    RemindOfStart,
    RemindOfStreak,
    SendRaceBoard,
    TellGroup,
    TellOutcome,
    UpdatePosts,
)
from bot.play import Limits, Patience, Play, Reason, Refusal
from bot.play.refusals import RefusedError
from bot.play.seat import Seat
from bot.players.identity import Chat
from bot.players.keys import player_space
from bot.storage.base import Store
from bot.storage.records import load
from bot.support import metrics
from bot.wording.languages import _, use_language
from bot.wording.quoting import plain, unquoted
from bot.wording.reasons import refusal_text
from bot.workers.pool import Workers

log = logging.getLogger(__name__)

Tell: TypeAlias = Callable[[Reply], object]

_KEEP_THE_QUESTION = ("new", "hint", "score", "export", "help", "rules")
"""Any other command shows that they are playing on, which answers "Drop your game?"."""


class Router:
    def __init__(
        self,
        store: Store,
        clock: Callable[[], float] = time.time,
        workers: Workers | None = None,
        limits: Limits | None = None,
    ) -> None:
        self.services = ChatServices.assemble(store, clock, workers or Workers())
        self.play = Play.sharing(self.services, limits, self.services.messengers)
        jobs = self.services.jobs
        jobs.register(UpdatePosts, self._update_posts)
        jobs.register(SendRaceBoard, partial(send_race_board, self.play, self.services))
        jobs.register(AnswerAgain, self._answer_again)
        jobs.register(CatchUpBoard, partial(catch_up_board, self.play, self.services))
        jobs.register(PostPuzzleResult, partial(post_puzzle_result, self.services))
        jobs.register(TellGroup, partial(notices.tell_group, self.services))
        jobs.register(TellOutcome, partial(nudges.tell_outcome, self.play, self.services))
        jobs.register(OfferRematch, partial(nudges.offer_rematch, self.play, self.services))
        jobs.register(RemindOfStreak, partial(nudges.remind_of_streak, self.play, self.services))
        jobs.register(RemindOfStart, partial(nudges.remind_of_start, self.play, self.services))

    async def greet(self, chat: Chat, language: str, title: str = "") -> None:
        """A platform calls this when the bot is added to a group. Calling twice greets once."""
        await notices.note_added(self.services, chat, language, title)

    async def handle(
        self, request: Request, on_outage: Tell | None = None, patience: float = math.inf
    ) -> Reply:
        """Whatever the reply reports has been saved. One player's requests run in call order.

        With ``on_outage``, which is told once, it waits up to ``patience`` for a failing store.
        """
        use_language(request.user.language)
        request = replace(request, text=unquoted(request.text))
        is_known = request.command in COMMANDS or request.command == PLAY.name
        name = request.command if is_known else "other"
        metrics.REQUESTS.labels(request.user.platform, name).inc()
        waiting = Patience(partial(_tell_of_outage, on_outage), patience) if on_outage else None
        work = partial(self._answer, request)
        with metrics.REQUEST_SECONDS.time():
            try:
                return await self.play.seating.run(request.user, request.id, work, waiting)
            except Exception as error:
                return _apology(request, error)

    async def suggest(self, request: Request, option: Option) -> Suggestions:
        async def work(seat: Seat) -> Suggestions:
            return await option.suggest(self._context(request, seat)) if option.suggest else []

        try:
            return await self.play.seating.read(request.user, work)
        except RefusedError:
            return []

    def _context(self, request: Request, seat: Seat) -> Context:
        player = seat.player
        player.client_language = request.user.language[:16] or player.client_language
        use_language(player.language or player.client_language)
        commands = listed_commands(has_table=request.chat.platform in self.services.launchers)
        return Context(seat, request.chat, self.services, request, commands)

    async def _answer(self, request: Request, seat: Seat) -> Reply:
        if not request.command and not request.tap:
            use_language(
                seat.player.language or request.user.language or seat.player.client_language
            )
            request = read_bare_text(request, seat.player)
        context = self._context(request, seat)
        if seat.is_repeat:
            return await self._reply(context, redraw(context))
        if request.chat.is_group:
            seat.player.note_group(request.chat.key)
        if request.command not in _KEEP_THE_QUESTION:
            seat.player.asked = None
        reply = await self._reply(context, run_command(context))
        if reply.later and context.follow_up and not context.follow_up.search.is_light:
            await note_unanswered(context, request)
        return reply

    async def _reply(self, context: Context, command: Awaitable[Reply]) -> Reply:
        """Run a command, word its refusal if there is one, and add what every reply needs."""
        try:
            reply = await command
        except DeclinedError as declined:
            await context.seat.roll_back()
            reply = declined.reply
        except RefusedError as refused:
            await context.seat.roll_back()
            reply = await refusal_reply(context, refused.refusal)
        else:
            if context.follow_up:
                later: Callable[[], Awaitable[Reply]]
                later = partial(self._follow_up, context.request, context.follow_up)
                if progress := context.follow_up.progress:
                    later = partial(progress.until, later, context.is_secret)
                reply = replace(reply, later=later)
            reply = await with_chance(context, reply)
        if context.ignored:
            ignored = _("I ignored “{word}”.").format(word=plain(context.ignored))
            reply = replace(reply, notice=f"{ignored} {reply.notice}".strip())
        if context.player.text_board and reply.board and context.request.command != "settings":
            reply = reply.in_words()
        if context.seat.found_damage:
            damage = _("A saved record was damaged, so I set it aside for my host to mend.")
            reply = replace(reply, notice=f"{damage} {reply.notice}".strip())
        # An answer to one member must not ring everyone's phone. A contest's post is for them all.
        is_quiet = context.chat.is_group and not isinstance(reply.role, Tracked)
        return replace(
            reply, private=reply.private or context.is_secret, quiet=reply.quiet or is_quiet
        )

    async def _follow_up(self, request: Request, follow_up: FollowUp) -> Reply:
        seating = self.play.seating
        try:
            found = await seating.search(request.user, follow_up.search)
        except Exception as error:
            apology = _apology(request, error)
            await note_answered(self.services, request)
            return Reply() if follow_up.search.is_light else apology

        async def resume(seat: Seat) -> Reply:
            context = self._context(request, seat)
            reply = await self._reply(context, _finish(context, follow_up, found))
            if not follow_up.search.is_light:
                seat.records.delete(record_name(request.id))
            return reply

        try:
            reply = await seating.resume(request.user, request.id, resume)
        except Exception as error:
            reply = _apology(request, error)
        if not follow_up.search.is_light:
            await note_answered(self.services, request)
        return reply

    async def _answer_again(self, job: AnswerAgain) -> None:
        """If the record is still there, the process that was searching has died."""
        left = await load(self.services.store, player_space(job.user_key), job.record, Unanswered)
        if left is None:
            return
        request = left.request()

        async def begin_again(seat: Seat) -> Reply:
            context = self._context(request, seat)
            game = await context.active_game() if left.stamp else None
            is_outdated = left.stamp and (game is None or stamp_of(game.ref) != left.stamp)
            if is_outdated or seat.player.is_forgotten:
                return Reply()
            return await self._reply(context, run_command(context))

        with contextlib.suppress(MessengerError, RefusedError):
            reply = await self.play.seating.resume(request.user, request.id, begin_again)
            while reply.later:
                reply = await reply.later()
            chat = Chat(request.user.platform, request.user.id) if reply.private else request.chat
            reply = replace(reply, text="\n".join(filter(None, (reply.notice, reply.text))))
            if reply.is_message:
                messenger = self.services.messengers[chat.platform]
                message = await messenger.post(chat, replace(reply, role=reply.live_game))
                await reply.sent_as(message)
        await note_answered(self.services, request)

    async def _update_posts(self, job: UpdatePosts) -> float | None:
        return await posts.update_posts(self.services, job.contest_id, job.group_key)


async def _finish(context: Context, follow_up: FollowUp, found: Any) -> Reply:
    search = follow_up.search
    if search.about:
        active = await context.active_game()
        if active is None or active.ref != search.about:
            notice = "" if search.is_light else refusal_text(Refusal(Reason.OUT_OF_DATE))
            return Reply(notice=notice)
    return await follow_up.then(context, await search.finish(context.seat, found))


def _tell_of_outage(tell: Tell) -> None:
    tell(Reply(notice=_("My storage is down. I will carry this out as soon as it is back.")))


def _apology(request: Request, error: Exception) -> Reply:
    """For a request that a limit or a failure stopped before anything was saved."""
    if isinstance(error, RefusedError):
        placement = Placement.OPTIONAL if error.refusal.was_told else Placement.NEW
        return Reply(notice=refusal_text(error.refusal), placement=placement)
    if isinstance(error, MessengerError):
        metrics.FAILURES.labels("platform").inc()
        log.warning("/%s was not carried out: %r", plain(request.command), error)
        return Reply(notice=_("I couldn't check that with the chat service. Please try again."))
    metrics.FAILURES.labels("bug").inc()
    log.error("/%s failed", plain(request.command), exc_info=error)
    return Reply(notice=_("Sorry, that went wrong on my side. Your game is unchanged."))
