"""A score, item by item."""

from collections.abc import Sequence

from bot.wording.languages import _
from bot.wording.names import duration_text
from engine.scoring import Item, Source


def itemised(items: Sequence[Item]) -> str:
    lines = [f"{_label(item)}: {item.points:+}" for item in items]
    total = sum(item.points for item in items)
    return "\n".join([*lines, _("Total: {points}").format(points=total)])


def _label(item: Item) -> str:
    return {
        Source.START: _("Starting points"),
        Source.MOVES: _("Moves ({count})"),
        Source.RUNS: _("Completed runs ({count})"),
        Source.WIN: _("Win"),
        Source.TIME: _("Time bonus ({time})"),
        Source.TURNED: _("Cards turned ({count})"),
        Source.OPEN_COLUMNS: _("Columns with nothing face down ({count})"),
        Source.LINKS: _("Cards on their own suit ({count})"),
        Source.KEPT_RUNS: _("Runs kept after the third ({count})"),
    }[item.source].format(count=item.count, time=duration_text(item.count))
