"""One player's records, for the length of one request."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from bot.contests import challenges
from bot.contests.contest import Kind, contest_space
from bot.contests.entries import contest_and_entry, result_of
from bot.contests.puzzle_races import PostPuzzleResult
from bot.contests.schedule import GatherResult, RemindOfStreak, SettleChallenge, gather_soon
from bot.contests.services import Services
from bot.play.comparing import compare
from bot.play.permissions import LoadedGame
from bot.play.refusals import Reason, RefusedError
from bot.play.snapshots import GameRef, GameSummary, Permit, Snapshot
from bot.players.games import SavedGame, Side, Tallied
from bot.players.identity import Chat, User
from bot.players.keys import PLAYER, game_name
from bot.players.player import Player
from bot.players.puzzle_ratings import rate_puzzle
from bot.players.statistics import tally
from bot.storage.jobs import Job
from bot.storage.records import NewerRecordError, Transaction
from engine.tactics.merits import no_moves_left

_ANSWER_KEPT_FOR = 24 * 3600
_IN_CASE_WE_DIE = 5


class Roster(Protocol):
    """What a platform knows about its people."""

    async def is_admin(self, chat: Chat, user: User) -> bool: ...

    async def is_member(self, chat: Chat, user: User) -> bool: ...

    async def can_reach(self, user: User) -> bool:
        """Whether a private answer to their request would arrive."""


@dataclass(slots=True)
class Seat:
    """Changes to ``player`` and through ``records`` land together when the request ends.

    If another process wrote first, the request runs again on a new seat, so anything else that it
    does must bear repeating.
    """

    services: Services
    rosters: Mapping[str, Roster]
    """By platform."""
    user: User
    request_id: str
    player: Player
    records: Transaction
    now: float
    is_repeat: bool = False
    """The request was handled before, so no action is allowed and nothing will be saved."""
    found_damage: bool = False
    """A record of theirs could not be read, and has just been set aside."""
    loaded: dict[str, LoadedGame] = field(default_factory=dict)
    """The games that this request has read, by id."""
    changed: set[str] = field(default_factory=set)
    """The ids of those that it has saved or dropped."""
    due_once_saved: list[Job] = field(default_factory=list)

    async def look(self, game_id: str) -> Snapshot | None:
        game = await self.find(game_id)
        return game.snapshot() if game else None

    async def summarise(self, game_id: str) -> GameSummary | None:
        game = await self.find(game_id)
        return game.summary() if game else None

    async def require(self, ref: GameRef | None, permit: Permit) -> None:
        """Raises RefusedError unless the game permits this now."""
        (await self.load(ref)).require(permit)

    async def look_at_all(self) -> list[Snapshot]:
        """Their casual game first. Any that a later version saved are left out."""
        snapshots = []
        for game_id in (self.player.casual, *self.player.other_games):
            with contextlib.suppress(NewerRecordError):
                if game := await self._read(game_id):
                    snapshots.append(game.snapshot())
        return snapshots

    async def find(self, game_id: str) -> LoadedGame | None:
        if game_id not in self.loaded and (game := await self._read(game_id)):
            await compare(self.records, self.user.key, game)
            self.loaded[game_id] = game
        return self.loaded.get(game_id)

    async def load(self, ref: GameRef | None) -> LoadedGame:
        """Raises RefusedError unless it is one of their games, and at that revision."""
        game = await self.find(ref.id) if ref else None
        if ref is None or game is None:
            raise RefusedError(Reason.NO_GAME)
        if ref.revision not in (None, game.saved.revision):
            raise game.refused(Reason.OUT_OF_DATE)
        return game

    async def save(self, game: LoadedGame) -> None:
        saved = game.saved
        has_just_ended = saved.is_over and saved.tallied is not Tallied.ENDED
        await tally(self.records, saved)
        await rate_puzzle(self.records, saved)
        closes_early = game.contest is not None and game.contest.closes_early
        if game.contest and (saved.is_over or (closes_early and no_moves_left(saved.view()))):
            await gather_soon(self.services, saved.id, self.user.key)
            if game.contest.kind is Kind.DUEL:
                self.due_once_saved.append(GatherResult(saved.id, self.user.key))
        if saved.is_over or saved.resumptions or not saved.game.moves:
            await compare(self.records, self.user.key, game)
        if has_just_ended and saved.game.moves:
            await self._pass_on_result(game)
        self.records.put(game_name(saved.id), saved)
        self.loaded[saved.id] = game
        self.changed.add(saved.id)

    async def answer_challenge(self, saved: SavedGame) -> None:
        """The game has ended, or is being dropped."""
        if not (saved.challenge and saved.game.moves):
            return
        answer = challenges.Answer(result=result_of(saved), is_fair=saved.is_fresh_and_unaided)
        self.records.put(challenges.answer_name(saved.challenge), answer, _ANSWER_KEPT_FOR)
        job = SettleChallenge(self.user.key, saved.challenge)
        await self.services.jobs.add(job, self.now + _IN_CASE_WE_DIE)
        self.due_once_saved.append(job)

    async def put_aside(self, saved: SavedGame, side: Side) -> LoadedGame:
        """Save a new game, in place of their last of that kind."""
        if old := self.player.side_games.get(side):
            self.delete(old)
        saved.side = side
        self.player.side_games[side.value] = saved.id
        game = LoadedGame(saved, is_casual=False)
        await self.save(game)
        return game

    def delete(self, game_id: str) -> None:
        self.records.delete(game_name(game_id))
        self.loaded.pop(game_id, None)
        self.changed.add(game_id)

    async def roll_back(self) -> None:
        """Drop every change so far."""
        self.records.discard()
        self.loaded.clear()
        self.changed.clear()
        self.due_once_saved.clear()
        self.player = await self.records.get(PLAYER, Player) or Player()

    async def _pass_on_result(self, game: LoadedGame) -> None:
        await self.answer_challenge(game.saved)
        if game.saved.puzzle and game.saved.puzzle.race:
            job = PostPuzzleResult(game.saved.puzzle.race, self.user.key)
            await self.services.jobs.add(job, self.now + _IN_CASE_WE_DIE)
            self.due_once_saved.append(job)
        if game.challenge_id:  # Now, so that the last board's Challenge button can be a link.
            await challenges.offer(self.records, self.user, game.saved, self.now)
        if game.saved.day and self.player.reminders:
            await self.services.jobs.add(RemindOfStreak(self.user.key), self.now + _IN_CASE_WE_DIE)

    async def _read(self, game_id: str) -> LoadedGame | None:
        is_contest = game_id in self.player.contests
        if not game_id or game_id not in (self.player.casual, *self.player.other_games):
            return None
        saved = await self.records.get(game_name(game_id), SavedGame)
        if saved is None:
            return None
        if not is_contest:
            return LoadedGame(saved, is_casual=not saved.side)
        contest_records = Transaction(self.services.store, contest_space(game_id))
        contest, entry = await contest_and_entry(contest_records, self.user.key)
        is_running = contest is not None and contest.is_running(self.now)
        is_entered = entry is not None and not entry.disqualified
        if not saved.is_over and not (is_running and is_entered):
            saved.ended = self.now
        return LoadedGame(
            saved, is_casual=False, contest=contest, is_attempt_open=is_running and is_entered
        )
