"""/leaderboard: a group's ratings, and an admin's removal of a row."""

import math
from itertools import groupby

from bot.chat.buttons import Button, rows
from bot.chat.context import Context
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.contests import ratings, seasons
from bot.contests.groups import Group, group_of
from bot.contests.ratings import ALL_TIME, Rated
from bot.play.access import require_admin
from bot.wording.languages import _
from bot.wording.people import told_apart
from bot.wording.quoting import plain
from bot.wording.statistics import champions_text
from bot.wording.times import month_text
from bot.wording.vocabulary import in_english

_PAGE = 10
_SEARCHED = 1000
_OFFERED = 20


async def leaderboard(context: Context) -> Reply:
    store = context.services.store
    group = await group_of(store, context.chat)
    if not context.user.anonymous:
        await ratings.rename(store, group.key, context.user.key, context.user.name)
    words = context.text.casefold().replace("-", " ").split()
    if words[:1] not in (["remove"], ["restore"]):
        words = in_english(" ".join(words)).split()
    if words == ["season"]:
        return await _season(context, group)
    if "remove" in words or words[:1] == ["restore"]:
        await require_admin(context.seat, context.origin)
        _before, verb, who = context.text.casefold().partition("remove")
        return await (_remove(context, group, who.strip()) if verb else _restore(context, group))

    today = group.today(context.now)
    periods = {"week": (ratings.week_of(today), _("This week")), "all": (ALL_TIME, _("All time"))}
    page = max([1, *(int(word) for word in words if word.isdecimal())])
    asked = " ".join(word for word in words if not word.isdecimal()).removesuffix("time").strip()
    if asked and asked not in periods:
        complaint = _("I don't know “{word}”; try /leaderboard week or /leaderboard all.")
        raise DeclinedError(complaint.format(word=plain(context.text)))
    parts = []
    turns: list[Button] = []
    for name in [asked] if asked else periods:
        period, heading = periods[name]
        pages = max(1, math.ceil(await ratings.size(store, group.key, period) / _PAGE))
        shown = min(page, pages)
        parts.append("\n".join([heading, *await _lines(context, group, period, shown)]))
        turns += [
            context.button(f"{arrow} {heading}", "leaderboard", f"{name} {number}")
            for arrow, number in (("◀", shown - 1), ("▶", shown + 1))
            if 1 <= number <= pages
        ]
    if context.chat.is_group:
        parts.append(_("Group streak in days: {count}").format(count=group.streak.length_on(today)))
    turns.append(context.button(_("Season"), "leaderboard", "season"))
    return Reply("\n\n".join(parts), buttons=rows(turns, 2), placement=Placement.IN_PLACE)


async def _season(context: Context, group: Group) -> Reply:
    store = context.services.store
    month = seasons.month_of(group.today(context.now))
    listed = await seasons.leaders(store, group.key, month, _PAGE)
    own = await seasons.row_of(store, group.key, month, context.user.key)
    if own and own.key not in [placed.key for placed in listed]:
        listed.append(own)
    names = told_apart({placed.key: placed.scorer.name for placed in listed})
    table = [f"{row.place}) {plain(names[row.key])} – {row.scorer.points}" for row in listed]
    rules = _(
        "Your best ranked game of each day gives 2 points for playing, 2 for winning it, "
        "and 3, 2 or 1 on the podium."
    )
    by_month = groupby(await seasons.champions(store, group.key), lambda winner: winner.month)
    crowned = [champions_text(month, list(winners)) for month, winners in by_month][::-1][:12]
    heading = _("Season of {month}").format(month=month_text(month))
    parts = ["\n".join([heading, *table]), rules, "\n".join(crowned)]
    return Reply("\n\n".join(filter(None, parts)), placement=Placement.IN_PLACE)


async def _lines(context: Context, group: Group, period: str, page: int) -> list[str]:
    store = context.services.store
    listed = await ratings.page(store, group.key, period, (page - 1) * _PAGE, _PAGE)
    own = await ratings.row_of(store, group.key, period, context.user.key)
    if own and own.key not in [rated.key for rated in listed]:
        listed.append(own)
    names = told_apart({rated.key: rated.name for rated in listed})
    lines = [
        _("{place}) {name} – {rating} (won {won} of {played})").format(
            place=rated.place,
            name=plain(names[rated.key]),
            rating=rated.skill.points,
            won=rated.skill.won,
            played=rated.skill.played,
        )
        for rated in listed
    ]
    return lines or [_("No ranked contest has closed yet.")]


async def _remove(context: Context, group: Group, who: str) -> Reply:
    store = context.services.store
    everyone = await ratings.page(store, group.key, ALL_TIME, 0, _SEARCHED)
    named = [rated for rated in everyone if who in (rated.name.casefold(), _own_id(rated))]
    if len(named) != 1:
        near = [rated for rated in everyone if who in rated.name.casefold()]
        raise _whom(context, named or near or everyone)
    await ratings.set_removed(store, group.key, named[0].key, is_removed=True)
    text = _("{name} is off the leaderboard until they play again.").format(
        name=plain(named[0].name)
    )
    undo = context.button(_("Undo"), "leaderboard", f"restore {_own_id(named[0])}")
    return Reply(text, buttons=((undo,),), placement=Placement.IN_PLACE)


async def _restore(context: Context, group: Group) -> Reply:
    key = f"{context.chat.platform}:{context.text.split()[-1]}"
    name = await ratings.set_removed(context.services.store, group.key, key, is_removed=False)
    if name is None:
        raise DeclinedError(_("That button no longer works; /board shows your game."))
    return Reply(_("{name} is back in.").format(name=plain(name)), placement=Placement.IN_PLACE)


def _whom(context: Context, candidates: list[Rated]) -> DeclinedError:
    if not candidates:
        return DeclinedError(_("No ranked contest has closed yet."))
    names = told_apart({rated.key: rated.name for rated in candidates})
    buttons = [
        context.button(plain(names[rated.key]), "leaderboard", f"remove {_own_id(rated)}")
        for rated in candidates[:_OFFERED]
    ]
    return DeclinedError(_("Whom? Tap a name."), rows(buttons))


def _own_id(rated: Rated) -> str:
    """A group rates only members of its own platform, and a button has no room for more."""
    return rated.key.partition(":")[2]
