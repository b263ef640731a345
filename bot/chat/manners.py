"""Keeping a group quiet: answers outside its home channel, and those that only the asker needs."""

from dataclasses import replace

from bot.chat.buttons import MAX_BUTTON_DATA, MAX_PER_ROW, MAX_ROWS
from bot.chat.context import Context
from bot.chat.replies import Placement, Reply, Tracked
from bot.chat.requests import Request
from bot.core.groups import group_here
from bot.wording.languages import _

SHOW = "show"
"""The command that gives a personal answer again, for the whole group."""
_PLATFORMS_WITH_HIDDEN_ANSWERS = ("discord",)


async def find_home(context: Context) -> None:
    """Note the group's home channel, if the request came from outside it."""
    if context.chat.is_group:
        group = await group_here(context.services.core, context.chat)
        if group.stays_home and group.thread != context.chat.thread:
            context.home = replace(context.chat, thread=group.thread)


def can_hide_answers(context: Context) -> bool:
    """Whether a private answer appears in the group itself, and not in another chat."""
    return context.chat.platform in _PLATFORMS_WITH_HIDDEN_ANSWERS


def with_manners(context: Context, request: Request, reply: Reply) -> Reply:
    """Decide who sees an answer in a group, and whether it makes a sound."""
    if not context.chat.is_group:
        return reply
    if context.home:  # A contest's post is sent to the home channel by its job.
        role = None if isinstance(reply.role, Tracked) else reply.role
        placement = Placement.NEW if reply.placement is Placement.POINTER else reply.placement
        return replace(reply, private=True, leaves_no_trace=True, role=role, placement=placement)
    if isinstance(reply.role, Tracked):
        return replace(reply, placement=Placement.PUBLIC)
    reply = replace(reply, quiet=True)  # An answer to one member must not ring everyone's phone.
    if reply.is_personal and can_hide_answers(context) and not reply.private:
        return _with_show_button(context, request, replace(reply, private=True))
    return reply


def _with_show_button(context: Context, request: Request, reply: Reply) -> Reply:
    show = context.button(_("Show everyone"), SHOW, f"{request.command} {request.text}".strip())
    rows = reply.buttons
    if len(show.data.encode()) > MAX_BUTTON_DATA or "|" in request.text:
        show = replace(show, text=request.command)
    if len(rows) < MAX_ROWS:
        return replace(reply, buttons=(*rows, (show,)))
    return replace(reply, buttons=(*rows[:-1], (*rows[-1], show)[:MAX_PER_ROW]))
