"""Reading whatever holds a game: a table file, or a position that somebody typed."""

import re
from collections.abc import Iterator

from engine.json_text import OtherFileError, TableFileError, holds_json
from engine.pasting.sketches import Fault, PositionError
from engine.pasting.typed_lines import without_fence
from engine.pasting.typed_positions import read_position
from engine.tablefile import Table, decode, each_table_in_text

__all__ = ["MAX_POSITION_LENGTH", "Fault", "PositionError", "Table", "TableFileError", "each_game"]

MAX_POSITION_LENGTH = 8000
"""The most characters in a typed position. A full table of four decks takes under a fifth."""
_MARKUP = re.compile(r"\s*(?:<[?!]\w|<[a-z][\w-]{3,}[\s>]|%PDF|\{\\rtf)", re.IGNORECASE)


def each_game(data: bytes, note: str = "") -> Iterator[Table]:
    """Read each table of a table file, or the one table of a typed position.

    ``note`` is any text that came with the file, and is read as if it followed it.
    Raises TableFileError or PositionError. A file's later tables may raise as they are reached.
    """
    text = without_fence(decode(data) + (f"\n\n{note}" if note else ""))
    if _MARKUP.match(text):
        raise OtherFileError
    if not text.strip() or holds_json(text):
        return each_table_in_text(text, may_be_unknown=True)
    if len(text) > MAX_POSITION_LENGTH:
        raise TableFileError(
            f"this is not JSON, and a typed position has at most {MAX_POSITION_LENGTH} characters"
        )
    game, unknown = read_position(text)
    return iter([Table(game, unknown=unknown)])
