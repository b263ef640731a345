"""A puzzle: a position from a real game, and an aim that the visible cards alone can reach."""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine.hints import Plan
from engine.position import Position
from engine.view import View


class Aim(StrEnum):
    EMPTY = auto()
    """Empty a column, on a table that has no gap."""
    RUN = auto()
    """Complete a run."""
    KEEP = auto()
    """Turn a card and still have a gap, on a table that has one."""

    def is_met(self, start: View, now: View) -> bool:
        if self is Aim.RUN:
            return now.runs > start.runs
        has_turned = sum(now.face_down) < sum(start.face_down)
        return bool(now.gaps) and (self is Aim.EMPTY or has_turned)


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: str
    aim: Aim
    position: Position
    line: Plan
    """A shortest solution among those that use only the visible cards."""
    rating: int
