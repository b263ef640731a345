"""The page's requests for a puzzle, for its solution, and for the groups' races."""

from functools import partial

from bot.features.puzzles.actions import (
    EnterPuzzleRace,
    NextPuzzle,
    PractiseHabit,
    list_races,
    read_solution,
)
from bot.features.puzzles.text import race_lines, race_title
from bot.page.feature import PageFeature, acting
from bot.page.frames import Answer, GameRequest, Identifier, JsonPart, PageRequest
from bot.page.plans import StepJson, steps_json
from bot.page.session import PageSession
from bot.wording.languages import N_


class PuzzleRequest(PageRequest):
    is_own: bool = False
    """Whether it should come from one of their own games."""


class SolutionAnswer(Answer):
    solution: list[StepJson]


class SolutionRequest(GameRequest):
    answer_type = SolutionAnswer


class RaceJson(JsonPart):
    id: str
    title: str
    group: str
    lines: list[str]


class RacesAnswer(Answer):
    races: list[RaceJson]


class RacesRequest(PageRequest):
    """Ask which puzzle races are open in their groups."""

    answer_type = RacesAnswer


class EnterRaceRequest(PageRequest):
    race: Identifier


async def _races(session: PageSession, _request: RacesRequest) -> Answer:
    races = [
        RaceJson(id=race.id, title=race_title(race), group=group, lines=race_lines(race))
        for group, race in await session.read(list_races)
    ]
    return RacesAnswer(races=races)


async def _solution(session: PageSession, request: SolutionRequest) -> Answer:
    return SolutionAnswer(
        solution=steps_json(*await session.read(partial(read_solution, game_id=request.game)))
    )


PAGE = PageFeature(
    requests={
        PuzzleRequest: acting(lambda request: PractiseHabit() if request.is_own else NextPuzzle()),
        SolutionRequest: _solution,
        RacesRequest: _races,
        EnterRaceRequest: acting(lambda request: EnterPuzzleRace(request.race)),
    },
    phrases={
        "giveUp": N_("Give up"),
        "nextPuzzle": N_("Next puzzle"),
        "puzzle": N_("Puzzle"),
        "solveIt": N_("Solve it"),
        "puzzleWarning": N_("That counts as a miss, and lowers your puzzle rating."),
    },
)
