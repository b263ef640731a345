"""A player's group: reading it, and who may do what there."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from bot.contests.contest import WORLD
from bot.contests.groups import Group, change_group, group_of, load_group
from bot.contests.services import Services
from bot.core.actions import Origin
from bot.core.platforms import CannotTellError
from bot.core.refusals import Reason, RefusedError
from bot.core.transaction import PlayerTransaction
from bot.players.identity import Chat
from bot.players.keys import STATS
from bot.players.statistics import Stats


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


async def their_groups(tx: PlayerTransaction) -> list[Group]:
    """The last few groups that the player was seen in, the latest first."""
    groups = [await load_group(tx.store, key) for key in tx.player.groups]
    return list({group.key: group for group in groups}.values())


async def groups_with_dailies(tx: PlayerTransaction) -> list[Group]:
    """The groups whose dailies they can play, with the world's. Their last daily's is first."""
    groups = [group for group in await their_groups(tx) if group.daily or group.post_at]
    groups.append(await load_group(tx.store, WORLD))
    return sorted(groups, key=lambda group: group.key != tx.player.daily_group)


async def daily_streak(tx: PlayerTransaction) -> int:
    """Their days in a row with a daily won. It lasts while any of their dailies can extend it."""
    stats = await tx.records.get(STATS, Stats) or Stats()
    return stats.daily.length_on(min(g.today(tx.now) for g in await groups_with_dailies(tx)))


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


async def ask_if_member(tx: PlayerTransaction, chat: Chat) -> bool:
    """Raises CannotTellError. With no platform to ask, having lately played there is enough."""
    if chat.platform != tx.actor.platform:
        return False
    roster = tx.services.rosters.get(chat.platform)
    return await roster.is_member(chat, tx.actor) if roster else chat.key in tx.player.groups


async def is_member_of(tx: PlayerTransaction, chat: Chat) -> bool:
    """Like `ask_if_member`, but that is also enough if the platform will not say."""
    with contextlib.suppress(CannotTellError):
        return await ask_if_member(tx, chat)
    return chat.key in tx.player.groups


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
