"""Lines of play that a search found, checked by the plain engine before anyone sees them."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from engine.errors import IllegalMoveError
from engine.moves import Action, Collect
from engine.position import Position, Step, play
from engine.rules import collectable
from engine.saving.steps import action_word, read_action

Line: TypeAlias = tuple[Action, ...]


class Verdict(StrEnum):
    WON = "won"
    LOST = "lost"
    """It is proved that no line wins."""
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    line: Line = ()


@dataclass(frozen=True, slots=True)
class Proof:
    """A deal, and a line that wins it, as `write_line` gives it."""

    seed: str
    line: str


def write_line(line: Iterable[Action]) -> str:
    return " ".join(map(action_word, line))


def read_line(words: str) -> Line:
    return tuple(map(read_action, words.split()))


def winning_line(position: Position, actions: Iterable[Action]) -> Line | None:
    """Replay the actions, and return them less any loops if they win. Raises IllegalMoveError."""
    actions = tuple(actions)
    steps = _sun_win_steps(position, actions) or list(_replay(position, actions))
    end = steps[-1][0] if steps else position
    return _without_loops(position, steps) if end.view().won else None


def until_news(position: Position, actions: Iterable[Action]) -> Line:
    """The actions up to the first that shows a new card, after which any plan is out of date."""
    steps = []
    for reached, step in _replay(position, actions):
        steps.append((reached, step))
        if step.turned or step.dealt:
            break
    return _without_loops(position, steps)


def _sun_win_steps(position: Position, actions: Line) -> list[tuple[Position, Step]]:
    """Play a Sun game's actions with no collection added. The steps if they win, or else none."""
    steps = []
    with contextlib.suppress(IllegalMoveError):
        for action in actions if position.keeps_runs else ():
            position, step = play(position, action)
            steps.append((position, step))
    return steps if position.view().won else []


def _replay(position: Position, actions: Iterable[Action]) -> Iterator[tuple[Position, Step]]:
    """Play the actions, collecting each kept run at once, as most searches assume."""
    waiting = iter(actions)
    while not (view := position.view()).won:
        runs = collectable(view) if position.keeps_runs else []
        action = Collect(runs[0]) if runs else next(waiting, None)
        if action is None:
            return
        if runs or not isinstance(action, Collect):
            position, step = play(position, action)
            yield position, step


def _without_loops(start: Position, steps: list[tuple[Position, Step]]) -> Line:
    last_visit = {position: at for at, (position, _) in enumerate(steps, 1)}
    line, at = [], last_visit.get(start, 0)
    while at < len(steps):
        position, step = steps[at]
        line.append(step.action)
        at = last_visit[position]
    return tuple(line)
