"""The hint subcommand: the coach's plan, from the visible cards alone."""

from bot.cli.searching import line_json, search_each
from bot.wording.plans import plan_text
from bot.workers import searches
from engine.game import Game
from engine.lines import until_news


def hint(file: str) -> int:
    def result(game: Game) -> dict[str, object]:
        view = game.position.view()
        plan = until_news(game.position, searches.hint(view))
        return {"moves": line_json(plan), "goal": plan_text(view, plan) if plan else ""}

    return search_each(file, result, {"moves": [], "goal": ""}, may_be_unknown=True)
