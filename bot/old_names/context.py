"""The context as commands knew it when they worked on saved games themselves."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from bot.chat import keyboards
from bot.chat.buttons import Keyboard
from bot.chat.command import Command
from bot.chat.context import Context, FollowUp, Then
from bot.chat.messenger import Messenger
from bot.chat.refusals import DeclinedError, refusal_reply
from bot.chat.replies import Reply
from bot.chat.requests import Request
from bot.chat.services import ChatServices
from bot.chat.viewer import stamp_of
from bot.contests.contest import Contest
from bot.play import GameRef, Permit, Reason, Refusal, casual_games
from bot.play.permissions import LoadedGame
from bot.play.refusals import RefusedError
from bot.play.searches import Search
from bot.play.seat import Seat
from bot.players.games import SavedGame
from bot.players.player import Player
from bot.storage.records import Transaction
from bot.wording.reasons import refusal_text
from bot.workers.pool import Urgency

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Pending:
    work: Callable[[], Awaitable[Any]]
    resume: Then[Any]
    stamp: str
    quiet: bool


def loaded(context: Context, saved: SavedGame) -> LoadedGame:
    known = context.seat.loaded.get(saved.id)
    is_casual = saved.id not in context.player.contests
    return LoadedGame(saved, is_casual, known.contest if known else None)


async def or_declined(context: Context, work: Awaitable[_T]) -> _T:
    """A refusal used to be a DeclinedError."""
    try:
        return await work
    except RefusedError as refused:
        reply = await refusal_reply(context, refused.refusal)
        raise DeclinedError(reply.text or reply.notice, reply.buttons) from None


def _active(context: Context) -> LoadedGame | None:
    return context.seat.loaded.get(context.player.active_game)


async def _pass_on(_seat: Seat, result: Any) -> Any:
    return result


class OldMembers(Context):
    """Each of these is copied onto Context."""

    @property
    def player(self) -> Player:
        return self.seat.player

    @player.setter
    def player(self, player: Player) -> None:
        self.seat.player = player

    @property
    def records(self) -> Transaction:
        return self.seat.records

    @property
    def host(self) -> Messenger:
        return self.messenger

    @property
    def saved(self) -> SavedGame | None:
        game = _active(self)
        return game.saved if game else None

    @saved.setter
    def saved(self, saved: SavedGame | None) -> None:
        if saved:
            self.seat.loaded[saved.id] = loaded(self, saved)
        else:
            self.seat.loaded.pop(self.player.active_game, None)

    @property
    def contest(self) -> Contest | None:
        game = _active(self)
        return game.contest if game else None

    @contest.setter
    def contest(self, contest: Contest | None) -> None:
        self.is_secret = contest is not None and not contest.is_revealed
        if game := _active(self):
            game.contest = contest

    @property
    def pending(self) -> Pending | None:
        if self.follow_up is None:
            return None
        search, then = self.follow_up.search, self.follow_up.then

        async def resume(context: Context, found: Any) -> Reply:
            return await then(context, await search.finish(context.seat, found))

        stamp = stamp_of(search.about) if search.about else ""
        return Pending(search.work, resume, stamp, search.is_light)

    @pending.setter
    def pending(self, pending: Pending | None) -> None:
        self.follow_up = None
        if pending:
            game_id, _dot, revision = pending.stamp.partition(".")
            about = GameRef(game_id, int(revision)) if game_id else None
            search = Search(pending.work, _pass_on, about, pending.quiet)
            self.follow_up = FollowUp(search, pending.resume)

    @property
    def allows_hints(self) -> bool:
        return self.contest is None or self.contest.terms.hints

    def require_hints(self) -> None:
        if not self.allows_hints:
            raise DeclinedError(refusal_text(Refusal(Reason.HINTS_OFF)))

    def keep_secret(self) -> None:
        if self.is_secret:
            raise DeclinedError(refusal_text(Refusal(Reason.SECRET)))

    def later(
        self,
        work: Callable[[], Awaitable[Any]],
        resume: Then[Any],
        about: SavedGame | None = None,
        *,
        quiet: bool = False,
    ) -> Reply:
        self.pending = Pending(work, resume, about.stamp if about else "", quiet)
        return Reply()

    def search(
        self,
        task: Callable[[], Any],
        resume: Then[Any],
        about: SavedGame | None = None,
        *,
        quiet: bool = False,
    ) -> Reply:
        work = partial(self.services.workers.run, task, Urgency.QUICK if quiet else Urgency.ASKED)
        return self.later(work, resume, about, quiet=quiet)

    async def find_game(self) -> SavedGame | None:
        return await self.switch_to(self.player.active_game)

    async def switch_to(self, game_id: str) -> SavedGame | None:
        return self.saved if await self.activate(game_id) else None

    async def casual_game(self) -> SavedGame | None:
        game = await self.seat.find(self.player.casual)
        return game.saved if game else None

    async def game(self) -> SavedGame:
        game = await or_declined(self, self.require_game())
        return (await self.seat.load(game.ref)).saved

    async def live_game(self) -> SavedGame:
        await or_declined(self, self.require_game(Permit.MOVE))
        return await self.game()

    async def save(self, saved: SavedGame) -> None:
        await self.seat.save(loaded(self, saved))

    async def replace_casual_game(self, saved: SavedGame) -> None:
        await casual_games.replace_casual_game(self.seat, saved)
        await self.activate(saved.id)

    def new_game_row(self) -> Keyboard:
        return keyboards.new_game_row(self)

    def after_contest_row(self, saved: SavedGame) -> Keyboard:
        return keyboards.after_contest_row(self, saved.id)


class _StandsForContext(type):
    """The router gives commands a Context, which programs may check against the old name."""

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, Context)


class OldContext(OldMembers, metaclass=_StandsForContext):
    def __init__(
        self,
        request: Request,
        player: Player,
        records: Transaction,
        now: float,
        commands: Mapping[str, Command],
        services: ChatServices,
        saved: SavedGame | None = None,
        contest: Contest | None = None,
        pending: Pending | None = None,
    ) -> None:
        seat = Seat(services, services.messengers, request.user, request.id, player, records, now)
        super().__init__(seat, request.chat, services, request, commands)
        self.saved = saved
        self.contest = contest
        self.pending = pending
