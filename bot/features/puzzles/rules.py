"""The rules of a puzzle: no deal, nothing that shows its hidden cards, and an aim that ends it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.core.game_rules import GameRules, Obstacle
from bot.core.loaded_game import LoadedGame
from bot.core.permissions import if_over
from bot.core.refusals import Reason
from bot.core.snapshots import PuzzleState, Snapshot
from bot.features.puzzles.records import RACE_SECONDS
from bot.players.games import PuzzleAttempt, SavedGame
from bot.players.habits import Slips
from bot.workers import searches
from engine import errors
from engine.coaching import Advice
from engine.game import Game
from engine.lines import Line, read_line, write_line
from engine.moves import DEAL, Action
from engine.notation import format_action
from engine.position import Position, play


class PuzzleRules(GameRules):
    has_deals = False
    restarts_by_undoing = True

    def reveal_obstacle(self, game: LoadedGame) -> Obstacle:
        return Reason.NOT_IN_A_PUZZLE

    ranking_obstacle = finish_obstacle = reveal_obstacle

    def restart_obstacle(self, game: LoadedGame) -> Obstacle:
        return if_over(game)

    def resume_obstacle(self, game: LoadedGame) -> Obstacle:
        return Reason.NOT_RESIGNED

    def why_uncounted(self, saved: SavedGame) -> None:
        return None

    def is_ranked_without_hints(self, game: LoadedGame, now: float) -> bool:
        return bool(_attempt_of(game.saved).race) and now < (game.saved.shown or 0) + RACE_SECONDS

    def may_play_now(self, saved: SavedGame, actions: Sequence[Action]) -> bool:
        if DEAL in actions:
            raise errors.NoDealInPuzzleError
        return True

    def after_move(self, saved: SavedGame, now: float) -> None:
        attempt = _attempt_of(saved)
        start, reached = saved.game.opening.view(), saved.game.position.view()
        if attempt.aim.is_met(start, reached, attempt.count):
            attempt.is_solved = True
            saved.ended = now

    def hint_task(self, saved: SavedGame) -> Callable[[], Advice]:
        start, now = saved.game.opening.view(), saved.game.position.view()
        return partial(searches.puzzle_hint, _attempt_of(saved).aim, start, now)

    def add_to_snapshot(self, snapshot: Snapshot, game: LoadedGame) -> Snapshot:
        saved = game.saved
        attempt = _attempt_of(saved)
        line = read_line(attempt.line)
        state = PuzzleState(
            aim=attempt.aim,
            par=len(line),
            is_solved=attempt.is_solved,
            is_rated=attempt.is_fresh,
            answer=_as_typed(saved.game.opening, line) if saved.is_over else "",
            rating=attempt.own_rating,
            rating_change=attempt.rating_change,
            count=attempt.count,
        )
        return replace(snapshot, puzzle=state)


class OwnPuzzleRules(PuzzleRules):
    """A puzzle from the player's own game. Its hint is the rest of the coach's plan."""

    def hint_task(self, saved: SavedGame) -> Callable[[], Advice]:
        line, played = read_line(_attempt_of(saved).line), tuple(saved.game.actions())
        return partial(Advice, line[len(played) :] if line[: len(played)] == played else ())


def own_puzzle(source: SavedGame, slips: Slips) -> SavedGame:
    """Make the puzzle that starts where a habit came up, and asks for what the coach achieves."""
    position = source.game.opening
    for action in source.game.actions()[: slips.after_moves]:
        position, _step = play(position, action)
    game = reached = Game.from_table(position, source.game.scoring)
    start, (aim, count) = game.position.view(), slips.aim
    for action in read_line(slips.better):
        if not aim.is_met(start, reached.position.view(), count):
            reached = reached.play(action)
    saved = SavedGame.begin(game)
    line = write_line(reached.actions())
    saved.puzzle = PuzzleAttempt(source.id, aim, line, rating=0, is_fresh=False, count=count)
    return saved


def _attempt_of(saved: SavedGame) -> PuzzleAttempt:
    assert saved.puzzle, "a puzzle's game is always stored with its attempt"
    return saved.puzzle


def _as_typed(position: Position, line: Line) -> str:
    words = []
    for action in line:
        words.append(format_action(position.view(), action))
        position, _step = play(position, action)
    return ", ".join(words)
