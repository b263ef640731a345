"""Who takes part in a tournament: disqualifying a player, and linking groups."""

from collections.abc import Sequence

from bot.chat.buttons import rows
from bot.chat.context import Context
from bot.chat.entering import show_lobby
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.contests.contest import short_id
from bot.contests.standings import Row
from bot.play import Disqualify, ListDisqualifiable, MakeLinkCode, RedeemLinkCode, Unlink
from bot.wording.languages import _
from bot.wording.quoting import plain

_OFFERED = 20


async def disqualify(context: Context) -> Reply:
    field = await context.act(ListDisqualifiable(context.origin))
    contest_id = field.contest.id
    wanted = context.text.casefold().strip("<@!>")
    named = [row for row in field.rows if wanted and wanted in _handles(contest_id, row)]
    if len(named) != 1:
        near = [row for row in field.rows if wanted in row.entry.name.casefold()]
        raise _whom(context, contest_id, named or near or field.rows)
    await context.act(Disqualify(context.origin, named[0].key))
    text = _("{name} is disqualified.").format(name=plain(named[0].entry.name))
    return Reply(text, placement=Placement.IN_PLACE)


async def link(context: Context) -> Reply:
    if context.text:
        code = context.text.casefold().rstrip(".")
        return await show_lobby(context, await context.act(RedeemLinkCode(context.origin, code)))
    made = await context.act(MakeLinkCode(context.origin))
    text = _("An admin of the other group sends this there. It works once.")
    private = not context.user.anonymous and await context.messenger.can_reach(context.user)
    return Reply(f"{text}\n/tournament link {made.code}", private=private)


async def unlink(context: Context) -> Reply:
    await context.act(Unlink(context.origin))
    return Reply(_("This group has left the tournament. Those who joined can finish their games."))


def _whom(context: Context, contest_id: str, candidates: Sequence[Row]) -> DeclinedError:
    if not candidates:
        return DeclinedError(_("Nobody has joined."))
    buttons = [
        context.button(
            f"{row.place}) {plain(row.entry.name, 20)}",
            "tournament",
            f"disqualify {_tag(contest_id, row)}",
        )
        for row in candidates[:_OFFERED]
    ]
    return DeclinedError(_("Whom? Tap a name, or try /tournament disqualify Ann."), rows(buttons))


def _tag(contest_id: str, row: Row) -> str:
    return "#" + short_id(contest_id, row.key, length=8)


def _handles(contest_id: str, row: Row) -> tuple[str, ...]:
    """Their name, their id as in a Discord mention, and the tag that a button carries."""
    return row.entry.name.casefold(), row.key.partition(":")[2], _tag(contest_id, row)
