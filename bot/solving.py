"""The subcommands that search: solve and autoplay. Each process is its own worker."""

import json
import sys
import time
from collections.abc import Callable

from tqdm import tqdm

from bot.tools import load_tables, play_moves
from bot.workers import tasks
from engine.game import Game
from engine.lines import Line, until_news
from engine.tablefile import action_json
from engine.view import View


def solve(file: str, seconds: float | None, *, shorten: bool) -> int:
    def result(game: Game) -> dict[str, object]:
        from engine.search.solver import MAX_WIDTH

        start = time.process_time()
        found = tasks.solve(game.position, seconds or (5 if shorten else 3), MAX_WIDTH * shorten)
        spent = round(time.process_time() - start, 4)
        return {"verdict": found.verdict, "moves": _json(found.line), "seconds": spent}

    return _each(file, result, {"verdict": "unknown", "moves": [], "seconds": 0})


def autoplay(file: str) -> int:
    def result(game: Game) -> dict[str, object]:
        end = follow_hints(game, tasks.hint)
        return {"won": end.won, "moves": _json(tuple(end.actions()[len(game.actions()) :]))}

    return _each(file, result, {"won": False, "moves": []})


def follow_hints(game: Game, hint: Callable[[View], Line]) -> Game:
    while plan := until_news(game.position, hint(game.position.view())):
        for action in plan:
            game = game.play(action)
    return game


def _json(line: Line) -> list[object]:
    return list(map(action_json, line))


def _each(file: str, result: Callable[[Game], dict[str, object]], failed: dict[str, object]) -> int:
    status, tables = 0, load_tables(file)
    with tqdm(tables, "Loading the solver", unit="table", file=sys.stderr) as progress:
        import engine.search.kernel  # noqa: F401

        progress.set_description("Searching")
        for table in progress:
            game, error = play_moves(table)
            status |= bool(error)
            progress.write(json.dumps(failed | {"error": error} if error else result(game)))
            sys.stdout.flush()
    return status
