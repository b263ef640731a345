"""Sending a message that nobody asked for: a notice to a group, or news to one player."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.chat.lost_channels import note_lost_channel
from bot.chat.replies import Reply
from bot.chat.services import ChatServices
from bot.chat.viewer import Viewer, viewer_of
from bot.core.groups import local_time, note_in_group, read_group
from bot.core.platforms import MessengerError, UnreachableError
from bot.core.refusals import Reason, RefusedError
from bot.core.transaction import PlayerTransaction
from bot.core.values import Group, TellGroup
from bot.players.identity import User
from bot.support.days import is_night
from bot.wording.languages import use_language

log = logging.getLogger(__name__)
_RETRY_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that a group is told outside any contest."""

    compose: Callable[[ChatServices, Group], Awaitable[Reply | None]]
    """Gives None if it has been said, or is no longer true."""
    note_sent: Callable[[str, Group], None]
    """Is given the group's day, and changes its record so that it is not said again."""


async def tell_group(services: ChatServices, job: TellGroup) -> float | None:
    notice = services.features.notices[job.notice]
    group = await read_group(services.core, job.group_key)
    today = group.today(services.now)
    use_language(group.language)
    reply = await notice.compose(services, group)
    if reply is None:
        return None
    chat = group.chat(group.thread)
    try:
        await services.messengers[chat.platform].post(chat, reply)
    except UnreachableError as error:
        await note_lost_channel(services, group, error)
    except MessengerError as error:
        log.warning("A post to group %s failed: %s", group.key, error)
        return services.now + _RETRY_SECONDS
    await note_in_group(services.core, group.key, partial(notice.note_sent, today))
    return None


async def tell_player(
    services: ChatServices,
    user_key: str,
    compose: Callable[[PlayerTransaction, Viewer], Awaitable[Reply | None]],
    *,
    is_their_hour: bool = False,
) -> float | None:
    """Send a private message, silently at night. Returns when to try again, if that might help."""
    user = User.from_key(user_key)

    async def write(tx: PlayerTransaction) -> Reply | None:
        if not tx.player.handled or tx.player.is_forgotten:
            raise RefusedError(Reason.SIGNED_OUT)  # Nothing may be stored for them again.
        reply = await compose(tx, viewer_of(tx, user.private_chat, services))
        if reply and not is_their_hour and is_night(await local_time(tx)):
            return replace(reply, quiet=True)
        return reply

    async def note_unreachable(tx: PlayerTransaction) -> None:
        for subscriber in services.features.on_unreachable:
            subscriber(tx.player)

    try:
        if reply := await services.runner.run_unasked(user, write):
            await services.messengers[user.platform].post(user.private_chat, reply)
    except UnreachableError:
        await services.runner.run_unasked(user, note_unreachable)
    except RefusedError as refused:
        is_erased = refused.refusal.reason is Reason.SIGNED_OUT
        return None if is_erased else services.now + _RETRY_SECONDS
    except MessengerError as error:
        log.info("A message did not reach %s: %s", user_key, error)
        return services.now + _RETRY_SECONDS
    return None
