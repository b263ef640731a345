"""An admin takes a member off the leaderboards, or puts them back."""

from bot.chat.buttons import rows
from bot.chat.context import Context
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.core.groups import require_admin
from bot.core.values import Group, Row
from bot.features.leaderboards.actions import SetListed, read_ratings
from bot.features.leaderboards.records import ALL_TIME, Member
from bot.support.ids import split_key
from bot.wording.languages import _
from bot.wording.people import distinct_names
from bot.wording.quoting import plain

_SEARCHED = 1000
_OFFERED = 20


async def remove_or_restore(context: Context, group: Group) -> Reply:
    origin = await require_admin(context.tx, context.origin)
    _before, verb, who = context.text.casefold().partition("remove")
    if not verb:
        key = f"{context.chat.platform}:{context.text.split()[-1]}"
        name = await context.act(SetListed(origin, key, is_listed=True))
        if name is None:
            raise DeclinedError(_("That button no longer works; /board shows your game."))
        return Reply(_("{name} is back in.").format(name=plain(name)), placement=Placement.IN_PLACE)
    row = await _named(context, group, who.strip())
    await context.act(SetListed(origin, row.key, is_listed=False))
    text = _("{name} is off the leaderboard until they play again.")
    undo = context.button(_("Undo"), "leaderboard", f"restore {_own_id(row)}")
    return Reply(
        text.format(name=plain(row.entry.name)), buttons=((undo,),), placement=Placement.IN_PLACE
    )


async def _named(context: Context, group: Group, who: str) -> Row[Member]:
    """The one member that the words name. Otherwise it asks, with a button for each."""
    everyone = (await read_ratings(context.tx, group, ALL_TIME, length=_SEARCHED)).rows
    if not everyone:
        raise DeclinedError(_("No ranked contest has closed yet."))
    named = [row for row in everyone if who in (row.entry.name.casefold(), _own_id(row))]
    if len(named) == 1:
        return named[0]
    offered = named or [row for row in everyone if who in row.entry.name.casefold()] or everyone
    names = distinct_names({row.key: row.entry.name for row in offered})
    buttons = [
        context.button(plain(names[row.key]), "leaderboard", f"remove {_own_id(row)}")
        for row in offered[:_OFFERED]
    ]
    raise DeclinedError(_("Whom? Tap a name."), rows(buttons))


def _own_id(row: Row[Member]) -> str:
    """Their id without its platform, which is the group's. A button has no room for more."""
    return split_key(row.key)[1]
