"""Reading the table files that subcommands are given."""

import json
import sys
from itertools import islice
from pathlib import Path

from bot.features.positions.text import position_fault_text
from bot.support.errors import InputError
from bot.wording.quoting import unquoted
from bot.wording.refusals import cause
from engine.any_game import each_game
from engine.errors import RefusalError
from engine.game import Game
from engine.json_text import OtherFileError, TableFileError
from engine.pasting.sketches import PositionError
from engine.tablefile import MAX_FILE_BYTES, Table, action_json


def load_tables(file: str, most: int | None = None, *, may_be_unknown: bool = False) -> list[Table]:
    tables = _read(file, most)
    if not may_be_unknown and any(table.unknown for table in tables):
        advice = "spider-bot hint and spider-bot odds do not"
        raise InputError(f"{_name(file)}: this needs every card to be known; {advice}")
    return tables


def _name(file: str) -> str:
    return "standard input" if file == "-" else file


def _read(file: str, most: int | None) -> list[Table]:
    try:
        if file == "-":
            return list(islice(each_game(sys.stdin.buffer.read(MAX_FILE_BYTES + 1)), most))
        with Path(file).open("rb") as stream:
            return list(islice(each_game(stream.read(MAX_FILE_BYTES + 1)), most))
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    except (OtherFileError, PositionError) as error:
        raise InputError(f"{_name(file)}: {unquoted(position_fault_text(error))}") from None
    except TableFileError as error:
        raise InputError(f"{_name(file)}: {error}") from None


def play_moves(table: Table) -> tuple[Game, str | None]:
    """The game as far as its moves are legal, and what is wrong with the first that is not."""
    game = table.game
    for number, action in enumerate(table.moves, 1):
        try:
            game = game.play(action)
        except RefusalError as error:
            return game, f"move {number}, {json.dumps(action_json(action))}: {cause(error)}"
    return game, None
