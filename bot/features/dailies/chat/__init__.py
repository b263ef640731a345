"""/daily: today's deal, and the days that were missed."""

from bot.chat.buttons import Button, rows
from bot.chat.command import Command, Option, Suggestions, choices
from bot.chat.context import Context
from bot.chat.entering import show_entry, show_standings
from bot.chat.feature import ChatFeature
from bot.chat.game_words import GAME_OPTIONS
from bot.chat.notices import Notice
from bot.chat.refusals import anonymous_refusal
from bot.chat.replies import Placement, Reply
from bot.core.groups import read_group
from bot.core.values import WORLD, Kind
from bot.features.casual.chat.starting import start_past_deal
from bot.features.dailies.actions.past_days import FindPastDaily, ListDays
from bot.features.dailies.actions.today import ListDailies, OpenDaily, PlayDaily, group_id_of
from bot.features.dailies.chat.posts import DailyMessages, farewell, note_farewell
from bot.features.dailies.chat.settings import choose_zone, configure
from bot.features.dailies.records import FAREWELL
from bot.features.dailies.text import daily_name, past_day_text
from bot.support.days import zones
from bot.wording.languages import N_, _
from bot.wording.names import game_title
from bot.wording.quoting import plain
from bot.wording.times import short_day_text


async def _suggest_zones(context: Context) -> Suggestions:
    typed = context.text.casefold().replace(" ", "_")
    return [(zone, zone) for name, zone in sorted(zones().items()) if typed in name]


_OPTIONS = (
    Option("post", N_("Admins: when to post it, like 09:00, or off")),
    Option("zone", N_("Admins: the time zone, like Europe/Berlin"), suggest=_suggest_zones),
    *GAME_OPTIONS[:3],
    Option(
        "week",
        N_("Admins: one game, or a week that climbs"),
        choices=choices("climb", "fixed"),
    ),
    Option(
        "show",
        N_("The worldwide daily, or past days"),
        choices=choices("world", "calendar"),
    ),
)


async def _daily(context: Context) -> Reply:
    match context.text.casefold().rstrip(".").split():
        case [] if context.user.anonymous:
            return await context.act_slowly(OpenDaily(context.origin), show_standings)
        case []:
            return await _play_or_choose(context)
        case ["more"]:
            return _more()
        case ["zone"] | ["zone", "europe" | "america" | "asia"] as words:
            return await choose_zone(context, words[-1])
        case ["world" | "play" | "calendar" | "day", *_rest] if context.user.anonymous:
            raise anonymous_refusal()
        case ["world"]:
            return await context.act_slowly(PlayDaily(context.origin, WORLD), show_entry)
        case ["play", group_id]:
            return await context.act_slowly(PlayDaily(context.origin, group_id), show_entry)
        case ["calendar"]:
            return await _calendar(context, await _usual_group(context), 0)
        case ["calendar", group_id, weeks] if weeks.isdecimal():
            return await _calendar(context, group_id, int(weeks))
        case ["day", day, group_id]:
            return await context.act_slowly(
                FindPastDaily(context.origin, day, group_id), start_past_deal
            )
    return await configure(context)


async def _play_or_choose(context: Context) -> Reply:
    dailies = () if context.chat.is_group else await context.act(ListDailies())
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
        Button(_("Race now"), "tournament", "start race time"),
        Button(_("Tournament…"), "tournament", "plan"),
        Button(_("Daily settings…"), "daily", "setup"),
    ]
    return Reply(_("What would you like?"), buttons=rows(buttons, 2))


async def _usual_group(context: Context) -> str:
    """The id of the group whose calendar is meant. In private, it is that of their last daily."""
    if context.chat.is_group or not context.player.daily_group:
        return ""
    return group_id_of(await read_group(context.services.core, context.player.daily_group))


async def _calendar(context: Context, group_id: str, weeks_back: int) -> Reply:
    calendar = await context.act(ListDays(context.origin, group_id, weeks_back))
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


CHAT = ChatFeature(
    commands=(
        Command(
            "daily",
            N_("Play today's ranked deal"),
            _daily,
            options=_OPTIONS,
            place=200,
            anonymous=True,
        ),
    ),
    contest_messages={Kind.DAILY: DailyMessages},
    notices={FAREWELL: Notice(farewell, note_farewell)},
    more_buttons=((N_("Today's daily"), "daily"),),
)
