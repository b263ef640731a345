"""The three scorings. Each gives its items, so a total can always be explained."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from itertools import pairwise

from engine.view import View

TIME_BONUS = 3000
TIME_BONUS_PER_SECOND = 2


class Scoring(StrEnum):
    STANDARD = "standard"
    WINDOWS = "windows"
    SUN = "sun"

    @property
    def keeps_runs(self) -> bool:
        return self is Scoring.SUN


class Source(Enum):
    """Where points come from."""

    START = auto()
    MOVES = auto()
    RUNS = auto()
    WIN = auto()
    TIME = auto()
    TURNED = auto()
    OPEN_COLUMNS = auto()
    LINKS = auto()
    KEPT_RUNS = auto()


@dataclass(frozen=True, slots=True)
class Item:
    source: Source
    count: int
    points: int


def itemise(
    scoring: Scoring, view: View, *, moves: int, deals: int, seconds: float | None = None
) -> list[Item]:
    """List a score's items. ``moves`` includes deals. With no ``seconds``, no time bonus."""
    if scoring is Scoring.SUN:
        return _sun(view)
    runs = _each(Source.RUNS, view.runs, 100)
    if scoring is Scoring.WINDOWS:
        return [Item(Source.START, 1, 500), runs, _each(Source.MOVES, moves - deals, -1)]
    items = [runs, _each(Source.MOVES, moves, -1)]
    if view.won:
        items.append(Item(Source.WIN, 1, 1000))
        if seconds is not None:
            whole = max(0, int(seconds))
            bonus = max(0, TIME_BONUS - TIME_BONUS_PER_SECOND * whole)
            items.append(Item(Source.TIME, whole, bonus))
    return items


def earns_praise(scoring: Scoring, view: View) -> bool:
    """Whether this is a two-deck win in under 100 moves, under Windows scoring."""
    return scoring is Scoring.WINDOWS and view.won and view.variant.decks == 2 and view.score > 1200


def _each(source: Source, count: int, points: int) -> Item:
    return Item(source, count, count * points)


def _sun(view: View) -> list[Item]:
    loose = [pile for column, pile in enumerate(view.face_up) if not view.is_one_whole_run(column)]
    kept = len(view.face_up) - len(loose)
    links = sum(under - card == 1 for pile in loose for under, card in pairwise(pile))
    items = [
        _each(Source.TURNED, view.turned, 10),
        _each(Source.OPEN_COLUMNS, view.face_down.count(0), 15),
        _each(Source.LINKS, links, 2),
        _each(Source.RUNS, len(view.removed) + kept, 50),
    ]
    if view.won and kept > 3:
        items.append(_each(Source.KEPT_RUNS, kept - 3, 2))
    return items
