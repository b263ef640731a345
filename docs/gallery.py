"""Redraw the pictures in the docs with the real renderer and Chromium: python -m docs.gallery"""

import asyncio
import random
import tempfile
from pathlib import Path

from bot.cli.autoplay import follow_hints
from bot.features.account.text import latest_texts, progress_title
from bot.players.games import SavedGame
from bot.players.history import row_of
from bot.players.progress import progress_in
from bot.workers import searches
from bot.workers.animation import draw_replay
from engine.coaching import Review
from engine.game import Game
from engine.hints import make_plan
from engine.lines import until_news
from engine.tactics.merits import useful_moves
from engine.tactics.reviews import review_of, turns_of
from engine.variants import GIGANTIC, SPIDER, WISP, Variant
from renderers.chart import Series, render_chart
from renderers.curve import Legend, render_curve
from renderers.labels import ENGLISH
from renderers.layout import UPRIGHT, WIDE
from renderers.picture import render_png
from renderers.podium import Finisher, render_podium
from renderers.theme import CONTRAST, DARK, theme_named
from tests.support.browser import PHONE, Window, chromium
from tests.support.redis_server import RedisServer
from tests.support.tables import played
from tests.support.world import World

FOLDER = Path(__file__).with_name("pictures")


def after_hints(variant: Variant, suits: int, seed: str, moves: int) -> Game:
    game = Game.new(variant, suits, seed)
    while game.moves < moves and (plan := make_plan(game.view())):
        for action in plan:
            game = game.play(action)
    return game


def reviewed(game: Game) -> Review:
    turns = turns_of(game)
    return review_of(turns, list(map(searches.judge, turns)), searches.chance(game.view()))


def progress_picture() -> bytes:
    """A simulated player, who plays the coach's plan more often with each game."""
    chance, rows = random.Random(1), []
    for number in range(60):
        planners = [searches.hint] * number + [make_plan] * (60 - number)
        game = Game.new(SPIDER, 2, f"learner {number}")
        while game.moves < 400 and (plan := chance.choice(planners)(game.view())):
            game = played(game, until_news(game.position, plan))
        saved = SavedGame.begin(game)
        saved.ended, saved.accuracy = 1, round(100 * (reviewed(game).accuracy or 0))
        rows.insert(0, row_of(saved, 0))
    progress = progress_in(rows)
    wins, accuracy = latest_texts(progress)
    return render_chart(
        progress_title(progress),
        Series(wins, [point.win_rate for point in progress.points]),
        Series(accuracy, [point.accuracy for point in progress.points]),
        ("Nov 2", "Dec 30"),
    )


def pictures() -> dict[str, bytes]:
    four, early = (after_hints(SPIDER, 4, "q", moves).view() for moves in (40, 12))
    games = [follow_hints(Game.new(WISP, 2, f"picnic {n}"), searches.hint) for n in range(10)]
    wins = sorted((game for game in games if game.won), key=lambda game: game.moves)
    finishers = [
        Finisher(place, f"Player {place}", f"won, {game.moves} moves")
        for place, game in enumerate(wins[:3], 1)
    ]
    return {
        "table.png": render_png(after_hints(SPIDER, 2, "picnic", 30).view()),
        "dark.png": render_png(four, hint=make_plan(four)[0], theme=DARK),
        "contrast.png": render_png(four, theme=CONTRAST),
        "wide.png": render_png(early, theme=theme_named("light", four_colours=False), shape=WIDE),
        "gigantic.png": render_png(after_hints(GIGANTIC, 4, "a", 70).view()),
        "replay.gif": draw_replay(wins[0], ENGLISH, UPRIGHT, "light", four_colours=True),
        "podium.png": render_podium("Tournament · Will o' the Wisp, 2 suits", finishers),
        "review.png": render_curve(reviewed(after_hints(SPIDER, 2, "picnic", 400)), Legend()),
        "stats.png": progress_picture(),
    }


async def screenshots(redis_url: str) -> dict[str, bytes]:
    phone = PHONE | {"viewport": {"width": 360, "height": 520}, "device_scale_factor": 2}
    async with World(redis_url, "discord", table=True) as world, chromium() as browser:
        player = world.person()
        await player.give(after_hints(SPIDER, 2, "picnic", 30))
        upright = await (await Window.new(browser, phone)).open(await player.table_link())
        move = useful_moves((await player.game()).view())[0]
        await upright.down(*await upright.point(move.source + 1, -move.count))
        x, y = await upright.point(move.target + 1)
        await upright.move(x + 12, y + 70)
        await upright.page.wait_for_selector(".held")
        shots = {"browser.png": await upright.page.screenshot()}
        await player.give(after_hints(SPIDER, 4, "q", 40))
        wide = await Window.new(browser, color_scheme="dark")
        await wide.open(await player.table_link())
        return shots | {"browser-wide.png": await wide.page.screenshot()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as redis:
        shots = asyncio.run(screenshots(redis.url))
    for name, data in (pictures() | shots).items():
        (FOLDER / name).write_bytes(data)
