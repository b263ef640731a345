"""What the subcommands that search have in common. Each process is its own worker."""

import json
import sys
from collections.abc import Callable

from tqdm import tqdm

from bot.cli.table_files import load_tables, play_moves
from engine.game import Game
from engine.lines import Line
from engine.tablefile import action_json


def line_json(line: Line) -> list[object]:
    return list(map(action_json, line))


def search_each(
    file: str,
    result: Callable[[Game], dict[str, object]],
    failed: dict[str, object],
    *,
    may_be_unknown: bool = False,
) -> int:
    """Print each table's result, or ``failed`` if its own moves are illegal."""
    tables = load_tables(file, may_be_unknown=may_be_unknown)
    status = 0
    with tqdm(tables, "Loading the solver", unit="table", file=sys.stderr) as progress:
        import engine.search.precompile  # noqa: F401

        progress.set_description("Searching")
        for table in progress:
            game, error = play_moves(table)
            status |= bool(error)
            progress.write(json.dumps(failed | {"error": error} if error else result(game)))
            sys.stdout.flush()
    return status
