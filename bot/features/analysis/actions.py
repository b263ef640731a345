"""Checking, solving, exporting and replaying a game, and the coach's review of a finished one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate

from bot.core.actions import Action, SlowAction
from bot.core.feature import Feature
from bot.core.keeping import open_game, save_new_game
from bot.core.loaded_game import LoadedGame
from bot.core.moves import play_steps
from bot.core.outcomes import Outcome, Played, Started
from bot.core.refusals import Reason, RefusedError
from bot.core.searches import Search, in_worker, search_game
from bot.core.snapshots import Permit
from bot.core.transaction import PlayerTransaction
from bot.features.casual.actions import refuse_to_drop
from bot.players.fairness import note_deal_known, note_hidden_cards_used, note_restart
from bot.players.games import Branch, SavedGame, Uncounted
from bot.players.habits import note_review
from bot.players.keys import board_name
from bot.workers import searches
from bot.workers.reviewing import judge_game
from bot.workers.searches import Finding
from engine import coaching
from engine.errors import TooManyMovesError
from engine.game import Game
from engine.lines import Line, Verdict, read_line, write_line
from engine.view import View

_SHORTENING_BEAM = 1024
_FROM_THE_START = -1
PAR_BEAM = 256
REVIEW_BOARD = "review"
"""The name, as a live board, of the message that shows how far a review has got."""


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
    """Whether the line was searched for just now, rather than remembered."""


@dataclass(frozen=True, kw_only=True)
class Revealed(Outcome):
    whole_game: Game
    """The game with its hidden cards."""


@dataclass(frozen=True)
class Check(SlowAction[Checked]):
    """Ask if the game can still be won. The solver sees hidden cards, so it becomes assisted."""


@dataclass(frozen=True)
class Solve(SlowAction[Solved | Checked]):
    """Find a win from here, or from the start if the game is over. The game becomes assisted."""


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


@dataclass(frozen=True, kw_only=True)
class Reviewed(Outcome):
    par: int
    """The moves in the shortest known win; 0 if none is known."""
    review: coaching.Review


@dataclass(frozen=True)
class Review(SlowAction[Reviewed]):
    """Have the coach judge each turn of a game that is finished, or was put aside."""

    on_progress: Callable[[float], object] = field(default=lambda _share: None, compare=False)
    """Called with the share of the review that is done, from 0 to 1."""


@dataclass(frozen=True)
class PlayOn(Action[Started]):
    """Begin a new game from a point in a reviewed one, which stays as it is."""

    game_id: str
    after_moves: int
    drop: bool = False


async def check_game(tx: PlayerTransaction, game: LoadedGame, _action: Check) -> Search[Checked]:
    game.require(Permit.CHECK)
    task = _examine_task(game.saved, game.saved.game, beam=0)
    return search_game(game, in_worker(tx, task), _give_verdict)


async def solve_game(
    tx: PlayerTransaction, game: LoadedGame, _action: Solve
) -> Solved | Search[Solved | Checked]:
    game.require(Permit.SOLVE)
    if _has_solution(game.saved):
        return _solution(game, is_new=False)
    task = _examine_task(game.saved, _solved_from(game.saved), _SHORTENING_BEAM)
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


def _examine_task(saved: SavedGame, game: Game, beam: int) -> partial[Finding]:
    actions = tuple(game.actions())
    return partial(searches.examine, game.opening, actions, read_line(saved.proof), beam)


def _solved_from(saved: SavedGame) -> Game:
    """The game that /solve searches from: as it stands, or once it is over, from its start."""
    return saved.game.restart() if saved.is_over else saved.game


def _solving_point(saved: SavedGame) -> int:
    """The revision that a solution must have been found at, to be still of use."""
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


async def review_game(tx: PlayerTransaction, game: LoadedGame, action: Review) -> Search[Reviewed]:
    game.require(Permit.REVIEW)
    saved, workers = game.saved, tx.services.workers
    # A ranked deal keeps the par of its closing post, and stand-ins would give a false one.
    proof = game.contest.proof if game.contest and not saved.proof else saved.proof
    beam = 0 if (game.contest and proof) or saved.unnamed else PAR_BEAM
    find_par = partial(searches.par, saved.game.opening, read_line(proof), beam)

    async def work() -> tuple[coaching.Review, int]:
        judged = await judge_game(workers, saved.game, action.on_progress)
        return judged, await workers.run(find_par)

    return search_game(game, work, _give_review)


async def play_on(tx: PlayerTransaction, action: PlayOn) -> Started:
    source, line = await _reviewed_game(tx, action.game_id)
    if not (action.drop or source.saved.side):
        await refuse_to_drop(tx)
    game = source.saved.game.restart()
    for move in line[:-1][: action.after_moves]:
        game = game.play(move)
    saved = SavedGame.begin(game)
    saved.branch = Branch(action.game_id, game.moves)
    saved.proof, saved.unknown = source.saved.proof, source.saved.unknown
    note_restart(saved, source.saved)
    note_deal_known(saved, Uncounted.PLAYED_BEFORE)  # Even with no move, its seed was out.
    return Started((await save_new_game(tx, saved, source.saved.side)).snapshot())


async def _reviewed_game(tx: PlayerTransaction, game_id: str) -> tuple[LoadedGame, Line]:
    """Find a game on the reviewed one's deal, and the line that the reviewed one took."""
    if game := await open_game(tx, game_id):
        game.require(Permit.REVIEW)
        return game, tuple(game.saved.game.actions())
    game = await tx.find(tx.player.casual)
    if game and (branch := game.saved.branch) and branch.game == game_id and branch.line:
        return game, read_line(branch.line)
    raise RefusedError(Reason.NO_LONGER_KEPT)


async def _give_review(
    tx: PlayerTransaction, game: LoadedGame, found: tuple[coaching.Review, int]
) -> Reviewed:
    await note_hidden_cards_used(tx.records, game.saved)  # The search for par saw them.
    judged, par = found
    await note_review(tx.records, game.saved, judged)
    await tx.save(game)
    return Reviewed(game.snapshot(), par=game.saved.par_with(par), review=judged)


async def _forget(tx: PlayerTransaction, _groups: set[str]) -> None:
    tx.records.delete(board_name(REVIEW_BOARD))


FEATURE = Feature(
    actions={PlayOn: play_on},
    game_actions={
        Check: check_game,
        Solve: solve_game,
        FollowSolution: follow_solution,
        Export: export,
        Replay: replay,
        Review: review_game,
    },
    on_forget=(_forget,),
)
