"""Making a challenge, answering one, and counting the answer."""

from dataclasses import dataclass

from bot.contests.entries import result_of
from bot.core.actions import Action, Origin
from bot.core.links import MAX_PAYLOAD
from bot.core.loaded_game import LoadedGame
from bot.core.outcomes import Outcome
from bot.core.services import PlayServices
from bot.core.snapshots import Permit, Snapshot
from bot.core.transaction import PlayerTransaction
from bot.features.casual.actions import DEAL_PREFIX, NewGame, deal_code, read_deal_code
from bot.features.duels.actions.duels import match_with
from bot.features.duels.records.challenges import (
    Challenge,
    ChallengeAnswer,
    SettleChallenge,
    answer_name,
    challenge_id_of,
    count_answer,
    load_challenge,
    store_challenge,
)
from bot.features.duels.records.rivalries import (
    Bout,
    TellOutcome,
    change_rivalry,
    load_rivalry,
    open_rivalry,
    rivalry_id_of,
)
from bot.players.games import SavedGame
from bot.players.keys import player_space
from bot.storage.base import Write
from bot.storage.records import load
from engine.variants import VARIANTS

CHALLENGE_PREFIX = "c_"
"""Before a challenge's id, and then its deal if that fits, which outlasts the challenge."""
_ANSWER_KEPT_FOR = 24 * 3600
_MOST_ANSWERS_TOLD = 20


@dataclass(frozen=True, kw_only=True)
class Challenged(Outcome):
    challenge_id: str
    """Empty if there is no result to beat yet, so that only the deal can be passed on."""


@dataclass(frozen=True)
class MakeChallenge(Action[Challenged]):
    """Keep the game's deal and result as they stand, for friends to beat."""


async def make_challenge(
    tx: PlayerTransaction, game: LoadedGame, _action: MakeChallenge
) -> Challenged:
    game.require(Permit.SHARE)
    saved = game.saved
    if saved.game.moves and saved.game.seed:
        game.challenge_id = await store_challenge(tx.records, tx.actor, saved, tx.now)
    return Challenged(game.snapshot(), challenge_id=game.challenge_id)


def challenge_payload(game: Snapshot) -> str:
    """A link's payload for the game's deal, with its result if it has one; empty if none fits."""
    deal = deal_code(game)
    if game.challenge_id:
        choices = [
            f"{CHALLENGE_PREFIX}{game.challenge_id}_{deal}",
            CHALLENGE_PREFIX + game.challenge_id,
        ]
    else:
        choices = [DEAL_PREFIX + deal]
    return next((payload for payload in choices if len(payload) <= MAX_PAYLOAD), "")


async def read_challenge_link(services: PlayServices, _origin: Origin, text: str) -> NewGame | None:
    challenge_id, _underscore, deal = text.partition("_")
    challenge = await load_challenge(services.store, challenge_id)
    if challenge is None:
        return read_deal_code(deal)
    terms = challenge.terms
    variant = VARIANTS[terms.variant]
    return NewGame(variant, terms.suits, terms.scoring, challenge.seed, challenge=challenge_id)


async def take_up_challenge(tx: PlayerTransaction, saved: SavedGame) -> None:
    """Keep a new game's link to a challenge only if it is their first answer, on the right deal."""
    challenge_id, saved.challenge = saved.challenge, ""
    challenge = await load_challenge(tx.store, challenge_id)
    if challenge is None or challenge.sender == tx.actor.key:
        return
    game, terms = saved.game, challenge.terms
    dealt = (game.opening.variant.key, game.opening.suits, game.scoring, game.seed)
    if dealt != (terms.variant, terms.suits, terms.scoring, challenge.seed):
        return
    names = {challenge.sender: challenge.name, tx.actor.key: tx.actor.name[:64]}
    rivalry_id = await open_rivalry(tx.services, names, terms)
    rivalry = await load_rivalry(tx.services, rivalry_id)
    if rivalry and not rivalry.bout(challenge_id):
        saved.challenge = challenge_id


async def add_challenge_to_game(tx: PlayerTransaction, game: LoadedGame) -> None:
    """Fill in the challenge that the game answers, and the one that its result would make."""
    saved, key = game.saved, tx.owner.key
    has_result = saved.is_over and saved.game.moves > 0
    can_challenge = game.is_casual and has_result and saved.game.seed
    game.challenge_id = challenge_id_of(key, saved) if can_challenge else ""
    if saved.challenge and (challenge := await load_challenge(tx.store, saved.challenge)):
        bout = _bout(saved.challenge, challenge, key, _answer_of(saved))
        if not has_result:
            del bout.results[key]
        game.match = await match_with(tx, rivalry_id_of(challenge.sender, key), bout)


async def offer_challenge(tx: PlayerTransaction, game: LoadedGame) -> None:
    """Store a finished game's challenge now, so that its last board's button can be a link."""
    if game.challenge_id and tx.is_own:
        await store_challenge(tx.records, tx.actor, game.saved, tx.now)


async def answer_challenge(tx: PlayerTransaction, game: LoadedGame) -> None:
    """Keep the result of a game that answers a challenge, and have it counted."""
    saved = game.saved
    if saved.challenge and saved.game.moves:
        tx.records.put(answer_name(saved.challenge), _answer_of(saved), _ANSWER_KEPT_FOR)
        await tx.run_soon(SettleChallenge(tx.owner.key, saved.challenge))


async def settle_challenge(services: PlayServices, job: SettleChallenge) -> None:
    """Count an answer in the two players' rivalry, and tell the challenge's sender."""
    store, space, name = services.store, player_space(job.user_key), answer_name(job.challenge_id)
    answer = await load(store, space, name, ChallengeAnswer)
    challenge = await load_challenge(store, job.challenge_id)
    if answer is None or challenge is None:
        return
    rivalry_id = rivalry_id_of(challenge.sender, job.user_key)
    bout = _bout(job.challenge_id, challenge, job.user_key, answer)
    await change_rivalry(store, rivalry_id, lambda rivalry: rivalry.count(bout))
    if challenge.answers < _MOST_ANSWERS_TOLD:
        tell = TellOutcome(challenge.sender, rivalry_id, job.challenge_id)
        await services.jobs.add(tell, services.clock())
    await count_answer(store, job.challenge_id)
    await store.commit(space, {}, [Write(name, None)])


def _answer_of(saved: SavedGame) -> ChallengeAnswer:
    return ChallengeAnswer(result=result_of(saved), is_fair=saved.is_fresh_and_unaided)


def _bout(challenge_id: str, challenge: Challenge, friend: str, answer: ChallengeAnswer) -> Bout:
    return Bout(
        challenge_id,
        {challenge.sender: challenge.result, friend: answer.result},
        counts=challenge.is_fair and answer.is_fair and challenge.result.over,
        is_news=not challenge.answers,
    )
