"""The whole table, hidden cards included, and how an action changes it."""

from dataclasses import dataclass, field, replace

from engine.cards import RUN_LENGTH, Pile, Suit, ends_in_whole_run, suit_of, whole_run
from engine.moves import Action, Collect, Move
from engine.rules import check
from engine.variants import Variant
from engine.view import View


@dataclass(frozen=True, slots=True)
class Position:
    variant: Variant
    suits: int
    face_down: tuple[Pile, ...]
    face_up: tuple[Pile, ...]
    stock: Pile
    """The cards still to be dealt, in the order of dealing."""
    removed: tuple[Suit, ...] = ()
    keeps_runs: bool = False
    _view: View | None = field(default=None, init=False, repr=False, compare=False)

    def view(self) -> View:
        """What the player can see. It is cached: the rules, score and picture all ask for it."""
        view = self._view
        if view is None:
            view = View(
                self.variant,
                self.suits,
                self.face_up,
                tuple(map(len, self.face_down)),
                len(self.stock),
                self.removed,
                self.keeps_runs,
            )
            object.__setattr__(self, "_view", view)
        return view


@dataclass(frozen=True, slots=True)
class Step:
    """An action and what followed from it: enough to take it back without a replay."""

    action: Action
    dealt: int = 0
    effects: tuple[tuple[int, bool], ...] = ()
    """What followed, in order: (column, True) if a run left, (column, False) if a card turned."""

    @property
    def columns(self) -> list[int]:
        """The columns that the move or its effects changed."""
        move = self.action
        moved = [move.source, move.target] if isinstance(move, Move) else []
        return moved + [column for column, _is_run in self.effects]

    @property
    def turned(self) -> int:
        return sum(not is_run for _, is_run in self.effects)


def play(position: Position, action: Action) -> tuple[Position, Step]:
    """Return the next position, or raise an IllegalMoveError."""
    check(position.view(), action)
    table = _Table(position)
    dealt = 0
    if isinstance(action, Move):
        table.carry(action.source, action.target, action.count)
        table.settle(action.source)
        table.settle(action.target)
    elif isinstance(action, Collect):
        table.remove_run(action.column)
        table.settle(action.column)
    else:
        row, table.stock = table.stock[: len(table.up)], table.stock[len(table.up) :]
        dealt = len(row)
        for column, card in enumerate(row):
            table.up[column] += (card,)
            table.settle(column)
    return table.position(), Step(action, dealt, tuple(table.effects))


def take_back(position: Position, step: Step) -> Position:
    """The position before ``step``, which must be the one that led here."""
    table = _Table(position)
    for column, is_run in reversed(step.effects):
        if is_run:
            table.up[column] += whole_run(table.removed.pop())
        else:
            table.down[column] += table.up[column]
            table.up[column] = ()
    if isinstance(step.action, Move):
        table.carry(step.action.target, step.action.source, step.action.count)
    table.stock = tuple(pile[-1] for pile in table.up[: step.dealt]) + table.stock
    table.up[: step.dealt] = [pile[:-1] for pile in table.up[: step.dealt]]
    return table.position()


def settled(position: Position) -> Position:
    """Remove whole runs and turn uncovered cards, on a table that was written and not played."""
    table = _Table(position)
    for column in range(position.variant.columns):
        table.settle(column)
    return table.position()


class _Table:
    """A position in the middle of changing."""

    def __init__(self, start: Position) -> None:
        self.start = start
        self.up = list(start.face_up)
        self.down = list(start.face_down)
        self.stock = start.stock
        self.removed = list(start.removed)
        self.effects: list[tuple[int, bool]] = []

    def carry(self, source: int, target: int, count: int) -> None:
        self.up[target] += self.up[source][-count:]
        self.up[source] = self.up[source][:-count]

    def remove_run(self, column: int) -> None:
        self.removed.append(suit_of(self.up[column][-1]))
        self.up[column] = self.up[column][:-RUN_LENGTH]
        self.effects.append((column, True))

    def settle(self, column: int) -> None:
        while not self.start.keeps_runs and ends_in_whole_run(self.up[column]):
            self.remove_run(column)
        if self.down[column] and not self.up[column]:
            self.down[column], self.up[column] = self.down[column][:-1], self.down[column][-1:]
            self.effects.append((column, False))

    def position(self) -> Position:
        return replace(
            self.start,
            face_down=tuple(self.down),
            face_up=tuple(self.up),
            stock=self.stock,
            removed=tuple(self.removed),
        )
