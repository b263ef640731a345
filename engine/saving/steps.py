"""Actions and steps as short words, so that a long game stays one cheap string.

A move is three numbers (source, target, count), a deal is ``D`` and a collection is ``C`` and its
column. In a step, a deal is followed by the number of cards dealt, and any action by its effects:
``T`` and a column for a turned card, ``R`` and a column for a removed run.

A number below 16 is one hexadecimal digit. A larger one is decimal, in brackets: ``03(20)``.
"""

import re
from functools import lru_cache

from engine.moves import DEAL, Action, Collect, Move
from engine.position import Step

_NUMBER = r"[0-9a-f]|\(\d+\)"
_ACTION = re.compile(
    rf"""
      (?P<source>{_NUMBER}) (?P<target>{_NUMBER}) (?P<count>{_NUMBER})
    | C (?P<collected>{_NUMBER})
    | D (?P<dealt>{_NUMBER})?
    """,
    re.VERBOSE,
)
_WORD = re.compile(rf"(?:{_NUMBER}){{3}}|C(?:{_NUMBER})|[A-Z]")
_EFFECT = re.compile(rf"([TR])({_NUMBER})")


def action_word(action: Action) -> str:
    if isinstance(action, Move):
        return "".join(map(_write_number, (action.source, action.target, action.count)))
    if isinstance(action, Collect):
        return "C" + _write_number(action.column)
    return "D"


def read_action(word: str) -> Action:
    """Read the action that an action's or a step's word begins with."""
    return read_step(word).action


def step_word(step: Step) -> str:
    word = action_word(step.action)
    if step.dealt:
        word += _write_number(step.dealt)
    for column, is_run in step.effects:
        word += ("R" if is_run else "T") + _write_number(column)
    return word


@lru_cache(maxsize=4096)
def read_step(word: str) -> Step:
    """Read what `step_word` wrote. Raises ValueError for any other word."""
    match = _ACTION.match(word)
    if match is None or _EFFECT.sub("", word[match.end() :]):
        raise ValueError(f"{word!r} is not an action")
    action: Action = DEAL
    if match["source"]:
        action = Move(*map(_read_number, match.group("source", "target", "count")))
    elif match["collected"]:
        action = Collect(_read_number(match["collected"]))
    effects = tuple(
        (_read_number(column), letter == "R")
        for letter, column in _EFFECT.findall(word, match.end())
    )
    return Step(action, _read_number(match["dealt"] or "0"), effects)


def with_spaces(words: str) -> str:
    """Put back the spaces between actions' words. It does not work for steps' words."""
    return " ".join(_WORD.findall(words))


def push(words: str, word: str) -> str:
    return f"{words} {word}" if words else word


def pop(words: str) -> tuple[str, str]:
    """The words before the last one, and the last one."""
    rest, _, last = words.rpartition(" ")
    return rest, last


def _write_number(number: int) -> str:
    return f"{number:x}" if number < 16 else f"({number})"


def _read_number(text: str) -> int:
    return int(text, 16) if len(text) == 1 else int(text.strip("()"))
