"""What a group is told outside any contest: a greeting, a last line, and a season's champion."""

import logging
from dataclasses import replace

from bot.chat.buttons import Button, Style
from bot.chat.messenger import MessengerError, UnreachableError
from bot.chat.replies import Reply
from bot.chat.services import ChatServices
from bot.contests import schedule, seasons
from bot.contests.dailies import has_gone_idle
from bot.contests.groups import Group, change_group, group_of, load_group
from bot.contests.schedule import Notice, TellGroup
from bot.players.identity import Chat
from bot.wording.languages import _, language_for, use_language
from bot.wording.statistics import champions_text

log = logging.getLogger(__name__)

_DAY = 24 * 3600
_RETRY = 60


def greeting() -> Reply:
    text = _(
        "Hello! I deal Spider Solitaire: the same cards for everyone, played in private, "
        "with one table of results here."
    )
    daily = Button(_("Today's daily"), "daily", style=Style.PRIMARY)
    race = Button(_("Race now"), "tournament", "start race time")
    return Reply(text, buttons=((daily, race), (Button(_("Time zone…"), "daily", "zone"),)))


async def note_added(services: ChatServices, chat: Chat, language: str, title: str) -> None:
    """Telegram says so twice, and says so again when a group becomes a supergroup."""
    now = services.clock()
    group = await group_of(services.store, chat)
    if now < group.greeted_at + _DAY:
        return

    def note(group: Group) -> None:
        if now >= group.greeted_at + _DAY:
            group.greeted_at = now
            group.owes_greeting = True
            group.language = language_for(language)
            group.title = title[:64]
            group.thread = chat.thread or group.thread

    await change_group(services.store, group.key, note)
    await schedule.tell_group(services, group.key, Notice.GREETING, now)


async def tell_group(services: ChatServices, job: TellGroup) -> float | None:
    group = await load_group(services.store, job.group_key)
    now = services.clock()
    today = group.today(now)
    use_language(group.language)
    is_greeting = job.notice == Notice.GREETING

    def note(group: Group) -> None:
        if is_greeting:
            group.owes_greeting = False
            return
        group.notified_on = today
        group.new_champion = ""
        group.is_dormant |= job.notice == Notice.FAREWELL

    reply = await _notice(services, group, job.notice)
    if reply is None:
        return None
    chat = group.chat(group.thread)
    quiet = not is_greeting and group.notified_on == today
    try:
        await services.messengers[chat.platform].post(chat, replace(reply, quiet=quiet))
    except UnreachableError as error:
        log.warning("Group %s cannot be reached: %s", group.key, error)
    except MessengerError as error:
        log.warning("A post to group %s failed: %s", group.key, error)
        return now + _RETRY
    await change_group(services.store, group.key, note)
    return None


async def _notice(services: ChatServices, group: Group, notice: str) -> Reply | None:
    """None if it has been said, or is no longer true."""
    if notice == Notice.GREETING:
        return greeting() if group.owes_greeting else None
    month = group.new_champion
    winners = [w for w in await seasons.champions(services.store, group.key) if w.month == month]
    lines = [champions_text(month, winners)] if winners else []
    if notice == Notice.FAREWELL:
        if group.is_dormant or not has_gone_idle(group, group.today(services.clock())):
            return None
        lines.append(_("Nobody has played for a week, so I will keep quiet until the next /daily."))
    elif group.is_muted or (group.post_at and not group.is_dormant):
        return None  # The next daily's post says it.
    daily = Button(_("Today's daily"), "daily", style=Style.PRIMARY)
    return Reply("\n".join(lines), buttons=((daily,),)) if lines else None
