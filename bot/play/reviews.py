"""Reviewing a finished game by what the player could see, and playing on from a point in it."""

import math
from collections.abc import Callable
from functools import partial

from bot.play.actions import PlayOn, Review
from bot.play.casual_games import refuse_to_drop, replace_casual_game
from bot.play.outcomes import Reviewed, Started
from bot.play.permissions import LoadedGame, note_hidden_cards_used, note_restart
from bot.play.refusals import Reason, RefusedError
from bot.play.searches import Search, search_game
from bot.play.seat import Seat
from bot.play.snapshots import Permit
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


async def review(seat: Seat, game: LoadedGame, action: Review) -> Search[Reviewed]:
    game.require(Permit.REVIEW)
    saved, workers = game.saved, seat.services.workers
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


async def play_on(seat: Seat, action: PlayOn) -> Started:
    source, line = await _reviewed_game(seat, action.game_id)
    game = source.saved.game.restart()
    for move in read_line(line)[:-1][: action.after_moves]:
        game = game.play(move)
    saved = SavedGame.begin(game)
    saved.branch = Branch(action.game_id, line, game.moves)
    saved.proof, saved.unknown = source.saved.proof, source.saved.unknown
    note_restart(saved, source.saved)
    if source.saved.side:
        return Started((await seat.put_aside(saved, Side.POSITION)).snapshot())
    is_untouched = source.saved.branch and source.saved.branch.moves == source.saved.game.moves
    if not (action.drop or is_untouched):
        await refuse_to_drop(seat)
    return Started((await replace_casual_game(seat, saved)).snapshot())


async def _reviewed_game(seat: Seat, game_id: str) -> tuple[LoadedGame, str]:
    """A game on the same deal, and the reviewed one's line."""
    if game := await seat.find(game_id):
        game.require(Permit.REVIEW)
        return game, write_line(game.saved.game.actions())
    # A game with unknown cards may since have been told that they lie otherwise.
    for other_id in (seat.player.casual, seat.player.side_games.get(Side.POSITION, "")):
        game = await seat.find(other_id)
        branch = game.saved.branch if game and not game.saved.unknown else None
        if game and branch and branch.game == game_id:
            return game, branch.line
    raise RefusedError(Reason.NO_LINE)


async def _give_review(
    seat: Seat, game: LoadedGame, found: tuple[coaching.Review, int]
) -> Reviewed:
    await note_hidden_cards_used(seat.records, game.saved)  # For par.
    await seat.save(game)
    judged, par = found
    return Reviewed(game.snapshot(), par=par, review=judged)
