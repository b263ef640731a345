"""A challenge: passing a casual game's result on, answering it, and counting the answer."""

from dataclasses import dataclass

from bot.contests.entries import result_of
from bot.core.actions import Action, Origin
from bot.core.links import MAX_PAYLOAD
from bot.core.loaded_game import LoadedGame
from bot.core.outcomes import Outcome
from bot.core.services import PlayServices
from bot.core.snapshots import Permit, Snapshot
from bot.core.transaction import PlayerTransaction
from bot.features.casual.actions import (
    DEAL_PREFIX,
    NewGame,
    deal_code,
    give_seed_away,
    read_deal_code,
)
from bot.features.duels import records
from bot.features.duels.actions.matches import match_with
from bot.features.duels.records import Bout, Challenge, ChallengeAnswer
from bot.players.fairness import counts, note_deal_known
from bot.players.games import SavedGame, Uncounted
from bot.players.keys import player_space
from bot.storage.base import Write
from bot.storage.records import load
from engine.variants import VARIANTS

CHALLENGE_PREFIX = "c_"
"""Begins a challenge's link. Its id follows and, if an answer cannot count anyway, its deal."""
_ANSWER_KEPT_FOR = 24 * 3600
_MOST_ANSWERS_TOLD = 20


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
    if game.is_aside:  # Its challenge may have expired.
        return ""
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
        game.match = await match_with(tx, records.rivalry_id_of(challenge.sender, key), bout)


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


async def close_answer(tx: PlayerTransaction, game: LoadedGame) -> None:
    """Make a game that is put aside their last answer to its challenge, even if they play on."""
    if not game.saved.is_over:
        await answer_challenge(tx, game)
    game.saved.challenge = ""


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
        await records.tell_outcome(services, tell)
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
