"""/leaderboard: a group's ratings and season."""

from itertools import groupby

from bot.chat.buttons import Button, rows
from bot.chat.command import Command, Option, choices
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.notices import Notice
from bot.chat.pages import page_asked, page_buttons
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.core.groups import group_here
from bot.core.values import Group, Row
from bot.features.leaderboards.actions import read_ratings, read_season, update_member_name
from bot.features.leaderboards.chat.champions import new_champion, note_champion_told
from bot.features.leaderboards.chat.removal import remove_or_restore
from bot.features.leaderboards.records import ALL_TIME, CHAMPION_NOTICE, Member, month_of, week_of
from bot.features.leaderboards.rules.seasons import read_champions
from bot.features.leaderboards.text import champions_text
from bot.wording.languages import N_, _
from bot.wording.people import distinct_names
from bot.wording.quoting import plain
from bot.wording.times import month_text
from bot.wording.vocabulary import in_english

_OPTIONS = (
    Option("period", N_("Which table"), choices=choices("week", "all", "season")),
    Option("remove", N_("Admins: a name to take off it"), template="remove {}"),
)
_CHAMPIONS_LISTED = 12


async def _leaderboard(context: Context) -> Reply:
    group = await group_here(context.services.core, context.chat)
    if not context.user.anonymous:
        await update_member_name(context.tx, group)
    words = context.text.casefold().replace("-", " ").split()
    if words[:1] not in (["remove"], ["restore"]):
        words = in_english(" ".join(words)).split()
    if words == ["season"]:
        return await _season(context, group)
    if "remove" in words or words[:1] == ["restore"]:
        return await remove_or_restore(context, group)
    return await _ratings(context, group, words)


async def _ratings(context: Context, group: Group, words: list[str]) -> Reply:
    today = group.today(context.now)
    periods = {"week": (week_of(today), _("This week")), "all": (ALL_TIME, _("All time"))}
    asked = " ".join(word for word in words if not word.isdecimal()).removesuffix("time").strip()
    if asked and asked not in periods:
        complaint = _("I don't know “{word}”; try /leaderboard week or /leaderboard all.")
        raise DeclinedError(complaint.format(word=plain(context.text)))
    parts = []
    buttons: list[Button] = []
    for name in [asked] if asked else periods:
        period, heading = periods[name]
        page = await read_ratings(context.tx, group, period, page_asked(words))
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
        lines.append(
            line.format(
                place=row.place,
                name=plain(names[row.key]),
                rating=skill.points,
                won=skill.won,
                played=skill.played,
            )
        )
    return lines or [_("No ranked contest has closed yet.")]


async def _season(context: Context, group: Group) -> Reply:
    month = month_of(group.today(context.now))
    listed = (await read_season(context.tx, group, month)).rows_with_own
    names = distinct_names({row.key: row.entry.name for row in listed})
    table = [f"{row.place}) {plain(names[row.key])} – {row.entry.points}" for row in listed]
    rules = _(
        "Your best ranked game of each day gives 2 points for playing, 2 for winning it, "
        "and 3, 2 or 1 on the podium."
    )
    champions = await read_champions(context.services.core, group.key)
    by_month = groupby(champions, lambda winner: winner.month)
    titles = [champions_text(month, list(winners)) for month, winners in by_month]
    latest = reversed(titles[-_CHAMPIONS_LISTED:])
    heading = _("Season of {month}").format(month=month_text(month))
    parts = ["\n".join([heading, *table]), rules, "\n".join(latest)]
    return Reply("\n\n".join(filter(None, parts)), placement=Placement.IN_PLACE)


CHAT = ChatFeature(
    commands=(
        Command(
            "leaderboard",
            N_("Show the ratings"),
            _leaderboard,
            options=_OPTIONS,
            place=260,
            takes_names=True,
            anonymous=True,
        ),
    ),
    notices={CHAMPION_NOTICE: Notice(new_champion, note_champion_told)},
)
