"""Who takes part in a tournament: disqualifying a player, and linking groups."""

from bot.chat.buttons import rows
from bot.chat.context import Context
from bot.chat.entering import show_lobby
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.core.outcomes import Organised
from bot.core.values import Entry, Row, Standings
from bot.features.tournaments.actions.linking import MakeLinkCode, RedeemLinkCode, Unlink
from bot.features.tournaments.actions.running import Disqualify, ListDisqualifiable
from bot.support.ids import short_id, split_key
from bot.wording.contests import rows_with_distinct_names
from bot.wording.languages import _
from bot.wording.quoting import plain

_MOST_OFFERED = 20


async def disqualify(context: Context) -> Reply:
    entrants = await context.act(ListDisqualifiable(context.origin))
    row = _entrant_named(context, entrants, "disqualify")
    await context.act(Disqualify(context.origin, row.key))
    text = _("{name} is disqualified.").format(name=plain(row.entry.name))
    undo = context.button(_("Undo"), "tournament", f"reinstate {_tag(entrants.contest.id, row)}")
    return Reply(text, buttons=((undo,),), placement=Placement.IN_PLACE)


async def reinstate(context: Context) -> Reply:
    entrants = await context.act(ListDisqualifiable(context.origin, disqualified=True))
    if not entrants.rows:
        raise DeclinedError(_("Nobody is disqualified."))
    row = _entrant_named(context, entrants, "reinstate")
    await context.act(Disqualify(context.origin, row.key, is_taken_back=True))
    text = _("{name} is back in.").format(name=plain(row.entry.name))
    return Reply(text, placement=Placement.IN_PLACE)


async def link(context: Context) -> Reply:
    if context.text:
        return await _redeem_code(context, context.text)
    made = await context.act(MakeLinkCode(context.origin))
    text = _("An admin of the other group sends this there. It works once.")
    shortcut = _("If that is you, /tournament plan there has a button for it.")
    private = not context.user.anonymous and await context.messenger.can_reach(context.user)
    return Reply(f"{text} {shortcut}\n/tournament link {made.code}", private=private)


async def _redeem_code(context: Context, code: str) -> Reply:
    linked = await context.act(RedeemLinkCode(context.origin, code.casefold().rstrip(".")))
    if isinstance(linked, Organised):
        return await show_lobby(context, linked)
    return Reply(_("Linked: both groups are now invited to each other's tournaments."))


async def unlink(context: Context) -> Reply:
    if (await context.act(Unlink(context.origin))).has_left:
        text = _("This group has left the tournament. Those who joined can finish their games.")
        return Reply(text)
    return Reply(_("From the next tournament, this group is linked with no other."))


def _entrant_named(context: Context, entrants: Standings, subcommand: str) -> Row[Entry]:
    """Find the one entrant that the text names, or decline with a button for each candidate."""
    contest_id = entrants.contest.id
    wanted = context.text.casefold().strip("<@!>")
    distinct = rows_with_distinct_names(entrants.rows)
    named = [
        shown
        for row, shown in zip(entrants.rows, distinct, strict=True)
        if wanted and wanted in (*_ways_to_name(contest_id, row), shown.entry.name.casefold())
    ]
    if len(named) == 1:
        return named[0]
    if not distinct:
        raise DeclinedError(_("Nobody has joined."))
    near = [row for row in distinct if wanted in row.entry.name.casefold()]
    buttons = []
    for row in (named or near or distinct)[:_MOST_OFFERED]:
        label = f"{row.place}) {plain(row.entry.name)}"
        buttons.append(context.button(label, "tournament", f"{subcommand} {_tag(contest_id, row)}"))
    raise DeclinedError(_("Whom? Tap a name."), rows(buttons))


def _tag(contest_id: str, row: Row[Entry]) -> str:
    return "#" + short_id(contest_id, row.key, length=8)


def _ways_to_name(contest_id: str, row: Row[Entry]) -> tuple[str, ...]:
    """Their name, their id as in a Discord mention, and the tag that a button carries."""
    return row.entry.name.casefold(), split_key(row.key)[1], _tag(contest_id, row)
