"""What a player is sent unasked: a duel's news, and the reminders that they have turned on."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime
from typing import TypeAlias

from bot.chat.buttons import Button, Style
from bot.chat.challenges import rematch_button
from bot.chat.messenger import MessengerError, UnreachableError
from bot.chat.replies import Reply
from bot.chat.services import ChatServices
from bot.chat.viewer import Viewer
from bot.contests import standings
from bot.contests.contest import load_contest
from bot.contests.groups import WORLD, is_night, load_group
from bot.contests.rivalries import load_rivalry
from bot.contests.schedule import OfferRematch, RemindOfStart, RemindOfStreak, TellOutcome
from bot.play import Match, Play, reminding
from bot.play.refusals import Reason, RefusedError
from bot.play.seat import Seat
from bot.players.identity import Chat, User
from bot.wording import contests
from bot.wording.endings import match_lines
from bot.wording.languages import _, ngettext, use_language
from bot.wording.quoting import plain

log = logging.getLogger(__name__)

_RETRY = 60

_Compose: TypeAlias = Callable[[Viewer], Awaitable[Reply | None]]


async def tell_outcome(play: Play, services: ChatServices, job: TellOutcome) -> float | None:
    async def compose(_viewer: Viewer) -> Reply | None:
        rivalry = await load_rivalry(services.store, job.rivalry_id)
        bout = rivalry.bout(job.bout_id) if rivalry else None
        if rivalry is None or bout is None:
            return None
        match = Match.after(rivalry, bout, job.user_key)
        text = "\n".join(match_lines(match))
        return Reply(text, buttons=((rematch_button(match),),), quiet=not bout.is_news)

    return await _send(play, services, job.user_key, compose)


async def offer_rematch(play: Play, services: ChatServices, job: OfferRematch) -> float | None:
    async def compose(viewer: Viewer) -> Reply | None:
        duel = await load_contest(services.store, job.contest_id)
        rivalry = await load_rivalry(services.store, duel.rivalry) if duel else None
        if duel is None or rivalry is None or duel.id in viewer.player.contests:
            return None
        name = plain(rivalry.names[rivalry.rival_of(job.user_key)])
        text = _("{name} wants a rematch.").format(name=name)
        accept = Button(_("Accept"), "join", duel.id, style=Style.PRIMARY)
        return Reply(f"⚔️ {text}\n{contests.title(duel)}", buttons=((accept,),))

    return await _send(play, services, job.user_key, compose)


async def remind_of_streak(play: Play, services: ChatServices, job: RemindOfStreak) -> float | None:
    check = reminding.StreakCheck()

    async def compose(viewer: Viewer) -> Reply | None:
        nonlocal check
        check = await reminding.check_streak(viewer.seat)
        if not check.at_risk:
            return None
        text = ngettext(
            "Your streak of {count} day ends unless you win today's daily.",
            "Your streak of {count} days ends unless you win today's daily.",
            check.at_risk,
        )
        go = Button(_("Play"), "daily", f"play {check.group_id}", style=Style.PRIMARY)
        return Reply(f"🔥 {text.format(count=check.at_risk)}", buttons=((go, _stop(viewer)),))

    return (
        await _send(play, services, job.user_key, compose, is_their_hour=True) or check.look_again
    )


async def remind_of_start(play: Play, services: ChatServices, job: RemindOfStart) -> float | None:
    async def compose(viewer: Viewer) -> Reply | None:
        contest = await load_contest(services.store, job.contest_id)
        if contest is None or not contest.is_running(services.clock()):
            return None
        row = await standings.row_of(services.store, contest, job.user_key)
        if row is None or row.entry.result or not reminding.take_todays_nudge(viewer.seat):
            return None
        go = Button(_("Play"), "join", contest.id, style=Style.PRIMARY)
        text = _("It has begun: {contest}").format(contest=contests.title(contest))
        return Reply(f"🏆 {text}", buttons=((go, _stop(viewer)),))

    return await _send(play, services, job.user_key, compose)


def _stop(viewer: Viewer) -> Button:
    return viewer.button(_("Stop reminders"), "remind", "off")


async def _send(
    play: Play,
    services: ChatServices,
    user_key: str,
    compose: _Compose,
    *,
    is_their_hour: bool = False,
) -> float | None:
    """Returns when to try again, if that might help."""
    platform, _colon, user_id = user_key.partition(":")
    user, chat = User(platform, user_id, ""), Chat(platform, user_id)

    async def on_their_seat(seat: Seat) -> Reply | None:
        player = seat.player
        if not player.handled or player.is_forgotten:
            raise RefusedError(Reason.SIGNED_OUT)  # Nothing may be stored for them again.
        use_language(player.language or player.client_language)
        reply = await compose(Viewer(seat, chat, services))
        if reply and not is_their_hour and is_night(await _their_time(seat)):
            return replace(reply, quiet=True)
        return reply

    async def stop_reminders(seat: Seat) -> None:
        seat.player.reminders = None

    try:
        if reply := await play.seating.resume(user, "", on_their_seat):
            await services.messengers[platform].post(chat, reply)
    except UnreachableError:
        await play.seating.resume(user, "", stop_reminders)
    except RefusedError as refused:
        return None if refused.refusal.reason is Reason.SIGNED_OUT else services.clock() + _RETRY
    except MessengerError as error:
        log.info("A message did not reach %s: %s", user_key, error)
        return services.clock() + _RETRY
    return None


async def _their_time(seat: Seat) -> datetime:
    """Failing a zone of their own, that of their group."""
    if seat.player.reminders:
        return seat.player.reminders.local(seat.now)
    return (await load_group(seat.services.store, next(iter(seat.player.groups), WORLD))).local(
        seat.now
    )
