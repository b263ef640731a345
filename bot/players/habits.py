"""The kinds of mistake in a player's latest reviews, and the one that costs them most."""

from collections import defaultdict
from dataclasses import dataclass

import msgspec

from bot.players.games import SavedGame
from bot.players.keys import HABITS
from bot.storage.records import Record, Transaction
from engine.coaching import Habit, Review
from engine.lines import write_line
from engine.puzzles import Aim
from engine.tactics.habits import aim_against, habit_in

GAMES_WEIGHED = 20
FEWEST_GAMES = 5
_FEWEST_MOVES = 10
"""A shorter game says nothing about how somebody plays."""
_FEWEST_WITH_HABIT = 3


class Slips(msgspec.Struct, array_like=True):
    """What one habit cost in one game, and the costliest time that it came up."""

    habit: Habit
    cost: float
    after_moves: int
    better: str
    aim: tuple[Aim, int]
    """What the better plan achieves there, with how many gaps or joins."""


class JudgedGame(msgspec.Struct, array_like=True):
    id: str
    revision: int
    at: float
    slips: list[Slips]


class Habits(Record):
    games: list[JudgedGame] = msgspec.field(default_factory=list)
    """Newest first."""


@dataclass(frozen=True, slots=True)
class WorstHabit:
    habit: Habit
    games: int
    """How many games it came up in."""
    of: int
    """How many games were weighed."""
    cost: float
    """The chance to win that it cost, on average over all the games that were weighed."""
    examples: tuple[tuple[JudgedGame, Slips], ...]
    """One from each of its games, the costliest game first."""


async def note_review(records: Transaction, saved: SavedGame, review: Review) -> None:
    """Note a game's accuracy, and its slips if they are the player's own. Save it afterwards."""
    saved.is_judged = True
    saved.accuracy = None if review.accuracy is None else round(100 * review.accuracy)
    if saved.side or saved.branch or saved.was_shared or saved.depth < _FEWEST_MOVES:
        return
    by_habit: dict[Habit, Slips] = {}
    for slip in sorted(review.slips, key=lambda slip: -slip.cost):
        habit, aim = habit_in(slip), aim_against(slip)
        if habit and aim:
            first = Slips(habit, 0, slip.after_moves, write_line(slip.better), aim)
            slips = by_habit.setdefault(habit, first)
            slips.cost = round(slips.cost + slip.cost, 3)
    habits = await records.get(HABITS, Habits) or Habits()
    judged = JudgedGame(saved.id, saved.revision, saved.played_at or 0, list(by_habit.values()))
    games = [judged, *(game for game in habits.games if game.id != saved.id)]
    habits.games = sorted(games, key=lambda game: -game.at)[:GAMES_WEIGHED]
    records.put(HABITS, habits)


async def worst_habit(records: Transaction) -> WorstHabit | None:
    """The habit that has cost most. None if there are too few games, or it is rare in them."""
    games = (await records.get(HABITS, Habits) or Habits()).games
    found: defaultdict[Habit, list[tuple[JudgedGame, Slips]]] = defaultdict(list)
    for game in games:
        for slips in game.slips:
            found[slips.habit].append((game, slips))
    costs = {habit: sum(slips.cost for _game, slips in found[habit]) for habit in found}
    habit = max(costs, key=costs.__getitem__, default=None)
    if habit is None or len(games) < FEWEST_GAMES or len(found[habit]) < _FEWEST_WITH_HABIT:
        return None
    examples = tuple(sorted(found[habit], key=lambda example: -example[1].cost))
    return WorstHabit(habit, len(examples), len(games), costs[habit] / len(games), examples)
