"""The page's requests for a puzzle, and for its solution."""

from functools import partial

from bot.features.puzzles.actions import NextPuzzle, PractiseHabit, read_solution
from bot.page.feature import PageFeature, acting
from bot.page.frames import Answer, GameRequest, PageRequest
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


async def _solution(session: PageSession, request: SolutionRequest) -> Answer:
    return SolutionAnswer(
        solution=steps_json(*await session.read(partial(read_solution, game_id=request.game)))
    )


PAGE = PageFeature(
    requests={
        PuzzleRequest: acting(lambda request: PractiseHabit() if request.is_own else NextPuzzle()),
        SolutionRequest: _solution,
    },
    phrases={
        "giveUp": N_("Give up"),
        "nextPuzzle": N_("Next puzzle"),
        "puzzle": N_("Puzzle"),
        "puzzleWarning": N_("That counts as a miss, and lowers your puzzle rating."),
    },
)
