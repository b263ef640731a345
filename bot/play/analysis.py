"""Whatever sees the hidden cards: checking, solving, exporting and replaying."""

from functools import partial
from itertools import accumulate

from bot.play.actions import Check, Export, FollowSolution, Replay, Solve
from bot.play.moves import play_steps
from bot.play.outcomes import Checked, Played, Revealed, Solved
from bot.play.permissions import LoadedGame, note_hidden_cards_used
from bot.play.refusals import Reason
from bot.play.searches import Search, in_worker, search_game
from bot.play.seat import Seat
from bot.play.snapshots import Permit
from bot.players.games import SavedGame
from bot.workers import searches
from bot.workers.searches import Finding
from engine.errors import TooManyMovesError
from engine.game import Game
from engine.lines import Verdict, read_line, write_line

_SHORTENING_BEAM = 1024
_FROM_THE_START = -1


async def check(seat: Seat, game: LoadedGame, _action: Check) -> Search[Checked]:
    game.require(Permit.CHECK)
    task = _examination(game.saved, game.saved.game, beam=0)
    return search_game(game, in_worker(seat, task), _give_verdict)


async def solve(seat: Seat, game: LoadedGame, _action: Solve) -> Solved | Search[Solved | Checked]:
    game.require(Permit.SOLVE)
    if _has_solution(game.saved):
        return _solution(game, is_new=False)
    task = _examination(game.saved, _solved_from(game.saved), _SHORTENING_BEAM)
    return search_game(game, in_worker(seat, task), _keep_solution)


async def follow_solution(seat: Seat, game: LoadedGame, action: FollowSolution) -> Played:
    game.require(Permit.SOLVE)
    if not _has_solution(game.saved):
        raise game.refused(Reason.NO_LINE)
    return await play_steps(seat, game, read_line(game.saved.solution)[: action.count])


async def export(seat: Seat, game: LoadedGame, _action: Export) -> Revealed:
    game.require(Permit.EXPORT)
    await note_hidden_cards_used(seat.records, game.saved)
    await seat.save(game)
    return Revealed(game.snapshot(), whole_game=game.saved.game)


async def replay(_seat: Seat, game: LoadedGame, _action: Replay) -> Revealed:
    game.require(Permit.REPLAY)
    return Revealed(game.snapshot(), whole_game=game.saved.game)


def _examination(saved: SavedGame, game: Game, beam: int) -> partial[Finding]:
    actions = tuple(game.actions())
    return partial(searches.examine, game.opening, actions, read_line(saved.proof), beam)


def _solved_from(saved: SavedGame) -> Game:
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


async def _note_finding(seat: Seat, saved: SavedGame, found: Finding) -> None:
    """The win that was found is kept, so that no later answer can know less."""
    await note_hidden_cards_used(seat.records, saved)
    if found.played is not None and not saved.is_over:
        saved.proof = write_line([*saved.game.actions()[: found.played], *found.line])


async def _give_verdict(seat: Seat, game: LoadedGame, found: Finding) -> Checked:
    saved = game.saved
    await _note_finding(seat, saved, found)
    await seat.save(game)
    moves_back = 0
    if found.played is not None and not saved.is_over:
        moves_back = len(saved.game.actions()) - found.played
    return Checked(game.snapshot(), verdict=found.verdict, moves_back=moves_back)


async def _keep_solution(seat: Seat, game: LoadedGame, found: Finding) -> Solved | Checked:
    if found.verdict is not Verdict.WON:
        return await _give_verdict(seat, game, found)
    saved = game.saved
    await _note_finding(seat, saved, found)
    saved.solution = write_line(found.line)
    saved.solved_at = _solving_point(saved)
    await seat.save(game)
    return _solution(game, is_new=True)
