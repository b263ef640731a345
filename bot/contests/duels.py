"""Two players on a fresh, sealed deal. A duel is a contest that belongs to no group."""

import math

from bot.contests import schedule, standings
from bot.contests.contest import Contest, Kind, State, Terms
from bot.contests.entries import Result, enter
from bot.contests.groups import WORLD
from bot.contests.opening import change_contest, create_contest
from bot.contests.rivalries import Bout, change_rivalry, meet
from bot.contests.services import Services
from bot.players.identity import User
from bot.players.keys import ENTERED, player_space
from bot.storage.base import Rank
from engine.lines import Proof

DUEL_SECONDS = 3 * 24 * 3600


async def open_duel(
    services: Services, duel_id: str, terms: Terms, starter: User, deal: Proof
) -> Contest:
    now = services.clock()
    duel = await create_contest(
        services,
        Contest(
            id=duel_id,
            kind=Kind.DUEL,
            terms=Terms(terms.variant, terms.suits, terms.scoring, DUEL_SECONDS),
            seed=deal.seed,
            proof=deal.line,
            state=State.RUNNING,
            starts=now,
            ends=now + DUEL_SECONDS,
            home="",
            venues=[],
            starter=starter.key,
        ),
    )
    await take_seat(services, duel, starter)
    return duel


async def take_seat(services: Services, duel: Contest, user: User) -> None:
    """The second player gets the full time. Raises ContestFullError."""
    store, now = services.store, services.clock()
    await store.commit(player_space(user.key), {}, [], [Rank(ENTERED, f"{duel.id} {WORLD}", now)])
    await enter(services, duel.id, user, WORLD)
    names = {row.key: row.entry.name async for row in standings.all_rows(store, duel.id)}
    if len(names) < 2 or duel.rivalry:
        return
    rivalry_id = await meet(services, names, duel.terms)

    def begin(duel: Contest) -> None:
        if duel.is_running(now) and not duel.rivalry:
            duel.rivalry = rivalry_id
            duel.ends = now + DUEL_SECONDS

    await change_contest(services, duel.id, begin)


def bout_of(duel_id: str, results: dict[str, Result]) -> Bout:
    return Bout(duel_id, results, counts=all(result.moves for result in results.values()))


async def settle(services: Services, duel: Contest, endings: dict[str, float]) -> None:
    """Count it, and tell its players. ``endings`` has the time of each win or resignation."""
    rows = [row async for row in standings.all_rows(services.store, duel.id)]
    if len(rows) < 2 or not any(row.entry.is_placed for row in rows):
        return
    bout = bout_of(duel.id, {row.key: row.entry.result or Result() for row in rows})
    await change_rivalry(services.store, duel.rivalry, lambda rivalry: rivalry.count(bout))
    for row, rival in (rows, rows[::-1]):
        # Whoever finished after their rival had the outcome on their last board.
        has_seen = endings.get(rival.key, math.inf) < endings.get(row.key, -math.inf)
        if not has_seen and row.entry.is_placed:
            job = schedule.TellOutcome(row.key, duel.rivalry, duel.id)
            await services.jobs.add(job, services.clock())
