"""Who takes part in a tournament: disqualifying a player, and linking groups."""

import secrets

from bot.commands.access import require_admin, speak_my_language, this_group
from bot.commands.context import Context, DeclinedError
from bot.commands.keyboards import rows
from bot.commands.tournament import busy, managed, present
from bot.contests import entries, posts, schedule
from bot.contests.groups import Group
from bot.contests.opening import GroupBusyError, change_contest, claim_group
from bot.contests.records import Contest, Venue, contest_space, load_contest, short_id
from bot.i18n import _
from bot.messages import Reply, plain
from bot.storage.records import Transaction, transact

MAX_GROUPS = 10
_OFFERED = 20


async def disqualify(context: Context) -> Reply:
    services, (group, contest) = context.services, await present(context)
    is_guest = contest.home != group.key
    # A linked group's admins answer for their own members.
    await (require_admin(context) if is_guest else managed(context))
    wanted = context.text.casefold().strip("<@!>")
    field = [
        row
        async for row in entries.all_rows(services.store, contest.id)
        if not row.entry.disqualified and (not is_guest or row.entry.group == group.key)
    ]
    named = [row for row in field if wanted and wanted in _handles(contest, row)]
    if len(named) != 1:
        near = named or [row for row in field if wanted in row.entry.name.casefold()] or field
        buttons = [
            context.button(
                f"{row.place}) {plain(row.entry.name, 20)}",
                "tournament",
                f"disqualify {_tag(contest, row)}",
            )
            for row in near[:_OFFERED]
        ]
        question = _("Whom? Tap a name, or try /tournament disqualify Ann.")
        raise DeclinedError(question if field else _("Nobody has joined."), rows(buttons))

    async def strike(records: Transaction) -> None:
        latest, entry = await entries.contest_and_entry(records, named[0].key)
        if latest is None or entry is None or not latest.is_on(context.now):
            raise DeclinedError(_("Time is up; counting the results."))
        entry.disqualified = True
        entries.put_entry(records, latest, named[0].key, entry)

    await transact(services.store, contest_space(contest.id), strike)
    await schedule.refresh_posts(services, contest, delay=0)
    await schedule.gather_soon(services, contest.id, named[0].key)
    return Reply(
        _("{name} is disqualified.").format(name=plain(named[0].entry.name)), in_place=True
    )


async def link(context: Context) -> Reply:
    group = await this_group(context)
    await require_admin(context)
    if context.text:
        return await _redeem(context, group, context.text.casefold().rstrip("."))
    contest = await managed(context)
    code = f"{contest.id}-{secrets.token_hex(5)}"
    await change_contest(context.services, contest.id, lambda c: setattr(c, "link_code", code))
    text = _("An admin of the other group sends this there. It works once.")
    user = context.request.user
    private = not user.anonymous and await context.host.can_reach(user)
    return Reply(f"{text}\n/tournament link {code}", private=private)


async def unlink(context: Context) -> Reply:
    group, contest = await present(context)
    await require_admin(context)
    if contest.home == group.key:
        raise DeclinedError(_("It was started here; use /tournament end or /tournament cancel."))
    await change_contest(context.services, contest.id, lambda c: _drop(c, group.key))
    return Reply(_("This group has left the tournament. Those who joined can finish their games."))


async def _redeem(context: Context, group: Group, code: str) -> Reply:
    services = context.services
    refusal = DeclinedError(_("That code is wrong or used up; /tournament link makes a new one."))

    def add_venue(contest: Contest) -> None:
        if contest.venue(group.key):
            return
        if not secrets.compare_digest(contest.link_code.encode(), code.encode()):
            raise refusal
        if len(contest.venues) >= MAX_GROUPS:
            complaint = _("A tournament can have at most {limit} groups.")
            raise DeclinedError(complaint.format(limit=MAX_GROUPS))
        contest.venues.append(Venue(group.key, context.request.chat.thread))
        contest.link_code = ""

    found = await load_contest(services.store, code.partition("-")[0])
    if found is None or not found.is_on(context.now):
        raise refusal
    try:
        # The claim holds nothing until the contest lists the group, so a wrong code is harmless.
        if not found.venue(group.key):
            add_venue(found)
        await claim_group(services, group.key, found.id)
    except GroupBusyError:
        raise busy() from None
    contest = await change_contest(services, found.id, add_venue) or found
    await schedule.refresh_posts(services, contest)
    return await posts.lobby(services, contest, await speak_my_language(context, group))


def _drop(contest: Contest, group_key: str) -> None:
    contest.venues = [venue for venue in contest.venues if venue.group != group_key]


def _tag(contest: Contest, row: entries.Row) -> str:
    return "#" + short_id(contest.id, row.key, length=8)


def _handles(contest: Contest, row: entries.Row) -> tuple[str, ...]:
    """Their name, their id as in a Discord mention, and the tag that a button carries."""
    return row.entry.name.casefold(), row.key.partition(":")[2], _tag(contest, row)
