"""The replay subcommand: play each table's moves and print the result."""

import json

from bot.cli.table_files import load_tables, play_moves
from engine.scoring import Scoring


def replay(file: str) -> int:
    status = 0
    for table in load_tables(file):
        game, error = play_moves(table)
        scores = {scoring.value: game.score(scoring=scoring) for scoring in Scoring}
        result: dict[str, object] = {"won": game.won, "moves": game.moves, "scores": scores}
        if error:
            result["error"] = error
            status = 1
        print(json.dumps(result))
    return status
