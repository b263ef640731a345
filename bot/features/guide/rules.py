"""When a group is greeted."""

from bot.contests.groups import Group, change_group, group_of
from bot.contests.jobs import TellGroup
from bot.contests.services import Services
from bot.players.identity import Chat

GREETING = "greeting"
_DAY = 24 * 3600


async def note_added(services: Services, chat: Chat, language: str, title: str) -> None:
    """Have a group greeted, at most once a day: Telegram tells of one addition several times."""
    now = services.clock()
    group = await group_of(services.store, chat)
    if now < group.greeted_at + _DAY:
        return

    def note(group: Group) -> None:
        if now >= group.greeted_at + _DAY:
            group.greeted_at = now
            group.owes_greeting = True
            group.language = language
            group.title = title[:64]
            group.thread = chat.thread or group.thread

    await change_group(services.store, group.key, note)
    await services.jobs.add(TellGroup(group.key, GREETING), now)
