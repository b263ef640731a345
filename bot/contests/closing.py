"""Starting a race, closing a contest, and deleting it when it is old.

Each step can be repeated, so a process may die anywhere in it. The final standings are gathered
from the entrants' own games, whatever was or was not reported during play.
"""

from functools import partial

from bot.contests import dailies, duels, entries, knockouts, ratings, schedule, seasons, standings
from bot.contests.contest import CONTEST, Contest, Kind, State, contest_space, load_contest
from bot.contests.entries import STANDINGS, entry_name
from bot.contests.groups import Group, change_group, load_group
from bot.contests.opening import change_contest, claim_group
from bot.contests.services import Services
from bot.contests.standings import Row
from bot.players.changes import Change, announce_change
from bot.players.games import SavedGame
from bot.players.keys import game_name, player_space
from bot.players.statistics import tally
from bot.storage.base import Rank, Write
from bot.storage.records import Transaction, load, transact
from engine.tactics.merits import no_moves_left

KEPT_FOR = 90 * 24 * 3600
_TO_MAKE_A_FIRST_MOVE = 2 * 60
_TO_MAKE_ANOTHER = 5 * 60
"""Seconds for which a race waits for someone, once another has finished."""


async def tick(services: Services, contest_id: str) -> float | None:
    """Do whatever is due. Returns when something next is."""
    contest = await change_contest(services, contest_id, partial(_advance, services.clock()))
    if contest is None:
        return None
    if contest.state is State.LOBBY:
        return contest.starts
    if contest.state is State.RUNNING:
        if contest.is_scheduled:
            contest = await _keep_appointment(services, contest)
        if contest.kind is Kind.KNOCKOUT:
            return await knockouts.advance(services, contest)
        if contest.kind is Kind.RACE:
            await _start_race(services, contest)
        return contest.ends
    if not contest.settled:
        await _settle(services, contest)
    elif services.clock() >= contest.ends + KEPT_FOR and not await _is_latest(services, contest):
        await _purge(services, contest)
        return None
    await schedule.refresh_posts(services, contest, delay=0)
    if contest.parent:
        await schedule.tick_at(services, contest.parent, services.clock())
    return services.clock() + KEPT_FOR


async def gather(services: Services, contest_id: str, user_key: str) -> float | None:
    """Report a game that has just ended, and end a race or duels that nobody is still playing.

    Returns when to look again, if some may only be thinking.
    """
    store = services.store
    if saved := await load(store, player_space(user_key), game_name(contest_id), SavedGame):
        await entries.report(services, user_key, saved)
    contest = await load_contest(store, contest_id)
    if contest and contest.closes_early and contest.is_running(services.clock()):
        if contest.kind is Kind.DUEL and not contest.rivalry:
            return None
        async for row in standings.all_rows(store, contest_id):
            until = await _counts_as_playing_until(services, contest, row)
            if services.clock() < until:
                return until if contest.kind is Kind.RACE else None
        await stop(services, contest_id, State.CLOSING)
    return None


async def _counts_as_playing_until(services: Services, contest: Contest, row: Row) -> float:
    if row.entry.disqualified or (row.entry.result and row.entry.result.over):
        return 0
    saved = await load(services.store, player_space(row.key), game_name(contest.id), SavedGame)
    if saved and saved.game.moves and no_moves_left(saved.view()):
        return 0
    if contest.kind is not Kind.RACE:
        return contest.ends
    if saved is None or not saved.game.moves:
        return contest.starts + _TO_MAKE_A_FIRST_MOVE
    return (saved.played_at or contest.ends) + _TO_MAKE_ANOTHER


async def stop(services: Services, contest_id: str, state: State) -> None:
    """End it now: CLOSING for a result, CANCELLED for none."""
    now = services.clock()

    def change(contest: Contest) -> None:
        if contest.is_on(now):
            contest.state = state
            contest.ends = now

    contest = await change_contest(services, contest_id, change)
    await schedule.tick_at(services, contest_id, now)
    if contest and contest.rounds:
        await stop(services, contest.playing_id, state)


async def start_now(services: Services, contest_id: str) -> None:
    now = services.clock()
    await change_contest(services, contest_id, partial(_leave_lobby, now))
    await schedule.tick_at(services, contest_id, now)


def _leave_lobby(now: float, contest: Contest) -> None:
    if contest.state is State.LOBBY:
        contest.state = State.RUNNING
        contest.starts = now
        is_knockout = contest.kind is Kind.KNOCKOUT
        contest.ends = now + (knockouts.LONGEST_KNOCKOUT if is_knockout else contest.terms.length)


def _advance(now: float, contest: Contest) -> None:
    if now >= contest.starts:
        _leave_lobby(now, contest)
    if contest.state is State.RUNNING and now >= contest.ends:
        contest.state = State.CLOSING


async def _keep_appointment(services: Services, contest: Contest) -> Contest:
    """A tournament's start time has come. Its lobby's post may be days old, so it gets another."""
    for venue in contest.venues:
        await claim_group(services, venue.group, contest.id, takes_over=True)
    if contest.kind is Kind.TOURNAMENT:
        for key in await standings.entrant_keys(services.store, contest.id):
            await services.jobs.add(schedule.RemindOfStart(key, contest.id), services.clock())

    def begin(contest: Contest) -> None:
        contest.is_scheduled = False
        for venue in contest.venues if contest.kind is Kind.TOURNAMENT else ():
            venue.message = venue.shown = ""

    begun = await change_contest(services, contest.id, begin) or contest
    if contest.kind is Kind.TOURNAMENT:
        await schedule.refresh_posts(services, begun, delay=0)
    return begun


async def _start_race(services: Services, contest: Contest) -> None:
    keys = await standings.entrant_keys(services.store, contest.id)
    if not keys:
        await stop(services, contest.id, State.CANCELLED)
    for key in keys:
        await schedule.send_board(services, contest.id, key)
    await schedule.refresh_posts(services, contest, delay=0)


async def _settle(services: Services, contest: Contest) -> None:
    store = services.store
    keys = await standings.entrant_keys(store, contest.id)
    endings = {}
    for key in keys:
        if saved := await transact(store, player_space(key), partial(_seal, contest)):
            await entries.report(services, key, saved)
            if saved.ended and (saved.game.won or saved.resignation is not None):
                endings[key] = saved.ended
    if contest.state is State.CLOSING and contest.kind is Kind.DUEL:
        await duels.settle(services, contest, endings)
    elif contest.state is State.CLOSING:
        await _count_for_groups(services, contest)

    def finish(contest: Contest) -> None:
        contest.settled = True
        if contest.state is State.CLOSING:
            contest.state = State.CLOSED

    await change_contest(services, contest.id, finish)
    for key in keys:
        announce_change(services.announcements, key, Change(contest.id))


async def _count_for_groups(services: Services, contest: Contest) -> None:
    store = services.store
    rows = ratings.rated_rows(contest, [row async for row in standings.all_rows(store, contest.id)])
    for key in dict.fromkeys(row.entry.group for row in rows):
        group = await load_group(store, key)
        await dailies.note_played(services, group, contest.day or group.today(contest.ends))
        if not contest.friendly:
            await ratings.rate(store, group, contest, rows)
            await seasons.score(services, group, contest, rows)

    def note(group: Group) -> None:
        if contest.kind is Kind.DAILY and any(row.entry.has_won for row in rows):
            group.streak.extend(contest.day)
        if contest.kind is not Kind.DAILY and group.weekly:
            group.weekly.unplayed = 0

    if rows:
        await change_group(store, contest.home, note)


async def _seal(contest: Contest, records: Transaction) -> SavedGame | None:
    """End an entrant's game. A move that is still in flight starts over, and finds it ended."""
    saved = await records.get(game_name(contest.id), SavedGame)
    if saved and not saved.is_over:
        saved.ended = contest.ends
        saved.practice |= contest.state is State.CANCELLED
        await tally(records, saved)
        records.put(game_name(contest.id), saved)
    return saved


async def _is_latest(services: Services, contest: Contest) -> bool:
    groups = [await load_group(services.store, venue.group) for venue in contest.venues]
    return any(contest.id in (group.tournament, group.previous, group.daily) for group in groups)


async def _purge(services: Services, contest: Contest) -> None:
    space = contest_space(contest.id)
    for key in await standings.entrant_keys(services.store, contest.id):
        await services.store.commit(
            space, {}, [Write(entry_name(key), None)], [Rank(STANDINGS, key, None)]
        )
    await services.store.commit(space, {}, [Write(CONTEST, None)])
