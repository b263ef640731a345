"""A player's group: reading it, and who may do what there."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from bot.contests.groups import WORLD, Group, change_group, group_of, load_group
from bot.contests.services import Services
from bot.core.actions import Origin
from bot.core.refusals import Reason, RefusedError
from bot.core.transaction import PlayerTransaction
from bot.players.identity import Chat


async def read_group(services: Services, key: str) -> Group:
    return await load_group(services.store, key)


async def group_here(services: Services, chat: Chat) -> Group:
    """Read the group that a chat belongs to. Private chats all belong to the world's."""
    return await group_of(services.store, chat)


async def note_in_group(services: Services, key: str, note: Callable[[Group], object]) -> None:
    """Store what a front end has told a group, so that it is not told twice."""
    await change_group(services.store, key, note)


async def usual_group(tx: PlayerTransaction) -> Group:
    """The group that the player was last seen in, or else the world's."""
    return await load_group(tx.store, next(iter(tx.player.groups), WORLD))


async def local_time(tx: PlayerTransaction) -> datetime:
    """The player's time, in the zone that they have chosen or else in their group's."""
    return (tx.player.reminders or await usual_group(tx)).local(tx.now)


async def require_group(tx: PlayerTransaction, origin: Origin) -> Group:
    if not origin.chat.is_group:
        raise RefusedError(Reason.NOT_A_GROUP)
    return await group_of(tx.store, origin.chat)


async def is_admin(tx: PlayerTransaction, origin: Origin) -> bool:
    if origin.is_admin is not None:
        return origin.is_admin
    roster = tx.services.rosters.get(origin.chat.platform)
    return roster is not None and await roster.is_admin(origin.chat, tx.actor)


async def require_admin(tx: PlayerTransaction, origin: Origin) -> Origin:
    """Refuse unless the player is an admin here.

    Returns the origin with the answer in it, so that the platform is not asked again.
    """
    if not origin.chat.is_group:
        raise RefusedError(Reason.NOT_A_GROUP)
    if not await is_admin(tx, origin):
        raise RefusedError(Reason.NOT_ADMIN)
    return replace(origin, is_admin=True)


async def adopt_language(tx: PlayerTransaction, origin: Origin, group: Group) -> Group:
    """Have the group's posts written in the language of the player who is organising."""
    title = origin.title[:64] or group.title
    if (group.language, group.title) == (origin.language, title) or not origin.chat.is_group:
        return group

    def change(group: Group) -> None:
        group.language = origin.language
        group.title = title

    return await change_group(tx.store, group.key, change)
