"""Telling a group who won its season."""

from bot.chat.buttons import Button, Style
from bot.chat.replies import Reply
from bot.chat.services import ChatServices
from bot.core.values import Group
from bot.features.leaderboards.rules.seasons import read_champions
from bot.features.leaderboards.text import champions_text
from bot.wording.languages import _


async def champion_lines(services: ChatServices, group: Group, month: str) -> list[str]:
    winners = [w for w in await read_champions(services.core, group.key) if w.month == month]
    return [champions_text(month, winners)] if winners else []


async def champion_notice(services: ChatServices, group: Group, *more: str) -> Reply | None:
    """Make a post that names any champion who is not yet announced, and then says more."""
    lines = [*await champion_lines(services, group, group.new_champion), *more]
    daily = Button(_("Today's daily"), "daily", style=Style.PRIMARY)
    quiet = group.notified_on == group.today(services.now)
    return Reply("\n".join(lines), buttons=((daily,),), quiet=quiet) if lines else None


async def new_champion(services: ChatServices, group: Group) -> Reply | None:
    if group.is_muted or (group.post_at and not group.is_dormant):
        return None  # The next daily's post says it.
    return await champion_notice(services, group)


def note_champion_told(today: str, group: Group) -> None:
    group.notified_on = today
    group.new_champion = ""
