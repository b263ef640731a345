"""Telling an admin that the bot's posts no longer reach their group."""

import contextlib
import logging
from typing import TYPE_CHECKING

from bot.chat.messenger import MessengerError, UnreachableError
from bot.chat.services import ChatServices
from bot.core.groups import group_here, is_admin, note_in_group
from bot.core.values import Group
from bot.wording.languages import _

if TYPE_CHECKING:
    from bot.chat.context import Context

log = logging.getLogger(__name__)


async def note_lost_channel(services: ChatServices, group: Group, error: UnreachableError) -> None:
    log.warning("Group %s cannot be reached: %s", group.key, error)
    await _note(services, group, is_lost=True)


async def lost_channel_warning(context: "Context") -> str:
    """What to add to the answer to an admin's command, once after each post that was lost."""
    if not context.chat.is_group:
        return ""
    group = await group_here(context.services.core, context.chat)
    with contextlib.suppress(MessengerError):  # They are told at a later command instead.
        if group.has_lost_channel and await is_admin(context.tx, context.origin):
            await _note(context.services, group, is_lost=False)
            return _(
                "A post of mine was lost: its channel is gone, or closed to me. "
                "/tournament here moves this group's posts to where you send it."
            )
    return ""


async def _note(services: ChatServices, group: Group, *, is_lost: bool) -> None:
    await note_in_group(services.core, group.key, lambda g: setattr(g, "has_lost_channel", is_lost))
