"""A page's requests about other people: dailies, challenges, duels and sharing."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, TypeAlias, cast

from bot import play
from bot.chat.challenges import boast, payload_for, read_deal
from bot.chat.links import DUEL_PAYLOAD, JOIN_PAYLOAD, SHARED_PAYLOAD, payload_in, way_in
from bot.chat.services import ChatServices
from bot.platforms.browser import panels, requests
from bot.platforms.browser.frames import Answer
from bot.wording import contests
from bot.wording.languages import _

Act: TypeAlias = Callable[[str, play.GameRef | None, Any], Awaitable[Any]]
"""Carries out an action under a request's id, and raises RefusedError if it is refused."""
Frame: TypeAlias = (
    requests.ShareRequest
    | requests.CalendarRequest
    | requests.PastDailyRequest
    | requests.DuelRequest
    | requests.AcceptRequest
)


class Together:
    """Each answer is either an outcome, whose game the page then shows, or ready to send."""

    def __init__(self, services: ChatServices, origin: play.Origin, act: Act) -> None:
        self._services = services
        self._origin = origin
        self._act = act

    async def answer(
        self, frame: Frame, shown: play.Snapshot
    ) -> play.Outcome | play.InLobby | Answer:
        found: Any
        match frame:
            case requests.ShareRequest():
                return await self._share(frame, shown)
            case requests.CalendarRequest():
                days = play.ListDays(self._origin, frame.group, frame.weeks_back)
                return requests.CalendarAnswer(
                    calendar=panels.calendar_json(await self._act(frame.id, None, days))
                )
            case requests.DuelRequest(rivalry=""):
                duel = (await self._act(frame.id, None, play.StartDuel())).contest
                line = self._with_link(f"⚔️ {contests.title(duel)}", DUEL_PAYLOAD + duel.id)
                return requests.DuelAnswer(share=line, duel=duel.id)
            case requests.DuelRequest():
                found = await self._act(frame.id, None, play.DuelAgain(frame.rivalry))
            case requests.PastDailyRequest():
                found = await self._act(
                    frame.id, None, play.FindPastDaily(self._origin, frame.day, frame.group)
                )
            case requests.AcceptRequest():
                found = await self._follow(frame)
        if isinstance(found, play.PastDeal):
            found = play.NewGame(found.variant, found.suits, found.scoring, found.seed)
        if isinstance(found, play.NewGame):
            may_drop = (
                isinstance(frame, requests.PastDailyRequest | requests.AcceptRequest) and frame.drop
            )
            found = await self._act(f"{frame.id} new", None, replace(found, drop=may_drop))
        return cast(play.Outcome | play.InLobby | Answer, found)

    async def _follow(self, frame: requests.AcceptRequest) -> object:
        payload = payload_in(frame.code)
        for prefix in (DUEL_PAYLOAD, SHARED_PAYLOAD, JOIN_PAYLOAD):
            if payload.startswith(prefix):
                link = play.FollowSharedLink(self._origin, payload.removeprefix(prefix) or "none")
                return await self._act(frame.id, None, link)
        deal = await read_deal(self._services.store, payload)
        return deal or Answer(text=_("That is not a challenge. Paste the whole link or line."))

    async def _share(self, frame: requests.ShareRequest, shown: play.Snapshot) -> Answer:
        if shown.contest and shown.placing:
            line = contests.share_line(shown.contest, shown.view)
            return requests.ShareAnswer(share=self._with_link(line, SHARED_PAYLOAD + shown.id))
        ref = play.GameRef(frame.game, frame.revision)
        game = (await self._act(frame.id, ref, play.MakeChallenge())).game
        return requests.ShareAnswer(share=self._with_link(boast(game), payload_for(game)))

    def _with_link(self, text: str, payload: str) -> str:
        link = way_in(self._services, self._origin.chat.platform, payload)
        return f"{text} {link}"
