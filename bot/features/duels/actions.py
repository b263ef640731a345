"""Challenges and duels: making one, answering it, and how a game against a rival stands."""

from dataclasses import dataclass
from functools import partial

from bot.contests.contest import Contest, Kind, Terms, load_contest
from bot.contests.entries import Result, result_of
from bot.contests.jobs import GatherResult
from bot.contests.lifecycle import gather_result
from bot.contests.standings import standings_of
from bot.contests.summaries import ContestSummary, summary_of
from bot.core.actions import Action, Join, Origin, SlowAction
from bot.core.feature import Feature
from bot.core.joining import call_off, take_part
from bot.core.links import MAX_PAYLOAD
from bot.core.loaded_game import LoadedGame
from bot.core.outcomes import Done, Entered, InLobby, Organised, Outcome
from bot.core.refusals import Reason, RefusedError
from bot.core.searches import Search
from bot.core.services import PlayServices
from bot.core.snapshots import Match, Permit, Snapshot
from bot.core.transaction import PlayerTransaction
from bot.features.casual.actions import (
    DEAL_PREFIX,
    NewGame,
    deal_code,
    give_seed_away,
    read_deal_code,
)
from bot.features.duels import records
from bot.features.duels.records import Bout, Challenge, ChallengeAnswer, Rivalry
from bot.features.duels.rules import DUEL_SECONDS, DuelRules, add_duellist, duel_bout, open_duel
from bot.players.fairness import counts, note_deal_known
from bot.players.games import SavedGame, Uncounted
from bot.players.identity import User
from bot.players.keys import ENTERED, player_space
from bot.storage.base import Write
from bot.storage.records import load
from bot.support.ids import short_id
from engine.lines import Proof
from engine.scoring import Scoring
from engine.variants import SUIT_COUNTS, VARIANTS, Variant

CHALLENGE_PREFIX = "c_"
"""Begins a challenge's link. Its id follows and, if an answer cannot count anyway, its deal."""
_ANSWER_KEPT_FOR = 24 * 3600
_MOST_ANSWERS_TOLD = 20
_MOST_CONTESTS_SEARCHED = 500
DUEL_PREFIX = "duel_"


@dataclass(frozen=True, kw_only=True)
class Challenged(Outcome):
    challenge_id: str
    """The challenge's id; empty if there is no result to beat, only a deal to pass on."""
    payload: str
    """What its link carries; empty if nothing fits."""
    is_fair: bool
    """An answer to it can count, so nothing that is passed on may hold the seed."""
    stopped_counting: bool
    """The game could still have counted, had it not been passed on."""


@dataclass(frozen=True)
class MakeChallenge(Action[Challenged]):
    """Keep the game's deal and result as they stand, for friends to beat.

    Its link leads to the seed, so a game that can go on no longer counts.
    """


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


async def make_challenge(
    tx: PlayerTransaction, game: LoadedGame, _action: MakeChallenge
) -> Challenged:
    game.require(Permit.SHARE)
    saved = game.saved
    challenge_id, is_fair = "", False
    if saved.game.moves and saved.game.seed:
        challenge_id = await records.store_challenge(tx.records, tx.actor, saved, tx.now)
        challenge = await records.load_challenge(tx.store, challenge_id)
        is_fair = challenge is not None and challenge.is_fair
    would_cost = game.seed_would_cost
    await give_seed_away(tx, game)
    game.challenge_id = challenge_id
    shown = game.snapshot()
    return Challenged(
        shown,
        challenge_id=challenge_id,
        payload=_payload(shown, is_fair=is_fair),
        is_fair=is_fair,
        stopped_counting=would_cost,
    )


def ready_payload(game: Snapshot) -> str:
    """The payload of a finished game's challenge; empty if it takes `MakeChallenge` to get one."""
    # One that stopped counting only after its end has a fair challenge, which was stored first.
    is_fair = game.counts_for_records or game.uncounted_since == game.revision
    return _payload(game, is_fair=is_fair and bool(game.challenge_id)) if game.seed else ""


def _payload(game: Snapshot, *, is_fair: bool) -> str:
    """A link's payload for the game's deal, with its result if it has one; empty if none fits."""
    deal = deal_code(game)
    challenge = CHALLENGE_PREFIX + game.challenge_id
    if is_fair:
        return challenge
    choices = [f"{challenge}_{deal}", challenge] if game.challenge_id else [DEAL_PREFIX + deal]
    return next((payload for payload in choices if len(payload) <= MAX_PAYLOAD), "")


async def read_challenge_link(services: PlayServices, _origin: Origin, text: str) -> NewGame | None:
    challenge_id, _underscore, deal = text.partition("_")
    challenge = await records.load_challenge(services.store, challenge_id)
    if challenge is None:
        return read_deal_code(deal) if deal else NewGame(challenge=challenge_id or "none")
    terms = challenge.terms
    seed = None if challenge.is_fair else challenge.seed
    return NewGame(
        VARIANTS[terms.variant], terms.suits, terms.scoring, seed, challenge=challenge_id
    )


async def find_challenge_seed(tx: PlayerTransaction, challenge_id: str) -> str | None:
    challenge = await records.load_challenge(tx.store, challenge_id)
    return challenge.seed if challenge else None


async def take_up_challenge(tx: PlayerTransaction, saved: SavedGame) -> None:
    """Link a new game to its challenge, unless the deal differs or they have answered it before."""
    challenge_id, saved.challenge = saved.challenge, ""
    challenge = await records.load_challenge(tx.store, challenge_id)
    if challenge and not challenge.is_fair:
        note_deal_known(saved, Uncounted.NAMED_DEAL)
    if challenge is None or challenge.sender == tx.actor.key:
        return
    game, terms = saved.game, challenge.terms
    dealt = (game.opening.variant.key, game.opening.suits, game.scoring, game.seed)
    if dealt != (terms.variant, terms.suits, terms.scoring, challenge.seed):
        return
    names = {challenge.sender: challenge.name, tx.actor.key: tx.actor.name[:64]}
    rivalry_id = await records.open_rivalry(tx.services, names, terms)
    rivalry = await records.load_rivalry(tx.services, rivalry_id)
    if rivalry and not rivalry.bout(challenge_id):
        saved.challenge = challenge_id


async def add_challenge_to_game(tx: PlayerTransaction, game: LoadedGame) -> None:
    """Fill in the challenge that the game answers, and the one that its result would make."""
    saved, key = game.saved, tx.owner.key
    has_result = saved.is_over and saved.game.moves > 0
    can_challenge = _has_result_to_beat(game) and not game.seed_would_cost
    game.challenge_id = records.challenge_id_of(key, saved) if can_challenge else ""
    if saved.challenge and (challenge := await records.load_challenge(tx.store, saved.challenge)):
        bout = _bout(saved.challenge, challenge, key, _answer_of(saved))
        if not has_result:
            del bout.results[key]
        game.match = await _match_with(tx, records.rivalry_id_of(challenge.sender, key), bout)


def _has_result_to_beat(game: LoadedGame) -> bool:
    saved = game.saved
    return game.is_casual and saved.is_over and bool(saved.game.moves and saved.game.seed)


async def offer_challenge(tx: PlayerTransaction, game: LoadedGame) -> None:
    """Store a finished game's challenge now, so that its last board's button can be a link."""
    if _has_result_to_beat(game) and tx.is_own:
        await records.store_challenge(tx.records, tx.actor, game.saved, tx.now)


async def answer_challenge(tx: PlayerTransaction, game: LoadedGame) -> None:
    """Keep the result of a game that answers a challenge, and have it counted."""
    saved = game.saved
    if saved.challenge and saved.game.moves:
        tx.records.put(records.answer_name(saved.challenge), _answer_of(saved), _ANSWER_KEPT_FOR)
        await tx.run_soon(records.SettleChallenge(tx.owner.key, saved.challenge))


async def settle_challenge(services: PlayServices, job: records.SettleChallenge) -> None:
    """Count an answer in the two players' rivalry, and tell the challenge's sender."""
    store, space = services.store, player_space(job.user_key)
    name = records.answer_name(job.challenge_id)
    answer = await load(store, space, name, ChallengeAnswer)
    challenge = await records.load_challenge(store, job.challenge_id)
    if answer is None or challenge is None:
        return
    rivalry_id = records.rivalry_id_of(challenge.sender, job.user_key)
    bout = _bout(job.challenge_id, challenge, job.user_key, answer)
    await records.change_rivalry(store, rivalry_id, lambda rivalry: rivalry.count(bout))
    if challenge.answers < _MOST_ANSWERS_TOLD:
        tell = records.TellOutcome(challenge.sender, rivalry_id, job.challenge_id)
        await services.jobs.add(tell, services.clock())
    await records.count_answer(store, job.challenge_id)
    await store.commit(space, {}, [Write(name, None)])


def _answer_of(saved: SavedGame) -> ChallengeAnswer:
    return ChallengeAnswer(result=result_of(saved), is_fair=counts(saved))


def _bout(challenge_id: str, challenge: Challenge, friend: str, answer: ChallengeAnswer) -> Bout:
    return Bout(
        challenge_id,
        {challenge.sender: challenge.result, friend: answer.result},
        counts=challenge.is_fair and answer.is_fair,
        is_news=not challenge.answers,
    )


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
    game.match = await _match_with(tx, duel.rivalry, duel_bout(duel.id, results))


async def _match_with(tx: PlayerTransaction, rivalry_id: str, bout: Bout) -> Match | None:
    """Describe a bout from the owner's side, with the score as it will be once that is counted."""
    rivalry = await records.load_rivalry(tx.services, rivalry_id)
    if rivalry is None:
        return None
    if len(bout.results) == 2:
        counted = rivalry.bout(bout.id)
        if counted and counted.results == bout.results:
            bout = counted
        rivalry.count(bout)  # This changes only our copy. A job stores the count.
    return rivalry.match_for(tx.owner.key, bout)


async def _forget(tx: PlayerTransaction, _groups: set[str]) -> None:
    for challenge_id in await tx.take_members(records.CHALLENGES):
        await records.erase_challenge(tx.store, challenge_id)
    for rivalry_id in await tx.take_members(records.RIVALRIES):
        await records.erase_rivalry(tx.store, rivalry_id)


FEATURE = Feature(
    actions={
        StartDuel: start_duel,
        DuelAgain: duel_again,
        ListWaitingDuels: list_waiting_duels,
        WithdrawDuel: withdraw_duel,
    },
    game_actions={MakeChallenge: make_challenge},
    jobs={records.SettleChallenge: settle_challenge},
    contest_rules={Kind.DUEL: DuelRules()},
    links={CHALLENGE_PREFIX: read_challenge_link, DUEL_PREFIX: read_duel_link},
    find_challenge_seed=(find_challenge_seed,),
    on_game_dealt=(take_up_challenge,),
    on_game_loaded=(add_challenge_to_game, add_duel_to_game),
    on_game_ended=(answer_challenge, offer_challenge),
    on_game_dropped=(answer_challenge,),
    on_forget=(_forget,),
)
