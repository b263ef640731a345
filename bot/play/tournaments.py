"""Starting and stopping a group's tournament."""

from functools import partial

from bot.contests import closing, schedule, standings, weekly
from bot.contests.contest import Contest, Kind, State, Venue, load_contest, short_id
from bot.contests.groups import Group, change_group
from bot.contests.opening import (
    GroupBusyError,
    change_contest,
    invite_group,
    open_tournament,
)
from bot.play.access import (
    adopt_language,
    note_interference,
    require_admin,
    require_group,
    require_organiser,
)
from bot.play.contest_actions import (
    CancelTournament,
    EndTournament,
    ExtendTournament,
    Rematch,
    RepeatWeekly,
    RestrictStarts,
    StartRace,
    StartTournament,
)
from bot.play.outcomes import Cancelled, Done, Organised
from bot.play.refusals import Reason, Refusal, RefusedError
from bot.play.searches import Search
from bot.play.seat import Seat
from bot.play.snapshots import ContestSummary
from bot.players.keys import ENTERED
from engine.errors import BadSeedError
from engine.lines import Proof
from engine.seeds import normal_seed
from engine.variants import SUIT_COUNTS, VARIANTS

MAX_STARTS = 100
"""For each group and day."""
SHORTEST_SECONDS = 1
LONGEST_SECONDS = 14 * 24 * 3600
LONGEST_WAIT = 14 * 24 * 3600


async def start(seat: Seat, action: StartTournament) -> Organised | Search[Organised]:
    origin, terms = action.origin, action.terms
    if terms.variant not in VARIANTS or terms.suits not in SUIT_COUNTS:
        raise ValueError(f"there is no game {terms.variant} with {terms.suits} suits")
    if terms.length < SHORTEST_SECONDS:
        raise ValueError(f"a tournament cannot last {terms.length} seconds")
    group = await require_group(seat, origin)
    if action.starts_at is not None and not 0 < action.starts_at - seat.now <= LONGEST_WAIT:
        raise RefusedError(Reason.BAD_START_TIME)
    if action.seed is None:
        return await _prove_and_open(seat, action, group, group.partners)
    try:
        named_deal = Proof(normal_seed(action.seed), line="")
    except BadSeedError as error:
        raise RefusedError(Refusal(Reason.ILLEGAL, error=error)) from None
    return await _open(action, group, group.partners, seat, named_deal)


async def rematch(seat: Seat, action: Rematch) -> Search[Organised]:
    group = await require_group(seat, action.origin)
    last = await load_contest(seat.services.store, action.contest_id or group.tournament)
    if last is None or last.kind is Kind.DAILY or not last.venue(group.key):
        raise RefusedError(Reason.NO_TOURNAMENT)
    guests = [venue for venue in (*last.venues, *group.partners) if venue.group != group.key]
    return await _prove_and_open(seat, StartTournament(action.origin, last.terms), group, guests)


async def extend(seat: Seat, action: ExtendTournament) -> Organised:
    """A knockout's present round gets the time."""
    tournament = await require_organiser(seat, action.origin)

    def lengthen(contest: Contest) -> None:
        if contest.id != tournament.playing_id or not contest.is_running(seat.now):
            raise RefusedError(Reason.NOT_STARTED)
        if contest.ends + action.seconds > contest.starts + LONGEST_SECONDS:
            raise RefusedError(Reason.TOO_LONG)
        if contest.extended_by != request:  # The request may be run again.
            contest.extended_by = request
            contest.ends += action.seconds

    if action.seconds < SHORTEST_SECONDS:
        raise ValueError(f"a tournament cannot be extended by {action.seconds} seconds")
    request = short_id(seat.user.key, seat.request_id)
    extended = await change_contest(seat.services, tournament.playing_id, lengthen) or tournament
    await schedule.refresh_posts(seat.services, tournament, delay=0)
    return Organised(ContestSummary.of(extended))


async def repeat_weekly(seat: Seat, action: RepeatWeekly) -> Done:
    group = await require_group(seat, action.origin)
    if group.weekly and group.weekly.starter != seat.user.key:
        await require_admin(seat, action.origin)
    if not action.is_on:
        await weekly.stop_weekly(seat.services, group.key)
        return Done()
    contest = await require_organiser(seat, action.origin)
    await weekly.repeat_weekly(seat.services, contest)
    return Done()


async def start_race(seat: Seat, action: StartRace) -> Done:
    contest = await require_organiser(seat, action.origin, action.contest_id)
    if contest.state is not State.LOBBY or action.contest_id not in ("", contest.id):
        raise RefusedError(Reason.ALREADY_STARTED)
    await closing.start_now(seat.services, contest.id)
    return Done()


async def end(seat: Seat, action: EndTournament) -> Done:
    """Of a knockout, only the present round ends."""
    contest = await require_organiser(seat, action.origin)
    if await _is_anyone_else_playing(seat, contest):
        await note_interference(seat, action.origin, contest)
    await closing.stop(seat.services, contest.playing_id, State.CLOSING)
    return Done()


async def cancel(seat: Seat, action: CancelTournament) -> Cancelled:
    contest = await require_organiser(seat, action.origin)
    own = await standings.row_of(seat.services.store, contest, seat.user.key)
    best = await standings.page(seat.services.store, contest.playing_id, 0, 2)
    has_rival = any(row.entry.is_placed and row.key != seat.user.key for row in best)
    is_void = not (own and has_rival and await note_interference(seat, action.origin, contest))
    await closing.stop(seat.services, contest.id, State.CANCELLED if is_void else State.CLOSING)
    return Cancelled(is_void)


async def _is_anyone_else_playing(seat: Seat, contest: Contest) -> bool:
    async for row in standings.all_rows(seat.services.store, contest.playing_id):
        is_done = row.entry.disqualified or (row.entry.result and row.entry.result.over)
        if row.key != seat.user.key and not is_done:
            return True
    return False


async def restrict_starts(seat: Seat, action: RestrictStarts) -> Done:
    def change(group: Group) -> None:
        group.admins_only = action.admins_only

    group = await require_group(seat, await require_admin(seat, action.origin))
    await change_group(seat.services.store, group.key, change)
    return Done()


async def _prove_and_open(
    seat: Seat, action: StartTournament, group: Group, guests: list[Venue]
) -> Search[Organised]:
    await _require_may_start(seat, action, group)
    terms = action.terms
    prove = partial(seat.services.deals.ranked, VARIANTS[terms.variant], terms.suits)
    return Search(prove, partial(_open, action, group, guests))


async def _open(
    action: StartTournament, group: Group, guests: list[Venue], seat: Seat, deal: Proof
) -> Organised:
    await _require_may_start(seat, action, group)
    await adopt_language(seat, action.origin, group)
    contest_id = _contest_id(seat, group)
    try:
        contest = await open_tournament(
            seat.services,
            contest_id,
            Venue(group.key, action.origin.chat.thread),
            action.terms,
            seat.user.key,
            deal,
            starts_at=action.starts_at,
            is_weekly=action.is_weekly,
        )
    except GroupBusyError:
        raise RefusedError(Reason.GROUP_BUSY) from None
    for guest in guests:
        contest = await invite_group(seat.services, contest, guest)
    if action.is_weekly:
        await weekly.repeat_weekly(seat.services, contest)
    seat.records.rank(ENTERED, f"{contest_id} {group.key}", seat.now)
    return Organised(ContestSummary.of(contest))


async def _require_may_start(seat: Seat, action: StartTournament, group: Group) -> None:
    """A group can have one tournament on, and one more waiting for its start time."""
    replaces_weekly = action.is_weekly and group.weekly and group.weekly.starter != seat.user.key
    if group.admins_only or replaces_weekly:
        await require_admin(seat, action.origin)
    in_the_way = group.tournament if action.starts_at is None else group.upcoming
    latest = await load_contest(seat.services.store, in_the_way)
    if latest and latest.is_on(seat.now) and latest.venue(group.key):
        is_this_request = latest.id == _contest_id(seat, group)
        if not is_this_request:
            raise RefusedError(Reason.GROUP_BUSY)
    if group.starts_on(group.today(seat.now)) >= MAX_STARTS:
        raise RefusedError(Refusal(Reason.TOO_MANY_STARTS, limit=MAX_STARTS))


def _contest_id(seat: Seat, group: Group) -> str:
    """It comes from the request, so running that again opens no second tournament."""
    return short_id(group.key, seat.user.key, seat.request_id)
