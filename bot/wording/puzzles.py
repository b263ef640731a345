"""A puzzle's aim, and how it ended."""

from bot.play.snapshots import PuzzleState, Snapshot
from bot.wording.languages import N_, _
from bot.wording.names import moves_name
from engine.puzzles import Aim

_AIMS = {
    Aim.EMPTY: N_("Empty a column"),
    Aim.RUN: N_("Complete a run"),
    Aim.KEEP: N_("Turn a card and keep the gap"),
}


def aim_text(aim: Aim) -> str:
    return _(_AIMS[aim])


def task_text(puzzle: PuzzleState) -> str:
    return _("{aim}. It can be done in {moves}.").format(
        aim=aim_text(puzzle.aim), moves=moves_name(puzzle.par)
    )


def puzzle_headline(game: Snapshot, puzzle: PuzzleState) -> str:
    if not puzzle.is_solved:
        return _("Not solved this time.")
    return _("Solved in {moves}!").format(moves=moves_name(game.view.moves))


def puzzle_ending_lines(game: Snapshot, puzzle: PuzzleState) -> list[str]:
    if puzzle.is_solved and game.view.moves <= puzzle.par:
        way = _("No way is shorter.")
    else:
        way = _("The shortest way: {moves}").format(moves=puzzle.answer)
    if not puzzle.is_rated:
        return [way, _("You have had this puzzle before, so it is not rated.")]
    change = f"{puzzle.rating_change:+}".replace("-", "−")
    rating = f"{puzzle_rating_text(puzzle.rating)} ({change})"
    was_hinted = puzzle.is_solved and puzzle.rating_change < 0
    return [way, f"{rating}. " + _("A hint counts as a miss.") if was_hinted else rating]


def puzzle_rating_text(rating: int) -> str:
    return _("Puzzle rating: {rating}").format(rating=rating)
