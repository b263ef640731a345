"""The solve subcommand: search for a win, seeing every card."""

import time

from bot.cli.searching import line_json, search_each
from bot.workers import searches
from engine.game import Game


def solve(file: str, seconds: float | None, *, shorten: bool) -> int:
    def result(game: Game) -> dict[str, object]:
        from engine.search.solver import MAX_WIDTH

        start = time.process_time()
        budget = seconds or (5 if shorten else 3)
        found = searches.solve(game.position, budget, MAX_WIDTH if shorten else 0)
        spent = round(time.process_time() - start, 4)
        return {"verdict": found.verdict, "moves": line_json(found.line), "seconds": spent}

    return search_each(file, result, {"verdict": "unknown", "moves": [], "seconds": 0})
