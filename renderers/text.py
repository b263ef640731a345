"""The table as text, with suit letters: a grid for terminals and a list for screen readers."""

from itertools import zip_longest

from engine.cards import Card, rank_name, rank_of, suit_of
from engine.view import View
from renderers.labels import ENGLISH, Labels


def text_grid(view: View, labels: Labels = ENGLISH) -> str:
    columns = [
        [str(number), *["##"] * down, *map(_card, pile)] if pile else [str(number), "--"]
        for number, (down, pile) in enumerate(zip(view.face_down, view.face_up, strict=True), 1)
    ]
    rows = (
        " ".join(cell.rjust(3) for cell in row).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    )
    return "\n".join([*rows, _status(view, labels)])


def text_list(view: View, labels: Labels = ENGLISH) -> str:
    """One line a column, from its buried card to its free one. Needs no fixed-width font."""
    lines = [_status(view, labels)]
    for number, (down, pile) in enumerate(zip(view.face_down, view.face_up, strict=True), 1):
        hidden = f"({labels.face_down.format(count=down)}) " if down else ""
        lines.append(f"{number}: {hidden}{' '.join(map(_card, pile)) or labels.empty}")
    return "\n".join(lines)


def _card(card: Card) -> str:
    return rank_name(rank_of(card)) + suit_of(card).letter


def _status(view: View, labels: Labels) -> str:
    parts = [f"{label} {value}" for label, value in labels.status(view)]
    if view.suits > 1 and view.removed:  # A picture shows the suits that have gone.
        parts[1] += f" ({' '.join(suit.letter for suit in view.removed)})"
    return " · ".join(parts)
