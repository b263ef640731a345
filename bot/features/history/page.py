"""The page's requests to list a player's games, open one, and star it."""

from typing import Annotated, Literal

from msgspec import Meta

from bot.features.history.actions import ListGames, OpenGame, StarGame
from bot.features.history.text import row_result, row_title
from bot.page.feature import PageFeature, acting
from bot.page.frames import Answer, GameRequest, Identifier, JsonPart, PageRequest
from bot.page.session import PageSession
from bot.players.history import GameState
from bot.wording.languages import N_
from engine.variants import VARIANTS

_PAGE_LENGTH = 20


class GameRowJson(JsonPart):
    game: str
    title: str
    result: str
    at: int
    """When it was last played, in seconds since 1970."""
    state: GameState


class GameListJson(JsonPart):
    rows: list[GameRowJson]
    page: int
    pages: int
    variants: list[tuple[str, str]]
    """The key and the name of each variant that the player has a game of."""


class GamesAnswer(Answer):
    games: GameListJson


class GamesRequest(PageRequest):
    answer_type = GamesAnswer
    only: Literal["", "wins", "contests", "starred"] = ""
    variant: Identifier = ""
    page: Annotated[int, Meta(ge=1, le=10**6)] = 1


class OpenRequest(PageRequest):
    game: Identifier


class StarRequest(GameRequest):
    is_starred: bool


async def _games(session: PageSession, request: GamesRequest) -> Answer:
    wanted = ListGames(
        VARIANTS.get(request.variant),
        only_wins=request.only == "wins",
        only_contests=request.only == "contests",
        only_starred=request.only == "starred",
        page=request.page,
        page_length=_PAGE_LENGTH,
    )
    listed = await session.act(request, wanted)
    rows = [
        GameRowJson(
            game=row.id,
            title=row_title(row),
            result=row_result(row),
            at=row.at,
            state=row.state,
        )
        for _number, row in listed.rows
    ]
    variants = [(variant.key, variant.short_name) for variant in listed.variants]
    games = GameListJson(rows=rows, page=listed.page, pages=listed.pages, variants=variants)
    return GamesAnswer(games=games)


async def _open(session: PageSession, request: OpenRequest) -> Answer:
    return session.switch_to((await session.act(request, OpenGame(request.game))).game)


PAGE = PageFeature(
    requests={
        GamesRequest: _games,
        OpenRequest: _open,
        StarRequest: acting(lambda request: StarGame(request.is_starred)),
    },
    phrases={
        "all": N_("All"),
        "contests": N_("Contests"),
        "noSuchGames": N_("None of your games is like that."),
        "star": N_("Star"),
        "starred": N_("Starred"),
        "unstar": N_("Unstar"),
        "whichGames": N_("Which games to list"),
        "wins": N_("Wins"),
    },
)
