"""Creating a contest, starting it, closing it, and deleting it when it is old.

Each step can be repeated, so a process may die anywhere in it. The final standings are gathered
from the entrants' own games, whatever was or was not reported during play.
"""

from functools import partial

from bot.contests.contest import (
    CONTEST,
    Contest,
    State,
    change_contest,
    contest_space,
    load_contest,
)
from bot.contests.entries import STANDINGS, entry_name
from bot.contests.jobs import AdvanceContest, GatherResult, advance_at, refresh_posts
from bot.contests.services import Services
from bot.contests.standings import earned_rows, report_result, standings_of
from bot.players.changes import Change, announce_change
from bot.players.games import SavedGame
from bot.players.keys import game_name, player_space
from bot.players.statistics import tally
from bot.storage.base import Rank, Store, Write
from bot.storage.records import Transaction, create_record, load, transact
from engine.tactics.merits import no_moves_left

KEPT_FOR = 90 * 24 * 3600
_LATE_START_SECONDS = 10 * 60
"""However short a contest is, it still starts this late."""


async def create_contest(services: Services, contest: Contest) -> Contest:
    """Store a new contest. If one with that id exists already, it is returned unchanged."""
    # The job comes first, so that no crash can leave a contest that never closes.
    first_due = contest.starts if contest.state is State.LOBBY else contest.ends
    await advance_at(services, contest.id, first_due)
    return await create_record(services.store, contest_space(contest.id), CONTEST, contest)


async def advance_contest(services: Services, job: AdvanceContest) -> float | None:
    """Do whatever is due, and return when something next is."""
    now = services.clock()

    def follow_the_clock(contest: Contest) -> None:
        too_late = max(contest.ends, contest.starts + _LATE_START_SECONDS)
        if contest.state is State.LOBBY and now >= too_late:
            contest.state, contest.is_skipped, contest.ends = State.CANCELLED, True, now
        elif now >= contest.starts:
            _leave_lobby(services, contest)
        if contest.state is State.RUNNING and now >= contest.ends:
            contest.state = State.CLOSING

    contest = await change_contest(services.store, job.contest_id, follow_the_clock)
    if contest is None:
        return None
    if contest.state is State.LOBBY:
        if await services.rules_of(contest).may_start_early(services, contest):
            await start_now(services, contest.id)
        return contest.starts
    if contest.state is State.RUNNING:
        return await services.rules_of(contest).while_running(services, contest)
    if not contest.settled:
        await _settle(services, contest)
    elif now >= contest.ends + KEPT_FOR:
        await _delete(services.store, contest)
        return None
    await refresh_posts(services, contest, delay=0)
    if contest.parent:
        await advance_at(services, contest.parent, services.clock())
    return contest.ends + KEPT_FOR


async def gather_result(services: Services, job: GatherResult) -> float | None:
    """Report a game that has just ended, and close its contest if that need wait for nobody.

    Returns when to look again, if the contest will stop waiting for someone by then.
    """
    store = services.store
    if saved := await load_game_of(store, job.user_key, job.contest_id):
        await report_result(services, job.user_key, saved)
    contest = await load_contest(store, job.contest_id)
    if contest is None or not contest.is_running(services.clock()):
        return None
    rules = services.rules_of(contest)
    if not rules.closes_early(contest):
        return None
    async for row in standings_of(store, contest).all_rows():
        if row.entry.is_done:
            continue
        saved = await load_game_of(store, row.key, contest.id)
        if saved and saved.game.moves and no_moves_left(saved.view()):
            continue
        until = rules.waits_until(contest, saved)
        if until is None or services.clock() < until:
            return until
    await stop_contest(services, contest.id, State.CLOSING)
    return None


async def load_game_of(store: Store, user_key: str, contest_id: str) -> SavedGame | None:
    """Read an entrant's game, which is stored with its player."""
    return await load(store, player_space(user_key), game_name(contest_id), SavedGame)


async def stop_contest(services: Services, contest_id: str, state: State) -> None:
    """End a contest now: CLOSING gives a result, and CANCELLED gives none."""
    now = services.clock()

    def change(contest: Contest) -> None:
        if contest.is_on(now):
            contest.state = state
            contest.ends = now

    contest = await change_contest(services.store, contest_id, change)
    await advance_at(services, contest_id, now)
    if contest and contest.rounds:
        await stop_contest(services, contest.playing_id, state)


async def start_now(services: Services, contest_id: str) -> None:
    """Take a contest out of its lobby ahead of time."""
    await change_contest(services.store, contest_id, partial(_leave_lobby, services))
    await advance_at(services, contest_id, services.clock())


def _leave_lobby(services: Services, contest: Contest) -> None:
    if contest.state is State.LOBBY:
        contest.state = State.RUNNING
        contest.starts = services.clock()
        contest.ends = contest.starts + services.rules_of(contest).length(contest)


async def _settle(services: Services, contest: Contest) -> None:
    """End every entrant's game, count the results, and mark the contest as closed."""
    store = services.store
    table = standings_of(store, contest)
    keys = await table.player_keys()
    ended_at = {}
    for key in keys:
        if saved := await transact(store, player_space(key), partial(_end_game, contest)):
            await report_result(services, key, saved)
            if saved.ended and (saved.game.won or saved.resignation is not None):
                ended_at[key] = saved.ended
    if contest.state is State.CLOSING:
        rows = earned_rows(contest, [row async for row in table.all_rows()])
        await services.rules_of(contest).count_results(services, contest, rows, ended_at)

    def finish(contest: Contest) -> None:
        contest.settled = True
        if contest.state is State.CLOSING:
            contest.state = State.CLOSED

    await change_contest(store, contest.id, finish)
    for key in keys:
        announce_change(services.announcements, key, Change(contest.id))


async def _end_game(contest: Contest, records: Transaction) -> SavedGame | None:
    """End an entrant's game. A move that is still in flight starts over, and finds it ended."""
    saved = await records.get(game_name(contest.id), SavedGame)
    if saved and not saved.is_over:
        saved.ended = contest.ends
        saved.practice |= contest.state is State.CANCELLED
        await tally(records, saved)
        records.put(game_name(contest.id), saved)
    return saved


async def _delete(store: Store, contest: Contest) -> None:
    space = contest_space(contest.id)
    for key in await standings_of(store, contest).player_keys():
        await store.commit(space, {}, [Write(entry_name(key), None)], [Rank(STANDINGS, key, None)])
    await store.commit(space, {}, [Write(CONTEST, None)])
