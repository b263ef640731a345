"""Actions and steps as short words, so that a long game stays one cheap string.

A move is three hexadecimal digits (source, target, count), a deal is ``D`` and a collection is
``C`` and its column. In a step, a deal is followed by the number of cards dealt, and any action
by its effects: ``T`` and a column for a turned card, ``R`` and a column for a removed run.
"""

from engine.moves import DEAL, Action, Collect, Deal, Move
from engine.position import Step


def action_word(action: Action) -> str:
    if isinstance(action, Move):
        return f"{action.source:x}{action.target:x}{action.count:x}"
    return f"C{action.column:x}" if isinstance(action, Collect) else "D"


def read_action(word: str) -> Action:
    """Read the action that an action's or a step's word begins with."""
    if word[0] == "D":
        return DEAL
    if word[0] == "C":
        return Collect(int(word[1], 16))
    return Move(int(word[0], 16), int(word[1], 16), int(word[2], 16))


def step_word(step: Step) -> str:
    dealt = f"{step.dealt:x}" if step.dealt else ""
    effects = "".join(f"{'R' if is_run else 'T'}{column:x}" for column, is_run in step.effects)
    return action_word(step.action) + dealt + effects


def read_step(word: str) -> Step:
    action = read_action(word)
    effects = tuple(
        (int(word[i + 1], 16), word[i] == "R")
        for i in range(3 if isinstance(action, Move) else 2, len(word), 2)
    )
    return Step(action, int(word[1], 16) if isinstance(action, Deal) else 0, effects)


def push(words: str, word: str) -> str:
    return f"{words} {word}" if words else word


def pop(words: str) -> tuple[str, str]:
    """The words before the last one, and the last one."""
    rest, _, last = words.rpartition(" ")
    return rest, last
