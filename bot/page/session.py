"""One signed-in page: the game that it shows, and the way from its requests to the play layer."""

import asyncio
import contextlib
import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeAlias, TypeVar

from bot.core.actions import Action, Join, LookForFinish, Origin, SlowAction
from bot.core.failures import failures_as_refusals
from bot.core.links import TableTarget
from bot.core.outcomes import Entered, Finished, InLobby, Outcome, Played, Started
from bot.core.platforms import CannotTellError, MessengerError
from bot.core.profiles import Profile, note_on_page
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.runner import Patience, Work
from bot.core.snapshots import GameRef, Snapshot
from bot.page import frames
from bot.page.frames import Answer, GameRequest, PageRequest, TableJson
from bot.page.services import PageServices
from bot.page.tables import table_json
from bot.page.words import refusal_json
from bot.players.changes import Change
from bot.players.identity import User
from bot.support.ids import short_id
from bot.wording.contests import alias_text, yesterday_text
from bot.wording.languages import _, language_for, use_language
from bot.wording.names import verdict_text
from bot.wording.reasons import compiling_text
from bot.wording.refusals import cause

_T = TypeVar("_T")
_Shown: TypeAlias = Outcome | InLobby
_OWN_REQUESTS_KEPT = 32


def or_raise(result: _T | Refusal) -> _T:
    if isinstance(result, Refusal):
        raise RefusedError(result)
    return result


@dataclass(frozen=True, slots=True)
class Visit:
    """How the page last came to another owner's game."""

    target: TableTarget = field(default_factory=TableTarget)
    name: str = ""
    """The player's, if it is a player's game."""


class PageSession:
    """Answers one page's requests, and keeps track of the game that it shows.

    A feature's answer raises RefusedError for a refusal, and `answer` words that. `begin`, `answer`
    and `refresh` raise it only for what ends the session, such as a revoked pass.
    """

    def __init__(
        self, services: PageServices, user: User, push: Callable[[frames.ServerFrame], object]
    ) -> None:
        self.services = services
        self.play = services.play
        self.user = user
        self.push = push
        """Sends the page a frame that answers no request, without waiting."""
        self.visit = Visit()
        self.has_turned_elsewhere = asyncio.Event()
        """Set when it shows another game, or its player enters or leaves a lobby."""
        self.lobby = ""
        self.offered: set[str] = set()
        """The ids of the games that it has shown or offered."""
        self.contests = frames.ContestNews()
        """What it was last told."""
        self.language = language_for(user.language)
        outage = Refusal(Reason.STORE_DOWN)
        self._patience = Patience(lambda: self.say(refusal_json(outage, services.wording).text))
        self._shown: Snapshot | None = None
        self._settings: frames.SettingsJson | None = None
        self._noted_game = ""
        self._own_requests: deque[str] = deque(maxlen=_OWN_REQUESTS_KEPT)
        self._boards_behind: set[str] = set()

    # For features.

    @property
    def shown(self) -> Snapshot:
        assert self._shown, "begin() comes first"
        return self._shown

    @property
    def origin(self) -> Origin:
        """Where its actions come from: the page counts as their private chat with the bot."""
        return Origin(self.user.private_chat, language=self.language)

    def say(self, text: str) -> None:
        """Say something to the page while it waits for an answer."""
        self.push(frames.Waiting(text=text))

    def offer(self, text: str, action: Literal["join", "open", "rematch"], target: str) -> None:
        """Tell the player something. A game is offered only once, and never if it was shown."""
        if action == "rematch" or target not in self.offered:
            self.offered.add(target)
            self.push(frames.Offer(text=text, action=action, target=target))

    def wait_in(self, lobby: str) -> None:
        if lobby != self.lobby:
            self.lobby = lobby
            self.has_turned_elsewhere.set()

    async def act(
        self, request: PageRequest, action: Action[_T] | SlowAction[_T], part: str = ""
    ) -> _T:
        """Carry out an action. A request with several actions names each further ``part``."""
        game = None
        if isinstance(request, GameRequest):
            owner = self.shown.owner if request.game == self.shown.id else None
            game = GameRef(request.game, request.revision, owner)
        return or_raise(await self._act(f"{request.id} {part}".strip(), game, action))

    async def read(self, work: Work[_T]) -> _T:
        """Call one of the play layer's functions that change nothing."""
        return await self.play.runner.read(self.user, work)

    async def act_and_show(
        self, request: PageRequest, action: Action[_Shown] | SlowAction[_Shown], part: str = ""
    ) -> Answer:
        return await self.show(await self.act(request, action, part))

    async def show(
        self, outcome: _Shown, answer: Answer | None = None, *, changes_board: bool = True
    ) -> Answer:
        """Add an outcome's table to an answer, which by default is the usual news of it."""
        if isinstance(outcome, InLobby):
            self.wait_in(outcome.contest.id)
            return Answer(awaits=outcome.contest.id)
        game = outcome.game
        if isinstance(outcome, Started | Entered):
            self._change_to(game)
        self._keep_if_newer(game)
        if changes_board and not (game.owner or isinstance(outcome, Entered)):
            self._boards_behind.add(game.board_name)
        if game.is_over:
            await self.sync_boards()
        answer = answer or Answer(text=self._news_of(outcome))
        answer.table = self.table(game)
        return answer

    def switch_to(self, game: Snapshot) -> Answer:
        self._change_to(game)
        return Answer(table=self.table(game))

    def table(self, game: Snapshot) -> TableJson:
        table = table_json(game, self.services.wording.describe(game))
        if game.owner:
            table.start = self.visit.target.text
            for amend in self.services.features.on_visited_table:
                amend(self, game, table)
        return table

    def push_if_changed(self, game: Snapshot, table: TableJson | None = None) -> None:
        """Send the page a game that has changed elsewhere. ``table`` saves making it again."""
        is_older = self.shown.id == game.id and game.revision < self.shown.revision
        if game != self.shown and not is_older:
            self._change_to(game)
            self.push(frames.TableChanged(table=table or self.table(game)))

    async def own_game(self, *wanted: str) -> Snapshot:
        """The first of these games that they have, or else the one in hand, or else a new one."""
        profile = or_raise(await self.play.profile(self.user))
        usual = (*wanted, profile.active_game, profile.casual_game)
        for game_id in filter(None, (*wanted, profile.on_page, *usual)):
            found = await self.play.look(self.user, game_id)
            if isinstance(found, Snapshot) and found.is_over and game_id not in usual:
                continue
            if isinstance(found, Snapshot) or found.reason is not Reason.NO_GAME:
                return or_raise(found)
        return or_raise(await self._act(secrets.token_hex(8), None, self.services.first_game)).game

    async def profile(self) -> Profile:
        """Read their profile, and speak the language that it names from now on."""
        profile = or_raise(await self.play.profile(self.user))
        self.language = language_for(profile.language or self.user.language)
        self._settings = settings_json(profile)
        self.wait_in(profile.lobby)
        use_language(self.language)
        return profile

    # For the connection.

    async def begin(
        self, start: TableTarget, token: str, access_token: str, *, is_resumed: bool
    ) -> frames.Welcome:
        """Open what was asked for, or else the active game, or else a new one."""
        profile = await self.profile()
        if profile.opening and not is_resumed and (start.channel or not start.text):
            start = TableTarget.from_text(profile.opening)  # An Activity is opened with no link.
        joined = await (self._join(start.contest_id) if start.contest_id else self._visit(start))
        self._change_to(self._shown or await self.own_game(start.game_id, start.contest_id))
        self._noted_game = profile.on_page
        await self._note_in_hand()
        if is_resumed and not self.shown.owner:  # Its last process may have died meanwhile.
            self._boards_behind.add(self.shown.board_name)
        return frames.Welcome(
            table=self.table(self.shown),
            player=short_id("page", self.user.key),
            now=self.play.services.clock(),
            text=joined.text,
            refusal=joined.refusal,
            awaits=joined.awaits,
            settings=settings_json(profile),
            words=self.services.words(self.language),
            is_newcomer=not profile.statistics.tallies,
            session=token,
            access_token=access_token,
        )

    async def answer(self, request: PageRequest) -> Answer:
        use_language(self.language)
        try:
            with failures_as_refusals():
                answer = await self.services.features.requests[type(request)](self, request)
            if answer.table:
                await self._note_in_hand()
            return answer
        except RefusedError as refused:
            return self._refuse(refused.refusal)
        except MessengerError:
            return Answer(text=_("I couldn't check that with the chat service. Please try again."))

    async def look_for_finish(self, request_id: str) -> None:
        """Send the table again, if whether Finish would win it has just changed."""
        found = await self._act(f"{request_id} finish", self.shown.ref, LookForFinish())
        if isinstance(found, Outcome) and found.game.id == self.shown.id:
            self.push_if_changed(found.game)

    def is_own(self, change: Change) -> bool:
        return change.request_id in self._own_requests

    async def refresh(self) -> None:
        """Send the table if it has changed elsewhere. A game that is gone gives way to the next."""
        use_language(self.language)
        shown = self.shown
        is_shared = shown.owner is not None and shown.owner.is_group
        found = await self.play.look(self.user, "" if is_shared else shown.id, shown.owner)
        if isinstance(found, Refusal) and found.reason is Reason.NO_GAME:
            found = await self._successor_of(shown)
        if isinstance(found, Refusal):
            _raise_if_signed_out(found)
        elif self.shown.id == shown.id:  # Or else they have opened another meanwhile.
            self.push_if_changed(found)

    async def refresh_settings(self) -> None:
        """Send their settings if they have changed elsewhere, and the table in its new words."""
        before, profile = self._settings, await self.profile()
        self._noted_game = profile.on_page
        if before != (settings := settings_json(profile)):
            self.push(
                frames.SettingsChanged(settings=settings, words=self.services.words(self.language))
            )
            self.push(frames.TableChanged(table=self.table(self.shown)))

    async def _note_in_hand(self) -> None:
        """Store which game is showing, for the next page that they open."""
        if not self.shown.owner and self._noted_game != self.shown.id:
            self._noted_game = self.shown.id
            with contextlib.suppress(RefusedError):
                note = partial(note_on_page, game_id=self.shown.id)
                await self.play.runner.run_unasked(self.user, note)

    async def _successor_of(self, gone: Snapshot) -> Snapshot | Refusal:
        try:
            if gone.owner:
                return await self.own_game()
            profile = or_raise(await self.play.profile(self.user))
        except RefusedError as refused:
            return refused.refusal
        return await self.play.look(
            self.user, profile.active_game if gone.side else profile.casual_game
        )

    async def sync_boards(self) -> None:
        """Have the chat redraw the boards of the games that were played here."""
        behind, self._boards_behind = self._boards_behind, set()
        for name in behind:
            await self.services.chats.sync_board(self.user, name)

    async def _act(
        self, frame_id: str, game: GameRef | None, action: Action[_T] | SlowAction[_T]
    ) -> _T | Refusal:
        request_id = f"page {frame_id}"
        self._own_requests.append(request_id)
        return await self.play.act(
            self.user, request_id, game, action, self._patience, lambda: self.say(compiling_text())
        )

    async def _visit(self, target: TableTarget) -> Answer:
        try:
            for open_game in self.services.features.opens:
                self._shown = self._shown or await open_game(self, target)
        except RefusedError as refused:
            return self._refuse(refused.refusal)
        return Answer()

    async def _join(self, contest_id: str) -> Answer:
        try:
            joined = await self._act(secrets.token_hex(8), None, Join(self.origin, contest_id))
        except CannotTellError:
            text = _("I can't see who is in that group. Send /join there, then tap Play.")
            return Answer(text=text)
        return self._refuse(joined) if isinstance(joined, Refusal) else await self.show(joined)

    def _news_of(self, outcome: Outcome) -> str:
        match outcome:
            case Played(stopped_by=error) if error:
                return cause(error)
            case Finished() if not outcome.steps:
                return verdict_text(outcome.verdict)
            case Started(left_unfinished=True):
                return _("Your unfinished game waits in “Your games”.")
            case Started():
                return self.services.wording.describe(outcome.game).task
            case Entered(is_new=True):
                yesterday = yesterday_text(outcome.yesterday) if outcome.yesterday else ""
                rules = _("One attempt. Undo stops at a turned card or a deal.")
                is_worldwide = outcome.game.contest and outcome.game.contest.is_worldwide
                shows_name = self._settings and self._settings.shows_name
                alias = alias_text(self.user.key) if is_worldwide and not shows_name else ""
                return f"{yesterday} {rules} {alias}".strip()
        return ""

    def _refuse(self, refusal: Refusal) -> Answer:
        _raise_if_signed_out(refusal)
        answer = Answer(refusal=refusal_json(refusal, self.services.wording))
        if refusal.game and self._shown and refusal.game.id == self._shown.id:
            self._keep_if_newer(refusal.game)
            answer.table = self.table(refusal.game)
        return answer

    def _keep_if_newer(self, game: Snapshot) -> None:
        if self.shown.id == game.id and self.shown.revision <= game.revision:
            self._shown = game

    def _change_to(self, game: Snapshot) -> None:
        if self._shown and (self._shown.owner, self._shown.id) != (game.owner, game.id):
            self.has_turned_elsewhere.set()
        if not game.owner:
            self.offered.add(game.id)
        self._shown = game


def settings_json(profile: Profile) -> frames.SettingsJson:
    return frames.SettingsJson(
        language=profile.language,
        theme=profile.theme,
        four_colours=profile.four_colours,
        shows_chance=profile.shows_chance,
        shows_name=profile.shows_name,
        reminder=profile.reminder_hour,
    )


def _raise_if_signed_out(refusal: Refusal) -> None:
    if refusal.reason is Reason.SIGNED_OUT:
        raise RefusedError(refusal)
