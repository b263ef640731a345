"""The page's requests to start and end games."""

from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta

from bot.core.outcomes import PastDeal
from bot.features.casual.actions import NewGame, Resign, Restart, Resume, ShowSeed, replay_of
from bot.page.feature import PageFeature, acting
from bot.page.frames import Answer, GameRequest, Identifier, PageRequest
from bot.page.session import PageSession
from bot.wording.languages import N_, _
from bot.wording.quoting import unquoted
from engine.coaching import Grade
from engine.scoring import Scoring
from engine.variants import VARIANTS


class NewGameRequest(PageRequest, tag="new"):
    variant: Identifier = ""
    suits: Literal[1, 2, 4] | None = None
    scoring: Scoring | None = None
    seed: Annotated[str, Meta(max_length=200)] = ""
    grade: Grade | None = None
    drop: bool = False
    """Whether the player has agreed to what is lost by putting their casual game aside."""


class RestartRequest(GameRequest):
    drop: bool = False


class ResignRequest(GameRequest):
    pass


class ResumeRequest(GameRequest):
    pass


class SeedRequest(GameRequest):
    pass


async def _seed(session: PageSession, request: SeedRequest) -> Answer:
    shown = await session.act(request, ShowSeed())
    text = _("This deal: {seed}").format(seed=shown.game.seed or "?")
    return await session.show(shown, Answer(text=text))


async def start_deal(
    session: PageSession, request: PageRequest, deal: NewGame | PastDeal, *, drop: bool
) -> Answer:
    """Start the casual game that a request has led to, as that request's second part."""
    action = replay_of(deal) if isinstance(deal, PastDeal) else deal
    return await session.act_and_show(request, replace(action, drop=drop), "new")


def _new_game(request: NewGameRequest) -> NewGame:
    return NewGame(
        variant=VARIANTS.get(request.variant),
        suits=request.suits,
        scoring=request.scoring,
        seed=unquoted(request.seed).strip() or None,
        drop=request.drop,
        grade=request.grade,
    )


PAGE = PageFeature(
    requests={
        NewGameRequest: acting(_new_game),
        RestartRequest: acting(lambda request: Restart(request.drop)),
        ResignRequest: acting(lambda _request: Resign()),
        SeedRequest: _seed,
        ResumeRequest: acting(lambda _request: Resume()),
    },
    phrases={
        "grade": N_("How hard a deal"),
        "newGame": N_("New game"),
        "playAgain": N_("Play again"),
        "resign": N_("Resign"),
        "resignWarning": N_("This ends the game as it stands."),
        "restart": N_("Restart"),
        "restartWarning": N_("Same deal, from the start."),
        "resume": N_("Play on"),
        "scoring": N_("How points are counted"),
        "seed": N_("Any text, or pysol:N, for a deal you can share"),
        "seedWarning": N_("Once you have its seed, this game sets no record."),
        "showSeed": N_("Show the seed"),
        "start": N_("Start a new game"),
        "suits": N_("More suits are harder"),
        "variant": N_("Which game"),
    },
)
