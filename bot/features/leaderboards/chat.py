"""/leaderboard: a group's ratings and season, an admin's removal of a row, and the champion."""

import re
from dataclasses import replace
from itertools import groupby

from bot.chat.buttons import Button, Style, rows
from bot.chat.choosing import Chosen, name_and_page
from bot.chat.clock_words import month_of_name
from bot.chat.command import Command, Option, choices
from bot.chat.context import Context
from bot.chat.entering import alias_line
from bot.chat.feature import ChatFeature
from bot.chat.notices import Notice
from bot.chat.pages import page_buttons
from bot.chat.refusals import DeclinedError, unknown_words
from bot.chat.replies import Placement, Reply
from bot.chat.services import ChatServices
from bot.core.groups import group_here, require_admin
from bot.core.values import WORLD, Group, Row
from bot.features.leaderboards import actions, records
from bot.features.leaderboards.records import ALL_TIME, Champion, Member
from bot.features.leaderboards.rules.seasons import MONTHS_KEPT, read_champions
from bot.support.days import month_after
from bot.support.ids import split_key
from bot.wording.languages import N_, _
from bot.wording.people import distinct_names
from bot.wording.quoting import plain
from bot.wording.times import month_text
from bot.wording.vocabulary import in_english

_OPTIONS = (
    Option("period", N_("Which table"), choices=choices("week", "all", "season")),
    Option("month", N_("A past season, like March")),
    Option("remove", N_("Admins: a name to take off it"), template="remove {}"),
)
_CHAMPIONS_LISTED = 12
_EXAMPLE = "/leaderboard season march"
_MOST_OFFERED = 20


async def _leaderboard(context: Context) -> Reply:
    group = await group_here(context.services.core, context.chat)
    if not context.user.anonymous:
        await actions.update_member_name(context.tx, group)
    text = context.text.casefold()
    if order := re.fullmatch(r"(?:(?:week|all|season) )?(remove|restore)\b\s*(.*)", text):
        return await _remove_or_restore(context, group, order[1], order[2])
    words = re.sub(r"\ball[ -]time\b", "all", in_english(text)).rstrip(". ").split()
    month, words = _take_month(words, records.month_of(group.today(context.now)))
    asked, number = name_and_page(words, "/leaderboard all 2")
    if asked not in (("", "season") if month else ("", "season", "week", "all")):
        complaint = _("I don't know “{word}”; try /leaderboard week or /leaderboard all.")
        raise DeclinedError(complaint.format(word=plain(asked)))
    if month or asked == "season":
        reply = await _season(context, group, month, number)
    else:
        reply = await _ratings(context, group, asked, number)
    alias = alias_line(context, group.key == WORLD)
    return replace(reply, text=f"{reply.text}\n\n{alias}".strip())


def _take_month(words: list[str], this_month: str) -> tuple[str, list[str]]:
    """The month that the words name, by default the latest of that name, and the other words."""
    chosen, rest = Chosen(_EXAMPLE), []
    for word in words:
        if written := re.fullmatch(r"(2\d{3})(?:-(0[1-9]|1[0-2]))?", word):
            chosen.choose("year", int(written[1]), word)
        if number := int(written[2] or 0) if written else month_of_name(word):
            chosen.choose("month", number, word)
        elif not written:
            rest.append(word)
    if "month" not in chosen:
        if chosen:
            raise unknown_words(str(chosen["year"]), _EXAMPLE)
        return "", rest
    month = f"{chosen.get('year', this_month[:4])}-{chosen['month']:02}"
    return month_after(month, -12) if month > this_month and "year" not in chosen else month, rest


async def _ratings(context: Context, group: Group, asked: str, number: int) -> Reply:
    today = group.today(context.now)
    periods = {"week": (records.week_of(today), _("This week")), "all": (ALL_TIME, _("All time"))}
    parts = []
    buttons: list[Button] = []
    for name in [asked] if asked else periods:
        period, heading = periods[name]
        page = await actions.read_ratings(context.tx, group, period, number)
        parts.append("\n".join([heading, *_rating_lines(page.rows_with_own, period)]))
        buttons += page_buttons(context, page, "leaderboard", name, heading)
    if context.chat.is_group:
        parts.append(_("Group streak in days: {count}").format(count=group.streak.length_on(today)))
    buttons.append(context.button(_("Season"), "leaderboard", "season"))
    return Reply("\n\n".join(parts), buttons=rows(buttons, 2), placement=Placement.IN_PLACE)


def _rating_lines(listed: list[Row[Member]], period: str) -> list[str]:
    names = distinct_names({row.key: row.entry.name for row in listed})
    lines = []
    for row in listed:
        skill = row.entry.skills[period]
        line = _("{place}) {name} – {rating} (won {won} of {played})")
        figures = {"rating": skill.points, "won": skill.won, "played": skill.played}
        lines.append(line.format(place=row.place, name=plain(names[row.key]), **figures))
    return lines or [_("No ranked contest has closed yet.")]


async def _season(context: Context, group: Group, month: str, number: int) -> Reply:
    """Show a month's table; by default this month's."""
    this_month = records.month_of(group.today(context.now))
    month, oldest = month or this_month, month_after(this_month, -MONTHS_KEPT)
    if not oldest <= month <= this_month:
        raise DeclinedError(_("I keep the tables of this season and the twelve before it."))
    page = await actions.read_season(context.tx, group, month, number)
    listed = page.rows_with_own
    names = distinct_names({row.key: row.entry.name for row in listed})
    table = [f"{row.place}) {plain(names[row.key])} – {row.entry.points}" for row in listed]
    rules = _(
        "Your best ranked game of each day gives 2 points for playing, 2 for a win with no hint, "
        "and 3, 2 or 1 on the podium."
    )
    champions = await read_champions(context.services.core, group.key)
    by_month = groupby(champions, lambda winner: winner.month)
    titles = [_champions_text(month, list(winners)) for month, winners in by_month]
    latest = reversed(titles[-_CHAMPIONS_LISTED:])
    heading = _("Season of {month}").format(month=month_text(month))
    table = table or [_("No points are kept for this month.")]
    parts = ["\n".join([heading, *table]), rules, "\n".join(latest)]
    buttons = list(page_buttons(context, page, "leaderboard", month))
    if oldest <= (before := month_after(month, -1)):
        buttons.append(context.button(month_text(before), "leaderboard", before))
    text = "\n\n".join(filter(None, parts))
    return Reply(text, buttons=rows(buttons), placement=Placement.IN_PLACE)


async def _remove_or_restore(context: Context, group: Group, verb: str, who: str) -> Reply:
    origin = await require_admin(context.tx, context.origin)
    if verb == "restore":
        key = f"{context.chat.platform}:{who}"
        name = await context.act(actions.SetListed(origin, key, is_listed=True))
        if name is None:
            raise unknown_words(who, "/leaderboard")
        return Reply(_("{name} is back in.").format(name=plain(name)), placement=Placement.IN_PLACE)
    row = await _member_named(context, group, who)
    await context.act(actions.SetListed(origin, row.key, is_listed=False))
    text = _("{name} is off the leaderboard until they play again.")
    undo = context.button(_("Undo"), "leaderboard", f"restore {_user_id(row)}")
    name = plain(row.entry.name)
    return Reply(text.format(name=name), buttons=((undo,),), placement=Placement.IN_PLACE)


async def _member_named(context: Context, group: Group, who: str) -> Row[Member]:
    """Find the one member that the words name, or decline with a button for each candidate."""
    everyone = await actions.read_members(context.tx, group)
    if not everyone:
        raise DeclinedError(_("No ranked contest has closed yet."))
    named = [row for row in everyone if who in (row.entry.name.casefold(), _user_id(row))]
    if len(named) == 1:
        return named[0]
    offered = named or [row for row in everyone if who in row.entry.name.casefold()] or everyone
    names = distinct_names({row.key: row.entry.name for row in offered})
    buttons = [
        context.button(plain(names[row.key]), "leaderboard", f"remove {_user_id(row)}")
        for row in offered[:_MOST_OFFERED]
    ]
    raise DeclinedError(_("Whom? Tap a name."), rows(buttons))


def _user_id(row: Row[Member]) -> str:
    """Their id without its platform, which is the group's. A button has no room for more."""
    return split_key(row.key)[1]


async def champion_lines(services: ChatServices, group: Group, month: str) -> list[str]:
    winners = [w for w in await read_champions(services.core, group.key) if w.month == month]
    return [_champions_text(month, winners)] if winners else []


async def champion_notice(services: ChatServices, group: Group, *more: str) -> Reply | None:
    """Make a post that names any champion not yet announced, followed by ``more`` lines."""
    lines = [*await champion_lines(services, group, group.new_champion), *more]
    daily = Button(_("Today's daily"), "daily", style=Style.PRIMARY)
    quiet = group.notified_on == group.today(services.now)
    return Reply("\n".join(lines), buttons=((daily,),), quiet=quiet) if lines else None


async def _new_champion_notice(services: ChatServices, group: Group) -> Reply | None:
    if not (group.post_at and group.is_dormant):
        return None  # The next daily's post says it.
    return await champion_notice(services, group)


def note_champion_told(today: str, group: Group) -> None:
    group.notified_on = today
    group.new_champion = ""


def _champions_text(month: str, winners: list[Champion]) -> str:
    names = ", ".join(plain(winner.name) for winner in winners)
    text = _("Champion of {month}: {names}. Points: {points}.")
    return "👑 " + text.format(month=month_text(month), names=names, points=winners[0].points)


_COMMAND = Command(
    "leaderboard",
    N_("Show the ratings"),
    _leaderboard,
    options=_OPTIONS,
    place=260,
    takes_names=True,
    anonymous=True,
)
CHAT = ChatFeature(
    commands=(_COMMAND,),
    notices={records.CHAMPION_NOTICE: Notice(_new_champion_notice, note_champion_told)},
)
