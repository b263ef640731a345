"""The page's requests to share a game, start a duel, and accept a friend's link."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from bot.core.actions import FollowSharedLink, Join
from bot.core.links import SHARED_PREFIX, payload_in, read_link
from bot.core.outcomes import Entered, InLobby, PastDeal
from bot.core.values import ContestSummary
from bot.features.casual.actions import NewGame
from bot.features.casual.page import start_deal
from bot.features.duels.actions import challenges, duels
from bot.features.duels.records import OfferRematch, TellOutcome, load_rivalry
from bot.features.duels.text import challenge_text, match_lines
from bot.features.ranked.text import share_line
from bot.page.feature import PageFeature
from bot.page.frames import Answer, GameRequest, Identifier, JsonPart, PageRequest
from bot.page.session import PageSession
from bot.wording.languages import N_, _
from bot.wording.quoting import plain
from bot.wording.scores import uncounted_text


class ShareAnswer(Answer):
    share: str
    """A line with a link, for the player to pass on."""


class ShareRequest(GameRequest):
    answer_type = ShareAnswer


class DuelAnswer(ShareAnswer):
    duel: str
    """The id of the duel that the line invites to."""


class DuelRequest(PageRequest):
    answer_type = DuelAnswer

    rivalry: Identifier = ""
    """If given, the duel is a rematch in this rivalry."""


class WaitingDuelJson(JsonPart):
    duel: str
    text: str
    invitation: str
    """The line to pass on, if it is they who wait for a rival."""


class DuelsAnswer(Answer):
    duels: list[WaitingDuelJson]


class DuelsRequest(PageRequest):
    """List the duels that wait for them, and theirs that wait for a rival."""

    answer_type = DuelsAnswer


class WithdrawRequest(PageRequest):
    duel: Identifier


class AcceptRequest(PageRequest):
    code: Annotated[str, Meta(max_length=200)]
    """A challenge or a duel, as a link or a ``/start`` line."""
    drop: bool = False


async def _share(session: PageSession, request: ShareRequest) -> Answer:
    game = session.shown
    if game.contest and game.placing:
        line = share_line(session.services.wording, game.contest, game.view)
        return ShareAnswer(share=_with_link(session, line, SHARED_PREFIX + game.id))
    if game.contest and game.waits_for_rival:
        return ShareAnswer(share=_invitation(session, game.contest))
    made = await session.act(request, challenges.MakeChallenge())
    line = _with_link(session, challenge_text(made.game), made.payload)
    cost = uncounted_text(made.game) if made.stopped_counting else ""
    return await session.show(made, ShareAnswer(share=line, text=cost))


async def _duel(session: PageSession, request: DuelRequest) -> Answer:
    if request.rivalry:
        return await session.act_and_show(request, duels.DuelAgain(request.rivalry))
    duel = (await session.act(request, duels.StartDuel())).contest
    return DuelAnswer(share=_invitation(session, duel), duel=duel.id)


async def _duels(session: PageSession, request: DuelsRequest) -> Answer:
    listed = [
        WaitingDuelJson(duel=duel_id, text=_rematch_text(rival), invitation="")
        for duel_id, rival in await session.read(duels.rematches_waiting)
    ]
    for duel in await session.act(request, duels.ListWaitingDuels()):
        title = session.services.wording.contest_title(duel)
        listed.append(
            WaitingDuelJson(duel=duel.id, text=title, invitation=_invitation(session, duel))
        )
    return DuelsAnswer(duels=listed)


async def _withdraw(session: PageSession, request: WithdrawRequest) -> Answer:
    await session.act(request, duels.WithdrawDuel(request.duel))
    return Answer()


def _rematch_text(rival: str) -> str:
    return _("{name} wants a rematch.").format(name=plain(rival))


async def _offer_rematch(session: PageSession, duel_id: str) -> None:
    if rival := await session.read(partial(duels.rival_waiting_in, duel_id=duel_id)):
        session.offer(_rematch_text(rival), "join", duel_id)


async def _tell_outcome(session: PageSession, rivalry_id: str, bout_id: str) -> None:
    rivalry = await load_rivalry(session.play.services, rivalry_id)
    if rivalry and (bout := rivalry.bout(bout_id)):
        lines = match_lines(rivalry.match_for(session.user.key, bout))
        session.offer("\n".join(lines), "rematch", rivalry_id)


def _invitation(session: PageSession, duel: ContestSummary) -> str:
    title = session.services.wording.contest_title(duel)
    return _with_link(session, f"⚔️ {title}", duels.DUEL_PREFIX + duel.id)


async def _accept(session: PageSession, request: AcceptRequest) -> Answer:
    """Follow a pasted link. Any link to a contest that has closed gives that contest's deal."""
    link = await read_link(session.play.services, session.origin, payload_in(request.code))
    found = link.meaning if link else None
    if isinstance(found, Join | FollowSharedLink):
        follow = FollowSharedLink(found.origin, found.contest_id or "none")
        found = await session.act(request, follow)
    if isinstance(found, NewGame | PastDeal):
        return await start_deal(session, request, found, drop=request.drop)
    if isinstance(found, Entered | InLobby):
        return await session.show(found)
    return Answer(text=_("That is not a challenge. Paste the whole link or line."))


def _with_link(session: PageSession, text: str, payload: str) -> str:
    return f"{text} {session.services.chats.link(session.user.platform, payload)}"


PAGE = PageFeature(
    requests={
        ShareRequest: _share,
        DuelRequest: _duel,
        AcceptRequest: _accept,
        DuelsRequest: _duels,
        WithdrawRequest: _withdraw,
    },
    on_news={TellOutcome.KIND: _tell_outcome, OfferRematch.KIND: _offer_rematch},
    phrases={
        "accept": N_("Accept"),
        "challenge": N_("Challenge a friend"),
        "challengeWarning": N_("The link holds the seed, so this game will then set no record."),
        "copied": N_("Copied. Paste it to a friend."),
        "copy": N_("Copy"),
        "duel": N_("Duel on a fresh deal"),
        "friends": N_("Play a friend"),
        "pasteChallenge": N_("A challenge that a friend passed on"),
        "playThisDeal": N_("Play this deal"),
        "rematch": N_("Rematch"),
        "share": N_("Share"),
        "waitsForRival": N_("Waiting for a rival"),
        "withdraw": N_("Withdraw"),
    },
)
