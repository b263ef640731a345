"""Changing how the bot behaves in a group."""

import re
from dataclasses import dataclass

from bot.contests.groups import Group, change_group
from bot.core.actions import Action, Origin
from bot.core.feature import Feature
from bot.core.groups import require_admin, require_group
from bot.core.outcomes import Done
from bot.core.refusals import Reason, RefusedError
from bot.core.transaction import PlayerTransaction


@dataclass(frozen=True)
class SetUpGroup(Action[Done]):
    """For admins. Change what is not None."""

    origin: Origin
    stays_home: bool | None = None
    """Whether answers are private outside the channel of its posts, which `MovePosts` sets."""
    admins_only: bool | None = None
    """Whether only admins may start a tournament."""
    members_may_repeat: bool | None = None
    members_may_share: bool | None = None
    ping_role: str | None = None
    """The id of the role that regular posts mention; empty for none."""


async def set_up_group(tx: PlayerTransaction, action: SetUpGroup) -> Done:
    group = await require_group(tx, await require_admin(tx, action.origin))
    is_everyone = action.ping_role == action.origin.chat.id  # That role has its server's id.
    if action.ping_role and (is_everyone or not re.fullmatch(r"[0-9]{1,20}", action.ping_role)):
        raise RefusedError(Reason.BAD_SETTING)

    def change(group: Group) -> None:
        for name, value in vars(action).items():
            if name != "origin" and value is not None:
                setattr(group, name, value)

    await change_group(tx.store, group.key, change)
    return Done()


FEATURE = Feature(actions={SetUpGroup: set_up_group})
