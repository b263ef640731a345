"""A puzzle's aim, and how it ended."""

from collections.abc import Callable

from bot.core.profiles import Profile
from bot.core.refusals import Reason
from bot.core.snapshots import PuzzleState, Snapshot
from bot.features.puzzles.records import PuzzleRace
from bot.features.puzzles.records.collection import find_puzzle
from bot.players.games import Side
from bot.wording.feature import GameText, TextFeature
from bot.wording.languages import N_, _, ngettext
from bot.wording.names import duration_text, kind_name, moves_name
from engine.puzzles import Aim

_FINISHERS_LISTED = 10

_AIMS = {
    Aim.EMPTY: N_("Empty a column"),
    Aim.RUN: N_("Complete a run"),
    Aim.KEEP: N_("Turn a card and keep the gap"),
    Aim.TURN: N_("Turn a card"),
}


def aim_text(aim: Aim) -> str:
    return _(_AIMS[aim])


def race_title(race: PuzzleRace) -> str:
    puzzle = find_puzzle(race.puzzle)
    return _("Puzzle race") + (f" · {aim_text(puzzle.aim)}" if puzzle else "")


def race_lines(race: PuzzleRace, write_name: Callable[[str], str] = str) -> list[str]:
    """Its terms, and then the fastest so far."""
    lines = [_("Your clock starts when you tap. The fastest wins, with no hint. Open for a day.")]
    for place, (name, result) in enumerate(race.finishers()[:_FINISHERS_LISTED], 1):
        time, moves = duration_text(result.seconds), moves_name(result.moves)
        lines.append(f"{place}) {write_name(name)} – {time}, {moves}")
    return lines


def _own_aim_text(puzzle: PuzzleState) -> str:
    if puzzle.aim is Aim.KEEP:
        text = ngettext(
            "Turn a card and have {count} empty column",
            "Turn a card and have {count} empty columns",
            puzzle.count,
        )
    elif puzzle.aim is Aim.JOIN:
        text = ngettext("Make {count} join in suit", "Make {count} joins in suit", puzzle.count)
    else:
        text = aim_text(puzzle.aim)
    return text.format(count=puzzle.count)


def _describe(game: Snapshot, text: GameText) -> None:
    puzzle = game.puzzle
    if puzzle is None:
        return
    aim = aim_text(puzzle.aim) if game.side is not Side.PUZZLE_OWN else _own_aim_text(puzzle)
    text.kind = kind_name(game.side or "")
    text.title = f"{text.kind} · {aim}"
    if not game.is_over:
        task = _("{aim}. It can be done in {moves}.")
        text.task = task.format(aim=aim, moves=moves_name(puzzle.par))
        return
    solved = _("Solved in {moves}!").format(moves=moves_name(game.view.moves))
    text.headline = solved if puzzle.is_solved else _("Not solved this time.")
    text.results += _results(game, puzzle)


def _results(game: Snapshot, puzzle: PuzzleState) -> list[str]:
    if game.side is Side.PUZZLE_OWN:
        return [_("The coach's way: {moves}").format(moves=puzzle.answer)]
    if puzzle.is_solved and game.view.moves <= puzzle.par:
        way = _("No way is shorter.")
    else:
        way = _("The shortest way: {moves}").format(moves=puzzle.answer)
    if not puzzle.is_rated:
        return [way, _("You have had this puzzle before, so it is not rated.")]
    change = f"{puzzle.rating_change:+}".replace("-", "−")
    rating = f"{_rating_text(puzzle.rating)} ({change})"
    was_hinted = puzzle.is_solved and puzzle.rating_change < 0
    return [way, f"{rating}. " + _("A hint counts as a miss.") if was_hinted else rating]


def _rating_text(rating: int) -> str:
    return _("Puzzle rating: {rating}").format(rating=rating)


def _profile_line(profile: Profile) -> str:
    return _rating_text(profile.puzzle_rating) if profile.puzzle_rating else ""


TEXT = TextFeature(
    refusals={
        Reason.NOT_IN_A_PUZZLE: N_("That is not for puzzles."),
        Reason.NO_HABIT: N_("I have found no habit to practise. It takes at least five games."),
        Reason.RACE_OVER: N_("That puzzle race is over. /puzzle gives you another."),
    },
    on_game_described=(_describe,),
    profile_lines=(_profile_line,),
)
