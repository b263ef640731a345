"""A knockout's bracket: drawing it, opening each round, and deciding each duel.

Every step bears repeating, because a round's id follows from its knockout's.
"""

import math
from functools import partial

from bot.contests import schedule, standings
from bot.contests.contest import Contest, Kind, Round, State, contest_space, load_contest, short_id
from bot.contests.entries import Entry, entry_name, put_entry
from bot.contests.opening import change_contest, create_contest
from bot.contests.services import Services
from bot.players.keys import ENTERED, player_space
from bot.storage.base import Rank
from bot.storage.records import Transaction, transact
from bot.workers.pool import WorkError
from engine.lines import Proof
from engine.variants import VARIANTS

_PROVE_AGAIN_AFTER = 10
LONGEST_KNOCKOUT = 60 * 24 * 3600
"""Four of the longest rounds fit in this. Its own deadline is only a backstop."""


def pairs(players: list[str]) -> list[tuple[str, str]]:
    return list(zip(players[::2], players[1::2], strict=True))


def champion_of(knockout: Contest) -> str:
    winners = knockout.rounds[-1].winners if knockout.rounds else []
    return winners[0] if len(winners) == 1 else ""


async def advance(services: Services, knockout: Contest) -> float:
    """Go on as far as the rounds allow. Returns when to look again; a round's close asks too."""
    store, now = services.store, services.clock()
    entries = {row.key: row.entry async for row in standings.all_rows(store, knockout.id)}
    if not knockout.rounds:
        entered = [key for key, entry in entries.items() if not entry.disqualified]
        if len(entered) < 2:
            return await _end(services, knockout, State.CANCELLED)
        players = _draw(knockout, entered)
    else:
        last = await load_contest(store, knockout.playing_id)
        if last is None or not last.settled:
            return knockout.ends
        results = {row.key: row.entry async for row in standings.all_rows(store, last.id)}
        if results and not any(entry.is_placed for entry in results.values()):
            return await _end(services, knockout, State.CANCELLED)
        players = [
            _winner(knockout, pair, entries, results) for pair in pairs(knockout.rounds[-1].players)
        ]
        await change_contest(services, knockout.id, partial(_note_winners, last.id, players))
        if len(players) == 1:
            return await _end(services, knockout, State.CLOSING)
    try:
        await _open_round(services, knockout, players, entries)
    except WorkError:
        return now + _PROVE_AGAIN_AFTER
    return knockout.ends


def _draw(knockout: Contest, keys: list[str]) -> list[str]:
    """By lot, which the secret seed decides. Byes fill the bracket, at most one to a pair."""
    drawn = sorted(keys, key=lambda key: short_id(knockout.seed, key))
    byes = 2 ** math.ceil(math.log2(len(drawn))) - len(drawn)
    return [place for key in drawn[:byes] for place in (key, "")] + drawn[byes:]


def _winner(
    knockout: Contest, pair: tuple[str, str], entries: dict[str, Entry], results: dict[str, Entry]
) -> str:
    """A tie goes to the quicker win, and then to the player who is higher in the bracket."""

    def standing(key: str) -> tuple[float, int]:
        entry = results.get(key)
        if entry is None:
            return 0, 0  # A bye.
        return entry.standing(knockout.terms.order), entry.result.seconds if entry.result else 0

    still_in = [key for key in pair if key in entries and not entries[key].disqualified]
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
    opened = await create_contest(
        services,
        Contest(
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
            parent=knockout.id,
        ),
    )

    async def seat_players(records: Transaction) -> None:
        for key in playing:
            if not await records.get(entry_name(key), Entry):
                entry = Entry(name=entries[key].name, group=entries[key].group)
                put_entry(records, opened, key, entry)

    def add_round(knockout: Contest) -> None:
        if knockout.playing_id != round_id:
            knockout.rounds.append(Round(round_id, players))
            for venue in knockout.venues:
                venue.message = venue.shown = ""  # Each round gets a post of its own.

    await transact(services.store, contest_space(round_id), seat_players)
    if not playing:  # Everyone who is left has a bye.
        await _end(services, opened, State.CLOSING)
        await schedule.tick_at(services, round_id, now)
    for key in playing:
        entered = Rank(ENTERED, f"{round_id} {entries[key].group}", now)
        await services.store.commit(player_space(key), {}, [], [entered])
        await services.jobs.add(schedule.RemindOfStart(key, round_id), now)
    await change_contest(services, knockout.id, add_round)
    await schedule.refresh_posts(services, knockout, delay=0)


async def _end(services: Services, knockout: Contest, state: State) -> float:
    now = services.clock()

    def change(knockout: Contest) -> None:
        if knockout.state is State.RUNNING:
            knockout.state = state
            knockout.ends = now

    await change_contest(services, knockout.id, change)
    return now
