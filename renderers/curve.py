"""A review's chance to win, move by move, as a PNG."""

from dataclasses import dataclass

from engine.coaching import Review
from renderers.poster import Poster
from renderers.theme import LIGHT, Theme

_SIZE = (920, 640)
_LEFT, _TOP, _RIGHT, _FLOOR = 100, 130, 890, 520
_BADGE = 22
_DEAL_LABEL_ROOM = 56


@dataclass(frozen=True, slots=True)
class Legend:
    title: str = "Chance to win"
    luck: str = "Luck"
    choices: str = "Your choices"
    deals: str = "Deal"


def render_curve(review: Review, legend: Legend, theme: Theme = LIGHT) -> bytes:
    """A choice is a thick bar and luck a thin line, so they differ in more than colour."""
    poster = Poster(_SIZE, legend.title, theme)
    count = max(len(review.points), 1)

    def x_of(moves: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * moves // count

    def y_of(chance: float) -> int:
        return round(_FLOOR - (_FLOOR - _TOP) * chance)

    poster.block((_LEFT - 10, _TOP - 10, _RIGHT + 10, _FLOOR + 10), theme.bar, 10)
    for chance in (0, 0.5, 1):
        poster.line([(_LEFT - 10, y_of(chance)), (_RIGHT + 10, y_of(chance))], theme.felt, 2)
        poster.write(f"{chance:.0%}", (46, y_of(chance) - 12), 26, 80, theme.felt, theme.faint)
    labelled_at = -_DEAL_LABEL_ROOM
    for moves, point in enumerate(review.points, 1):
        if point.is_deal:
            poster.line([(x_of(moves), _TOP - 10), (x_of(moves), _FLOOR + 10)], theme.faint, 1)
        if point.is_deal and x_of(moves) - labelled_at >= _DEAL_LABEL_ROOM:
            labelled_at = min(x_of(moves), _RIGHT)
            poster.write(str(moves), (labelled_at, _FLOOR + 20), 24, 54, theme.felt, theme.faint)

    chance, falls, lucks = review.first_chance, [], []
    for moves, point in enumerate(review.points, 1):
        x = x_of(moves)
        step = [(x_of(moves - 1), y_of(chance)), (x, y_of(chance)), (x, y_of(point.chosen))]
        poster.line(step, theme.text, 4)
        if point.shown != point.chosen:
            lucks.append([(x, y_of(point.chosen)), (x, y_of(point.shown))])
        if y_of(point.chosen) > y_of(chance) + 1:
            falls.append((x - 6, y_of(chance) - 2, x + 7, y_of(point.chosen) + 2))
        chance = point.shown
    for box in falls:
        poster.block(box, theme.last, 2)
    for luck in lucks:  # On top, or a bar would hide the good luck that made up for it.
        poster.line(luck, theme.hint, 4)
    for number, mistake in reversed(list(enumerate(review.mistakes, 1))):
        x, y = x_of(mistake.after_moves + 1), y_of(mistake.chance) - _BADGE - 10
        poster.block((x - _BADGE, y - _BADGE, x + _BADGE, y + _BADGE), theme.last, _BADGE)
        poster.write(str(number), (x, y - 13), 28, 24, theme.last, theme.edge)

    keys = [
        (legend.luck, theme.hint, 2),
        (legend.choices, theme.last, 6),
        (legend.deals, theme.faint, 0),
    ]
    for place, (name, colour, half_width) in enumerate(keys):
        x = 180 + 280 * place
        width = poster.write(name, (x + 14, 592), 28, 220, theme.felt, theme.text)
        left = x - width // 2 - 6
        poster.block((left - half_width, 584, left + half_width, 622), colour, 0)
    return poster.png()
