"""Disqualifying a player, and taking that back."""

import contextlib
from dataclasses import dataclass

from bot.contests.contest import Contest, contest_space
from bot.contests.entries import Entry, contest_and_entry, put_entry
from bot.contests.groups import Group
from bot.contests.jobs import GatherResult, refresh_posts
from bot.contests.standings import standings_of
from bot.contests.summaries import Standings, summary_of
from bot.core.actions import Action, Origin
from bot.core.groups import is_admin, require_admin
from bot.core.outcomes import Done
from bot.core.refusals import Reason, RefusedError
from bot.core.transaction import PlayerTransaction
from bot.features.tournaments.actions.running import require_organiser, require_tournament
from bot.players.changes import Change, announce_change
from bot.storage.records import Transaction, transact


@dataclass(frozen=True)
class ListDisqualifiable(Action[Standings]):
    origin: Origin
    disqualified: bool = False
    """List those who could be reinstated instead."""


@dataclass(frozen=True)
class Disqualify(Action[Done]):
    origin: Origin
    user_key: str
    is_taken_back: bool = False


async def list_disqualifiable(tx: PlayerTransaction, action: ListDisqualifiable) -> Standings:
    group, contest = await _require_moderator(tx, action.origin)
    everyone = [row async for row in standings_of(tx.store, contest).all_rows()]
    rows = tuple(
        row
        for row in everyone
        if row.entry.disqualified == action.disqualified
        and row.entry.name
        and _may_moderate(group, contest, row.entry)
    )
    return Standings(summary_of(contest), rows, entrants=len(everyone))


async def set_disqualified(tx: PlayerTransaction, action: Disqualify) -> Done:
    group, contest = await _require_moderator(tx, action.origin)
    is_by_starter = contest.starter == tx.actor.key and action.user_key != tx.actor.key
    is_by_rival = is_by_starter and not await is_admin(tx, action.origin)

    async def mark(records: Transaction) -> None:
        latest, entry = await contest_and_entry(records, action.user_key)
        if latest is None or not latest.is_on(tx.now):
            raise RefusedError(Reason.TIME_IS_UP)
        if entry is None or not _may_moderate(group, contest, entry):
            raise RefusedError(Reason.NO_SUCH_ENTRANT)
        if action.is_taken_back and is_by_rival and not entry.is_disqualified_by_rival:
            raise RefusedError(Reason.NOT_ADMIN)
        entry.disqualified = not action.is_taken_back
        entry.is_disqualified_by_rival = entry.disqualified and is_by_rival
        put_entry(records, latest, action.user_key, entry)

    await transact(tx.store, contest_space(contest.id), mark)
    if contest.rounds:
        with contextlib.suppress(RefusedError):  # They may have a bye, or be out already.
            await transact(tx.store, contest_space(contest.playing_id), mark)
    await refresh_posts(tx.services, contest, delay=0)
    await tx.run_soon(GatherResult(contest.playing_id, action.user_key), at_commit=False)
    announce_change(tx.services.announcements, action.user_key, Change(contest.playing_id))
    return Done()


async def _require_moderator(tx: PlayerTransaction, origin: Origin) -> tuple[Group, Contest]:
    group, contest = await require_tournament(tx, origin)
    if contest.home == group.key:
        await require_organiser(tx, origin)
    else:
        await require_admin(tx, origin)
    return group, contest


def _may_moderate(group: Group, contest: Contest, entry: Entry) -> bool:
    """Whether this group moderates the entry. A linked group moderates only its own members."""
    return group.key in (contest.home, entry.group)
