"""Reading the table files that subcommands are given."""

import json
import sys
from itertools import islice
from pathlib import Path

from bot.support.errors import InputError
from bot.wording.refusals import cause
from engine.errors import RefusalError
from engine.game import Game
from engine.tablefile import (
    MAX_FILE_BYTES,
    Table,
    TableFileError,
    action_json,
    each_table,
)


def load_tables(file: str, most: int | None = None) -> list[Table]:
    try:
        if file == "-":
            return list(islice(each_table(sys.stdin.buffer.read(MAX_FILE_BYTES + 1)), most))
        with Path(file).open("rb") as stream:
            return list(islice(each_table(stream.read(MAX_FILE_BYTES + 1)), most))
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    except TableFileError as error:
        raise InputError(f"{'standard input' if file == '-' else file}: {error}") from None


def play_moves(table: Table) -> tuple[Game, str | None]:
    """The game as far as its moves are legal, and what is wrong with the first that is not."""
    game = table.game
    for number, action in enumerate(table.moves, 1):
        try:
            game = game.play(action)
        except RefusalError as error:
            return game, f"move {number}, {json.dumps(action_json(action))}: {cause(error)}"
    return game, None
