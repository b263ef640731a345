"""A casual game's deal and result, for friends to beat under the same casual rules."""

from bot.contests import schedule
from bot.contests.contest import Terms, short_id
from bot.contests.entries import Result, result_of
from bot.contests.rivalries import Bout, change_rivalry, rivalry_id_of
from bot.contests.services import Services
from bot.players.games import SavedGame
from bot.players.identity import User
from bot.players.keys import CHALLENGES, player_space
from bot.storage.base import Store, Write
from bot.storage.records import Record, Transaction, encode, load, transact

CHALLENGE = "challenge"
KEPT_FOR = 30 * 24 * 3600
_MOST_TOLD = 20


class Challenge(Record):
    sender: str
    name: str
    terms: Terms
    seed: str
    result: Result
    is_fair: bool
    """Their game was fresh and unaided."""
    answers: int = 0


class Answer(Record):
    """How a friend did. It is saved with their game, which a new one may then replace."""

    result: Result
    is_fair: bool


def answer_name(challenge_id: str) -> str:
    return f"answer:{challenge_id}"


def challenge_id_of(user_key: str, saved: SavedGame) -> str:
    return short_id(user_key, saved.stamp, str(saved.is_over), length=10)


async def load_challenge(store: Store, challenge_id: str) -> Challenge | None:
    """The id may come from a player, so anything that is not one finds nothing."""
    if not (challenge_id.isascii() and challenge_id.isalnum()):
        return None
    return await load(store, _space(challenge_id), CHALLENGE, Challenge)


async def offer(records: Transaction, user: User, saved: SavedGame, now: float) -> str:
    """``records`` are the sender's. Returns the challenge's id."""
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
    write = Write(CHALLENGE, encode(challenge), KEPT_FOR)
    await records.store.commit(_space(challenge_id), {CHALLENGE: None}, [write])
    records.rank(CHALLENGES, challenge_id, now)
    for expired, _at in await records.store.members(
        records.space, CHALLENGES, up_to=now - 2 * KEPT_FOR
    ):
        await erase(records.store, expired)
        records.rank(CHALLENGES, expired, None)
    return challenge_id


def bout_of(challenge_id: str, challenge: Challenge, friend: str, answer: Answer) -> Bout:
    return Bout(
        challenge_id,
        {challenge.sender: challenge.result, friend: answer.result},
        counts=challenge.is_fair and answer.is_fair and challenge.result.over,
        is_news=not challenge.answers,
    )


async def settle(services: Services, friend: str, challenge_id: str) -> None:
    store = services.store
    answer = await load(store, player_space(friend), answer_name(challenge_id), Answer)
    challenge = await load_challenge(store, challenge_id)
    if answer is None or challenge is None:
        return
    rivalry_id = rivalry_id_of(challenge.sender, friend)
    bout = bout_of(challenge_id, challenge, friend, answer)

    async def count_answer(records: Transaction) -> None:
        if latest := await records.get(CHALLENGE, Challenge):
            latest.answers += 1
            records.put(CHALLENGE, latest, KEPT_FOR)

    await change_rivalry(store, rivalry_id, lambda rivalry: rivalry.count(bout))
    if challenge.answers < _MOST_TOLD:
        job = schedule.TellOutcome(challenge.sender, rivalry_id, challenge_id)
        await services.jobs.add(job, services.clock())
    await transact(store, _space(challenge_id), count_answer)
    await store.commit(player_space(friend), {}, [Write(answer_name(challenge_id), None)])


async def erase(store: Store, challenge_id: str) -> None:
    await store.commit(_space(challenge_id), {}, [Write(CHALLENGE, None)])


def _space(challenge_id: str) -> str:
    return f"c:{challenge_id}"
