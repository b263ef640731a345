"""The rules of a duel: a contest for two players, which belongs to no group."""

import math

from bot.contests.contest import WORLD, Contest, Kind, State, Terms, change_contest
from bot.contests.entries import Entry, Result
from bot.contests.lifecycle import create_contest
from bot.contests.ranking import Row
from bot.contests.rules import ContestRules
from bot.contests.services import Services
from bot.contests.standings import add_entry, note_entered, standings_of
from bot.features.duels.records import Bout, TellOutcome, change_rivalry, open_rivalry, tell_outcome
from bot.players.identity import User
from engine.lines import Proof

DUEL_SECONDS = 3 * 24 * 3600


class DuelRules(ContestRules):
    max_entrants = 2
    has_placings = False
    counts_results_at_once = True

    def closes_early(self, contest: Contest) -> bool:
        return bool(contest.rivalry)  # Until then, it is waiting for its second player.

    async def before_entry(self, services: Services, contest: Contest, user: User) -> None:
        await add_duellist(services, contest, user)

    async def count_results(
        self,
        services: Services,
        contest: Contest,
        rows: list[Row[Entry]],
        ended_at: dict[str, float],
    ) -> None:
        """Count the duel in the rivalry, and tell each player who has not seen the outcome."""
        both = await standings_of(services.store, contest).rows(0, self.max_entrants)
        if len(both) < self.max_entrants or not rows:
            return
        bout = duel_bout(contest.id, {row.key: row.entry.result or Result() for row in both})
        await change_rivalry(services.store, contest.rivalry, lambda rivalry: rivalry.count(bout))
        for row, rival in (both, both[::-1]):
            # Whoever finished after their rival had the outcome on their last board.
            has_seen = ended_at.get(rival.key, math.inf) < ended_at.get(row.key, -math.inf)
            if not has_seen and row.entry.is_placed:
                await tell_outcome(services, TellOutcome(row.key, contest.rivalry, contest.id))


async def open_duel(
    services: Services, duel_id: str, terms: Terms, starter: User, deal: Proof
) -> Contest:
    now = services.clock()
    duel = Contest(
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
    )
    duel = await create_contest(services, duel)
    await add_duellist(services, duel, starter)
    return duel


async def add_duellist(services: Services, duel: Contest, user: User) -> None:
    """Enter a player, or raise ContestFullError. The second player restarts the duel's clock."""
    store, now = services.store, services.clock()
    await note_entered(services, user.key, duel.id, WORLD)
    await add_entry(services, duel.id, user, WORLD)
    names = {row.key: row.entry.name async for row in standings_of(store, duel).all_rows()}
    if len(names) < 2 or duel.rivalry:
        return
    rivalry_id = await open_rivalry(services, names, duel.terms)

    def begin(duel: Contest) -> None:
        if duel.is_running(now) and not duel.rivalry:
            duel.rivalry = rivalry_id
            duel.ends = now + DUEL_SECONDS

    await change_contest(store, duel.id, begin)


def duel_bout(duel_id: str, results: dict[str, Result]) -> Bout:
    return Bout(duel_id, results, counts=all(result.moves for result in results.values()))
