"""One signed-in page: the game that it shows, and the answers to its requests."""

import contextlib
from collections import deque
from collections.abc import Callable
from typing import TypeVar

from bot import play
from bot.chat.catching_up import CatchUpBoard
from bot.chat.clock_words import zones
from bot.chat.launchers import TableTarget
from bot.chat.messenger import CannotTellError, MessengerError
from bot.chat.router import Router
from bot.contests.contest import load_contest
from bot.platforms.browser import coaching, frames, panels, requests
from bot.platforms.browser.answers import action_for, news_of
from bot.platforms.browser.frames import Answer, TableJson, Welcome
from bot.platforms.browser.signing_in import Session
from bot.platforms.browser.tables import table_json
from bot.platforms.browser.together import Together
from bot.platforms.browser.words import page_words, refusal_json
from bot.play import Permit, Reason, Refusal, Snapshot
from bot.play.failures import failures_as_refusals
from bot.play.refusals import RefusedError
from bot.storage.base import StoreError
from bot.wording.languages import LANGUAGES, _, language_for, use_language
from bot.wording.quoting import unquoted
from engine.variants import VARIANTS

_T = TypeVar("_T")
_OWN_REQUESTS_KEPT = 32


def _or_raise(result: _T | Refusal) -> _T:
    if isinstance(result, Refusal):
        raise RefusedError(result)
    return result


class Visit:
    """Its methods raise RefusedError only for what ends the visit, such as a revoked pass."""

    def __init__(
        self,
        router: Router,
        user: play.User,
        on_outage: Callable[[], object],
        tell: Callable[[str], object],
    ) -> None:
        """``tell`` says something to the page while it waits."""
        self._tell_meanwhile = tell
        self._play = router.play
        self._services = router.services
        self._patience = play.Patience(on_outage)
        self.user = user
        self.language = language_for(user.language)
        self._shown: Snapshot | None = None
        self._awaited_race = ""
        self._own_requests: deque[str] = deque(maxlen=_OWN_REQUESTS_KEPT)
        self._boards_behind: set[str] = set()

    async def begin(
        self, session: Session, start: TableTarget, request_id: str, *, is_resumed: bool
    ) -> Welcome:
        """Open what was asked for, or else the active game, or else a new one."""
        profile = _or_raise(await self._play.profile(self.user))
        self._use_language_of(profile)
        joined = Answer()
        if start.contest_id:
            join = play.Join(self._origin(), start.contest_id)
            try:
                joined = await self._tell(await self._act(f"{request_id} join", None, join))
            except CannotTellError:
                text = _("I can't see who is in that group. Send /join there, then tap Play.")
                joined = Answer(text=text)
        for game_id in (start.game_id, start.contest_id, profile.active_game, profile.casual_game):
            if game_id and self._shown is None:
                found = await self._play.look(self.user, game_id)
                if isinstance(found, Snapshot) or found.reason is not Reason.NO_GAME:
                    self._shown = _or_raise(found)
        if self._shown is None:
            self._shown = _or_raise(await self._act(f"{request_id} new", None, play.NewGame())).game
        if is_resumed:  # The process that it played on may have died before it could say so.
            self._boards_behind.add(self._shown.board_name)
        return Welcome(
            table=table_json(self._shown),
            text=joined.text,
            refusal=joined.refusal,
            awaits=joined.awaits,
            settings=panels.settings_json(profile),
            words=page_words(self.language),
            is_newcomer=not profile.statistics.tallies,
            session=session.token,
            access_token=session.arrival.access_token,
        )

    async def answer(self, frame: frames.PageRequest) -> Answer:
        use_language(self.language)
        try:
            with failures_as_refusals():
                return await self._answer(frame)
        except RefusedError as refused:
            return await self._tell(refused.refusal)
        except MessengerError:
            return Answer(text=_("I couldn't check that with the chat service. Please try again."))

    @property
    def may_be_finishable(self) -> bool:
        game = self._shown
        return game is not None and Permit.FINISH in game.allowed

    async def look_for_finish(self, request_id: str) -> TableJson | None:
        """The table again, if whether Finish would win it has just changed."""
        assert self._shown, "begin() comes first"
        found = await self._act(f"{request_id} finish", self._shown.ref, play.LookForFinish())
        if isinstance(found, play.Outcome) and found.game.id == self._shown.id:
            return self._show_if_changed(found.game)
        return None

    def is_own(self, change: play.Change) -> bool:
        return change.request_id in self._own_requests

    async def refresh(self) -> TableJson | None:
        """The table, if it has changed elsewhere. A new casual game takes the old one's place."""
        use_language(self.language)
        shown = self._shown
        assert shown, "begin() comes first"
        found = await self._play.look(self.user, self._awaited_race or shown.id)
        if isinstance(found, Snapshot):
            self._awaited_race = ""
        elif self._awaited_race:
            found = await self._play.look(self.user, shown.id)
        if isinstance(found, Refusal) and found.reason is Reason.NO_GAME:
            profile = await self._play.profile(self.user)
            if isinstance(profile, play.Profile):
                successor = profile.active_game if shown.side else profile.casual_game
                found = await self._play.look(self.user, successor)
        if isinstance(found, Refusal):
            _raise_if_signed_out(found)
            return None
        has_switched_meanwhile = self._shown is None or self._shown.id != shown.id
        return None if has_switched_meanwhile else self._show_if_changed(found)

    async def let_chat_catch_up(self) -> None:
        """It is a courtesy: a tap on an outdated board brings that up to date too."""
        behind, self._boards_behind = self._boards_behind, set()
        if self.user.platform not in self._services.launchers or self.user.platform == "terminal":
            return
        with contextlib.suppress(StoreError):
            for name in behind:
                job = CatchUpBoard(self.user.key, name)
                await self._services.jobs.add(job, self._services.clock())

    async def _answer(self, frame: frames.PageRequest) -> Answer:
        match frame:
            case (
                requests.ShareRequest()
                | requests.CalendarRequest()
                | requests.PastDailyRequest()
                | requests.DuelRequest()
                | requests.AcceptRequest()
            ):
                assert self._shown, "begin() comes first"
                together = Together(self._services, self._origin(), self._act_or_raise)
                found = await together.answer(frame, self._shown)
                return found if isinstance(found, Answer) else await self._tell(found)
            case requests.ChanceRequest():
                assert self._shown, "begin() comes first"
                shown = self._shown
                return coaching.chance_answer(shown, await self._play.chance(shown))
            case (
                requests.ReviewRequest()
                | requests.NameCardsRequest()
                | requests.PlayOnRequest()
                | requests.PuzzleRequest()
                | requests.PositionRequest()
            ):
                assert self._shown, "begin() comes first"
                told = await coaching.answer(
                    frame, self._shown, self._act_or_raise, self._tell_meanwhile
                )
                return told if isinstance(told, Answer) else await self._tell(told)
            case frames.GameRequest():
                ref = play.GameRef(frame.game, frame.revision)
                return await self._tell(await self._act(frame.id, ref, action_for(frame)))
            case requests.NewGameRequest():
                return await self._tell(await self._act(frame.id, None, _new_game(frame)))
            case requests.DailyRequest():
                daily = play.PlayDaily(self._origin(), frame.group)
                return await self._tell(await self._act(frame.id, None, daily))
            case requests.OpenRequest():
                self._shown = _or_raise(await self._play.look(self.user, frame.game))
                return Answer(table=table_json(self._shown))
            case requests.GamesRequest():
                games = _or_raise(await self._play.games(self.user))
                dailies = await self._act_or_raise(frame.id, None, play.ListDailies())
                return requests.GamesAnswer(
                    games=list(map(panels.game_row, games)),
                    dailies=list(map(panels.daily_row, dailies)),
                )
            case requests.StandingsRequest():
                return requests.StandingsAnswer(standings=await self._standings(frame))
            case requests.SettingsRequest():
                return await self._change_settings(frame)
        profile = _or_raise(await self._play.profile(self.user))
        return requests.StatisticsAnswer(
            statistics=await panels.statistics_json(self._services, profile)
        )

    async def _act(
        self,
        frame_id: str,
        game: play.GameRef | None,
        action: play.Action[_T] | play.SlowAction[_T],
    ) -> _T | Refusal:
        request_id = f"page {frame_id}"
        self._own_requests.append(request_id)
        return await self._play.act(self.user, request_id, game, action, self._patience)

    async def _act_or_raise(
        self,
        frame_id: str,
        game: play.GameRef | None,
        action: play.Action[_T] | play.SlowAction[_T],
    ) -> _T:
        return _or_raise(await self._act(frame_id, game, action))

    async def _tell(self, result: play.Outcome | play.InLobby | Refusal) -> Answer:
        if isinstance(result, Refusal):
            return self._refusal(result)
        if isinstance(result, play.InLobby):
            if result.contest.kind is not play.Kind.RACE:
                return Answer(text=_("You are in. Tap its button again once it has started."))
            self._awaited_race = result.contest.id
            text = _("You are in. Your board comes when the race starts.")
            return Answer(text=text, awaits=result.contest.id)
        game = result.game
        if isinstance(result, play.Started | play.Entered):
            self._shown = game
        self._keep_if_newer(game)
        if not isinstance(result, play.Hinted | play.Checked | play.Entered):
            self._boards_behind.add(game.board_name)
        if game.is_over:
            await self.let_chat_catch_up()
        answer = news_of(result)
        answer.table = table_json(game)
        return answer

    def _refusal(self, refusal: Refusal) -> Answer:
        _raise_if_signed_out(refusal)
        answer = Answer(refusal=refusal_json(refusal))
        if refusal.game and self._shown and refusal.game.id == self._shown.id:
            self._keep_if_newer(refusal.game)
            answer.table = table_json(refusal.game)
        return answer

    def _keep_if_newer(self, game: Snapshot) -> None:
        shown = self._shown
        if shown and shown.id == game.id and shown.revision <= game.revision:
            self._shown = game

    def _show_if_changed(self, game: Snapshot) -> TableJson | None:
        shown = self._shown
        is_older = shown is not None and shown.id == game.id and game.revision < shown.revision
        if game == shown or is_older:
            return None
        self._shown = game
        return table_json(game)

    async def _standings(self, frame: requests.StandingsRequest) -> requests.StandingsJson:
        """Only those of a contest that they have a game in."""
        game = _or_raise(await self._play.look(self.user, frame.game))
        contest = await load_contest(self._services.store, game.id) if game.contest else None
        if contest is None:
            raise RefusedError(Reason.NO_TOURNAMENT)
        return await panels.standings_json(self._services, contest, self.user, frame.page)

    async def _change_settings(self, frame: requests.SettingsRequest) -> Answer:
        language = frame.language if frame.language in ("", *LANGUAGES) else None
        change = play.ChangeSettings(language, frame.theme, frame.four_colours, frame.shows_chance)
        _or_raise(await self._act(frame.id, None, change))
        if frame.reminder is not None:
            reminders = play.SetReminders(frame.reminder, zones().get(frame.zone.casefold()))
            await self._act_or_raise(f"{frame.id} remind", None, reminders)
        profile = _or_raise(await self._play.profile(self.user))
        self._use_language_of(profile)
        return requests.SettingsAnswer(
            settings=panels.settings_json(profile),
            words=page_words(self.language),
            table=table_json(self._shown) if self._shown else None,
        )

    def _use_language_of(self, profile: play.Profile) -> None:
        self.language = language_for(profile.language or self.user.language)
        use_language(self.language)

    def _origin(self) -> play.Origin:
        """The page is as private as their own chat with the bot."""
        return play.Origin(play.Chat(self.user.platform, self.user.id), language=self.language)


def _new_game(frame: requests.NewGameRequest) -> play.NewGame:
    return play.NewGame(
        variant=VARIANTS.get(frame.variant),
        suits=frame.suits,
        scoring=frame.scoring,
        seed=unquoted(frame.seed).strip() or None,
        drop=frame.drop,
        grade=frame.grade,
    )


def _raise_if_signed_out(refusal: Refusal) -> None:
    if refusal.reason is Reason.SIGNED_OUT:
        raise RefusedError(refusal)
