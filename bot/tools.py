"""The subcommands that work on table files: deal, replay and render."""

import json
import sys
from pathlib import Path

from bot.wording.refusals import cause
from engine.errors import BadSeedError, RefusalError
from engine.game import Game
from engine.scoring import Scoring
from engine.tablefile import (
    MAX_FILE_BYTES,
    Table,
    TableFileError,
    action_json,
    read_tables,
    write_table,
)
from engine.variants import VARIANTS
from renderers.picture import render_png


class InputError(Exception):
    """What was given on the command line cannot be used."""


def deal(variant: str, suits: int, seeds: list[str]) -> int:
    try:
        games = [Game.new(VARIANTS[variant], suits, seed) for seed in seeds]
    except BadSeedError as error:
        raise InputError(cause(error)) from None
    for game in games:
        print(write_table(game))
    return 0


def replay(file: str) -> int:
    status = 0
    for table in load_tables(file):
        game, error = play_moves(table)
        scores = {scoring.value: game.score(scoring=scoring) for scoring in Scoring}
        result: dict[str, object] = {"won": game.won, "moves": game.moves, "scores": scores}
        if error:
            result["error"], status = error, 1
        print(json.dumps(result))
    return status


def render(file: str, output: str) -> int:
    game, error = play_moves(load_tables(file)[0])
    if error:
        print(f"spider-bot: {file}: {error}", file=sys.stderr)
        return 1
    try:
        Path(output).write_bytes(render_png(game.view()))
    except OSError as failure:
        raise InputError(f"cannot write {output}: {failure.strerror}") from None
    return 0


def load_tables(file: str) -> list[Table]:
    try:
        if file == "-":
            return read_tables(sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
        with Path(file).open("rb") as stream:
            return read_tables(stream.read(MAX_FILE_BYTES + 1))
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
