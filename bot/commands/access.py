"""Who may do what in a group."""

from bot.commands.context import Context, DeclinedError
from bot.contests.groups import Group, change_group, group_of
from bot.i18n import _, present_language


async def this_group(context: Context) -> Group:
    if not context.request.chat.is_group:
        raise DeclinedError(_("That works in a group. Add me to one, or play /daily here."))
    return await group_of(context.services.store, context.request.chat)


async def speak_my_language(context: Context, group: Group) -> Group:
    """The bot's own posts follow whoever last opened a contest there."""
    language = present_language()
    if group.language == language or not context.request.chat.is_group:
        return group
    return await change_group(
        context.services.store, group.key, lambda g: setattr(g, "language", language)
    )


async def is_admin(context: Context) -> bool:
    request = context.request
    if request.is_admin is not None:
        return request.is_admin
    return await context.host.is_admin(request.chat, request.user)


async def require_admin(context: Context) -> None:
    if not await is_admin(context):
        raise DeclinedError(_("Only an admin of this group can do that."))
