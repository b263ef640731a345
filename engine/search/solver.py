"""The solver, which sees every card: a beam search in stages, one for each deal."""

import random
from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass, field, replace

import numpy as np

from engine.cards import RUN_LENGTH, ends_in_whole_run
from engine.lines import Line, Solution, Verdict, winning_line
from engine.position import Position
from engine.search import kernel as k
from engine.search.costs import Weights, cost_table
from engine.search.exhaustion import Exhaustion, Progress
from engine.search.room import lacks_room
from engine.search.tables import (
    CELL,
    MAX_COLUMNS,
    action_of,
    filling_moves,
    new_beam,
    new_work,
    pack,
    unpack,
)
from engine.search.tuned import PLANNING, SHORTENING, SOLVING

MAX_WIDTH = 8192
"""The widest beam. It keeps a search of four decks within a worker's memory."""
_MAX_PLIES = 250
_PATIENCE, _LAST_PATIENCE = 12, 36
_RETRIES, _RETRY_WIDTH = 1000, 512
_RETRY_WEIGHTS = (*SOLVING, replace(PLANNING[4], move=0))
_SPREADS = (130, 260, 130, 520, 260)
_TABLES_AT_A_TIME, _TABLES_WITH_A_STOCK = 2000, 15_000
_EXHAUSTIVE = k.SPLITS | k.EVERY_GAP


@dataclass(slots=True)
class Budget:
    """A limit on a search. With no ``is_late``, the same ``nodes`` always give the same answer."""

    nodes: int
    is_late: Callable[[], bool] = lambda: False
    spent: int = 0

    @property
    def is_out(self) -> bool:
        return self.spent >= self.nodes or self.is_late()


def solve(position: Position, budget: Budget, *, shorten: int = 0) -> Solution:
    """Find a win or prove a loss. Spare budget shortens a win, by beams up to ``shorten`` wide."""
    line, loss = winning_line(position, ()), _LossProof(position)
    for beam in _beams(position):
        if line is not None or budget.is_out:
            break
        spent_before = budget.spent
        line = beam.run(budget)
        if line is None and loss.is_found(budget, budget.spent - spent_before):
            return Solution(Verdict.LOST)
    if line is None:
        return Solution(Verdict.UNKNOWN)
    return Solution(Verdict.WON, shortened(position, line, shorten, budget))


def keeping_every_run(position: Position, budget: Budget) -> Line | None:
    """A Sun game's best win: each run ends alone in a column, and none is collected."""
    if not position.keeps_runs or position.removed:
        return None
    for beam in _beams(position):
        if budget.is_out:
            break
        if line := replace(beam, keeps_runs=True).run(budget):
            return line
    return None


def shortened(position: Position, line: Line, widest: int, budget: Budget | None = None) -> Line:
    """The shortest of this win and those that beams up to ``widest`` wide find."""
    budget = budget or Budget(2**62)
    for width in (64, 256, 1024, 4096, MAX_WIDTH):
        if width > widest or budget.is_out or len(line) < 2:
            break
        shorter = Beam(position, SHORTENING[position.suits], width).run(budget)
        line = min(line, shorter or line, key=len)
    return line


def _beams(position: Position) -> Iterator["Beam"]:
    """Yield ever wider beams, then many of one width. They differ, so as not to fail alike."""
    first = 8 * position.suits
    doubling = [first << n for n in range(MAX_WIDTH.bit_length()) if first << n < MAX_WIDTH]
    for number, width in enumerate([*doubling, MAX_WIDTH]):
        mode = k.SPLITS if number % 3 == 2 else 0
        yield Beam(position, SOLVING[number % len(SOLVING)], width, mode)
    for number in range(_RETRIES):
        weights = _perturbed(_RETRY_WEIGHTS[number % len(_RETRY_WEIGHTS)], number)
        spread = _SPREADS[number % len(_SPREADS)]
        whims = np.random.default_rng(number).integers(-spread, spread, (MAX_COLUMNS, 256))
        yield Beam(position, weights, _RETRY_WIDTH, k.SPLITS if number % 2 else 0, whims=whims)


def _perturbed(weights: Weights, seed: int) -> Weights:
    draw = random.Random(seed).random
    return Weights(*(weight + (abs(weight) + 2) * (draw() - 0.5) for weight in astuple(weights)))


class _LossProof:
    """Tries to prove a loss, in turns with the beams. With a stock left it seldom can."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._search: Exhaustion | None = None
        self._progress = Progress.UNFINISHED
        self._has_counted = False

    def is_found(self, budget: Budget, beam_nodes: int) -> bool:
        if not self._has_counted and lacks_room(self._position):
            return True
        self._has_counted = True
        tables = beam_nodes // 4 if self._position.stock else beam_nodes * 8
        for _ in range(1 + tables // _TABLES_AT_A_TIME):
            if self._progress is Progress.UNFINISHED and not budget.is_out:
                self._search = self._search or Exhaustion(self._position)
                self._progress = self._search.go_on(_TABLES_AT_A_TIME)
                budget.spent += _TABLES_AT_A_TIME // 4
        if (
            self._progress is Progress.UNFINISHED
            and self._position.stock
            and tables > _TABLES_WITH_A_STOCK
        ):
            self._progress = Progress.NO_PROOF
        if self._progress is Progress.NO_PROOF:
            self._search = None  # The widest beams need its memory.
        return self._progress is Progress.LOST


@dataclass
class Beam:
    position: Position
    weights: Weights
    width: int
    mode: int = 0
    is_cut: bool = False
    """Whether some table was left unexplored."""
    _trail: list[k.Array] = field(default_factory=list)
    """Each table reached is a node: the node that it came from, and the move."""
    _nodes: int = 0
    keeps_runs: bool = False
    """Whether to look only for a win that collects no run."""
    whims: k.Array | None = None
    """A random cost for each column and length, added after a deal.

    Where little can be done, the best tables are all one table with its runs shuffled. These
    costs let quite different ones through instead.
    """

    def run(self, budget: Budget) -> Line | None:
        start, columns = self.position, self.position.variant.columns
        self._first = pack(
            start.face_down, start.face_up, len(start.stock), keeps_runs=self.keeps_runs
        )
        self._costs = cost_table(self.weights)
        self._work = new_work(self._first, self.width, self.width * 128)
        self._rows = [
            np.array(start.stock[at : at + columns], CELL)
            for at in range(0, len(start.stock), columns)
        ]
        tables, facts = new_beam(1, self._first)
        facts[0, k.PARENT] = -1
        for row in self._rows:
            dealt: list[tuple[k.Array, k.Array]] = []
            for ply in self._plies(tables, facts, budget, is_last=False):
                dealt.append(self._deal(*ply, row))
                if len(dealt) > 4 and self.width > 64:
                    dealt = [self._best(dealt)]
            if budget.is_out or (self.is_cut and self.mode == _EXHAUSTIVE):
                self.is_cut = True
                return None
            tables, facts = self._best(dealt)
        for reached, known in self._plies(tables, facts, budget, is_last=True):
            won = known[self._are_won(reached)]
            if len(won):
                return self._line(int(won[won[:, k.SPENT].argmin(), k.PARENT]))
        return None

    def _are_won(self, tables: k.Array) -> k.Array:
        columns = self.position.variant.columns
        lengths = tables[:, k.LENGTHS : k.LENGTHS + columns]
        if not self.keeps_runs:
            return np.asarray(~lengths.any(axis=1))
        are_won = np.isin(lengths, (0, RUN_LENGTH)).all(axis=1) & (tables[:, k.HIDDEN] == 0)
        for at in np.flatnonzero(are_won):
            are_won[at] = all(map(ends_in_whole_run, filter(None, unpack(tables[at], columns))))
        return np.asarray(are_won)

    def _plies(
        self, first_tables: k.Array, first_facts: k.Array, budget: Budget, *, is_last: bool
    ) -> Iterator[tuple[k.Array, k.Array]]:
        """Each ply of one stage. In the facts that it yields, PARENT is the table's own node."""
        columns, width, seen = self.position.variant.columns, self.width, self._work[3]
        is_exhaustive = self.mode == _EXHAUSTIVE
        mode = self.mode if is_last else self.mode | k.ORDERED
        tables, facts = new_beam(2 * width, self._first)
        first, size, best, idle = 0, len(first_tables), k.NEVER, 0
        tables[:size], facts[:size] = first_tables, first_facts
        seen.fill(0)
        for _ in range(_MAX_PLIES):
            ply = facts[first : first + size]
            self._trail.append(ply[:, k.PARENT :].astype(np.int32))
            ply[:, k.PARENT] = np.arange(self._nodes, self._nodes + size)
            self._nodes += size
            yield tables[first : first + size], ply
            budget.spent += size
            span = (first, first + size, width - first, width)
            size, is_cut = k.advance(
                tables, facts, span, (columns, mode, 0), self._costs, self._work
            )
            self.is_cut |= is_cut
            if not size:
                return
            first = width - first
            parents = facts[first : first + size, k.PARENT]
            parents[:] = facts[parents, k.PARENT]
            score = facts[first, k.SCORE]
            best, idle = min(best, score), 0 if score < best else idle + 1
            is_stale = idle > (_LAST_PATIENCE if is_last else _PATIENCE)
            if (self.is_cut if is_exhaustive else is_stale) or budget.is_out:
                break
        self.is_cut = True

    def _deal(self, tables: k.Array, facts: k.Array, row: k.Array) -> tuple[k.Array, k.Array]:
        tables, facts = tables.copy(), facts.copy()
        k.deal_onto(tables, facts, self._deal_rules(), row, self._costs, self._work)
        facts[:, k.MOVE] = 0
        if self.whims is not None:
            places = np.arange(self.position.variant.columns)
            facts[:, k.SCORE] += self.whims[places, tables[:, k.LENGTHS + places]].sum(axis=1)
        return tables, facts

    def _deal_rules(self) -> tuple[int, bool]:
        return self.position.variant.columns, not self.position.variant.deals_onto_gaps

    def _best(self, dealt: list[tuple[k.Array, k.Array]]) -> tuple[k.Array, k.Array]:
        tables, facts = map(np.concatenate, zip(*dealt, strict=True))
        self.is_cut |= len(tables) > self.width
        kept = facts[:, k.SCORE].argsort(kind="stable")[: self.width]
        return tables[kept], facts[kept]

    def _line(self, node: int) -> Line | None:
        moves, trail = [], self._trail
        end = self._nodes
        for ply in reversed(trail):
            end -= len(ply)
            if node >= end:
                node, move = ply[node - end].tolist()
                moves.append(move)
        table, rows, played = self._first, iter(self._rows), []
        columns, must_fill = self._deal_rules()
        for move in reversed(moves[:-1]):
            row = table if move else next(rows)
            if must_fill and not move:
                fills, table = filling_moves(table, columns, row, self._costs, self._work)
                played += fills
            before, table = table, table.copy()
            k.play(before, table, columns, move, row)
            played.append(move)
        return winning_line(self.position, map(action_of, played))
