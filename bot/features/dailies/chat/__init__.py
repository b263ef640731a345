"""/daily: today's deal, the days that were missed, and an admin's settings."""

from dataclasses import replace
from functools import partial

from bot.chat.buttons import Button, Keyboard, rows
from bot.chat.choosing import Chosen
from bot.chat.clock_words import (
    FILLERS,
    offset_text,
    read_time,
    take_times,
    zones_meant,
)
from bot.chat.command import Command, Option, Suggestions, choices
from bot.chat.context import Context
from bot.chat.entering import show_entry, show_standings
from bot.chat.feature import ChatFeature
from bot.chat.game_words import GAME_OPTIONS, read_choice
from bot.chat.notices import Notice
from bot.chat.refusals import DeclinedError, anonymous_refusal, unknown_words
from bot.chat.replies import Placement, Reply
from bot.chat.zone_buttons import zone_rows
from bot.core.actions import Origin
from bot.core.groups import group_here, read_group, require_admin
from bot.core.values import WORLD, Group, Kind
from bot.features.casual.chat import start_past_deal
from bot.features.dailies import actions
from bot.features.dailies.actions import ConfigureDaily, PlayDaily
from bot.features.dailies.chat.posts import DailyMessages, farewell, note_farewell
from bot.features.dailies.records import FAREWELL
from bot.features.dailies.text import daily_name, past_day_text
from bot.support.days import zones
from bot.wording.languages import N_, _
from bot.wording.names import game_title, suits_name
from bot.wording.quoting import plain
from bot.wording.times import short_day_text
from engine.variants import SUIT_COUNTS, VARIANTS

_EXAMPLE = "/daily 09:00 Europe/Berlin spider 2"
_HOURS = ("08:00", "09:00", "12:00", "18:00")
_CLIMB = "climb"


async def _suggest_zones(context: Context) -> Suggestions:
    typed = context.text.casefold().replace(" ", "_")
    return [(zone, zone) for name, zone in sorted(zones().items()) if typed in name]


_OPTIONS = (
    Option("post", N_("Admins: when to post it, like 09:00, or off")),
    Option("zone", N_("Admins: the time zone, like Europe/Berlin"), suggest=_suggest_zones),
    *GAME_OPTIONS[:3],
    Option(
        "week", N_("Admins: one game, or a week that climbs"), choices=choices("climb", "fixed")
    ),
    Option("show", N_("The worldwide daily, or past days"), choices=choices("world", "calendar")),
)


async def _daily(context: Context) -> Reply:
    match context.text.casefold().rstrip(".").split():
        case [] if context.user.anonymous:
            return await context.act_slowly(actions.OpenDaily(context.origin), show_standings)
        case []:
            return await _play_or_choose(context)
        case ["more"]:
            return _more()
        case ["zone"] | ["zone", "europe" | "america" | "asia"] as words:
            return await _choose_zone(context, words[-1])
        case ["world" | "play" | "calendar" | "day", *_rest] if context.user.anonymous:
            raise anonymous_refusal()
        case ["world"]:
            return await context.act_slowly(PlayDaily(context.origin, WORLD), show_entry)
        case ["play", group_id] if actions.is_group_id(group_id):
            return await context.act_slowly(PlayDaily(context.origin, group_id), show_entry)
        case ["calendar"]:
            return await _calendar(context, await _usual_group(context), 0)
        case ["calendar", group_id, weeks] if weeks.isdecimal() and actions.is_group_id(group_id):
            return await _calendar(context, group_id, int(weeks))
        case ["world" | "calendar" as word, _other, *_rest]:
            raise unknown_words(context.text.split(maxsplit=1)[1], f"/daily {word}")
        case ["day", day, group_id] if actions.is_group_id(group_id):
            find = actions.FindPastDaily(context.origin, day, group_id)
            return await context.act_slowly(find, start_past_deal)
    if not context.chat.is_group:
        raise DeclinedError(
            _("I can't use “{word}” here, since only a group has settings. Try /daily.").format(
                word=plain(context.text)
            )
        )
    return await _configure(context)


async def _play_or_choose(context: Context) -> Reply:
    dailies = () if context.chat.is_group else await context.act(actions.ListDailies())
    if len(dailies) < 2:
        return await context.act_slowly(PlayDaily(context.origin), show_entry)
    lines = [_("Which daily? Each has its own deal, and one attempt.")]
    buttons = []
    for number, choice in enumerate(dailies, 1):
        name = plain(daily_name(choice))
        mark = " ✓" if choice.has_begun else ""
        lines.append(f"{number}) {name} · {game_title(choice.variant, choice.suits)}{mark}")
        buttons.append(context.button(f"{number}) {name}", "daily", f"play {choice.group_id}"))
    calendar = context.button(_("Past days"), "daily", "calendar")
    return Reply("\n".join(lines), buttons=(*rows(buttons, 2), (calendar,)))


def _more() -> Reply:
    buttons = [
        Button(_("Standings"), "standings", "daily"),
        Button(_("Season"), "leaderboard", "season"),
        Button(_("Past days"), "daily", "calendar"),
        Button(_("Remind me"), "remind", "on"),
        Button(_("Race now"), "tournament", "start race"),
        Button(_("Tournament…"), "tournament", "plan"),
        Button(_("Daily settings…"), "daily", "setup"),
    ]
    return Reply(_("What would you like?"), buttons=rows(buttons, 2), is_personal=True)


async def _usual_group(context: Context) -> str:
    """The id of the group whose calendar is meant. In private, it is that of their last daily."""
    if context.chat.is_group or not context.player.daily_group:
        return ""
    return actions.group_id_of(await read_group(context.services.core, context.player.daily_group))


async def _calendar(context: Context, group_id: str, weeks_back: int) -> Reply:
    calendar = await context.act(actions.ListDays(context.origin, group_id, weeks_back))
    group_id = calendar.group_id
    lines = [_("Past dailies. Playing one now changes no rating or streak.")]
    days = []
    for past in calendar.days:
        lines.append(past_day_text(past))
        days.append(context.button(short_day_text(past.day), "daily", f"day {past.day} {group_id}"))
    if calendar.has_earlier:
        days.insert(0, context.button("◀", "daily", f"calendar {group_id} {weeks_back + 1}"))
    if weeks_back:
        days.append(context.button("▶", "daily", f"calendar {group_id} {weeks_back - 1}"))
    placement = Placement.IN_PLACE if len(context.text.split()) > 1 else Placement.NEW
    return Reply("\n".join(lines), buttons=rows(days), placement=placement, private=True)


async def _choose_zone(context: Context, region: str) -> Reply:
    await require_admin(context.tx, context.origin)
    zones = zone_rows(context, "daily", region)
    return Reply(_("Which time is yours?"), buttons=zones, placement=Placement.IN_PLACE)


async def _configure(context: Context) -> Reply:
    origin = await require_admin(context.tx, context.origin)
    if context.text != "setup":
        hour = (await group_here(context.services.core, context.chat)).hour
        await context.act(_read_settings(context, origin, hour))
    group = await group_here(context.services.core, context.chat)
    game = game_title(VARIANTS[group.variant], group.suits, group.scoring)
    if group.climbs:
        game = _("a week that climbs from an easy Monday to a hard weekend")
    text = _("From the next daily: {game}, in the time zone {zone}.")
    zone = f"{group.zone} ({offset_text(group.zone, context.now)})"
    sentences = [text.format(game=game, zone=zone)]
    if group.post_at:
        sentences.append(_("I will post it at {time}.").format(time=group.post_at))
    keyboard = _settings_keyboard(context, group)
    return Reply(" ".join(sentences), buttons=keyboard, placement=Placement.IN_PLACE)


def _settings_keyboard(context: Context, group: Group) -> Keyboard:
    def button(label: str, words: str, is_chosen: bool) -> Button:
        return context.button(f"✓ {label}" if is_chosen else label, "daily", words)

    hours = tuple(button(hour, hour, hour == group.post_at) for hour in _HOURS)
    suits = tuple(
        button(suits_name(count), str(count), count == group.suits and not group.climbs)
        for count in SUIT_COUNTS
    )
    return (
        hours,
        (button(_("No post"), "off", not group.post_at), button(_("Time zone…"), "zone", False)),
        (button(_("A week that climbs"), _CLIMB, group.climbs),),
        suits,
    )


def _read_settings(context: Context, origin: Origin, hour: str) -> ConfigureDaily:
    """Read an admin's words. "on" alone turns the post on, at the group's usual ``hour``."""
    phrases: list[str] = []
    choice = read_choice(context.text, _EXAMPLE, partial(take_times, phrases))
    if choice.seed:
        raise DeclinedError(_("A daily's seed is secret; try {example}.").format(example=_EXAMPLE))
    chosen, place = Chosen(_EXAMPLE), []
    if choice.variant or choice.suits:
        chosen["climbs"] = False
    for word in phrases + choice.rest:
        if post_at := read_time(word):
            chosen.choose("post_at", post_at, word)
        elif word == "off":
            chosen.choose("post_at", "", word)
        elif word in (_CLIMB, "week", "fixed"):
            chosen.choose("climbs", word != "fixed", word)
        elif word not in FILLERS:
            place.append(word)
    if context.text.casefold() == "on":
        chosen["post_at"] = hour
    elif not (chosen or place or choice.scoring):
        raise unknown_words(context.text, _EXAMPLE)
    action = ConfigureDaily(origin, choice.variant, choice.suits, choice.scoring, **chosen)
    return replace(action, zone=_zone(context, action, " ".join(place))) if place else action


def _zone(context: Context, action: ConfigureDaily, place: str) -> str:
    """The one time zone that a place means. Declines if there is none, or several."""
    meant = zones_meant(place, context.now)
    if not meant:
        complaint = _("“{word}” is not a time, a time zone or a game; try {example}.")
        raise DeclinedError(complaint.format(word=plain(place), example=_EXAMPLE))
    if len(meant) == 1:
        return meant[0]
    variant = action.variant.key if action.variant else ""
    post_at = "off" if action.post_at == "" else action.post_at
    week = {True: _CLIMB, False: "" if variant or action.suits else "fixed", None: ""}[
        action.climbs
    ]
    rest = [post_at, variant, action.suits, action.scoring, week]
    commands = [" ".join(str(word) for word in ["/daily", *rest, zone] if word) for zone in meant]
    raise DeclinedError("\n".join([_("Which of these do you mean?"), *commands]))


_COMMAND = Command(
    "daily",
    N_("Play today's ranked deal"),
    _daily,
    options=_OPTIONS,
    place=200,
    is_main=True,
    anonymous=True,
)
CHAT = ChatFeature(
    commands=(_COMMAND,),
    contest_messages={Kind.DAILY: DailyMessages},
    notices={FAREWELL: Notice(farewell, note_farewell)},
    more_buttons=((N_("Today's daily"), "daily"),),
)
