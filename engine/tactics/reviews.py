"""A game cut into turns, and the coach's judgements on them put together as a review."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

from engine.coaching import LOWEST_KNOWN_CHANCE, Judgement, Mistake, Point, Review, Turn
from engine.game import Game
from engine.moves import DEAL, Action
from engine.position import play
from engine.tactics.plans import views_along

MISTAKES_SHOWN = 3
_MIN_COST_SHOWN = 0.025
"""The least loss of chance that is a mistake. A smaller one is within the coach's own error."""
_STRICTNESS = 4.5
"""How fast accuracy falls: a turn scores exp(-_STRICTNESS * the log-odds that it lost).
Kept games store their accuracy, so a new coach needs the value that keeps it on the same scale."""


def turns_of(game: Game) -> list[Turn]:
    """Cut a game into turns, each ending at a new card. What was undone is left out."""
    turns, actions = [], list[Action]()
    position = start = game.opening
    for action in game.actions():
        position, step = play(position, action)
        actions.append(action)
        if step.turned or step.dealt:
            turns.append(Turn(start.view(), tuple(actions)))
            start, actions = position, []
    return [*turns, Turn(start.view(), tuple(actions))] if actions else turns


def costliest_turns(judgements: Sequence[Judgement]) -> list[int]:
    """The indices of the turns that a review shows as mistakes, costliest first."""
    return _costly_turns(judgements)[:MISTAKES_SHOWN]


def _costly_turns(judgements: Sequence[Judgement]) -> list[int]:
    costs = {
        number: judged.best - judged.played
        for number, judged in enumerate(judgements)
        if judged.better and min(judged.best, judged.before) >= LOWEST_KNOWN_CHANCE
    }
    worth_showing = [number for number in costs if costs[number] >= _MIN_COST_SHOWN]
    return sorted(worth_showing, key=lambda number: -costs[number])


def review_of(turns: Sequence[Turn], judgements: Sequence[Judgement], last_chance: float) -> Review:
    """Put the judgements together. ``last_chance`` is the chance to win where the game ended."""
    if not turns:
        return Review(last_chance, (), luck=0, cost=0, accuracy=None, mistakes=())
    next_chances = [*(judgement.best for judgement in judgements[1:]), last_chance]
    points: list[Point] = []
    starts = []
    for turn, judgement, next_chance in zip(turns, judgements, next_chances, strict=True):
        starts.append(len(points))
        points += _points(turn, judgement, next_chance)
    slips = {n: _mistake(turns[n], judgements[n], starts[n]) for n in _costly_turns(judgements)}
    worst = list(slips.values())[:MISTAKES_SHOWN]
    return Review(
        first_chance=judgements[0].best,
        points=tuple(points),
        luck=sum(point.shown - point.chosen for point in points),
        cost=sum(judgement.best - judgement.played for judgement in judgements),
        accuracy=fmean(math.exp(-_STRICTNESS * judgement.slip) for judgement in judgements),
        mistakes=tuple(sorted(worst, key=lambda mistake: mistake.chance_after - mistake.chance)),
        slips=tuple(slips[number] for number in sorted(slips)),
    )


def _points(turn: Turn, judgement: Judgement, next_chance: float) -> Iterator[Point]:
    for number, action in enumerate(turn.actions, 1):
        if number == len(turn.actions):
            yield Point(judgement.played, next_chance, is_deal=action == DEAL)
        elif number == judgement.followed and judgement.played < judgement.best:
            yield Point(judgement.before, judgement.before)
        else:
            carried = judgement.played if number > judgement.followed else judgement.best
            yield Point(carried, carried, is_appraised=False)


def _mistake(turn: Turn, judgement: Judgement, turn_start: int) -> Mistake:
    followed = judgement.followed
    return Mistake(
        after_moves=turn_start + followed,
        view=views_along(turn.view, turn.actions[:followed])[-1],
        played=turn.actions[followed],
        better=judgement.better,
        chance=judgement.before,
        chance_after=judgement.after,
        cost=judgement.best - judgement.played,
        rest_of_turn=turn.actions[followed:],
    )
