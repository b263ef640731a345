"""A duel: offering one, withdrawing it, and asking for a rematch."""

from dataclasses import dataclass
from functools import partial

from bot.contests.contest import Contest, Kind, Terms, load_contest
from bot.contests.entries import Result, result_of
from bot.contests.jobs import GatherResult
from bot.contests.lifecycle import gather_result
from bot.contests.standings import standings_of
from bot.contests.summaries import ContestSummary, summary_of
from bot.core.actions import Action, Join, Origin, SlowAction
from bot.core.joining import call_off, take_part
from bot.core.loaded_game import LoadedGame
from bot.core.outcomes import Done, Entered, InLobby, Organised
from bot.core.refusals import Reason, RefusedError
from bot.core.searches import Search
from bot.core.services import PlayServices
from bot.core.transaction import PlayerTransaction
from bot.features.duels import records
from bot.features.duels.actions.matches import match_with
from bot.features.duels.records import Rivalry
from bot.features.duels.rules import DUEL_SECONDS, add_duellist, duel_bout, open_duel
from bot.players.changes import Change, announce_change
from bot.players.identity import User
from bot.players.keys import ENTERED
from bot.storage.base import all_members
from bot.support.ids import short_id
from engine.lines import Proof
from engine.scoring import Scoring
from engine.variants import SUIT_COUNTS, VARIANTS, Variant

_MOST_CONTESTS_SEARCHED = 500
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
    """Start a rematch, and invite the rival to it. If they asked first, this accepts."""

    rivalry_id: str


@dataclass(frozen=True)
class ListWaitingDuels(Action[tuple[ContestSummary, ...]]):
    """List the duels that they have offered and nobody has taken up, the latest first."""


@dataclass(frozen=True)
class WithdrawDuel(Action[Done]):
    """Cancel a duel that they have offered, unless their rival has begun it."""

    duel_id: str


async def start_duel(tx: PlayerTransaction, action: StartDuel) -> Search[Organised]:
    if action.suits not in (None, *SUIT_COUNTS):
        raise ValueError(f"a game has 1, 2 or 4 suits, not {action.suits}")
    player = tx.player
    variant = action.variant or VARIANTS[player.variant]
    suits, scoring = action.suits or player.suits, action.scoring or player.last_scoring
    terms = Terms(variant.key, suits, scoring, length=0)

    async def open_with(tx: PlayerTransaction, deal: Proof) -> Organised:
        duel_id = short_id("duel", tx.actor.key, tx.request_id)
        duel = await open_duel(tx.services, duel_id, terms, tx.actor, deal)
        return Organised(summary_of(duel))

    return Search(partial(tx.services.deals.ranked, variant, suits), open_with)


async def duel_again(
    tx: PlayerTransaction, action: DuelAgain
) -> Entered | InLobby | Search[Entered | InLobby]:
    rivalry = await records.load_rivalry(tx.services, action.rivalry_id)
    if rivalry is None or tx.actor.key not in rivalry.names:
        raise RefusedError(Reason.NO_RIVAL)
    if rivalry.rematch:  # It may have ended only a moment ago.
        await gather_result(tx.services, GatherResult(rivalry.rematch, tx.actor.key))
    latest = await load_contest(tx.store, rivalry.rematch)
    if latest and latest.is_running(tx.now):
        return await take_part(tx, Origin(tx.actor.private_chat), latest)
    terms = rivalry.terms
    prove = partial(tx.services.deals.ranked, VARIANTS[terms.variant], terms.suits)
    return Search(prove, partial(_open_rematch, rivalry))


async def _open_rematch(rivalry: Rivalry, tx: PlayerTransaction, deal: Proof) -> Entered | InLobby:
    """Open the duel. Its id follows from the last one's, so two who ask at once get the same."""
    duel_id = short_id(rivalry.id, rivalry.rematch, str(rivalry.since))
    duel = await open_duel(tx.services, duel_id, rivalry.terms, tx.actor, deal)
    key = rivalry.rival_of(tx.actor.key)
    await add_duellist(tx.services, duel, User.from_key(key, rivalry.names[key]))
    await records.change_rivalry(tx.store, rivalry.id, lambda r: setattr(r, "rematch", duel_id))
    if duel.starter == tx.actor.key:
        await tx.services.jobs.add(records.OfferRematch(key, duel_id), tx.now)
        news = Change(news=(records.OfferRematch.KIND, duel_id))
        announce_change(tx.services.announcements, key, news)
    return await take_part(tx, Origin(tx.actor.private_chat), duel)


async def list_waiting_duels(
    tx: PlayerTransaction, _action: ListWaitingDuels
) -> tuple[ContestSummary, ...]:
    space = tx.owner.space
    older = await tx.store.count(space, ENTERED, below=tx.now - 2 * DUEL_SECONDS)
    lately = await tx.store.members(space, ENTERED, skip=older, limit=_MOST_CONTESTS_SEARCHED)
    duels = [await _waiting_duel(tx, member.split()[0]) for member, _at in lately]
    return tuple(map(summary_of, sorted(filter(None, duels), key=lambda duel: -duel.starts)))


async def withdraw_duel(tx: PlayerTransaction, action: WithdrawDuel) -> Done:
    duel = await _waiting_duel(tx, action.duel_id)
    if duel is None:
        raise RefusedError(Reason.NO_DUEL_WAITING)
    await call_off(tx, duel)
    return Done()


async def _waiting_duel(tx: PlayerTransaction, duel_id: str) -> Contest | None:
    """The duel, if this player offered it and no rival has had its table."""
    duel = await load_contest(tx.store, duel_id)
    if not duel or (duel.kind, duel.starter) != (Kind.DUEL, tx.actor.key):
        return None
    rows = await standings_of(tx.store, duel).rows(0, 2)
    is_taken = any(row.entry.result and row.key != tx.actor.key for row in rows)
    return duel if duel.is_running(tx.now) and not is_taken else None


async def read_duel_link(_services: PlayServices, origin: Origin, duel_id: str) -> Join:
    return Join(origin, duel_id or "none")  # An empty id would mean the group's tournament.


async def rival_waiting_in(tx: PlayerTransaction, duel_id: str) -> str | None:
    """The name of the rival who asked for this rematch; None if the player has begun it."""
    duel = await load_contest(tx.store, duel_id)
    rivalry = await records.load_rivalry(tx.services, duel.rivalry) if duel else None
    if rivalry is None or duel_id in tx.player.contests:
        return None
    return rivalry.names[rivalry.rival_of(tx.actor.key)]


async def rematches_waiting(tx: PlayerTransaction) -> list[tuple[str, str]]:
    """The id of each open rematch that they have not begun, and the name of its rival."""
    found = []
    for rivalry_id, _at in (await all_members(tx.store, tx.owner.space, records.RIVALRIES))[-20:]:
        rivalry = await records.load_rivalry(tx.services, rivalry_id)
        duel = await load_contest(tx.store, rivalry.rematch) if rivalry else None
        if duel and duel.is_running(tx.now) and (rival := await rival_waiting_in(tx, duel.id)):
            found.append((duel.id, rival))
    return found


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
