"""The spider-bot command line."""

import argparse
import contextlib
import importlib
import io
import math
import os
import sys
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, version

from bot.support.errors import InputError, StartError
from engine.variants import SUIT_COUNTS, VARIANTS


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console has suit signs.
    arguments = _parser().parse_args(argv)
    try:
        status = _dispatch(arguments)
        sys.stdout.flush()
    except (StartError, InputError) as error:
        print(f"spider-bot: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; keep Python from complaining at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status


def _dispatch(arguments: argparse.Namespace) -> int:
    """Run a subcommand: the function of its name, in the module of its name."""
    options = vars(arguments)
    name = options.pop("command")
    status: int = getattr(importlib.import_module(f"bot.cli.{name}"), name)(**options)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="spider-bot", description="Spider Solitaire for Telegram, Discord and the terminal."
    )
    parser.add_argument("--version", action="version", version=_version())
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, summary: str, *, reads_file: bool = False) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        if reads_file:
            command.add_argument(
                "file", metavar="FILE", help="a table file or a typed position; - for stdin"
            )
        return command

    run = add("run", "serve every platform that has a token; with none, chat in the terminal")
    run.add_argument("--require-token", action="store_true", help="with no token, stop instead")
    run.add_argument(
        "--if-public", action="store_true", help="with no SPIDER_PUBLIC_URL, stop instead"
    )

    chat = add("chat", "play in the terminal, one message a line")
    chat.add_argument("--user", metavar="NAME", default="player", help="who you are")
    chat.add_argument("--group", metavar="NAME", help="chat in this group, as its admin")

    web = add("web", "play in a browser on this machine; the first line printed is the link")
    web.add_argument("--user", metavar="NAME", default="player", help="who you are, as in chat")
    web.add_argument("--listen", metavar="HOST:PORT", help="default: 127.0.0.1:8642")

    deal = add("deal", "print the opening table for each seed")
    deal.add_argument("--variant", type=str.lower, choices=list(VARIANTS), default="spider")
    deal.add_argument("--suits", type=int, choices=SUIT_COUNTS, default=1)
    deal.add_argument(
        "--seed",
        dest="seeds",
        metavar="SEED",
        nargs="+",
        action="extend",
        required=True,
        help="seed:TEXT or pysol:N",
    )

    add("replay", "play each table's moves and print the result", reads_file=True)
    render = add("render", "draw the first table, after its moves", reads_file=True)
    render.add_argument("-o", "--output", metavar="OUT.png", required=True)
    solve = add("solve", "search for a win from each table, seeing every card", reads_file=True)
    solve.add_argument(
        "--seconds", type=_seconds, metavar="S", help="CPU time a table (3, or 5 with --shorten)"
    )
    solve.add_argument("--shorten", action="store_true", help="use the time on a shorter win")
    add("hint", "print the coach's plan for each table, from its visible cards", reads_file=True)
    add("odds", "print each table's chance to win, from its visible cards", reads_file=True)
    add("autoplay", "follow the hints to the end of each table", reads_file=True)

    add("doctor", "check the settings, the tokens and the store, and say how to mend each fault")
    add("takeover", "move Telegram's updates from another copy of the bot to these settings")
    backup = add("backup", "write everything in the store to a file")
    backup.add_argument("file", metavar="FILE", nargs="?", default="-", help="default: stdout")
    restore = add("restore", "read a backup into the store")
    restore.add_argument("file", metavar="FILE", help="a backup, or - for stdin")
    restore.add_argument("--force", action="store_true", help="write over a store that has games")
    return parser


def _version() -> str:
    try:
        return version("spider-solitaire-bot")
    except PackageNotFoundError:  # Heroku runs the checkout without installing it.
        return "not installed"


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")
