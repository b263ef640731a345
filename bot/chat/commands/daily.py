"""/daily: playing today's deal, and an admin's settings for it."""

from dataclasses import replace

from bot.chat.clock_words import TIME_OR_OFFSET, offset_text, read_time, zones, zones_meant
from bot.chat.command import Option, Suggestions
from bot.chat.context import Context
from bot.chat.entering import show_entry, show_standings
from bot.chat.game_words import GAME_OPTIONS, read_choice
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Reply
from bot.contests.groups import group_of
from bot.play import ConfigureDaily, OpenDaily, Origin, PlayDaily
from bot.play.access import require_admin
from bot.wording.languages import N_, _
from bot.wording.names import game_title
from bot.wording.quoting import plain

_EXAMPLE = "/daily 09:00 Europe/Berlin spider 2"


async def _suggest_zones(context: Context) -> Suggestions:
    typed = context.text.casefold().replace(" ", "_")
    return [(zone, zone) for name, zone in sorted(zones().items()) if typed in name]


DAILY_OPTIONS = (
    Option("post", N_("Admins: when to post it, like 09:00, or off")),
    Option("zone", N_("Admins: the time zone, like Europe/Berlin"), suggest=_suggest_zones),
    *GAME_OPTIONS[:3],
)


async def daily(context: Context) -> Reply:
    if context.text:
        return await _configure(context)
    if context.user.anonymous:
        return await context.act_slowly(OpenDaily(context.origin), show_standings)
    return await context.act_slowly(PlayDaily(context.origin), show_entry)


async def _configure(context: Context) -> Reply:
    origin = await require_admin(context.seat, context.origin)
    await context.act(_read_settings(context, origin))
    group = await group_of(context.services.store, context.chat)
    game = game_title(group.daily_variant(), group.suits, group.scoring)
    text = _("From the next daily: {game}, in the time zone {zone}.")
    sentences = [
        text.format(game=game, zone=f"{group.zone} ({offset_text(group.zone, context.now)})")
    ]
    if group.post_at:
        sentences.append(_("I will post it at {time}.").format(time=group.post_at))
    return Reply(" ".join(sentences))


def _read_settings(context: Context, origin: Origin) -> ConfigureDaily:
    choice = read_choice(context.text, _EXAMPLE, keep=TIME_OR_OFFSET)
    if choice.seed:
        raise DeclinedError(_("A daily's seed is secret; try {example}.").format(example=_EXAMPLE))
    action = ConfigureDaily(origin, choice.variant, choice.suits, choice.scoring)
    place = []
    for word in choice.rest:
        if post_at := read_time(word):
            action = replace(action, post_at=post_at)
        elif word == "off":
            action = replace(action, post_at="")
        elif word not in ("set", "at", "in", "time"):
            place.append(word)
    return replace(action, zone=_zone(context, action, " ".join(place))) if place else action


def _zone(context: Context, action: ConfigureDaily, place: str) -> str:
    meant = zones_meant(place, context.now)
    if not meant:
        complaint = _("“{word}” is not a time, a time zone or a game; try {example}.")
        raise DeclinedError(complaint.format(word=plain(place), example=_EXAMPLE))
    if len(meant) == 1:
        return meant[0]
    variant = action.variant.key if action.variant else ""
    rest = [
        "off" if action.post_at == "" else action.post_at,
        variant,
        action.suits,
        action.scoring,
    ]
    commands = [" ".join(str(word) for word in ["/daily", *rest, zone] if word) for zone in meant]
    raise DeclinedError("\n".join([_("Which of these do you mean?"), *commands]))
