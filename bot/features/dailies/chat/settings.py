"""An admin's settings for a group's daily, typed or tapped."""

from dataclasses import replace

from bot.chat.buttons import Button, Keyboard
from bot.chat.clock_words import FILLERS, TIME_OR_OFFSET, offset_text, read_time, zones_meant
from bot.chat.context import Context
from bot.chat.game_words import read_choice
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.chat.zone_buttons import zone_rows
from bot.core.actions import Origin
from bot.core.groups import group_here, require_admin
from bot.core.values import Group
from bot.features.dailies.actions.today import ConfigureDaily
from bot.wording.languages import _
from bot.wording.names import game_title, suits_name
from bot.wording.quoting import plain
from engine.variants import SUIT_COUNTS, VARIANTS

_EXAMPLE = "/daily 09:00 Europe/Berlin spider 2"
_HOURS = ("08:00", "09:00", "12:00", "18:00")
CLIMB = "climb"


async def choose_zone(context: Context, region: str) -> Reply:
    await require_admin(context.tx, context.origin)
    zones = zone_rows(context, "daily", region)
    return Reply(_("Which time is yours?"), buttons=zones, placement=Placement.IN_PLACE)


async def configure(context: Context) -> Reply:
    origin = await require_admin(context.tx, context.origin)
    if context.text != "setup":
        await context.act(_read_settings(context, origin))
    group = await group_here(context.services.core, context.chat)
    game = game_title(VARIANTS[group.variant], group.suits, group.scoring)
    if group.climbs:
        game = _("a week that climbs from an easy Monday to a hard weekend")
    text = _("From the next daily: {game}, in the time zone {zone}.")
    sentences = [
        text.format(game=game, zone=f"{group.zone} ({offset_text(group.zone, context.now)})")
    ]
    if group.post_at:
        sentences.append(_("I will post it at {time}.").format(time=group.post_at))
    elif not group.is_muted:
        sentences.append(
            _("After a day of play, I post the results at {time}.").format(time=group.hour)
        )
    return Reply(
        " ".join(sentences), buttons=_keyboard(context, group), placement=Placement.IN_PLACE
    )


def _keyboard(context: Context, group: Group) -> Keyboard:
    def button(label: str, words: str, is_chosen: bool) -> Button:
        return context.button(f"✓ {label}" if is_chosen else label, "daily", words)

    hours = tuple(button(hour, hour, hour == group.post_at) for hour in _HOURS)
    suits = tuple(
        button(suits_name(count), str(count), count == group.suits and not group.climbs)
        for count in SUIT_COUNTS
    )
    return (
        hours,
        (button(_("No post"), "off", group.is_muted), button(_("Time zone…"), "zone", False)),
        (button(_("A week that climbs"), CLIMB, group.climbs),),
        suits,
    )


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
        elif word in (CLIMB, "week", "fixed"):
            action = replace(action, climbs=word != "fixed")
        elif word not in FILLERS:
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
