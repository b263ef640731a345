"""A game: an opening table and what the player did. Every change makes a new value."""

from dataclasses import dataclass, replace

from engine import errors
from engine.moves import Action, Deal, Move
from engine.position import Position, Step, play, settled, take_back
from engine.saving.steps import action_word, pop, push, read_action, read_step, step_word
from engine.scoring import Item, Scoring, itemise
from engine.seeds import deal_table, normal_seed
from engine.variants import Variant
from engine.view import View

MAX_MOVES = 20_000
"""The most moves in a game. It is far beyond real play, and only bounds a stored game's size."""

UNDO_WORD = "U"
REDO_WORD = "R"


@dataclass(frozen=True, slots=True)
class Game:
    """A game in play. ``history``, ``line`` and ``undone`` hold words of `engine.saving.steps`."""

    opening: Position
    position: Position
    scoring: Scoring = Scoring.STANDARD
    seed: str | None = None
    history: str = ""
    """Everything the player did, undos and redos included."""
    line: str = ""
    """The steps from the opening to the present position."""
    undone: str = ""
    """The actions that redo would play, the next one last."""
    moves: int = 0
    """How many moves, deals, collections, undos and redos were made."""
    deals: int = 0
    """How many deals were made. Windows scoring does not charge for them."""
    hints: int = 0

    @classmethod
    def new(
        cls, variant: Variant, suits: int, seed: str, scoring: Scoring = Scoring.STANDARD
    ) -> "Game":
        return cls.from_table(deal_table(variant, suits, seed), scoring, normal_seed(seed))

    @classmethod
    def from_table(
        cls, table: Position, scoring: Scoring = Scoring.STANDARD, seed: str | None = None
    ) -> "Game":
        opening = settled(replace(table, keeps_runs=scoring.keeps_runs))
        return cls(opening, opening, scoring, seed)

    @property
    def won(self) -> bool:
        return self.position.view().won

    @property
    def last_step(self) -> Step | None:
        return read_step(pop(self.line)[1]) if self.line else None

    def actions(self) -> list[Action]:
        """The way from the opening to here, without what was undone."""
        return [read_action(word) for word in self.line.split()]

    def play(self, action: Action) -> "Game":
        position, step = play(self.position, action)
        word = action_word(action)
        rest, redo = pop(self.undone)
        return self._after(
            word,
            position,
            line=push(self.line, step_word(step)),
            undone=rest if redo == word else "",
            deals=isinstance(action, Deal),
        )

    def undo(self) -> "Game":
        if self.won:
            raise errors.GameOverError
        step = self.last_step
        if step is None:
            raise errors.NothingToUndoError
        return self._after(
            UNDO_WORD,
            take_back(self.position, step),
            line=pop(self.line)[0],
            undone=push(self.undone, action_word(step.action)),
        )

    def redo(self) -> "Game":
        if not self.undone:
            raise errors.NothingToRedoError
        rest, word = pop(self.undone)
        position, step = play(self.position, read_action(word))
        return self._after(REDO_WORD, position, line=push(self.line, step_word(step)), undone=rest)

    def restart(self) -> "Game":
        """The same deal with a clean score. Redo retraces the old line, so nothing is lost."""
        retrace = " ".join([*self.undone.split(), *map(action_word, reversed(self.actions()))])
        return Game(self.opening, self.opening, self.scoring, self.seed, undone=retrace)

    def hinted(self) -> "Game":
        return replace(self, hints=self.hints + 1)

    def score_items(
        self, seconds: float | None = None, scoring: Scoring | None = None
    ) -> list[Item]:
        return itemise(
            scoring or self.scoring,
            self.position.view(),
            moves=self.moves,
            deals=self.deals,
            seconds=seconds,
        )

    def score(self, seconds: float | None = None, scoring: Scoring | None = None) -> int:
        """The total score. Give the ``seconds`` from first move to win for the time bonus."""
        return sum(item.points for item in self.score_items(seconds, scoring))

    def view(self, seconds: float | None = None) -> View:
        step = self.last_step
        return replace(
            self.position.view(),
            moves=self.moves,
            score=self.score(seconds),
            last=step.action if step else None,
            fresh=_fresh_cards(step, self.position.variant.columns) if step else (),
        )

    def _after(
        self, word: str, position: Position, *, line: str, undone: str, deals: int = 0
    ) -> "Game":
        if self.moves >= MAX_MOVES:
            raise errors.TooManyMovesError(MAX_MOVES)
        return replace(
            self,
            position=position,
            history=push(self.history, word),
            line=line,
            undone=undone,
            moves=self.moves + 1,
            deals=self.deals + deals,
        )


def _fresh_cards(step: Step, columns: int) -> tuple[int, ...]:
    fresh = [int(column < step.dealt) for column in range(columns)]
    if isinstance(step.action, Move):
        fresh[step.action.target] = step.action.count
    for column, is_run in step.effects:
        if is_run:
            fresh[column] = 0
    return tuple(fresh)
