"""The deal subcommand: print the opening table of each seed."""

from bot.support.errors import InputError
from bot.wording.refusals import cause
from engine.errors import BadSeedError
from engine.game import Game
from engine.tablefile import write_table
from engine.variants import VARIANTS


def deal(variant: str, suits: int, seeds: list[str]) -> int:
    try:
        games = [Game.new(VARIANTS[variant], suits, seed) for seed in seeds]
    except BadSeedError as error:
        raise InputError(cause(error)) from None
    for game in games:
        print(write_table(game))
    return 0
