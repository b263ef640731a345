"""What the player can see. Pictures, text boards and hints take a view, so none can leak a card."""

from dataclasses import dataclass

from engine.cards import RUN_LENGTH, Pile, Suit, count_whole_runs, ends_in_whole_run, whole_run
from engine.moves import Action
from engine.variants import Variant


@dataclass(frozen=True, slots=True)
class View:
    variant: Variant
    suits: int
    face_up: tuple[Pile, ...]
    face_down: tuple[int, ...]
    """How many cards are face down in each column."""
    stock: int
    removed: tuple[Suit, ...]
    """Completed runs that have left the table."""
    keeps_runs: bool = False
    moves: int = 0
    score: int = 0
    last: Action | None = None
    fresh: tuple[int, ...] = ()
    """For each column, how many cards at its free end the last action put there."""

    @property
    def deals_left(self) -> int:
        return self.variant.deals_in(self.stock)

    @property
    def gaps(self) -> tuple[int, ...]:
        return tuple(column for column, pile in enumerate(self.face_up) if not pile)

    @property
    def runs(self) -> int:
        """Completed runs, removed or kept on the table."""
        kept = sum(map(count_whole_runs, self.face_up)) if self.keeps_runs else 0
        return len(self.removed) + kept

    @property
    def turned(self) -> int:
        return max(0, sum(self.variant.face_down) - sum(self.face_down))

    @property
    def is_open(self) -> bool:
        """Whether every card is showing: the stock is empty and none is face down."""
        return not self.stock and not any(self.face_down)

    @property
    def won(self) -> bool:
        return self.is_open and all(
            not pile or self.is_one_whole_run(column) for column, pile in enumerate(self.face_up)
        )

    def seen_cards(self) -> Pile:
        """The face-up cards, and those of the runs that have left."""
        return tuple(c for pile in (*self.face_up, *map(whole_run, self.removed)) for c in pile)

    def is_one_whole_run(self, column: int) -> bool:
        pile = self.face_up[column]
        return len(pile) == RUN_LENGTH and not self.face_down[column] and ends_in_whole_run(pile)
