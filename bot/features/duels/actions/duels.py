"""Starting a duel or a rematch, and how a game against a rival stands."""

from dataclasses import dataclass
from functools import partial

from bot.contests.contest import Terms, load_contest
from bot.contests.entries import Result, result_of
from bot.contests.jobs import GatherResult
from bot.contests.lifecycle import gather_result
from bot.contests.standings import standings_of
from bot.contests.summaries import summary_of
from bot.core.actions import Join, Origin, SlowAction
from bot.core.joining import take_part
from bot.core.loaded_game import LoadedGame
from bot.core.outcomes import Entered, InLobby, Organised
from bot.core.refusals import Reason, RefusedError
from bot.core.searches import Search
from bot.core.services import PlayServices
from bot.core.snapshots import Match
from bot.core.transaction import PlayerTransaction
from bot.features.duels.records.rivalries import (
    Bout,
    OfferRematch,
    Rivalry,
    change_rivalry,
    load_rivalry,
)
from bot.features.duels.rules import add_duellist, duel_bout, open_duel
from bot.players.identity import User
from bot.support.ids import short_id
from engine.lines import Proof
from engine.scoring import Scoring
from engine.variants import VARIANTS, Variant

DUEL_PREFIX = "duel_"


@dataclass(frozen=True)
class StartDuel(SlowAction[Organised]):
    """Seal a fresh deal for this player and the first other to `Join` it.

    What is left out is as in their last casual game.
    """

    variant: Variant | None = None
    suits: int | None = None
    scoring: Scoring | None = None


@dataclass(frozen=True)
class DuelAgain(SlowAction[Entered | InLobby]):
    """A rematch with a rival, who is invited to it. If they asked first, this accepts."""

    rivalry_id: str


async def start_duel(tx: PlayerTransaction, action: StartDuel) -> Search[Organised]:
    player = tx.player
    variant = action.variant or VARIANTS[player.variant]
    terms = Terms(
        variant.key, action.suits or player.suits, action.scoring or player.last_scoring, 0
    )

    async def open_with(tx: PlayerTransaction, deal: Proof) -> Organised:
        duel_id = short_id("duel", tx.actor.key, tx.request_id)
        duel = await open_duel(tx.services, duel_id, terms, tx.actor, deal)
        return Organised(summary_of(duel))

    return Search(partial(tx.services.deals.ranked, variant, terms.suits), open_with)


async def duel_again(
    tx: PlayerTransaction, action: DuelAgain
) -> Entered | InLobby | Search[Entered | InLobby]:
    services = tx.services
    rivalry = await load_rivalry(services, action.rivalry_id)
    if rivalry is None or tx.actor.key not in rivalry.names:
        raise RefusedError(Reason.NO_RIVAL)
    if rivalry.rematch:  # It may have ended only a moment ago.
        await gather_result(services, GatherResult(rivalry.rematch, tx.actor.key))
    latest = await load_contest(services.store, rivalry.rematch)
    if latest and latest.is_running(tx.now):
        return await take_part(tx, Origin(tx.actor.private_chat), latest)
    terms = rivalry.terms
    prove = partial(services.deals.ranked, VARIANTS[terms.variant], terms.suits)
    return Search(prove, partial(_open_rematch, rivalry))


async def _open_rematch(rivalry: Rivalry, tx: PlayerTransaction, deal: Proof) -> Entered | InLobby:
    """Open the duel. Its id follows from the last one's, so two who ask at once get the same."""
    services = tx.services
    duel_id = short_id(rivalry.id, rivalry.rematch, str(rivalry.since))
    duel = await open_duel(services, duel_id, rivalry.terms, tx.actor, deal)
    key = rivalry.rival_of(tx.actor.key)
    await add_duellist(services, duel, User.from_key(key, rivalry.names[key]))
    await change_rivalry(services.store, rivalry.id, lambda r: setattr(r, "rematch", duel_id))
    if duel.starter == tx.actor.key:
        await services.jobs.add(OfferRematch(key, duel_id), tx.now)
    return await take_part(tx, Origin(tx.actor.private_chat), duel)


async def read_duel_link(_services: PlayServices, origin: Origin, duel_id: str) -> Join:
    return Join(origin, duel_id or "none")  # An empty id would mean the group's tournament.


async def rival_waiting_in(tx: PlayerTransaction, duel_id: str) -> str | None:
    """The name of the rival who asked for this rematch; None if the player has begun it."""
    duel = await load_contest(tx.store, duel_id)
    rivalry = await load_rivalry(tx.services, duel.rivalry) if duel else None
    if rivalry is None or duel_id in tx.player.contests:
        return None
    return rivalry.names[rivalry.rival_of(tx.actor.key)]


async def add_duel_to_game(tx: PlayerTransaction, game: LoadedGame) -> None:
    """Fill in the match of a duel's game. The rival's result shows only once it is final."""
    duel = game.contest
    if duel is None or not duel.rivalry:
        return
    results = {}
    async for row in standings_of(tx.store, duel).all_rows():
        result = result_of(game.saved) if row.key == tx.owner.key else row.entry.result or Result()
        if result.over or duel.is_revealed:
            results[row.key] = result
    game.match = await match_with(tx, duel.rivalry, duel_bout(duel.id, results))


async def match_with(tx: PlayerTransaction, rivalry_id: str, bout: Bout) -> Match | None:
    """Describe a bout from the owner's side, with the score as it will be once that is counted."""
    rivalry = await load_rivalry(tx.services, rivalry_id)
    if rivalry is None:
        return None
    if len(bout.results) == 2:
        counted = rivalry.bout(bout.id)
        is_unchanged = counted is not None and counted.results == bout.results
        bout = counted if counted and is_unchanged else bout
        rivalry.count(bout)  # On our own copy: a job does it for good.
    return rivalry.match_for(tx.owner.key, bout)
