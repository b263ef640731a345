"""Keeping a group's messages about a contest up to date, with as few notifications as will do."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat.messenger import MessengerError, UnreachableError
from bot.chat.replies import Reply, Tracked
from bot.chat.results import closing_post, daily_post
from bot.chat.services import ChatServices
from bot.chat.standings import standings
from bot.contests import schedule
from bot.contests.contest import Contest, Kind, State, Venue, load_contest, short_id
from bot.contests.dailies import post_time
from bot.contests.groups import Group, change_group, is_night, load_group
from bot.contests.opening import change_contest
from bot.wording.languages import use_language

log = logging.getLogger(__name__)

_RETRY = 30
_GIVE_UP_AFTER = 24 * 3600


async def lobby(services: ChatServices, contest: Contest, group: Group) -> Reply:
    """The standings as the answer to a command, which then become the message that is edited."""
    reply = await standings(services, contest, group)
    on_sent = partial(_note_message, services, contest.id, group.key, reply)
    return replace(reply, role=Tracked(on_sent))


async def update_posts(services: ChatServices, contest_id: str, group_key: str) -> float | None:
    contest = await load_contest(services.store, contest_id)
    venue = contest.venue(group_key) if contest else None
    if contest is None or venue is None or venue.announced:
        return None
    group = await load_group(services.store, group_key)
    if not venue.message and services.clock() < (due := post_time(group, contest)):
        return due
    use_language(group.language)
    update = _update_daily if contest.kind is Kind.DAILY else _update_tournament
    try:
        await update(services, contest, venue, group)
    except UnreachableError as error:
        log.warning("Group %s cannot be reached: %s", group_key, error)
    except MessengerError as error:
        log.warning("A post to group %s failed: %s", group_key, error)
        now = services.clock()
        return now + _RETRY if now < contest.ends + _GIVE_UP_AFTER else None
    if contest.is_revealed:
        await _change_venue(services, contest_id, group_key, _note_announced)
    return None


async def _update_tournament(
    services: ChatServices, contest: Contest, venue: Venue, group: Group
) -> None:
    quiet = is_night(group.local(services.clock()))
    is_drawing_lots = (
        contest.kind is Kind.KNOCKOUT and contest.state is State.RUNNING and not contest.rounds
    )
    if not is_drawing_lots:
        reply = await standings(services, contest, group)
        await _show(services, contest, venue, group, replace(reply, quiet=quiet))
    if contest.state is State.CLOSED and (closing := await closing_post(services, contest, group)):
        chat = group.chat(venue.thread)
        await services.messengers[chat.platform].post(chat, replace(closing, quiet=quiet))


async def _update_daily(services: ChatServices, daily: Contest, venue: Venue, group: Group) -> None:
    """Its close only edits its own post. The result is news in the next day's."""
    local = group.local(services.clock())
    today = local.date().isoformat()
    is_new = not venue.message and not daily.is_revealed
    season = venue.season or (group.new_champion if is_new else "")
    quiet = group.notified_on == today or (is_night(local) and not group.post_at)

    def note_posted(group: Group) -> None:
        group.notified_on = today
        group.new_champion = "" if group.new_champion == season else group.new_champion

    if season != venue.season:
        await _change_venue(
            services, daily.id, group.key, lambda venue: setattr(venue, "season", season)
        )
    reply = await daily_post(services, daily, group, season)
    await _show(services, daily, venue, group, replace(reply, quiet=quiet))
    if is_new:
        await change_group(services.store, group.key, note_posted)
    if daily.is_revealed and group.daily != daily.id:
        await services.jobs.add(schedule.UpdatePosts(group.daily, group.key), services.clock())


async def _show(
    services: ChatServices, contest: Contest, venue: Venue, group: Group, reply: Reply
) -> None:
    """An edit that has to be sent afresh, because its message was deleted, makes no sound."""
    if _digest(reply) == venue.shown or (contest.is_revealed and not venue.message):
        return
    chat = group.chat(venue.thread)
    reply = replace(reply, quiet=reply.quiet or bool(venue.message))
    message = await services.messengers[chat.platform].post(chat, reply, venue.message)
    await _note_message(services, contest.id, group.key, reply, message, len(contest.rounds))


def _digest(reply: Reply) -> str:
    return short_id(reply.text, repr(reply.buttons))


async def _note_message(
    services: ChatServices,
    contest_id: str,
    group_key: str,
    reply: Reply,
    message: str,
    rounds: int = 0,
) -> None:
    def note(contest: Contest) -> None:
        venue = contest.venue(group_key)
        if venue and len(contest.rounds) == rounds:  # A round that began meanwhile gets its own.
            venue.message = message
            venue.shown = _digest(reply)

    await change_contest(services, contest_id, note)


def _note_announced(venue: Venue) -> None:
    venue.announced = True


async def _change_venue(
    services: ChatServices, contest_id: str, group_key: str, change: Callable[[Venue], None]
) -> None:
    def change_there(contest: Contest) -> None:
        if venue := contest.venue(group_key):
            change(venue)

    await change_contest(services, contest_id, change_there)
