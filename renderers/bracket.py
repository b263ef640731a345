"""A knockout's bracket, as a PNG."""

from collections.abc import Sequence

from renderers.layout import BAR, WIDTH
from renderers.podium import drawable_name
from renderers.poster import Poster
from renderers.theme import LIGHT, Theme

_MARGIN = 12
_LINK = 26
"""The width of the lines between two columns."""
_MOST_COLUMNS = 4


def render_bracket(title: str, rounds: Sequence[Sequence[str]], theme: Theme = LIGHT) -> bytes:
    """Each round is half as long as the one before, down to the champion. A bye has no name.

    Rounds still to come may be left out. Of more than four, the earliest are not drawn.
    """
    columns = [list(names) for names in rounds]
    while len(columns[-1]) > 1:
        columns.append([""] * (len(columns[-1]) // 2))
    first = min(max(len(columns) - _MOST_COLUMNS, 0), len(rounds) - 1)
    columns = columns[first:][:_MOST_COLUMNS]
    pitch = 70 if len(columns[0]) > 4 else 110
    height = max(len(columns[0]) * pitch, 300)
    poster = Poster((WIDTH, BAR + height + 2 * _MARGIN), title, theme)
    width = (WIDTH - 2 * _MARGIN + _LINK) // len(columns) - _LINK

    def middle(column: int, row: int) -> int:
        return BAR + _MARGIN + (2 * row + 1) * height // (2 * len(columns[column]))

    for column, names in enumerate(columns):
        left = _MARGIN + column * (width + _LINK)
        for row, name in enumerate(names):
            y = middle(column, row)
            onward = columns[column + 1][row // 2] if column + 1 < len(columns) else name
            is_champion = len(names) == 1
            is_out = first + column + 1 < len(rounds) and onward != name
            ground = theme.last if is_champion else theme.stuck if is_out else theme.paper
            poster.block((left, y - 28, left + width, y + 28), ground if name else theme.bar, 10)
            if name:
                poster.write(
                    drawable_name(name[:64]),
                    (left + width // 2, y - 22),
                    28,
                    width - 14,
                    ground,
                    theme.edge,
                )
            if column + 1 < len(columns):
                colour = theme.last if name and onward == name else theme.faint
                bend, end = left + width + _LINK // 2, middle(column + 1, row // 2)
                poster.block((left + width, y - 2, bend, y + 2), colour, 0)
                poster.block((bend - 2, min(y, end) - 2, bend + 2, max(y, end) + 2), colour, 0)
                poster.block(
                    (bend, end - 2, left + width + _LINK, end + 2),
                    theme.last if onward else theme.faint,
                    0,
                )
    return poster.png()
