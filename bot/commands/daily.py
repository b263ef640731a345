"""/daily: playing today's deal, and an admin's settings for it."""

import re
from datetime import time
from functools import cache, partial
from zoneinfo import available_timezones

from bot.commands.access import require_admin, speak_my_language, this_group
from bot.commands.context import Context, DeclinedError, Option, Suggestions
from bot.commands.joining import take_part
from bot.commands.options import GAME_OPTIONS, read_choice
from bot.contests import posts, schedule
from bot.contests.groups import Group, change_group, group_of
from bot.contests.opening import open_daily, todays_daily
from bot.contests.records import Contest
from bot.i18n import N_, _
from bot.messages import Reply, plain
from bot.wording.names import game_title
from engine.lines import Proof
from engine.variants import VARIANTS

_EXAMPLE = "/daily 09:00 Europe/Berlin spider 2"


async def _suggest_zones(context: Context) -> Suggestions:
    typed = context.text.casefold().replace(" ", "_")
    return [(zone, zone) for name, zone in sorted(_zones().items()) if typed in name]


DAILY_OPTIONS = (
    Option("post", N_("Admins: when to post it, like 09:00, or off")),
    Option("zone", N_("Admins: the time zone, like Europe/Berlin"), suggest=_suggest_zones),
    *GAME_OPTIONS[:3],
)


async def daily(context: Context) -> Reply:
    if context.text:
        return await _configure(context)
    group = await group_of(context.services.store, context.request.chat)
    if contest := await todays_daily(context.services, group):
        return await _play(context, group, contest)
    proving = partial(context.services.stock.ranked, VARIANTS[group.variant], group.suits)
    return context.later(proving, partial(_open, group))


async def _open(group: Group, context: Context, deal: Proof) -> Reply:
    if not group.post_at:
        group = await speak_my_language(context, group)
    contest = await open_daily(context.services, group, context.request.chat.thread, deal)
    return await _play(context, group, contest)


async def _play(context: Context, group: Group, contest: Contest) -> Reply:
    if context.request.user.anonymous:
        return await posts.standings(context.services, contest, group)
    return await take_part(context, contest)


async def _configure(context: Context) -> Reply:
    services, key = context.services, (await this_group(context)).key
    await require_admin(context)
    choice = read_choice(context.text, _EXAMPLE)
    if choice.seed:
        raise DeclinedError(_("A daily's seed is secret; try {example}.").format(example=_EXAMPLE))

    def change(group: Group) -> None:
        group.variant = choice.variant.key if choice.variant else group.variant
        group.suits, group.scoring = choice.suits or group.suits, choice.scoring or group.scoring
        for word in choice.rest:
            if match := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", word):
                group.post_at = time(int(match[1]), int(match[2])).isoformat("minutes")
                group.thread = context.request.chat.thread
            elif word == "off":
                group.post_at = ""
            elif word in _zones():
                group.zone = _zones()[word]
            elif word not in ("set", "at"):
                complaint = _("“{word}” is not a time, a time zone or a game; try {example}.")
                raise DeclinedError(complaint.format(word=plain(word), example=_EXAMPLE))

    group = await speak_my_language(context, await change_group(services.store, key, change))
    lines = [
        _("From the next daily: {game}, in the time zone {zone}.").format(
            game=game_title(VARIANTS[group.variant], group.suits, group.scoring), zone=group.zone
        )
    ]
    if group.post_at:
        await schedule.post_daily_at(services, key, posts.next_post(group, context.now))
        lines.append(_("I will post it at {time}.").format(time=group.post_at))
    return Reply(" ".join(lines))


@cache
def _zones() -> dict[str, str]:
    return {name.casefold(): name for name in available_timezones() if name != "localtime"}
