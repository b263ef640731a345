"""/setup: all of a group's settings on one panel."""

import re
from dataclasses import replace

from bot.chat.buttons import Button, Keyboard
from bot.chat.clock_words import read_time
from bot.chat.command import Command, Option
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.refusals import unknown_words
from bot.chat.replies import Placement, Reply
from bot.core.actions import Origin
from bot.core.groups import group_here, require_admin
from bot.core.values import Group
from bot.features.dailies.actions import ConfigureDaily
from bot.features.setup.actions import SetUpGroup
from bot.features.tournaments.actions.running import MovePosts, RepeatWeekly, read_next_weekly
from bot.players.identity import Chat
from bot.wording.languages import N_, _
from bot.wording.names import game_title
from bot.wording.times import clock_for
from engine.variants import VARIANTS

_HOURS = ("08:00", "09:00", "12:00", "18:00")
_PLATFORMS_WITH_ROLES = ("discord",)
_EXAMPLE = "/setup"


async def _setup(context: Context) -> Reply:
    home, context.home = context.home, None  # It must be able to make another channel the home.
    origin = await require_admin(context.tx, context.origin)
    if context.text:
        await _change(context, origin, home or context.chat)
    group = await group_here(context.services.core, context.chat)
    text, buttons = await _describe(context, group), _buttons(context, group)
    return Reply(text, buttons=buttons, placement=Placement.IN_PLACE, is_personal=True)


async def _change(context: Context, origin: Origin, home: Chat) -> None:
    has_roles = context.chat.platform in _PLATFORMS_WITH_ROLES
    match context.text.casefold().split():
        case ["home", "here"]:
            await context.act(MovePosts(origin))
            await context.act(SetUpGroup(origin, stays_home=True))
        case ["home", "off"]:
            await context.act(SetUpGroup(origin, stays_home=False))
        case ["tournaments", "on" | "off" as switch]:
            await context.act(SetUpGroup(origin, admins_only=switch == "off"))
        case ["tables", "on" | "off" as switch]:
            await context.act(SetUpGroup(origin, members_may_share=switch == "on"))
        case ["weekly", "on" | "off" as switch]:
            await context.act(SetUpGroup(origin, members_may_repeat=switch == "on"))
        case ["weekly", "stop"]:
            await context.act(RepeatWeekly(origin, is_on=False))
        case ["daily", hour] if hour == "off" or read_time(hour):
            post_at = "" if hour == "off" else read_time(hour)
            await context.act(ConfigureDaily(replace(origin, chat=home), post_at=post_at))
        case ["ping", "off"]:
            await context.act(SetUpGroup(origin, ping_role=""))
        case ["ping", role] if has_roles and (found := re.fullmatch(r"<@&(\d+)>|(\d{15,})", role)):
            await context.act(SetUpGroup(origin, ping_role=found[1] or found[2]))
        case _:
            raise unknown_words(context.text, _EXAMPLE)


async def _describe(context: Context, group: Group) -> str:
    if not group.stays_home:
        home = _("Home: none. I answer wherever I am asked.")
    elif group.thread == context.chat.thread:
        home = _("Home: here. Elsewhere I answer only in private.")
    else:
        home = _("Home: another channel. Here I answer only in private.")
    daily = _("Daily post: none, until you pick an hour.")
    if group.post_at:
        daily = _("Daily post: {time}, {zone}.").format(time=group.post_at, zone=group.zone)
    weekly = _("Weekly event: none.")
    if group.weekly:
        terms, starts = group.weekly.terms, await read_next_weekly(context.services.core, group)
        weekly = _("Next weekly event: {game}, {time}.").format(
            game=game_title(VARIANTS[terms.variant], terms.suits),
            time=clock_for(context.chat.platform, group.zone)(starts),
        )
    lines = [home, daily, weekly]
    if context.chat.platform in _PLATFORMS_WITH_ROLES:
        ping = _("Those posts ping a role.") if group.ping_role else _("They ping nobody.")
        lines.append(f"{ping} " + _("To choose a role, use the field “ping” of /setup."))
    return "\n".join([*lines, _("Members may start what is ticked in the last row.")])


def _buttons(context: Context, group: Group) -> Keyboard:
    def button(label: str, words: str, *, is_on: bool = False) -> Button:
        return context.button(f"✓ {label}" if is_on else label, "setup", words)

    def switch(label: str, word: str, *, is_on: bool) -> Button:
        return button(label, f"{word} {'off' if is_on else 'on'}", is_on=is_on)

    is_home = group.stays_home and group.thread == context.chat.thread
    hours = [button(hour, f"daily {hour}", is_on=hour == group.post_at) for hour in _HOURS]
    weekly = context.button(_("Weekly event…"), "tournament", "plan weekly")
    events = [button(_("Stop repeating"), "weekly stop") if group.weekly else weekly]
    if group.ping_role:
        events.append(button(_("Ping nobody"), "ping off"))
    keyboard = (
        (
            button(_("Home is here"), "home here", is_on=is_home),
            button(_("No home"), "home off", is_on=not group.stays_home),
        ),
        (*hours, button(_("No post"), "daily off", is_on=not group.post_at)),
        (context.button(_("Daily settings…"), "daily", "setup"), *events),
        (
            switch(_("Tournaments"), "tournaments", is_on=not group.admins_only),
            switch(_("Tables"), "tables", is_on=group.members_may_share),
            switch(_("Weekly"), "weekly", is_on=group.members_may_repeat),
        ),
    )
    if context.user.anonymous:  # Whoever taps is checked, and is not the one who asked.
        return tuple(tuple(replace(button, owner="") for button in row) for row in keyboard)
    return keyboard


_PING = Option("ping", N_("The role that regular posts mention, or off"), template="ping {}")
_COMMAND = Command(
    "setup",
    N_("Admins: my channel, my posts, and what members may start"),
    _setup,
    options=(_PING,),
    place=268,
    anonymous=True,
)

CHAT = ChatFeature(commands=(_COMMAND,))
