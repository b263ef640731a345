"""A casual game's deal and result, for friends to beat under the same casual rules."""

from dataclasses import dataclass

from bot.contests.contest import Terms
from bot.contests.entries import Result, result_of
from bot.players.games import SavedGame
from bot.players.identity import User
from bot.storage.base import Store, Write
from bot.storage.jobs import Job
from bot.storage.records import Record, Transaction, change_record, encode, load
from bot.support.ids import is_id, short_id

CHALLENGES = "challenges"
"""A sorted set of a player's challenges, by when they were made."""
_CHALLENGE = "challenge"
_KEPT_FOR = 30 * 24 * 3600


class Challenge(Record):
    sender: str
    name: str
    terms: Terms
    seed: str
    result: Result
    is_fair: bool
    """Their game was fresh and unaided."""
    answers: int = 0


class ChallengeAnswer(Record):
    """How a friend did. It is saved with their game, which a new one may then replace."""

    result: Result
    is_fair: bool


def answer_name(challenge_id: str) -> str:
    return f"answer:{challenge_id}"


def challenge_id_of(user_key: str, saved: SavedGame) -> str:
    return short_id(user_key, saved.stamp, str(saved.is_over), length=10)


@dataclass(frozen=True)
class SettleChallenge(Job):
    """Count the game with which a player answered a challenge."""

    KIND = "challenge"
    user_key: str
    challenge_id: str


async def load_challenge(store: Store, challenge_id: str) -> Challenge | None:
    """Read a challenge. The id may come from a player: text that is no id finds nothing."""
    if not is_id(challenge_id):
        return None
    return await load(store, _space(challenge_id), _CHALLENGE, Challenge)


async def store_challenge(records: Transaction, user: User, saved: SavedGame, now: float) -> str:
    """Store a game as a challenge, and return its id. ``records`` are the sender's."""
    challenge_id = challenge_id_of(user.key, saved)
    game = saved.game
    challenge = Challenge(
        sender=user.key,
        name=user.name[:64],
        terms=Terms(game.opening.variant.key, game.opening.suits, game.scoring, length=0),
        seed=game.seed or "",
        result=result_of(saved),
        is_fair=saved.is_fresh_and_unaided,
    )
    # It is written only once, so that looking at the hidden cards afterwards changes nothing.
    write = Write(_CHALLENGE, encode(challenge), _KEPT_FOR)
    await records.store.commit(_space(challenge_id), {_CHALLENGE: None}, [write])
    records.rank(CHALLENGES, challenge_id, now)
    for expired, _at in await records.store.members(
        records.space, CHALLENGES, up_to=now - 2 * _KEPT_FOR
    ):
        await erase_challenge(records.store, expired)
        records.rank(CHALLENGES, expired, None)
    return challenge_id


async def count_answer(store: Store, challenge_id: str) -> None:
    def count(challenge: Challenge) -> None:
        challenge.answers += 1

    await change_record(
        store, _space(challenge_id), _CHALLENGE, Challenge, count, lifetime=_KEPT_FOR
    )


async def erase_challenge(store: Store, challenge_id: str) -> None:
    await store.commit(_space(challenge_id), {}, [Write(_CHALLENGE, None)])


def _space(challenge_id: str) -> str:
    return f"c:{challenge_id}"
