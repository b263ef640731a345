"""The page's request for a puzzle."""

from bot.features.puzzles.actions import NextPuzzle, PractiseHabit
from bot.page.feature import PageFeature, acting
from bot.page.frames import PageRequest
from bot.wording.languages import N_


class PuzzleRequest(PageRequest):
    is_own: bool = False
    """Whether it should come from one of their own games."""


PAGE = PageFeature(
    requests={
        PuzzleRequest: acting(lambda request: PractiseHabit() if request.is_own else NextPuzzle())
    },
    phrases={"giveUp": N_("Give up"), "nextPuzzle": N_("Next puzzle"), "puzzle": N_("Puzzle")},
)
