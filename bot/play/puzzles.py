"""Starting a puzzle, alone or in a group's race. `bot.play.moves` sees when its aim is met."""

from bot.contests.contest import short_id
from bot.contests.puzzle_races import (
    LIFETIME,
    MAX_RUNNERS,
    PuzzleRace,
    Runner,
    change_race,
    create_race,
    load_race,
)
from bot.deals import puzzles
from bot.play.actions import EnterPuzzleRace, NextPuzzle, OpenPuzzleRace
from bot.play.outcomes import PuzzleRaceOpened, Started
from bot.play.permissions import LoadedGame
from bot.play.refusals import Reason, Refusal, RefusedError
from bot.play.seat import Seat
from bot.players.games import PuzzleAttempt, SavedGame, Side
from bot.players.keys import PUZZLES
from bot.players.puzzle_ratings import load_puzzle_stats
from engine.game import Game
from engine.lines import write_line
from engine.puzzles import Puzzle


async def next_puzzle(seat: Seat, _action: NextPuzzle) -> Started:
    present = await _present_puzzle(seat)
    if present and not present.saved.is_over:
        return Started(present.snapshot())
    return await _begin(seat, await _suitable_puzzle(seat))


async def open_race(seat: Seat, action: OpenPuzzleRace) -> PuzzleRaceOpened:
    if not action.chat.is_group:
        raise RefusedError(Reason.NOT_A_GROUP)
    race = PuzzleRace(
        id=short_id("puzzle race", seat.user.key, seat.request_id),
        puzzle=(await _suitable_puzzle(seat)).id,
        chat=action.chat,
        language=action.language,
        ends=seat.now + LIFETIME,
    )
    return PuzzleRaceOpened(await create_race(seat.services.store, race))


async def enter_race(seat: Seat, action: EnterPuzzleRace) -> Started:
    """Someone who has had the puzzle before may play it again, but is not placed."""
    present, store = await _present_puzzle(seat), seat.services.store
    if present and present.saved.puzzle and present.saved.puzzle.race == action.race_id:
        return Started(present.snapshot())
    race = await load_race(store, action.race_id) if action.race_id.isalnum() else None
    puzzle = puzzles.find_puzzle(race.puzzle) if race and seat.now < race.ends else None
    if race is None or puzzle is None:
        raise RefusedError(Reason.RACE_OVER)
    if len(race.runners) >= MAX_RUNNERS and seat.user.key not in race.runners:
        raise RefusedError(Refusal(Reason.TOO_MANY_PLAYERS, limit=MAX_RUNNERS))
    if present and not present.saved.is_over and present.saved.game.moves:
        present.saved.ended = seat.now  # Or a race would be a free way out of a hard puzzle.
        await seat.save(present)
    runner = Runner(seat.user.name)
    await change_race(
        store, race.id, seat.now, lambda r: r.runners.setdefault(seat.user.key, runner)
    )
    return await _begin(seat, puzzle, race.id)


async def _present_puzzle(seat: Seat) -> LoadedGame | None:
    return await seat.find(seat.player.side_games.get(Side.PUZZLE, ""))


async def _suitable_puzzle(seat: Seat) -> Puzzle:
    stats = await load_puzzle_stats(seat.records)
    return puzzles.next_puzzle(stats.rating, set(stats.seen), f"{seat.user.key} {seat.request_id}")


async def _begin(seat: Seat, puzzle: Puzzle, race_id: str = "") -> Started:
    stats = await load_puzzle_stats(seat.records)
    is_fresh = puzzle.id not in stats.seen
    if is_fresh:
        stats.seen.append(puzzle.id)
    if race_id and race_id not in stats.races:
        stats.enter_race(race_id)
    seat.records.put(PUZZLES, stats)
    saved = SavedGame.begin(Game.from_table(puzzle.position))
    saved.shown = seat.now
    line = write_line(puzzle.line)
    saved.puzzle = PuzzleAttempt(puzzle.id, puzzle.aim, line, puzzle.rating, is_fresh, race_id)
    return Started((await seat.put_aside(saved, Side.PUZZLE)).snapshot())
