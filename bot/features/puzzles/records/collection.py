"""The puzzles that ship with the bot. `python -m training.puzzles` adds to them."""

import json
import zlib
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from typing import Any

from engine.lines import read_line
from engine.puzzles import Aim, Puzzle
from engine.saving.record import load_position
from engine.scoring import Scoring
from engine.variants import SPIDER

FILE_NAME = "puzzles.jsonl"
_NEAREST = 12
"""The choice is among this many puzzles, so that friends of one rating get different ones."""


@cache
def _rows() -> dict[str, dict[str, Any]]:
    lines = files(__package__).joinpath(FILE_NAME).read_text().splitlines()
    return {row["id"]: row for row in map(json.loads, lines)}


def puzzle_ids() -> list[str]:
    return list(_rows())


def find_puzzle(puzzle_id: str) -> Puzzle | None:
    return _puzzle(_rows()[puzzle_id]) if puzzle_id in _rows() else None


def choose_puzzle(rating: int, seen: Collection[str], salt: str) -> Puzzle:
    """Choose a puzzle near the rating. One that was seen comes back only if there is no other."""
    rows = [row for row in _rows().values() if row["id"] not in seen] or list(_rows().values())
    nearest = sorted(rows, key=lambda row: abs(row["rating"] - rating))[:_NEAREST]
    return _puzzle(nearest[zlib.crc32(salt.encode()) % len(nearest)])


def _puzzle(row: dict[str, Any]) -> Puzzle:
    position = load_position(row["position"], SPIDER, row["suits"], Scoring.STANDARD)
    return Puzzle(row["id"], Aim(row["aim"]), position, read_line(row["line"]), row["rating"])
