"""Starting a puzzle, alone or in a group's race, and counting it when it ends."""

from dataclasses import dataclass, replace

from bot.contests.groups import change_group, group_of
from bot.contests.services import Services
from bot.core.actions import Action, Origin
from bot.core.feature import Feature
from bot.core.groups import their_groups
from bot.core.keeping import save_new_game
from bot.core.loaded_game import LoadedGame
from bot.core.outcomes import Started
from bot.core.profiles import Profile
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.services import PlayServices
from bot.core.snapshots import GameRef
from bot.core.transaction import PlayerTransaction
from bot.features.puzzles import records
from bot.features.puzzles.records import PostPuzzleResult, PuzzleRace, load_puzzle_stats
from bot.features.puzzles.records.collection import choose_puzzle, find_puzzle
from bot.features.puzzles.rules import OwnPuzzleRules, PuzzleRules, own_puzzle
from bot.players.fairness import can_still_count, stop_counting
from bot.players.games import PuzzleAttempt, SavedGame, Side, Uncounted
from bot.players.habits import worst_habit
from bot.players.history import store_game
from bot.players.identity import Chat
from bot.players.keys import game_name, player_space
from bot.storage.records import Transaction
from bot.support.ids import short_id
from engine.game import Game
from engine.hints import Plan
from engine.lines import read_line, write_line
from engine.puzzles import Puzzle
from engine.view import View

PUZZLE_PREFIX = "puzzle_"


@dataclass(frozen=True, slots=True)
class PuzzleRaceOpened:
    race: PuzzleRace


@dataclass(frozen=True)
class NextPuzzle(Action[Started]):
    """Open the puzzle that they have not finished, or else a new one that suits their rating."""


@dataclass(frozen=True)
class PractiseHabit(Action[Started]):
    """Set a position in which their costliest habit came up as a puzzle, another each time.

    It is not rated. If the game that it comes from could still count, that game has had a hint.
    """


@dataclass(frozen=True)
class EnterPuzzleRace(Action[Started]):
    race_id: str


@dataclass(frozen=True)
class OpenPuzzleRace(Action[PuzzleRaceOpened]):
    chat: Chat
    language: str = ""


async def next_puzzle(tx: PlayerTransaction, _action: NextPuzzle) -> Started:
    present = await _puzzle_of(tx, Side.PUZZLE)
    if present and not present.saved.is_over:
        return Started(present.snapshot())
    return await _begin(tx, await _suitable_puzzle(tx))


async def practise_habit(tx: PlayerTransaction, _action: PractiseHabit) -> Started:
    worst, present = await worst_habit(tx.records), await _puzzle_of(tx, Side.PUZZLE_OWN)
    examples = list(worst.examples) if worst else []
    last = present.saved.puzzle.puzzle if present and present.saved.puzzle else ""
    after_last = next((n for n, (game, _slips) in enumerate(examples, 1) if game.id == last), 0)
    for judged, slips in examples[after_last:] + examples[:after_last]:
        source = await tx.records.get(game_name(judged.id), SavedGame)
        if source and source.revision == judged.revision:
            if can_still_count(source):
                await stop_counting(tx.records, source, Uncounted.HINTED)
                await store_game(tx.records, tx.player, source, tx.now)
                tx.loaded.pop(source.id, None)
            saved = own_puzzle(source, slips)
            saved.shown = tx.now
            return Started((await save_new_game(tx, saved, Side.PUZZLE_OWN)).snapshot())
    raise RefusedError(Reason.NO_HABIT)


async def open_race(tx: PlayerTransaction, action: OpenPuzzleRace) -> PuzzleRaceOpened:
    if not action.chat.is_group:
        raise RefusedError(Reason.NOT_A_GROUP)
    race = PuzzleRace(
        id=short_id("puzzle race", tx.actor.key, tx.request_id),
        puzzle=(await _suitable_puzzle(tx)).id,
        chat=action.chat,
        language=action.language,
        ends=tx.now + records.RACE_SECONDS,
    )
    race = await records.create_race(tx.store, race)
    key = (await group_of(tx.store, action.chat)).key
    await change_group(tx.store, key, lambda group: setattr(group, "puzzle_race", race.id))
    return PuzzleRaceOpened(race)


async def list_races(tx: PlayerTransaction) -> list[tuple[str, PuzzleRace]]:
    """The latest race of each of their groups, if it is still open, with that group's title."""
    return [
        (group.title, race)
        for group in await their_groups(tx)
        if (race := await records.load_race(tx.services, group.puzzle_race))
    ]


async def enter_race(tx: PlayerTransaction, action: EnterPuzzleRace) -> Started:
    """Begin a race's puzzle beside their own. Someone who has had it before is not placed."""
    own, present = await _puzzle_of(tx, Side.PUZZLE), await _puzzle_of(tx, Side.PUZZLE_RACE)
    for game in filter(None, (present, own)):
        if game.saved.puzzle and game.saved.puzzle.race == action.race_id:
            return Started(game.snapshot())
    race = await records.load_race(tx.services, action.race_id)
    puzzle = find_puzzle(race.puzzle) if race else None
    if race is None or puzzle is None:
        raise RefusedError(Reason.RACE_OVER)
    if len(race.runners) >= records.MAX_RACERS and tx.actor.key not in race.runners:
        raise RefusedError(Refusal(Reason.TOO_MANY_PLAYERS, limit=records.MAX_RACERS))
    if own and not own.saved.is_over and own.saved.puzzle and own.saved.puzzle.puzzle == puzzle.id:
        return Started(own.snapshot())  # A second copy could be given up, to show the answer.
    if present and not present.saved.is_over:
        present.saved.ended = tx.now  # It counts as a miss, or another race would be a way out.
        await tx.save(present)
    racer = records.Racer(tx.actor.name)
    await records.change_race(
        tx.services, race.id, lambda race: race.runners.setdefault(tx.actor.key, racer)
    )
    return await _begin(tx, puzzle, race.id)


async def copy_race_result(services: Services, job: PostPuzzleResult) -> PuzzleRace | None:
    """Copy a player's result into its race, and return the race; None if there is no news."""
    stats = await load_puzzle_stats(Transaction(services.store, player_space(job.user_key)))
    result = stats.races.get(job.race_id)

    def note(race: PuzzleRace) -> None:
        if job.user_key in race.runners:
            race.runners[job.user_key].result = result

    return await records.change_race(services, job.race_id, note) if result else None


async def _puzzle_of(tx: PlayerTransaction, side: Side) -> LoadedGame | None:
    return await tx.find(tx.player.side_games.get(side, ""))


async def _suitable_puzzle(tx: PlayerTransaction) -> Puzzle:
    stats = await load_puzzle_stats(tx.records)
    return choose_puzzle(stats.rating, set(stats.seen), f"{tx.actor.key} {tx.request_id}")


async def _begin(tx: PlayerTransaction, puzzle: Puzzle, race_id: str = "") -> Started:
    stats = await load_puzzle_stats(tx.records)
    is_fresh = puzzle.id not in stats.seen
    if is_fresh:
        stats.seen.append(puzzle.id)
    if race_id and race_id not in stats.races:
        stats.enter_race(race_id)
    tx.records.put(records.PUZZLES, stats)
    saved = SavedGame.begin(Game.from_table(puzzle.position))
    saved.shown = tx.now
    line = write_line(puzzle.line)
    saved.puzzle = PuzzleAttempt(puzzle.id, puzzle.aim, line, puzzle.rating, is_fresh, race_id)
    side = Side.PUZZLE_RACE if race_id else Side.PUZZLE
    return Started((await save_new_game(tx, saved, side)).snapshot())


async def _count_puzzle(tx: PlayerTransaction, game: LoadedGame) -> None:
    if attempt := game.saved.puzzle:
        await records.rate_puzzle(tx.records, game.saved, attempt)
        if attempt.race and game.saved.game.moves:
            await tx.run_soon(PostPuzzleResult(attempt.race, tx.owner.key))


async def _add_rating(tx: PlayerTransaction, profile: Profile) -> Profile:
    stats = await load_puzzle_stats(tx.records)
    return replace(profile, puzzle_rating=stats.rating) if stats.seen else profile


async def _forget(tx: PlayerTransaction, _groups: set[str]) -> None:
    for race_id in (await load_puzzle_stats(tx.records)).races:
        await records.change_race(
            tx.services, race_id, lambda race: race.runners.pop(tx.actor.key, None)
        )
    tx.records.delete(records.PUZZLES)


async def _read_link(_services: PlayServices, _origin: Origin, race_id: str) -> EnterPuzzleRace:
    return EnterPuzzleRace(race_id)


async def read_solution(tx: PlayerTransaction, game_id: str) -> tuple[View, Plan]:
    """The first table of a puzzle that is over, and its shortest solution."""
    saved = (await tx.load(GameRef(game_id))).saved
    if not (saved.puzzle and saved.is_over):
        raise RefusedError(Reason.TOO_EARLY_TO_REVIEW)
    return saved.game.restart().view(), tuple(read_line(saved.puzzle.line))


FEATURE = Feature(
    actions={
        NextPuzzle: next_puzzle,
        PractiseHabit: practise_habit,
        OpenPuzzleRace: open_race,
        EnterPuzzleRace: enter_race,
    },
    game_rules={
        Side.PUZZLE: PuzzleRules(),
        Side.PUZZLE_RACE: PuzzleRules(),
        Side.PUZZLE_OWN: OwnPuzzleRules(),
    },
    links={PUZZLE_PREFIX: _read_link},
    on_game_ended=(_count_puzzle,),
    on_profile_read=(_add_rating,),
    on_forget=(_forget,),
)
