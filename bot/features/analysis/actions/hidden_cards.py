"""Whatever sees the hidden cards: checking, solving, exporting and replaying."""

from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from bot.core.actions import Action, SlowAction
from bot.core.fairness import note_hidden_cards_used
from bot.core.loaded_game import LoadedGame
from bot.core.moves import play_steps
from bot.core.outcomes import Outcome, Played
from bot.core.refusals import Reason
from bot.core.searches import Search, in_worker, search_game
from bot.core.snapshots import Permit
from bot.core.transaction import PlayerTransaction
from bot.players.games import SavedGame
from bot.workers import searches
from bot.workers.searches import Finding
from engine.errors import TooManyMovesError
from engine.game import Game
from engine.lines import Line, Verdict, read_line, write_line
from engine.view import View

_SHORTENING_BEAM = 1024
_FROM_THE_START = -1


@dataclass(frozen=True, kw_only=True)
class Checked(Outcome):
    verdict: Verdict
    moves_back: int = 0
    """How many undos lead to a position that can be won; 0 if there is nothing to go back to."""


@dataclass(frozen=True, kw_only=True)
class Solved(Outcome):
    line: Line
    views: tuple[View, ...]
    """The table before each action of the line, and after the last."""
    is_new: bool
    """It was searched for just now, rather than remembered."""


@dataclass(frozen=True, kw_only=True)
class Revealed(Outcome):
    whole_game: Game
    """The game with its hidden cards."""


@dataclass(frozen=True)
class Check(SlowAction[Checked]):
    """Can it still be won? The solver sees the hidden cards, so the game becomes assisted."""


@dataclass(frozen=True)
class Solve(SlowAction[Solved | Checked]):
    """A winning line from here, or from the start if the game is over. It becomes assisted."""


@dataclass(frozen=True)
class FollowSolution(Action[Played]):
    """Play the first moves of the line that `Solve` gave for this position, or all of them."""

    count: int | None = None


@dataclass(frozen=True)
class Export(Action[Revealed]):
    """Get the whole game, hidden cards included. It becomes assisted."""


@dataclass(frozen=True)
class Replay(Action[Revealed]):
    """Get a finished game, to show it again."""


async def check_game(tx: PlayerTransaction, game: LoadedGame, _action: Check) -> Search[Checked]:
    game.require(Permit.CHECK)
    task = _examination(game.saved, game.saved.game, beam=0)
    return search_game(game, in_worker(tx, task), _give_verdict)


async def solve_game(
    tx: PlayerTransaction, game: LoadedGame, _action: Solve
) -> Solved | Search[Solved | Checked]:
    game.require(Permit.SOLVE)
    if _has_solution(game.saved):
        return _solution(game, is_new=False)
    task = _examination(game.saved, _solved_from(game.saved), _SHORTENING_BEAM)
    return search_game(game, in_worker(tx, task), _keep_solution)


async def follow_solution(
    tx: PlayerTransaction, game: LoadedGame, action: FollowSolution
) -> Played:
    game.require(Permit.SOLVE)
    if not _has_solution(game.saved):
        raise game.refused(Reason.NO_LINE)
    return await play_steps(tx, game, read_line(game.saved.solution)[: action.count])


async def export(tx: PlayerTransaction, game: LoadedGame, _action: Export) -> Revealed:
    game.require(Permit.EXPORT)
    await note_hidden_cards_used(tx.records, game.saved)
    await tx.save(game)
    return Revealed(game.snapshot(), whole_game=game.saved.game)


async def replay(_tx: PlayerTransaction, game: LoadedGame, _action: Replay) -> Revealed:
    game.require(Permit.REPLAY)
    return Revealed(game.snapshot(), whole_game=game.saved.game)


def _examination(saved: SavedGame, game: Game, beam: int) -> partial[Finding]:
    actions = tuple(game.actions())
    return partial(searches.examine, game.opening, actions, read_line(saved.proof), beam)


def _solved_from(saved: SavedGame) -> Game:
    """The game that /solve searches from: as it stands, or once it is over, from its start."""
    return saved.game.restart() if saved.is_over else saved.game


def _solving_point(saved: SavedGame) -> int:
    return _FROM_THE_START if saved.is_over else saved.revision


def _has_solution(saved: SavedGame) -> bool:
    return bool(saved.solution) and saved.solved_at == _solving_point(saved)


def _solution(game: LoadedGame, *, is_new: bool) -> Solved:
    line = read_line(game.saved.solution)
    games = accumulate(line, Game.play, initial=_solved_from(game.saved))
    try:
        views = tuple(reached.view() for reached in games)
    except TooManyMovesError as error:
        raise game.refused(error) from None
    return Solved(game.snapshot(), line=line, views=views, is_new=is_new)


async def _note_finding(tx: PlayerTransaction, saved: SavedGame, found: Finding) -> None:
    """Mark the game as assisted, and keep any win found, so that no later answer knows less."""
    await note_hidden_cards_used(tx.records, saved)
    if found.played is not None and not saved.is_over:
        saved.proof = write_line([*saved.game.actions()[: found.played], *found.line])


async def _give_verdict(tx: PlayerTransaction, game: LoadedGame, found: Finding) -> Checked:
    saved = game.saved
    await _note_finding(tx, saved, found)
    await tx.save(game)
    moves_back = 0
    if found.played is not None and not saved.is_over:
        moves_back = len(saved.game.actions()) - found.played
    return Checked(game.snapshot(), verdict=found.verdict, moves_back=moves_back)


async def _keep_solution(
    tx: PlayerTransaction, game: LoadedGame, found: Finding
) -> Solved | Checked:
    if found.verdict is not Verdict.WON:
        return await _give_verdict(tx, game, found)
    saved = game.saved
    await _note_finding(tx, saved, found)
    saved.solution = write_line(found.line)
    saved.solved_at = _solving_point(saved)
    await tx.save(game)
    return _solution(game, is_new=True)
