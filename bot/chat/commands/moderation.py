"""Who takes part in a tournament: disqualifying a player, and linking groups."""

from bot.chat.buttons import rows
from bot.chat.context import Context
from bot.chat.entering import show_lobby
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.contests.contest import short_id
from bot.contests.standings import Row
from bot.play import (
    Disqualify,
    ListDisqualifiable,
    MakeLinkCode,
    Organised,
    RedeemLinkCode,
    Standings,
    Unlink,
)
from bot.wording.contests import with_distinct_names
from bot.wording.languages import _
from bot.wording.quoting import plain

_OFFERED = 20


async def disqualify(context: Context) -> Reply:
    field = await context.act(ListDisqualifiable(context.origin))
    row = _named(context, field, "disqualify")
    await context.act(Disqualify(context.origin, row.key))
    text = _("{name} is disqualified.").format(name=plain(row.entry.name))
    undo = context.button(_("Undo"), "tournament", f"reinstate {_tag(field.contest.id, row)}")
    return Reply(text, buttons=((undo,),), placement=Placement.IN_PLACE)


async def reinstate(context: Context) -> Reply:
    field = await context.act(ListDisqualifiable(context.origin, disqualified=True))
    if not field.rows:
        raise DeclinedError(_("Nobody is disqualified."))
    row = _named(context, field, "reinstate")
    await context.act(Disqualify(context.origin, row.key, is_taken_back=True))
    text = _("{name} is back in.").format(name=plain(row.entry.name))
    return Reply(text, placement=Placement.IN_PLACE)


async def link(context: Context) -> Reply:
    if context.text:
        return await redeem_code(context, context.text)
    made = await context.act(MakeLinkCode(context.origin))
    text = _("An admin of the other group sends this there. It works once.")
    shortcut = _("If that is you, /tournament plan there has a button for it.")
    private = not context.user.anonymous and await context.messenger.can_reach(context.user)
    return Reply(f"{text} {shortcut}\n/tournament link {made.code}", private=private)


async def redeem_code(context: Context, code: str) -> Reply:
    linked = await context.act(RedeemLinkCode(context.origin, code.casefold().rstrip(".")))
    if isinstance(linked, Organised):
        return await show_lobby(context, linked)
    return Reply(_("Linked: both groups are now invited to each other's tournaments."))


async def unlink(context: Context) -> Reply:
    if (await context.act(Unlink(context.origin))).has_left:
        return Reply(
            _("This group has left the tournament. Those who joined can finish their games.")
        )
    return Reply(_("From the next tournament, this group is linked with no other."))


def _named(context: Context, field: Standings, subcommand: str) -> Row:
    """The one entrant that the text names. Otherwise it asks, with a button for each."""
    contest_id = field.contest.id
    wanted = context.text.casefold().strip("<@!>")
    distinct = with_distinct_names(field.rows)
    named = [
        shown
        for row, shown in zip(field.rows, distinct, strict=True)
        if wanted and wanted in (*_handles(contest_id, row), shown.entry.name.casefold())
    ]
    if len(named) == 1:
        return named[0]
    if not distinct:
        raise DeclinedError(_("Nobody has joined."))
    near = [row for row in distinct if wanted in row.entry.name.casefold()]
    buttons = [
        context.button(
            f"{row.place}) {plain(row.entry.name)}",
            "tournament",
            f"{subcommand} {_tag(contest_id, row)}",
        )
        for row in (named or near or distinct)[:_OFFERED]
    ]
    raise DeclinedError(_("Whom? Tap a name."), rows(buttons))


def _tag(contest_id: str, row: Row) -> str:
    return "#" + short_id(contest_id, row.key, length=8)


def _handles(contest_id: str, row: Row) -> tuple[str, ...]:
    """Their name, their id as in a Discord mention, and the tag that a button carries."""
    return row.entry.name.casefold(), row.key.partition(":")[2], _tag(contest_id, row)
