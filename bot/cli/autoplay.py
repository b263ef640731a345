"""The autoplay subcommand: follow the hints to the end."""

from collections.abc import Callable

from bot.cli.searching import line_json, search_each
from bot.workers import searches
from engine.game import Game
from engine.lines import Line, until_news
from engine.view import View


def autoplay(file: str) -> int:
    def result(game: Game) -> dict[str, object]:
        end = follow_hints(game, searches.hint)
        added = end.actions()[len(game.actions()) :]
        return {"won": end.won, "moves": line_json(tuple(added))}

    return search_each(file, result, {"won": False, "moves": []})


def follow_hints(game: Game, hint: Callable[[View], Line]) -> Game:
    while plan := until_news(game.position, hint(game.position.view())):
        for action in plan:
            game = game.play(action)
    return game
