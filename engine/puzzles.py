"""A puzzle: a position from a real game, and an aim that the visible cards alone can reach."""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine.hints import Plan
from engine.position import Position
from engine.tactics.plans import joins_on
from engine.view import View


class Aim(StrEnum):
    EMPTY = auto()
    """Empty a column, on a table that has no gap."""
    RUN = auto()
    """Complete a run."""
    KEEP = auto()
    """Turn a card and still have a gap."""
    TURN = auto()
    """Turn a card. Only a puzzle from a player's own game has this aim, or the next."""
    JOIN = auto()
    """Put cards on the next higher of their suit."""

    def is_met(self, start: View, now: View, count: int = 1) -> bool:
        """``count`` is how many gaps or joins are wanted."""
        if self is Aim.RUN:
            return now.runs > start.runs
        if self is Aim.JOIN:
            return joins_on(now) - joins_on(start) >= count
        has_turned = sum(now.face_down) < sum(start.face_down)
        if self is Aim.TURN:
            return has_turned
        return len(now.gaps) >= count and (self is Aim.EMPTY or has_turned)


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: str
    aim: Aim
    position: Position
    line: Plan
    """A shortest solution among those that use only the visible cards."""
    rating: int
