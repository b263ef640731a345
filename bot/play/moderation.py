"""Who takes part in a tournament: disqualifying a player, and linking groups."""

import secrets

from bot.contests import entries, schedule, standings
from bot.contests.contest import Contest, Venue, contest_space, load_contest
from bot.contests.entries import Entry
from bot.contests.groups import Group
from bot.contests.opening import GroupBusyError, change_contest, claim_group
from bot.play.access import (
    adopt_language,
    is_admin,
    require_admin,
    require_group,
    require_organiser,
    require_tournament,
)
from bot.play.contest_actions import (
    Disqualify,
    ListDisqualifiable,
    MakeLinkCode,
    Origin,
    RedeemLinkCode,
    Unlink,
)
from bot.play.outcomes import Done, LinkCode, Organised
from bot.play.refusals import Reason, Refusal, RefusedError
from bot.play.seat import Seat
from bot.play.snapshots import ContestSummary, Standings
from bot.players.changes import Change, announce_change
from bot.storage.records import Transaction, transact

MAX_GROUPS = 10


async def list_disqualifiable(seat: Seat, action: ListDisqualifiable) -> Standings:
    group, contest = await _require_moderator(seat, action.origin)
    everyone = [row async for row in standings.all_rows(seat.services.store, contest.id)]
    rows = tuple(
        row
        for row in everyone
        if row.entry.disqualified == action.disqualified
        and row.entry.name
        and _answers_for(group, contest, row.entry)
    )
    return Standings(ContestSummary.of(contest), rows, entrants=len(everyone))


async def disqualify(seat: Seat, action: Disqualify) -> Done:
    group, contest = await _require_moderator(seat, action.origin)
    is_by_starter = contest.starter == seat.user.key and action.user_key != seat.user.key
    is_by_rival = is_by_starter and not await is_admin(seat, action.origin)

    async def strike(records: Transaction) -> None:
        latest, entry = await entries.contest_and_entry(records, action.user_key)
        if latest is None or not latest.is_on(seat.now):
            raise RefusedError(Reason.TIME_IS_UP)
        if entry is None or not _answers_for(group, contest, entry):
            raise RefusedError(Reason.NO_SUCH_ENTRANT)
        if action.is_taken_back and is_by_rival and not entry.is_disqualified_by_rival:
            raise RefusedError(Reason.NOT_ADMIN)
        entry.disqualified = not action.is_taken_back
        entry.is_disqualified_by_rival = entry.disqualified and is_by_rival
        entries.put_entry(records, latest, action.user_key, entry)

    await transact(seat.services.store, contest_space(contest.id), strike)
    await schedule.refresh_posts(seat.services, contest, delay=0)
    await schedule.gather_soon(seat.services, contest.id, action.user_key)
    announce_change(seat.services.announcements, action.user_key, Change(contest.id))
    return Done()


async def make_link_code(seat: Seat, action: MakeLinkCode) -> LinkCode:
    contest = await require_organiser(seat, await require_admin(seat, action.origin))
    code = f"{contest.id}-{secrets.token_hex(5)}"

    def keep_code(contest: Contest) -> None:
        contest.link_code = code

    await change_contest(seat.services, contest.id, keep_code)
    return LinkCode(code)


async def redeem_link_code(seat: Seat, action: RedeemLinkCode) -> Organised:
    origin = await require_admin(seat, action.origin)
    group = await require_group(seat, origin)

    def add_venue(contest: Contest) -> None:
        if contest.venue(group.key):
            return
        is_right = secrets.compare_digest(contest.link_code.encode(), action.code.encode())
        if not is_right:
            raise RefusedError(Reason.BAD_LINK_CODE)
        if len(contest.venues) >= MAX_GROUPS:
            raise RefusedError(Refusal(Reason.TOO_MANY_GROUPS, limit=MAX_GROUPS))
        contest.venues.append(Venue(group.key, origin.chat.thread))
        contest.link_code = ""

    found = await load_contest(seat.services.store, action.code.partition("-")[0])
    if found is None or not found.is_on(seat.now):
        raise RefusedError(Reason.BAD_LINK_CODE)
    add_venue(found)  # A trial on our own copy, so that a wrong code claims nothing.
    try:
        await claim_group(seat.services, group.key, found.id)
    except GroupBusyError:
        raise RefusedError(Reason.GROUP_BUSY) from None
    contest = await change_contest(seat.services, found.id, add_venue) or found
    await schedule.refresh_posts(seat.services, contest)
    await adopt_language(seat, origin, group)
    return Organised(ContestSummary.of(contest))


async def unlink(seat: Seat, action: Unlink) -> Done:
    group, contest = await require_tournament(seat, action.origin)
    await require_admin(seat, action.origin)
    if contest.home == group.key:
        raise RefusedError(Reason.HOME_GROUP)

    def drop_venue(contest: Contest) -> None:
        contest.venues = [venue for venue in contest.venues if venue.group != group.key]

    await change_contest(seat.services, contest.id, drop_venue)
    return Done()


async def _require_moderator(seat: Seat, origin: Origin) -> tuple[Group, Contest]:
    group, contest = await require_tournament(seat, origin)
    if contest.home == group.key:
        await require_organiser(seat, origin)
    else:
        await require_admin(seat, origin)
    return group, contest


def _answers_for(group: Group, contest: Contest, entry: Entry) -> bool:
    """A linked group's admins answer only for their own members."""
    return group.key in (contest.home, entry.group)
