"""The game service: the one way in for every front end."""

import contextlib
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Self, TypeVar

from bot.contests import challenges, closing, dailies, seasons, standings, weekly
from bot.contests.contest import load_contest
from bot.contests.schedule import (
    AdvanceContest,
    CloseSeason,
    GatherResult,
    OpenScheduledDaily,
    OpenWeekly,
    ProveNextDaily,
    SettleChallenge,
)
from bot.contests.services import Services
from bot.play.actions import Action, SlowAction
from bot.play.dispatch import perform
from bot.play.failures import failures_as_refusals
from bot.play.hints import chance_to_win
from bot.play.limits import Limits
from bot.play.profiles import Profile, read_profile
from bot.play.refusals import Reason, Refusal, RefusedError
from bot.play.searches import Search
from bot.play.seat import Roster, Seat
from bot.play.seating import Patience, Seating, Work
from bot.play.snapshots import ContestSummary, GameRef, Snapshot, Standings
from bot.players.changes import Changes
from bot.players.identity import User
from bot.players.passes import owner_of, pass_id
from bot.storage.base import Store
from bot.workers.pool import Workers

_T = TypeVar("_T")


class Play:
    def __init__(
        self,
        store: Store,
        clock: Callable[[], float] = time.time,
        workers: Workers | None = None,
        limits: Limits | None = None,
        rosters: Mapping[str, Roster] | None = None,
    ) -> None:
        """``rosters`` are by platform, and may be added to the mapping later."""
        self._set_up(Services.assemble(store, clock, workers or Workers()), limits, rosters)
        self._owns_workers = workers is None

    @classmethod
    def sharing(
        cls, services: Services, limits: Limits | None, rosters: Mapping[str, Roster]
    ) -> Self:
        """For a front end that uses the same store, jobs and workers itself."""
        play = cls.__new__(cls)
        play._set_up(services, limits, rosters)
        play._owns_workers = False
        return play

    def _set_up(
        self, services: Services, limits: Limits | None, rosters: Mapping[str, Roster] | None
    ) -> None:
        self.services = services
        self.seating = Seating(services, {} if rosters is None else rosters, limits)
        """For a front end that saves something of its own together with an action."""
        services.jobs.register(AdvanceContest, self._advance_contest)
        services.jobs.register(GatherResult, self._gather_result)
        services.jobs.register(OpenScheduledDaily, self._open_scheduled_daily)
        services.jobs.register(ProveNextDaily, self._prove_next_daily)
        services.jobs.register(OpenWeekly, lambda job: weekly.open_next(services, job.group_key))
        services.jobs.register(
            CloseSeason, lambda job: seasons.close(services, job.group_key, job.month)
        )
        services.jobs.register(
            SettleChallenge, lambda job: challenges.settle(services, job.user_key, job.challenge_id)
        )

    async def act(
        self,
        user: User,
        request_id: str,
        game: GameRef | None,
        action: Action[_T] | SlowAction[_T],
        patience: Patience | None = None,
    ) -> _T | Refusal:
        """Carry out an action and save it. ``game`` is None for one that is about no game.

        A request id that this player has used lately plays nothing, so resending is safe.
        """

        async def begin(seat: Seat) -> _T | Search[_T]:
            return await perform(seat, game, action)

        game_id = game.id if game else ""
        work = partial(_or_roll_back, begin)
        result = await _or_refusal(self.seating.run(user, request_id, work, patience, game_id))
        if isinstance(result, Search):
            return await _or_refusal(self._search(user, request_id, result))
        return result

    async def look(self, user: User, game_id: str) -> Snapshot | Refusal:
        work = partial(Seat.look, game_id=game_id)
        found = await _or_refusal(self.seating.read(user, work, game_id))
        return found or Refusal(Reason.NO_GAME)

    async def games(self, user: User) -> list[Snapshot] | Refusal:
        """Their casual game first, then those of their contests."""
        return await _or_refusal(self.seating.read(user, Seat.look_at_all))

    async def chance(self, game: Snapshot) -> float | None:
        """From the visible cards. None if the game does not permit it, or no worker is free."""
        return await chance_to_win(self.services.workers, game)

    async def profile(self, user: User) -> Profile | Refusal:
        return await _or_refusal(self.seating.read(user, read_profile))

    async def sign_in(self, token: str) -> User | Refusal:
        """The player that a token of `IssuePass` stands for."""
        owner = owner_of(token)
        if owner is None:
            return Refusal(Reason.SIGNED_OUT)

        async def with_details(seat: Seat) -> User:
            return replace(seat.user, name=seat.player.name, language=seat.player.client_language)

        claimed = User(*owner, name="", pass_id=pass_id(token))
        return await _or_refusal(self.seating.read(claimed, with_details))

    async def standings(
        self, contest_id: str, skip: int = 0, limit: int = 10
    ) -> Standings | Refusal:
        """It is for the caller to show a contest only to those who should see it."""
        return await _or_refusal(self._standings(contest_id, skip, limit))

    @contextlib.contextmanager
    def watch(self, user: User) -> Iterator[Changes]:
        """Hear of each save to their games. Under SQLite, only of those made by this process."""
        with self.services.announcements.listen(user.key) as messages:
            yield Changes(messages)

    async def run_due_jobs(self) -> None:
        """Start and close the contests whose time has come, and wait for that."""
        await self.services.jobs.run_due()

    async def serve_jobs(self) -> None:
        """Do so until cancelled. At least one process on the store must."""
        await self.services.jobs.serve()

    async def close(self) -> None:
        """Stop the work in the background. The store, and workers that were given, stay open."""
        await self.services.deals.tasks.finish(0)
        await self.services.announcements.close()
        if self._owns_workers:
            self.services.workers.close()

    async def _search(self, user: User, request_id: str, search: Search[_T]) -> _T | Refusal:
        found = await self.seating.search(user, search)

        async def finish(seat: Seat) -> _T:
            return await search.finish(seat, found)

        return await self.seating.resume(user, request_id, partial(_or_roll_back, finish))

    async def _standings(self, contest_id: str, skip: int, limit: int) -> Standings:
        store = self.services.store
        with failures_as_refusals():
            contest = await load_contest(store, contest_id)
            if contest is None:
                raise RefusedError(Reason.NO_TOURNAMENT)
            rows = await standings.page(store, contest_id, skip, limit)
            entrants = await standings.entrants(store, contest_id)
        return Standings(ContestSummary.of(contest), tuple(rows), entrants)

    async def _advance_contest(self, job: AdvanceContest) -> float | None:
        return await closing.tick(self.services, job.contest_id)

    async def _gather_result(self, job: GatherResult) -> float | None:
        return await closing.gather(self.services, job.contest_id, job.user_key)

    async def _prove_next_daily(self, job: ProveNextDaily) -> float | None:
        return await dailies.prove_next(self.services, job.group_key)

    async def _open_scheduled_daily(self, job: OpenScheduledDaily) -> float | None:
        return await dailies.post_daily(self.services, job.group_key)


async def _or_roll_back(work: Work[_T], seat: Seat) -> _T | Refusal:
    try:
        return await work(seat)
    except RefusedError as refused:
        await seat.roll_back()
        return refused.refusal


async def _or_refusal(result: Awaitable[_T]) -> _T | Refusal:
    try:
        return await result
    except RefusedError as refused:
        return refused.refusal
