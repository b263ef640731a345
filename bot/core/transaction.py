"""One owner's records, for the length of one request."""

import contextlib
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field

from bot.contests.contest import Contest, Kind, contest_space
from bot.contests.entries import contest_and_entry
from bot.contests.jobs import GatherResult
from bot.core.game_rules import CASUAL_RULES, CONTEST_GAME_RULES
from bot.core.loaded_game import LoadedGame
from bot.core.permissions import Access
from bot.core.refusals import Reason, RefusedError
from bot.core.services import PlayServices
from bot.core.snapshots import GameRef, GameSummary, Snapshot
from bot.players.games import SavedGame, Tallied
from bot.players.identity import Owner, User
from bot.players.keys import PLAYER, game_name
from bot.players.player import Player
from bot.players.statistics import tally
from bot.storage.base import Store, all_members
from bot.storage.jobs import Job
from bot.storage.records import NewerRecordError, Transaction
from engine.tactics.merits import no_moves_left

_BACKUP_JOB_DELAY_SECONDS = 5


@dataclass(slots=True)
class PlayerTransaction:
    """What an action reads and writes through. Code calls one of these ``tx``.

    Changes to ``player`` and through ``records`` land together when the request ends. If another
    process wrote first, the request runs again, so anything else that it does must bear repeating.
    """

    services: PlayServices
    actor: User
    """Who is acting, or only looking."""
    owner: Owner
    """Whose games these are: usually the actor's own."""
    request_id: str
    player: Player
    """The owner's record."""
    records: Transaction
    now: float
    is_repeat: bool = False
    """The request was handled before, so no action is allowed and nothing will be saved."""
    was_pending: bool = False
    """The request came before and began a search, whose result has not been saved."""
    is_pending: bool = False
    """The request has now begun a search that will be taken up again if its process dies."""
    is_admitted: bool = False
    """The actor is not the owner, but may change the owner's records."""
    found_damage: bool = False
    """One of the records could not be read, and has just been set aside."""
    loaded: dict[str, LoadedGame] = field(default_factory=dict)
    """The games that this request has read, by id."""
    changed: set[str] = field(default_factory=set)
    """The ids of the games that this request has saved or dropped."""
    due_after_commit: list[Job] = field(default_factory=list)

    @property
    def store(self) -> Store:
        return self.services.store

    @property
    def is_own(self) -> bool:
        """Whether the actor is the owner."""
        return not self.owner.is_group and self.owner.key == self.actor.key

    async def find(self, game_id: str) -> LoadedGame | None:
        """Read one of the owner's games; None if there is none that the actor may see."""
        if game_id not in self.loaded and (game := await self.read(game_id)):
            await self.announce(self.services.features.on_game_loaded, game)
            self.loaded[game_id] = game
        return self.loaded.get(game_id)

    async def load(self, ref: GameRef | None, action: object = None) -> LoadedGame:
        """Read a game to act on. Refuses unless the actor may play it, at that revision."""
        game = await self.find(ref.id) if ref and ref.owner in (None, self.owner) else None
        if ref is None or game is None:
            raise RefusedError(Reason.NO_GAME)
        if game.access is not Access.PLAY:
            raise game.refused(Reason.NOT_YOUR_GAME)
        if ref.revision is not None and ref.revision != game.saved.revision:
            refusal = game.rules.stale_refusal(game, ref.revision, action)
            if refusal:
                raise RefusedError(refusal)
        return game

    async def look(self, game_id: str) -> Snapshot | None:
        """With no id, a group's own game is meant."""
        game = await self.find(game_id or (self.player.active_game if self.owner.is_group else ""))
        return game.snapshot() if game else None

    async def summarise(self, game_id: str) -> GameSummary | None:
        game = await self.find(game_id)
        return game.summary() if game else None

    async def summarise_if_readable(self, game_id: str) -> GameSummary | None:
        """Like `summarise`, but a game that a later version saved counts as absent."""
        with contextlib.suppress(NewerRecordError):
            return await self.summarise(game_id)
        return None

    async def look_at_all(self) -> list[Snapshot]:
        """Each open game, the casual one first. Any that a later version saved are left out."""
        snapshots = []
        for game_id in self.player.game_ids:
            with contextlib.suppress(NewerRecordError):
                if game := await self.read(game_id):
                    snapshots.append(game.snapshot())
        return snapshots

    async def save(self, game: LoadedGame) -> None:
        """Store a game, count it in the statistics, and tell the features what has happened."""
        saved, features = game.saved, self.services.features
        has_just_ended = saved.is_over and saved.tallied is not Tallied.ENDED
        await tally(self.records, saved)
        if game.contest:
            await self._gather_if_done(saved, game.contest)
        if saved.is_over or saved.resumptions or not saved.game.moves:
            await self.announce(features.on_game_loaded, game)
        if has_just_ended:
            await self.announce(features.on_game_ended, game)
        await self.announce(features.on_game_saved, game)
        self.records.put(game_name(saved.id), saved)
        self.loaded[saved.id] = game
        self.changed.add(saved.id)

    def delete(self, game_id: str) -> None:
        self.records.delete(game_name(game_id))
        self.loaded.pop(game_id, None)
        self.changed.add(game_id)

    async def take_members(self, set_name: str) -> list[str]:
        """Empty one of the owner's sorted sets, and return what it held."""
        members = [name for name, _ in await all_members(self.store, self.owner.space, set_name)]
        for member in members:
            self.records.rank(set_name, member, None)
        return members

    async def run_soon(self, job: Job, *, at_commit: bool = True) -> None:
        """Have a job run after this transaction, even if the process dies just as it commits."""
        await self.services.jobs.add(job, self.now + _BACKUP_JOB_DELAY_SECONDS)
        if at_commit:
            self.due_after_commit.append(job)

    async def announce(
        self, subscribers: Iterable[Callable[..., Awaitable[None]]], *news: object
    ) -> None:
        for subscriber in subscribers:
            await subscriber(self, *news)

    async def roll_back(self) -> None:
        """Drop every change so far."""
        self.records.discard()
        self.loaded.clear()
        self.changed.clear()
        self.due_after_commit.clear()
        self.player = await self.records.get(PLAYER, Player) or Player()

    async def _gather_if_done(self, saved: SavedGame, contest: Contest) -> None:
        rules = self.services.rules_of(contest)
        if saved.is_over or (rules.closes_early(contest) and no_moves_left(saved.view())):
            job = GatherResult(saved.id, self.owner.key)
            await self.run_soon(job, at_commit=rules.counts_results_at_once)

    async def read(self, game_id: str) -> LoadedGame | None:
        """Like `find`, without what the features add, such as its place in a contest."""
        if game_id not in self.player.game_ids:
            return None
        saved = await self.records.get(game_name(game_id), SavedGame)
        if saved is None:
            return None
        game = self.with_rules(saved)
        if game.rules is CONTEST_GAME_RULES:
            await self._add_contest(game)
        return game if self.is_own or await self._admit_to(game) else None

    def with_rules(self, saved: SavedGame) -> LoadedGame:
        if saved.side:
            rules = self.services.features.game_rules[saved.side]
        else:
            is_contest = saved.contest_kind or saved.id in self.player.contests
            rules = CONTEST_GAME_RULES if is_contest else CASUAL_RULES
        return LoadedGame(
            saved, self.actor, self.now, rules, owner=None if self.is_own else self.owner
        )

    async def _add_contest(self, game: LoadedGame) -> None:
        """Read the game's contest, and end the game if its player can no longer play there."""
        records = Transaction(self.store, contest_space(game.saved.id))
        contest, entry = await contest_and_entry(records, self.owner.key)
        is_running = contest is not None and contest.is_running(self.now)
        game.contest = contest
        if not game.saved.contest_kind:
            likely = Kind.DAILY if game.saved.day else Kind.TOURNAMENT
            game.saved.contest_kind = contest.kind if contest else likely
        game.is_attempt_open = is_running and entry is not None and not entry.disqualified
        if game.saved.shown is None and not game.saved.game.moves:
            # Its board is still on its way to them, and now they have the table anyway.
            game.saved.shown = self.now
            self.records.put(game_name(game.saved.id), game.saved)
        if not game.saved.is_over and not game.is_attempt_open:
            game.saved.ended = self.now

    async def _admit_to(self, game: LoadedGame) -> bool:
        """Ask the features what the actor may do with someone else's game, and note the answer."""
        for grants_access in self.services.features.grants_access:
            if access := await grants_access(self, game):
                game.access = access
                self.is_admitted |= access is Access.PLAY
                return True
        return False
