"""Mine puzzles from the coach's own games: python -m training.puzzles HOW_MANY

They are added to those that ship, whose ids players' records hold, so none is ever taken away.
"""

import argparse
import hashlib
import itertools
import json
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bot.features.puzzles.records import collection
from engine.lines import write_line
from engine.position import Position, play
from engine.puzzles import Aim
from engine.saving.record import dump_position
from engine.search.coach.advisor import Advisor, Effort
from engine.search.shortest import Shortest, shortest
from engine.seeds import deal_table
from engine.tactics.plans import turning_columns, views_along
from engine.variants import SPIDER

_LENGTHS = range(2, 11)
_MOST_TABLES = 40_000
_LONGEST_COLUMN = 22
"""So that every puzzle is easy to read on a phone."""


def _chances(seed: str, suits: int) -> Iterator[tuple[Position, Aim]]:
    """Each table from which the coach's own plan met an aim, in more than one move."""
    position = deal_table(SPIDER, suits, seed)
    while best := Advisor(position.view(), Effort(32, 8)).best():
        start, *later = views_along(position.view(), best.plan)
        gaps = [len(view.gaps) - len(turning_columns(view)) for view in later]
        aims = {
            Aim.RUN: later[-1].runs > start.runs,
            Aim.EMPTY: not start.gaps and any(gaps),
            Aim.KEEP: len(start.gaps) == 1 and bool(turning_columns(later[-1]) and gaps[-1]),
        }
        heights = map(sum, zip(start.face_down, map(len, start.face_up), strict=True))
        if len(best.plan) > 1 and max(heights) <= _LONGEST_COLUMN and not start.is_open:
            yield from ((position, aim) for aim in aims if aims[aim])
        for action in best.plan:
            position, _step = play(position, action)


def _holds(position: Position, aim: Aim, found: Shortest) -> bool:
    """The plain engine agrees, and no card turns before the last move."""
    start = position.view()
    for number, action in enumerate(found.line, 1):
        position, step = play(position, action)
        is_last = number == len(found.line)
        if aim.is_met(start, position.view()) != is_last or (step.turned and not is_last):
            return False
    return True


def _rating(found: Shortest) -> int:
    """An estimate, from how long the way is and how many others there are to rule out."""
    return round(200 + 110 * len(found.line) + 55 * math.log2(found.tables))


def mine(wanted: int, known: set[str]) -> Iterator[dict[str, object]]:
    """As evenly over aims and lengths as the games allow, and one of each aim from a game."""
    counts = Counter[tuple[Aim, int]]()
    for number in itertools.count():
        suits, used = (1, 2, 2, 4, 4)[number % 5], set[Aim]()
        for position, aim in _chances(f"puzzle {len(known)} {number}", suits):
            view = position.view()
            found = None if aim in used else shortest(aim, view, view, _MOST_TABLES)
            if found is None or len(found.line) not in _LENGTHS:
                continue
            kind, text = (aim, len(found.line)), dump_position(position)
            name = hashlib.sha256(f"{aim} {text}".encode()).hexdigest()[:8]
            if counts[kind] >= wanted / 16 or name in known or not _holds(position, aim, found):
                continue
            counts[kind] += 1
            used.add(aim)
            facts = {"id": name, "rating": _rating(found), "aim": aim, "suits": suits}
            yield {**facts, "line": write_line(found.line), "position": text}
            if counts.total() == wanted:
                return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("how_many", type=int)
    wanted = parser.parse_args().how_many
    with Path(collection.__file__).with_name(collection.FILE_NAME).open("a") as file:
        for row in mine(wanted, set(collection.puzzle_ids())):
            print(json.dumps(row, separators=(",", ":")), file=file, flush=True)


if __name__ == "__main__":
    main()
