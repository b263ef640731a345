"""Reading whatever holds a game: a table file, or a position that somebody typed."""

from collections.abc import Iterator

from engine.game import Game
from engine.pasting.sketches import complete
from engine.pasting.typed_positions import read_sketch, without_fence
from engine.tablefile import MAX_FILE_BYTES, Table, TableFileError, decode, each_table

MAX_POSITION_LENGTH = 8000
"""In characters. A table of four decks, written out in full, takes under a fifth of it."""


def each_game(data: bytes) -> Iterator[Table]:
    """Raises TableFileError or PositionError."""
    if len(data) > MAX_FILE_BYTES:
        return each_table(data)
    text = without_fence(decode(data))
    if text.lstrip()[:1] in "{[" and not text.lstrip().startswith("[] "):
        return each_table(text.encode(), may_be_unknown=True)
    if len(text) > MAX_POSITION_LENGTH:
        cause = (
            f"this is not JSON, and a typed position has at most {MAX_POSITION_LENGTH} characters"
        )
        raise TableFileError(cause)
    sketch = read_sketch(text)
    setup = complete(sketch)
    return iter([Table(Game.from_table(setup.position, sketch.scoring), unknown=setup.unknown)])
