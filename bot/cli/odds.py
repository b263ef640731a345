"""The odds subcommand: the chance to win, from the visible cards alone."""

from bot.cli.searching import search_each
from bot.workers import searches
from engine.game import Game


def odds(file: str) -> int:
    def result(game: Game) -> dict[str, object]:
        return {"chance": round(searches.chance(game.position.view()), 4)}

    return search_each(file, result, {"chance": None}, may_be_unknown=True)
