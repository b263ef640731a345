"""The variants, each a short value."""

import math
from dataclasses import dataclass, replace

from engine.cards import RUN_LENGTH

SUIT_COUNTS = (1, 2, 4)


@dataclass(frozen=True, slots=True)
class Variant:
    key: str
    name: str
    decks: int
    face_down: tuple[int, ...]
    """Face-down cards in each column at the start; one face-up card lies on each."""
    deals_onto_gaps: bool = False
    pysol_face_down: tuple[int, ...] | None = None
    """PySolFC's layout, where its long columns differ from ours."""

    @property
    def columns(self) -> int:
        return len(self.face_down)

    @property
    def short_name(self) -> str:
        return self.key.title()

    @property
    def runs(self) -> int:
        return self.decks * 4

    @property
    def stock(self) -> int:
        """How many cards are in the stock at the start."""
        return self.runs * RUN_LENGTH - sum(self.face_down) - self.columns

    @property
    def stock_sizes(self) -> tuple[int, ...]:
        """Every size that the stock has in a game, from first to last."""
        return (*range(self.stock, 0, -self.columns), 0)

    def deals_in(self, stock: int) -> int:
        """How many deals a stock of this many cards makes. The last may be short."""
        return math.ceil(stock / self.columns)


SPIDER = Variant(
    "spider",
    "Spider",
    decks=2,
    face_down=(5,) * 4 + (4,) * 6,
    pysol_face_down=(5, 4, 4) * 3 + (5,),
)
RELAXED = replace(SPIDER, key="relaxed", name="Relaxed Spider", deals_onto_gaps=True)
SPIDERETTE = Variant("spiderette", "Spiderette", decks=1, face_down=tuple(range(7)))
WISP = Variant("wisp", "Will o' the Wisp", decks=1, face_down=(2,) * 7)
SPIDERWORT = Variant("spiderwort", "Spiderwort", decks=3, face_down=(5,) * 13)
GIGANTIC = Variant("gigantic", "Gigantic Spider", decks=4, face_down=(5,) * 13)

VARIANTS = {v.key: v for v in (SPIDER, RELAXED, SPIDERETTE, WISP, SPIDERWORT, GIGANTIC)}
COLUMN_COUNTS = sorted({variant.columns for variant in VARIANTS.values()})
