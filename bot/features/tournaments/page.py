"""The page's request to say that its player is ready to race."""

from bot.features.tournaments.actions.racing import GetReady
from bot.page.feature import PageFeature
from bot.page.frames import Answer, Identifier, PageRequest
from bot.page.session import PageSession
from bot.wording.languages import N_


class ReadyRequest(PageRequest):
    contest: Identifier


async def _ready(session: PageSession, request: ReadyRequest) -> Answer:
    return await session.act_and_show(request, GetReady(session.origin, request.contest or "none"))


PAGE = PageFeature(requests={ReadyRequest: _ready}, phrases={"ready": N_("Ready")})
