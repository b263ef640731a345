"""The game service: the way in for every front end. `bot.play.Play` gives it the features."""

import contextlib
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.contests.contest import contest_space, load_contest
from bot.contests.jobs import AdvanceContest, GatherResult
from bot.contests.lifecycle import advance_contest, gather_result
from bot.contests.standings import standings_of
from bot.contests.summaries import Standings, summary_of
from bot.core import actions, links
from bot.core.actions import Action, SlowAction
from bot.core.dispatch import perform
from bot.core.failures import failures_as_refusals
from bot.core.feature import Feature
from bot.core.hints import chance_to_win, finish_game, follow_plan, give_hint, look_for_finish
from bot.core.joining import follow_shared_link, join, leave
from bot.core.limits import Limits
from bot.core.moves import fill_and_deal, make_moves, undo_or_redo
from bot.core.platforms import Roster
from bot.core.profiles import Profile, issue_pass, read_profile
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.runner import Patience, Runner
from bot.core.searches import BegunSearch, PendingAction, Search, begin_search
from bot.core.services import PlayServices
from bot.core.snapshots import GameRef, Snapshot
from bot.core.transaction import PlayerTransaction
from bot.deals.supply import DealSupply
from bot.players.changes import Changes
from bot.players.identity import Owner, User
from bot.players.passes import owner_of, pass_id
from bot.storage.announcements import Announcements
from bot.storage.base import Store
from bot.storage.jobs import Jobs
from bot.support.merging import merged
from bot.workers.pool import Workers

_T = TypeVar("_T")

_CORE = Feature(
    actions={
        actions.Join: join,
        actions.Leave: leave,
        actions.FollowSharedLink: follow_shared_link,
        actions.IssuePass: issue_pass,
    },
    game_actions={
        actions.MakeMoves: make_moves,
        actions.FillAndDeal: fill_and_deal,
        actions.Undo: undo_or_redo,
        actions.Redo: undo_or_redo,
        actions.Hint: give_hint,
        actions.FollowPlan: follow_plan,
        actions.LookForFinish: look_for_finish,
        actions.Finish: finish_game,
    },
    jobs={AdvanceContest: advance_contest, GatherResult: gather_result},
    links={
        links.JOIN_PREFIX: links.read_join_link,
        links.SHARED_PREFIX: links.read_shared_link,
        links.PLAY_PREFIX: links.read_play_link,
    },
)


class GameService:
    def __init__(
        self,
        features: Iterable[Feature],
        store: Store,
        clock: Callable[[], float] = time.time,
        workers: Workers | None = None,
        limits: Limits | None = None,
        rosters: Mapping[str, Roster] | None = None,
    ) -> None:
        self._owns_workers = workers is None
        workers = workers or Workers()
        self.services = PlayServices(
            store=store,
            clock=clock,
            jobs=Jobs(store, clock),
            workers=workers,
            deals=DealSupply(store, workers),
            announcements=Announcements(store),
            features=merged(Feature, [_CORE, *features]),
            rosters={} if rosters is None else rosters,
        )
        self.runner = Runner(self.services, limits)
        """For a front end that saves something of its own together with an action."""
        for kind, run_job in self.services.features.jobs.items():
            self.services.jobs.register(kind, partial(run_job, self.services))

    async def act(
        self,
        user: User,
        request_id: str,
        game: GameRef | None,
        action: Action[_T] | SlowAction[_T],
        patience: Patience | None = None,
        on_compiling: Callable[[], object] = lambda: None,
    ) -> _T | Refusal:
        """Carry out an action and save it. ``game`` is None for one that is about no game.

        A request id that this player has used lately plays nothing, so resending is safe. If a
        crash cut its search short, resending it finishes it. ``on_compiling`` is called if its
        search must wait for a first start to compile the solver.
        """

        async def first_half(tx: PlayerTransaction) -> _T | BegunSearch[_T] | Refusal:
            result = await _or_roll_back(tx, partial(perform, tx, game, action))
            if isinstance(result, Search):
                return begin_search(tx, result, PendingAction())
            return result

        is_about_game = type(action) in self.services.features.game_actions
        ref = game if game and is_about_game else GameRef("", owner=getattr(action, "owner", None))
        result = await _or_refusal(
            self.runner.run(user, request_id, first_half, patience, game_id=ref.id, owner=ref.owner)
        )
        if isinstance(result, BegunSearch):
            if self.services.workers.is_compiling and not result.search.is_light:
                on_compiling()
            return await _or_refusal(self.runner.finish_search(result, _or_roll_back))
        return result

    async def look(
        self, user: User, game_id: str, owner: Owner | None = None
    ) -> Snapshot | Refusal:
        """One of their games as it stands, or one of another owner's that they may see."""
        work = partial(PlayerTransaction.look, game_id=game_id)
        found = await _or_refusal(self.runner.read(user, work, game_id=game_id, owner=owner))
        return found or Refusal(Reason.NO_GAME)

    async def games(self, user: User) -> list[Snapshot] | Refusal:
        """The games that they can act on, the casual one first. `ListGames` has the rest too."""
        return await _or_refusal(self.runner.read(user, PlayerTransaction.look_at_all))

    async def chance(self, game: Snapshot) -> float | None:
        """The chance to win, from the visible cards; None if it is not permitted or not to hand."""
        return await chance_to_win(self.services, game)

    async def profile(self, user: User) -> Profile | Refusal:
        return await _or_refusal(self.runner.read(user, read_profile))

    async def sign_in(self, token: str) -> User | Refusal:
        """Find the player that a token of `IssuePass` stands for."""
        holder = owner_of(token)
        if holder is None:
            return Refusal(Reason.SIGNED_OUT)

        async def with_details(tx: PlayerTransaction) -> User:
            return replace(tx.actor, name=tx.player.name, language=tx.player.client_language)

        claimed = User(*holder, name="", pass_id=pass_id(token))
        return await _or_refusal(self.runner.read(claimed, with_details))

    async def standings(
        self, contest_id: str, skip: int = 0, limit: int = 10
    ) -> Standings | Refusal:
        """Read some of a contest's rows. It is for the caller to decide who may see them."""
        return await _or_refusal(self._standings(contest_id, skip, limit))

    @contextlib.contextmanager
    def watch(self, user: User | Owner) -> Iterator[Changes]:
        """Hear of each save to their games. Under SQLite, only of those made by this process."""
        with self.services.announcements.listen(user.key) as messages:
            yield Changes(messages)

    @contextlib.contextmanager
    def watch_contest(self, contest_id: str) -> Iterator[Changes]:
        """Hear when a contest's entrants, standings or state change."""
        with self.services.announcements.listen(contest_space(contest_id)) as messages:
            yield Changes(messages)

    async def run_due_jobs(self) -> None:
        """Start and close the contests whose time has come, and wait for that."""
        await self.services.jobs.run_due()

    async def serve_jobs(self) -> None:
        """Run jobs as they fall due, until cancelled. At least one process on the store must."""
        await self.services.jobs.serve()

    async def close(self) -> None:
        """Stop the work in the background. The store, and workers that were given, stay open."""
        await self.services.deals.tasks.finish(0)
        await self.services.announcements.close()
        if self._owns_workers:
            self.services.workers.close()

    async def _standings(self, contest_id: str, skip: int, limit: int) -> Standings:
        with failures_as_refusals():
            contest = await load_contest(self.services.store, contest_id)
            if contest is None:
                raise RefusedError(Reason.NO_TOURNAMENT)
            table = standings_of(self.services.store, contest)
            rows = await table.rows(skip, limit)
            return Standings(summary_of(contest), tuple(rows), await table.size())


async def _or_roll_back(tx: PlayerTransaction, work: Callable[[], Awaitable[_T]]) -> _T | Refusal:
    try:
        return await work()
    except RefusedError as refused:
        await tx.roll_back()
        return refused.refusal


async def _or_refusal(result: Awaitable[_T]) -> _T | Refusal:
    try:
        return await result
    except RefusedError as refused:
        return refused.refusal
