"""Reading whatever holds a game: a table file, or a position that somebody typed."""

from collections.abc import Iterator

from engine.game import Game
from engine.pasting.sketches import Fault, PositionError, complete
from engine.pasting.typed_positions import read_sketch, without_fence
from engine.tablefile import Table, TableFileError, decode, each_table_in_text

__all__ = ["MAX_POSITION_LENGTH", "Fault", "PositionError", "Table", "TableFileError", "each_game"]

MAX_POSITION_LENGTH = 8000
"""The most characters in a typed position. A full table of four decks takes under a fifth."""


def each_game(data: bytes) -> Iterator[Table]:
    """Read each table of a table file, or the one table of a typed position.

    Raises TableFileError or PositionError. A file's later tables may raise as they are reached.
    """
    text = without_fence(decode(data))
    start = text.lstrip()
    # A grid may begin with "[] ", which is one way to draw a face-down card.
    if not start or (start[0] in "{[" and not start.startswith("[] ")):
        return each_table_in_text(text, may_be_unknown=True)
    if len(text) > MAX_POSITION_LENGTH:
        raise TableFileError(
            f"this is not JSON, and a typed position has at most {MAX_POSITION_LENGTH} characters"
        )
    sketch = read_sketch(text)
    position, unknown = complete(sketch)
    return iter([Table(Game.from_table(position, sketch.scoring), unknown=unknown)])
