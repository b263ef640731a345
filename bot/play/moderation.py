"""Disqualifying a player, and taking that back."""

import contextlib

from bot.contests import entries, schedule, standings
from bot.contests.contest import Contest, contest_space
from bot.contests.entries import Entry
from bot.contests.groups import Group
from bot.play.access import (
    is_admin,
    require_admin,
    require_organiser,
    require_tournament,
)
from bot.play.contest_actions import (
    Disqualify,
    ListDisqualifiable,
    Origin,
)
from bot.play.outcomes import Done
from bot.play.refusals import Reason, RefusedError
from bot.play.seat import Seat
from bot.play.snapshots import ContestSummary, Standings
from bot.players.changes import Change, announce_change
from bot.storage.records import Transaction, transact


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
    if contest.rounds:
        with contextlib.suppress(RefusedError):  # They may have a bye, or be out already.
            await transact(seat.services.store, contest_space(contest.playing_id), strike)
    await schedule.refresh_posts(seat.services, contest, delay=0)
    await schedule.gather_soon(seat.services, contest.playing_id, action.user_key)
    announce_change(seat.services.announcements, action.user_key, Change(contest.playing_id))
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
