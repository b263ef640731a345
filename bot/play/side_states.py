"""What a snapshot says about a puzzle, and about a game that waits for a card to be named."""

from bot.play.snapshots import PuzzleState, Question
from bot.players.games import SavedGame
from engine.lines import read_line
from engine.notation import format_action
from engine.pasting.unknown_cards import Showing, about_to_show, candidates
from engine.position import play


def puzzle_state(saved: SavedGame) -> PuzzleState | None:
    attempt = saved.puzzle
    if attempt is None:
        return None
    line, position, words = read_line(attempt.line), saved.game.opening, []
    for action in line if saved.is_over else ():
        words.append(format_action(position.view(), action))
        position, _step = play(position, action)
    return PuzzleState(
        aim=attempt.aim,
        par=len(line),
        is_solved=attempt.is_solved,
        is_rated=attempt.is_fresh,
        answer=", ".join(words),
        rating=attempt.own_rating,
        rating_change=attempt.rating_change,
    )


def still_to_name(saved: SavedGame) -> list[Showing]:
    if not saved.waiting or saved.is_over:
        return []
    return about_to_show(saved.game, read_line(saved.waiting), saved.unnamed)


def question_of(saved: SavedGame) -> Question | None:
    showing = still_to_name(saved)
    if not showing:
        return None
    return Question(
        action=read_line(saved.waiting)[0],
        columns=tuple(place.column for place in showing),
        is_deal=showing[0].is_dealt,
        candidates=candidates(saved.game, saved.unnamed),
    )
