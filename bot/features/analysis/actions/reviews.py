"""Reviewing a finished game by what the player could see, and playing on from a point in it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bot.core.actions import Action, SlowAction
from bot.core.fairness import note_hidden_cards_used, note_restart
from bot.core.loaded_game import LoadedGame
from bot.core.outcomes import Outcome, Started
from bot.core.refusals import Reason, RefusedError
from bot.core.searches import Search, search_game
from bot.core.snapshots import Permit
from bot.core.transaction import PlayerTransaction
from bot.features.casual.actions import refuse_to_drop
from bot.players.games import Branch, SavedGame, Side
from bot.workers import searches
from bot.workers.pool import Workers
from engine import coaching
from engine.coaching import Judgement
from engine.game import Game
from engine.lines import read_line, write_line
from engine.tactics import reviews

PAR_BEAM = 256
_STAGES = 6
"""The turns are judged in this many tasks. Other players' searches may come between them."""


@dataclass(frozen=True, kw_only=True)
class Reviewed(Outcome):
    par: int
    """The moves in the shortest known win; 0 if none is known."""
    review: coaching.Review


@dataclass(frozen=True)
class Review(SlowAction[Reviewed]):
    """Have the coach judge each turn of a finished game."""

    on_progress: Callable[[float], object] = field(default=lambda _share: None, compare=False)
    """Told the share that is done, from 0 to 1."""


@dataclass(frozen=True)
class PlayOn(Action[Started]):
    """Begin a game from a point in a reviewed one. Its other points stay open from the new game."""

    game_id: str
    after_moves: int
    drop: bool = False


async def review_game(tx: PlayerTransaction, game: LoadedGame, action: Review) -> Search[Reviewed]:
    game.require(Permit.REVIEW)
    saved, workers = game.saved, tx.services.workers
    # A ranked deal keeps the par of its closing post, and stand-ins would give a false one.
    beam = 0 if (game.contest and saved.proof) or saved.unnamed else PAR_BEAM
    find_par = partial(searches.par, saved.game.opening, read_line(saved.proof), beam)

    async def work() -> tuple[coaching.Review, int]:
        judged = await judge_game(workers, saved.game, action.on_progress)
        return judged, await workers.run(find_par)

    return search_game(game, work, _give_review)


async def judge_game(
    workers: Workers, game: Game, on_progress: Callable[[float], object]
) -> coaching.Review:
    turns = reviews.turns_of(game)
    size = max(1, math.ceil(len(turns) / _STAGES))
    judgements: list[Judgement] = []
    for start in range(0, len(turns), size):
        judgements += await workers.run(partial(searches.judge, turns[start : start + size]))
        on_progress(0.8 * len(judgements) / len(turns))
    for number in reviews.costliest_turns(judgements):
        pinpoint = partial(searches.pinpoint, turns[number], judgements[number])
        judgements[number] = await workers.run(pinpoint)
    on_progress(0.9)
    last = await workers.run(partial(searches.advise, game.position.view()))
    return reviews.review_of(turns, judgements, last.chance or 0)


async def play_on(tx: PlayerTransaction, action: PlayOn) -> Started:
    source, line = await _reviewed_game(tx, action.game_id)
    game = source.saved.game.restart()
    for move in read_line(line)[:-1][: action.after_moves]:
        game = game.play(move)
    saved = SavedGame.begin(game)
    saved.branch = Branch(action.game_id, line, game.moves)
    saved.proof, saved.unknown = source.saved.proof, source.saved.unknown
    note_restart(saved, source.saved)
    if source.saved.side:
        return Started((await tx.save_new_game(saved, Side.POSITION)).snapshot())
    is_untouched = source.saved.branch and source.saved.branch.moves == source.saved.game.moves
    if not (action.drop or is_untouched):
        await refuse_to_drop(tx)
    return Started((await tx.save_new_game(saved)).snapshot())


async def _reviewed_game(tx: PlayerTransaction, game_id: str) -> tuple[LoadedGame, str]:
    """Find a game on the reviewed one's deal, and the line that the reviewed one took."""
    if game := await tx.find(game_id):
        game.require(Permit.REVIEW)
        return game, write_line(game.saved.game.actions())
    # A game with unknown cards may since have been told that they lie otherwise.
    for other_id in (tx.player.casual, tx.player.side_games.get(Side.POSITION, "")):
        game = await tx.find(other_id)
        branch = game.saved.branch if game and not game.saved.unknown else None
        if game and branch and branch.game == game_id:
            return game, branch.line
    raise RefusedError(Reason.NO_LINE)


async def _give_review(
    tx: PlayerTransaction, game: LoadedGame, found: tuple[coaching.Review, int]
) -> Reviewed:
    await note_hidden_cards_used(tx.records, game.saved)  # For par.
    await tx.save(game)
    judged, par = found
    return Reviewed(game.snapshot(), par=par, review=judged)
