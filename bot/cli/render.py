"""The render subcommand: draw a table as a PNG."""

import sys
from pathlib import Path

from bot.cli.table_files import load_tables, play_moves
from bot.support.errors import InputError
from renderers.picture import render_png


def render(file: str, output: str) -> int:
    game, error = play_moves(load_tables(file, most=1, may_be_unknown=True)[0])
    if error:
        print(f"spider-bot: {file}: {error}", file=sys.stderr)
        return 1
    try:
        Path(output).write_bytes(render_png(game.view()))
    except OSError as failure:
        raise InputError(f"cannot write {output}: {failure.strerror}") from None
    return 0
