"""A player's win rate and accuracy over time, as a PNG."""

from collections.abc import Sequence
from dataclasses import dataclass

from renderers.poster import Poster
from renderers.theme import LIGHT, Colour, Theme

_SIZE = (920, 610)
_LEFT, _TOP, _RIGHT, _FLOOR = 140, 115, 870, 435
_MARGIN = 22
TEXT_SIZE = 32
"""Of the smallest words. On a phone 360 px wide, they are then 12 px."""


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    shares: Sequence[float | None]
    """From 0 to 1, oldest first. None leaves a point out."""


def render_chart(
    title: str, wins: Series, accuracy: Series, dates: tuple[str, str], theme: Theme = LIGHT
) -> bytes:
    """Wins are a thick line with squares and accuracy a thin one with dots, so colour is spare."""
    poster = Poster(_SIZE, title, theme)
    poster.block(
        (_LEFT - _MARGIN, _TOP - _MARGIN, _RIGHT + _MARGIN, _FLOOR + _MARGIN), theme.bar, 10
    )
    for share in (0, 0.5, 1):
        y = _y_of(share)
        poster.line([(_LEFT - _MARGIN, y), (_RIGHT + _MARGIN, y)], theme.felt, 2)
        poster.write(f"{share:.0%}", (60, y - 22), TEXT_SIZE, 104, theme.felt, theme.faint)
    first, last = dates
    for date, x in ((first, _LEFT + 60), (last, _RIGHT - 80)):
        poster.write(date, (x, _FLOOR + 36), TEXT_SIZE, 240, theme.felt, theme.faint)
    styles = ((wins, theme.last, 9, 0), (accuracy, theme.hint, 4, 10))
    for place, (series, colour, width, corner) in enumerate(styles):
        _draw_line(poster, _points_of(series), colour, width, corner)
        centre = 270 + 450 * place
        left = (
            centre - poster.write(series.name, (centre, 532), 34, 340, theme.felt, theme.text) // 2
        )
        poster.line([(left - 72, 555), (left - 12, 555)], colour, width)
        _draw_line(poster, [(left - 42, 555)], colour, width, corner)
    return poster.png()


def _y_of(share: float) -> int:
    return round(_FLOOR - (_FLOOR - _TOP) * share)


def _points_of(series: Series) -> list[tuple[int, int]]:
    pitch = (_RIGHT - _LEFT) // max(1, len(series.shares) - 1)
    newest_first = enumerate(reversed(series.shares))
    return [
        (_RIGHT - back * pitch, _y_of(share)) for back, share in newest_first if share is not None
    ]


def _draw_line(
    poster: Poster, points: list[tuple[int, int]], colour: Colour, width: int, corner: int
) -> None:
    poster.line(points, colour, width)
    half = corner or 13
    for x, y in points:
        poster.block((x - half, y - half, x + half, y + half), colour, corner)
