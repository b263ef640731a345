"""The page's request for a puzzle."""

from bot.features.puzzles.actions import NextPuzzle
from bot.page.feature import PageFeature, acting
from bot.page.frames import PageRequest
from bot.wording.languages import N_


class PuzzleRequest(PageRequest):
    pass


PAGE = PageFeature(
    requests={PuzzleRequest: acting(lambda _request: NextPuzzle())},
    phrases={"giveUp": N_("Give up"), "nextPuzzle": N_("Next puzzle"), "puzzle": N_("Puzzle")},
)
