"""The rules of a plain tournament, a race, and a knockout with its rounds.

Every step of a knockout bears repeating, because a round's id follows from its knockout's.
"""

import math
from functools import partial

from bot.contests.contest import (
    Contest,
    Kind,
    Round,
    State,
    change_contest,
    contest_space,
    load_contest,
    playing_contest,
)
from bot.contests.entries import Entry, entry_name, put_entry
from bot.contests.jobs import advance_at, refresh_posts
from bot.contests.lifecycle import create_contest, stop_contest
from bot.contests.rules import ContestRules
from bot.contests.services import Services
from bot.contests.standings import note_entered, standings_of
from bot.contests.summaries import ContestDetails
from bot.core.refusals import Reason, RefusedError
from bot.deals.supply import PROOF_RETRY_SECONDS
from bot.features.tournaments.records import SendRaceBoard
from bot.features.tournaments.rules.opening import claim_group
from bot.players.changes import Change, announce_change
from bot.players.games import SavedGame
from bot.storage.records import Transaction, load, transact
from bot.support.ids import short_id
from bot.workers.pool import WorkError
from engine.lines import Proof
from engine.variants import VARIANTS

_FIRST_MOVE_SECONDS = 2 * 60
_NEXT_MOVE_SECONDS = 5 * 60
"""How long a race waits for someone's next move, once another player has finished."""
MAX_KNOCKOUT_ENTRANTS = 16
_LONGEST_KNOCKOUT = 60 * 24 * 3600
"""Four of the longest rounds fit in this. A knockout normally ends with its final, long before."""


class TournamentRules(ContestRules):
    """A plain tournament, which can be joined at any time until its deadline."""

    async def while_running(self, services: Services, contest: Contest) -> float:
        if not contest.is_scheduled:
            return contest.ends
        keys = await standings_of(services.store, contest).player_keys()
        await _announce_start(services, contest.id, keys)
        # Its lobby's post may be days old, so it gets a new one.
        begun = await _begin_on_schedule(services, contest, posts_anew=True)
        await refresh_posts(services, begun, delay=0)
        return begun.ends


class LobbyRules(ContestRules):
    """A contest that can be joined only before it starts."""

    def takes_entries(self, contest: Contest, now: float) -> bool:
        return contest.state is State.LOBBY


class RaceRules(LobbyRules):
    starts_together = True
    post_seconds = 7

    async def may_start_early(self, services: Services, contest: Contest) -> bool:
        """One that was given a start time keeps it, since others may come then."""
        entries = [row.entry async for row in standings_of(services.store, contest).all_rows()]
        are_ready = [entry.is_ready for entry in entries if not entry.disqualified]
        return not contest.is_scheduled and len(are_ready) > 1 and all(are_ready)

    def closes_early(self, contest: Contest) -> bool:
        return True

    def waits_until(self, contest: Contest, saved: SavedGame | None) -> float:
        if saved is None or not saved.game.moves:
            return ((saved and saved.shown) or contest.starts) + _FIRST_MOVE_SECONDS
        return (saved.played_at or contest.ends) + _NEXT_MOVE_SECONDS

    async def while_running(self, services: Services, contest: Contest) -> float:
        """Send each entrant their board. A race that nobody entered is cancelled."""
        contest = await _begin_on_schedule(services, contest)
        keys = await standings_of(services.store, contest).player_keys()
        if not keys:
            await stop_contest(services, contest.id, State.CANCELLED)
        for key in keys:
            await services.jobs.add(SendRaceBoard(contest.id, key), services.clock())
            announce_change(services.announcements, key, Change(contest.id))  # For an open page.
        await refresh_posts(services, contest, delay=0)
        return contest.ends


async def _announce_start(services: Services, contest_id: str, keys: list[str]) -> None:
    for subscriber in services.features.on_contest_begun:
        await subscriber(services, contest_id, keys)


async def _begin_on_schedule(
    services: Services, contest: Contest, *, posts_anew: bool = False
) -> Contest:
    """If the contest was waiting for its start time, make it the tournament of its groups."""
    if not contest.is_scheduled:
        return contest
    for venue in contest.venues:
        await claim_group(services, venue.group, contest.id, takes_over=True)

    def begin(contest: Contest) -> None:
        contest.is_scheduled = False
        if posts_anew:
            contest.forget_posts()

    return await change_contest(services.store, contest.id, begin) or contest


class KnockoutRules(LobbyRules):
    max_entrants = MAX_KNOCKOUT_ENTRANTS

    def length(self, contest: Contest) -> float:
        return _LONGEST_KNOCKOUT

    async def contest_for(self, services: Services, contest: Contest, user_key: str) -> Contest:
        if contest.state is State.LOBBY:
            return contest
        present = await playing_contest(services.store, contest)
        if contest.rounds and user_key not in contest.rounds[-1].players:
            was_in = user_key in contest.rounds[0].players
            raise RefusedError(Reason.NOT_IN_THIS_ROUND if was_in else Reason.TOO_LATE_TO_JOIN)
        if contest.rounds and user_key in byes_of(contest.rounds[-1]):
            raise RefusedError(Reason.HAS_BYE)
        if present.kind is not Kind.ROUND or not present.is_on(services.clock()):
            raise RefusedError(Reason.NOT_STARTED)
        return await services.rules_of(present).contest_for(services, present, user_key)

    async def while_running(self, services: Services, contest: Contest) -> float:
        return await _advance_knockout(services, await _begin_on_schedule(services, contest))


class RoundRules(ContestRules):
    """One round of a knockout. The knockout enters its players, and nobody else can join."""

    def takes_entries(self, contest: Contest, now: float) -> bool:
        return False

    def closes_early(self, contest: Contest) -> bool:
        return True

    async def contest_for(self, services: Services, contest: Contest, user_key: str) -> Contest:
        if await standings_of(services.store, contest).row_of(user_key) is None:
            raise RefusedError(Reason.NOT_IN_THIS_ROUND)
        return contest


def pairs(players: list[str]) -> list[tuple[str, str]]:
    return list(zip(players[::2], players[1::2], strict=True))


def byes_of(round_: Round) -> list[str]:
    """The players who have no rival in a round."""
    return [one or other for one, other in pairs(round_.players) if bool(one) != bool(other)]


def champion_of(knockout: ContestDetails) -> str:
    """The key of the last player left in; empty unless it has ended with one."""
    has_result = knockout.rounds and knockout.state in (State.CLOSING, State.CLOSED)
    winners = list(filter(None, knockout.rounds[-1].winners)) if has_result else []
    return winners[0] if len(winners) == 1 else ""


async def _advance_knockout(services: Services, knockout: Contest) -> float:
    """Draw lots or decide the last round, then open the next. Returns when to look again."""
    store, now = services.store, services.clock()
    entries = {row.key: row.entry async for row in standings_of(store, knockout).all_rows()}
    if not knockout.rounds:
        entered = [key for key, entry in entries.items() if not entry.disqualified]
        if len(entered) < 2:
            return await _end(services, knockout, State.CANCELLED)
        players = _draw_lots(knockout, entered)
    else:
        last = await load_contest(store, knockout.playing_id)
        if last is None or not last.settled:
            return knockout.ends
        results = {row.key: row.entry async for row in standings_of(store, last).all_rows()}
        last_pairs = pairs(knockout.rounds[-1].players)
        players = [_winner(knockout, pair, entries, results) for pair in last_pairs]
        await change_contest(store, knockout.id, partial(_note_winners, last.id, players))
        left = list(filter(None, players))
        if len(left) < 2:
            has_won = bool(left) and await _has_played(services, knockout, left[0])
            return await _end(services, knockout, State.CLOSING if has_won else State.CANCELLED)
    try:
        await _open_round(services, knockout, players, entries)
    except WorkError:
        return now + PROOF_RETRY_SECONDS
    return knockout.ends


async def _has_played(services: Services, knockout: Contest, key: str) -> bool:
    """Whether a player has made a move in any round, rather than having only byes."""
    for round_ in knockout.rounds:
        entry = await load(services.store, contest_space(round_.contest), entry_name(key), Entry)
        if entry and entry.is_placed:
            return True
    return False


def _draw_lots(knockout: Contest, keys: list[str]) -> list[str]:
    """Pair the players by lot, which the secret seed decides. A pair has at most one bye."""
    drawn = sorted(keys, key=lambda key: short_id(knockout.seed, key))
    byes = 2 ** math.ceil(math.log2(len(drawn))) - len(drawn)
    return [place for key in drawn[:byes] for place in (key, "")] + drawn[byes:]


def _winner(
    knockout: Contest, pair: tuple[str, str], entries: dict[str, Entry], results: dict[str, Entry]
) -> str:
    """Decide a pair. A tie goes to the quicker win, then to the player higher in the bracket.

    Whoever had a game and made no move is out, even if their rival made none either.
    """

    def standing(key: str) -> tuple[float, int]:
        entry = results.get(key)
        if entry is None:
            return 0, 0  # A bye.
        return entry.standing(knockout.terms.order), entry.result.seconds if entry.result else 0

    still_in = [key for key in pair if key in entries and not entries[key].disqualified]
    still_in = [key for key in still_in if key not in results or results[key].is_placed]
    return min(still_in, key=standing, default="")


def _note_winners(round_id: str, winners: list[str], knockout: Contest) -> None:
    if knockout.playing_id == round_id:
        knockout.rounds[-1].winners = winners


async def _open_round(
    services: Services, knockout: Contest, players: list[str], entries: dict[str, Entry]
) -> None:
    terms, now = knockout.terms, services.clock()
    deal = Proof(knockout.seed, knockout.proof)
    if knockout.rounds:
        deal = await services.deals.ranked(VARIANTS[terms.variant], terms.suits)
    round_id = short_id(knockout.id, str(len(knockout.rounds)))
    playing = [key for pair in pairs(players) if all(pair) for key in pair]
    opened = Contest(
        id=round_id,
        kind=Kind.ROUND,
        terms=terms,
        seed=deal.seed,
        proof=deal.line,
        state=State.RUNNING,
        starts=now,
        ends=now + terms.length,
        home=knockout.home,
        venues=[],
        friendly=knockout.friendly,
        is_by_member=knockout.is_by_member,
        parent=knockout.id,
    )
    opened = await create_contest(services, opened)

    async def enter_players(records: Transaction) -> None:
        for key in playing:
            if not await records.get(entry_name(key), Entry):
                entry = Entry(name=entries[key].name, group=entries[key].group)
                put_entry(records, opened, key, entry)

    def add_round(knockout: Contest) -> None:
        if knockout.playing_id != round_id:
            knockout.rounds.append(Round(round_id, players))
            knockout.forget_posts()  # Each round gets a post of its own.

    await transact(services.store, contest_space(round_id), enter_players)
    if not playing:  # Everyone who is left has a bye.
        await _end(services, opened, State.CLOSING)
        await advance_at(services, round_id, now)
    for key in playing:
        await note_entered(services, key, round_id, entries[key].group)
    await _announce_start(services, round_id, playing)
    await change_contest(services.store, knockout.id, add_round)
    await refresh_posts(services, knockout, delay=0)


async def _end(services: Services, contest: Contest, state: State) -> float:
    """End a knockout or a round. Returns now, which is when to look at it again."""
    now = services.clock()

    def change(contest: Contest) -> None:
        if contest.state is State.RUNNING:
            contest.state = state
            contest.ends = now

    await change_contest(services.store, contest.id, change)
    return now
