"""Challenges, and each rivalry: the running score from two players' challenges and duels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import msgspec

from bot.contests.contest import Order, Terms
from bot.contests.entries import Result, result_of
from bot.contests.services import Services
from bot.core.snapshots import Match
from bot.players.changes import Change, announce_change
from bot.players.fairness import counts
from bot.players.games import SavedGame
from bot.players.identity import User
from bot.players.keys import player_space
from bot.storage.base import Rank, Store, Write
from bot.storage.jobs import Job
from bot.storage.records import Migration, Record, Transaction, change_record, encode, load
from bot.support.ids import is_id, short_id

CHALLENGES = "challenges"
"""A sorted set of a player's challenges, by when they were made."""
_CHALLENGE = "challenge"
_CHALLENGE_KEPT_FOR = 30 * 24 * 3600
RIVALRIES = "rivalries"
"""A sorted set of a player's rivalries, so that /forget can find them."""
_RIVALRY = "rivalry"
_BOUTS_KEPT = 20


class Challenge(Record):
    FORMAT = 2
    # The links of format 1 held the seed, so no answer to one can count.
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {1: lambda fields: fields.update(is_fair=False)}

    sender: str
    name: str
    terms: Terms
    seed: str
    result: Result
    is_fair: bool
    """Whether the sender's game was casual, had ended and counted. Its link then has no seed."""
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
    return await load(store, _challenge_space(challenge_id), _CHALLENGE, Challenge)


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
        is_fair=counts(saved) and saved.is_over and saved.shown is None,  # A contest's is public.
    )
    # It is written only once, so that looking at the hidden cards afterwards changes nothing.
    write = Write(_CHALLENGE, encode(challenge), _CHALLENGE_KEPT_FOR)
    await records.store.commit(_challenge_space(challenge_id), {_CHALLENGE: None}, [write])
    records.rank(CHALLENGES, challenge_id, now)
    long_ago = now - 2 * _CHALLENGE_KEPT_FOR
    for expired, _at in await records.store.members(records.space, CHALLENGES, up_to=long_ago):
        await erase_challenge(records.store, expired)
        records.rank(CHALLENGES, expired, None)
    return challenge_id


async def count_answer(store: Store, challenge_id: str) -> None:
    def count(challenge: Challenge) -> None:
        challenge.answers += 1

    space = _challenge_space(challenge_id)
    await change_record(store, space, _CHALLENGE, Challenge, count, lifetime=_CHALLENGE_KEPT_FOR)


async def erase_challenge(store: Store, challenge_id: str) -> None:
    await store.commit(_challenge_space(challenge_id), {}, [Write(_CHALLENGE, None)])


def _challenge_space(challenge_id: str) -> str:
    return f"c:{challenge_id}"


class Bout(msgspec.Struct):
    """One deal that both have played."""

    id: str
    """The id of the challenge or the duel."""
    results: dict[str, Result]
    counts: bool = True
    """Whether it scores: both games must count, and have a move."""
    is_news: bool = True
    """Whether its outcome is told with a sound. Of a challenge's answers, only the first is."""

    @property
    def winner(self) -> str:
        """The winner's key; empty for a draw."""
        (one, first), (other, second) = self.results.items()
        lead = second.standing(Order.MOVES) - first.standing(Order.MOVES)
        if not lead:
            return ""
        return one if lead > 0 else other


class Rivalry(Record):
    id: str
    names: dict[str, str]
    terms: Terms
    """The terms of their last game, for a rematch."""
    since: int = 0
    """When they first met. It keeps their rematches apart from those of an erased rivalry."""
    wins: dict[str, int] = msgspec.field(default_factory=dict)
    bouts: list[Bout] = msgspec.field(default_factory=list)
    rematch: str = ""
    """The id of their latest rematch, which may be over."""

    def rival_of(self, user_key: str) -> str:
        return next(key for key in self.names if key != user_key)

    def bout(self, bout_id: str) -> Bout | None:
        return next((bout for bout in self.bouts if bout.id == bout_id), None)

    def count(self, bout: Bout) -> None:
        """Add a bout to the score, in place of any earlier count of it, as after a resumption."""
        if earlier := self.bout(bout.id):
            self._add(earlier, -1)
            self.bouts.remove(earlier)
        self._add(bout, 1)
        self.bouts = [*self.bouts, bout][-_BOUTS_KEPT:]

    def match_for(self, user_key: str, bout: Bout) -> Match:
        """Describe a bout, and the score, from one player's side."""
        rival = self.rival_of(user_key)
        return Match(
            rivalry_id=self.id,
            rival=self.names[rival],
            rival_result=bout.results.get(rival),
            own_result=bout.results.get(user_key),
            counts=bout.counts,
            wins=self.wins.get(user_key, 0),
            losses=self.wins.get(rival, 0),
        )

    def _add(self, bout: Bout, wins: int) -> None:
        if bout.counts and bout.winner:
            self.wins[bout.winner] = self.wins.get(bout.winner, 0) + wins


@dataclass(frozen=True)
class TellOutcome(Job):
    KIND = "outcome"
    RECIPIENT = "user_key"
    user_key: str
    rivalry_id: str
    bout_id: str


async def tell_outcome(services: Services, job: TellOutcome) -> None:
    """Have a player told how a bout ended, in the chat and on any open page."""
    await services.jobs.add(job, services.clock())
    news = Change(news=(job.KIND, job.rivalry_id, job.bout_id))
    announce_change(services.announcements, job.user_key, news)


@dataclass(frozen=True)
class OfferRematch(Job):
    KIND = "rematch"
    RECIPIENT = "user_key"
    user_key: str
    contest_id: str


def _rivalry_space(rivalry_id: str) -> str:
    return f"r:{rivalry_id}"


def rivalry_id_of(*user_keys: str) -> str:
    return short_id("rivals", *sorted(user_keys))


async def load_rivalry(services: Services, rivalry_id: str) -> Rivalry | None:
    """Read a rivalry. The id may come from a player: text that is no id finds nothing."""
    if not is_id(rivalry_id):
        return None
    return await load(services.store, _rivalry_space(rivalry_id), _RIVALRY, Rivalry)


async def open_rivalry(services: Services, names: dict[str, str], terms: Terms) -> str:
    """Note that two players, named by key, are about to play one deal. Returns the rivalry's id."""
    rivalry_id, now = rivalry_id_of(*names), services.clock()

    def note(rivalry: Rivalry) -> None:
        rivalry.names = names
        rivalry.terms = terms

    for key in names:  # First, so that /forget can always find it.
        await services.store.commit(player_space(key), {}, [], [Rank(RIVALRIES, rivalry_id, now)])
    new = partial(Rivalry, id=rivalry_id, names=names, terms=terms, since=int(now))
    await change_record(services.store, _rivalry_space(rivalry_id), _RIVALRY, Rivalry, note, new)
    return rivalry_id


async def change_rivalry(store: Store, rivalry_id: str, change: Callable[[Rivalry], None]) -> None:
    await change_record(store, _rivalry_space(rivalry_id), _RIVALRY, Rivalry, change)


async def erase_rivalry(store: Store, rivalry_id: str) -> None:
    await store.commit(_rivalry_space(rivalry_id), {}, [Write(_RIVALRY, None)])
