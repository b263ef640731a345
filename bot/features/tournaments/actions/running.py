"""Running a tournament once it is open: starting a race, more time, disqualifying and ending."""

import contextlib
from dataclasses import dataclass

from bot.contests.contest import (
    LONGEST_CONTEST,
    Contest,
    State,
    change_contest,
    contest_space,
    load_contest,
)
from bot.contests.entries import Entry, contest_and_entry, put_entry
from bot.contests.groups import Group, change_group, present_tournament, tournaments_on
from bot.contests.jobs import GatherResult, UpdatePosts, refresh_posts
from bot.contests.lifecycle import start_now, stop_contest
from bot.contests.services import Services
from bot.contests.standings import standings_of
from bot.contests.summaries import ContestSummary, Standings, summary_of
from bot.core.actions import Action, Origin
from bot.core.groups import is_admin, require_admin, require_group
from bot.core.joining import call_off
from bot.core.outcomes import Done, Organised
from bot.core.refusals import Reason, RefusedError
from bot.core.transaction import PlayerTransaction
from bot.features.tournaments.actions.starting import SHORTEST_SECONDS, require_may_repeat
from bot.features.tournaments.records import OpenWeekly
from bot.features.tournaments.rules.opening import make_weekly, stop_weekly
from bot.players.changes import Change, announce_change
from bot.storage.records import Transaction, transact
from bot.support.ids import short_id


@dataclass(frozen=True, slots=True)
class Cancelled:
    is_void: bool = True
    """It counts for nothing."""


@dataclass(frozen=True)
class ExtendTournament(Action[Organised]):
    origin: Origin
    seconds: float


@dataclass(frozen=True)
class RepeatWeekly(Action[Done]):
    """Have the present tournament come back every week, or stop the one that does."""

    origin: Origin
    is_on: bool = True


@dataclass(frozen=True)
class StartRace(Action[Done]):
    origin: Origin
    contest_id: str = ""
    """The race to start; empty means the group's present one."""


@dataclass(frozen=True)
class MovePosts(Action[Done]):
    """For admins: have the group's scheduled posts, and its present ones, go to this channel."""

    origin: Origin


@dataclass(frozen=True)
class EndTournament(Action[Done]):
    """End it now, with a result."""

    origin: Origin


@dataclass(frozen=True)
class CancelTournament(Action[Cancelled]):
    origin: Origin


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


async def read_present_tournament(services: Services, group: Group) -> ContestSummary | None:
    contest = await present_tournament(services, group)
    return summary_of(contest) if contest else None


async def read_next_weekly(services: Services, group: Group) -> float:
    """When the group's weekly tournament next starts. The group must have one."""
    assert group.weekly
    posted = await tournaments_on(services, group, [group.upcoming])
    starts = [contest.starts for contest in posted if contest.is_weekly]
    return min([*starts, group.moment(*group.weekly.next_start.split("T"))])


async def _require_tournament(tx: PlayerTransaction, origin: Origin) -> tuple[Group, Contest]:
    """The group, and the tournament that is on there."""
    group = await require_group(tx, origin)
    contest = await present_tournament(tx.services, group)
    if contest is None:
        raise RefusedError(Reason.NO_TOURNAMENT)
    return group, contest


async def _require_organiser(tx: PlayerTransaction, origin: Origin, preferred: str = "") -> Contest:
    """The group's tournament, if the player may run it. A linked group's admins may not.

    If ``preferred`` is the id of the one that waits for its start time, that one is meant.
    """
    group, contest = await _require_tournament(tx, origin)
    if preferred and preferred == group.upcoming:
        contest = await load_contest(tx.store, preferred) or contest
    if contest.starter == tx.actor.key:
        return contest
    if contest.home == group.key and await is_admin(tx, origin):
        return contest
    raise RefusedError(Reason.NOT_ORGANISER)


async def _require_impartial(tx: PlayerTransaction, origin: Origin, contest: Contest) -> None:
    """Refuse a starter who is no admin, once a rival has moved or lots have been drawn."""
    if contest.starter != tx.actor.key:
        return
    best = await standings_of(tx.store, contest).rows(0, 2)
    has_rival = contest.rounds or any(r.entry.is_placed and r.key != tx.actor.key for r in best)
    if has_rival and not await is_admin(tx, origin):
        raise RefusedError(Reason.RIVAL_HAS_PLAYED)


async def extend_tournament(tx: PlayerTransaction, action: ExtendTournament) -> Organised:
    """Move the deadline back. In a knockout, it is the present round that gets the time."""
    tournament = await _require_organiser(tx, action.origin)
    await _require_impartial(tx, action.origin, tournament)
    if action.seconds < SHORTEST_SECONDS:
        raise ValueError(f"a tournament cannot be extended by {action.seconds} seconds")
    request = short_id(tx.actor.key, tx.request_id)

    def lengthen(contest: Contest) -> None:
        if contest.id != tournament.playing_id or not contest.is_running(tx.now):
            raise RefusedError(Reason.NOT_STARTED)
        if contest.ends + action.seconds > contest.starts + LONGEST_CONTEST:
            raise RefusedError(Reason.TOO_LONG)
        if contest.extended_by != request:  # The request may be run again.
            contest.extended_by = request
            contest.ends += action.seconds

    extended = await change_contest(tx.store, tournament.playing_id, lengthen) or tournament
    await refresh_posts(tx.services, tournament, delay=0)
    return Organised(summary_of(extended))


async def repeat_weekly(tx: PlayerTransaction, action: RepeatWeekly) -> Done:
    group = await require_group(tx, action.origin)
    if group.weekly and group.weekly.starter != tx.actor.key:
        await require_admin(tx, action.origin)
    if action.is_on:
        await require_may_repeat(tx, action.origin, group)
        await make_weekly(tx.services, await _require_organiser(tx, action.origin))
    else:
        await stop_weekly(tx.services, group.key)
    return Done()


async def start_race(tx: PlayerTransaction, action: StartRace) -> Done:
    contest = await _require_organiser(tx, action.origin, action.contest_id)
    if contest.state is not State.LOBBY or action.contest_id not in ("", contest.id):
        raise RefusedError(Reason.ALREADY_STARTED)
    await start_now(tx.services, contest.id)
    return Done()


async def move_posts(tx: PlayerTransaction, action: MovePosts) -> Done:
    key = (await require_group(tx, await require_admin(tx, action.origin))).key
    thread = action.origin.chat.thread

    def move_group(group: Group) -> None:
        group.thread, group.has_lost_channel = thread, False
        if group.weekly:
            group.weekly.thread, group.weekly.unplayed = thread, 0

    def move_venue(contest: Contest) -> None:
        venue = contest.venue(key)
        if venue and contest.is_on(tx.now) and (venue.thread != thread or not venue.message):
            venue.thread, venue.message, venue.shown = thread, "", ""

    def move_partner(partner: Group) -> None:
        for venue in partner.partners:
            venue.thread = thread if venue.group == key else venue.thread

    group = await change_group(tx.store, key, move_group)
    for partner in group.partners:
        await change_group(tx.store, partner.group, move_partner)
    for contest_id in filter(None, (group.tournament, group.previous, group.upcoming, group.daily)):
        await change_contest(tx.store, contest_id, move_venue)
        await tx.services.jobs.add(UpdatePosts(contest_id, key), tx.now)
    await tx.services.jobs.add(OpenWeekly(key), tx.now)
    return Done()


async def end_tournament(tx: PlayerTransaction, action: EndTournament) -> Done:
    """End it with a result. In a knockout, only the present round ends."""
    contest = await _require_organiser(tx, action.origin)
    await _require_impartial(tx, action.origin, contest)
    await stop_contest(tx.services, contest.playing_id, State.CLOSING)
    return Done()


async def cancel_tournament(tx: PlayerTransaction, action: CancelTournament) -> Cancelled:
    contest = await _require_organiser(tx, action.origin)
    await _require_impartial(tx, action.origin, contest)
    await call_off(tx, contest)
    return Cancelled()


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
    group, contest = await _require_tournament(tx, origin)
    if contest.home == group.key:
        await _require_impartial(tx, origin, await _require_organiser(tx, origin))
    else:
        await require_admin(tx, origin)
    return group, contest


def _may_moderate(group: Group, contest: Contest, entry: Entry) -> bool:
    """Whether this group moderates the entry. A linked group moderates only its own members."""
    return group.key in (contest.home, entry.group)
