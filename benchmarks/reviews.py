"""Reviews and grades: python -m benchmarks.reviews [GAMES]

Three players' games are reviewed by real workers, as in the bot. The grades are checked
against a player that had no part in making them: the hand-tuned planner, with no guesses.
"""

import asyncio
import sys
import time
from functools import partial
from itertools import product
from statistics import fmean

from bot.cli.autoplay import follow_hints
from bot.features.analysis.actions import PAR_BEAM
from bot.workers import searches
from bot.workers.pool import Workers
from bot.workers.reviewing import judge_game
from engine.coaching import Grade
from engine.game import Game
from engine.hints import make_plan
from engine.search import grading
from engine.variants import GIGANTIC, SPIDER, SPIDERWORT
from tests.support.tables import at_random
from training import planner

KINDS = (SPIDER, 4), (SPIDER, 2), (SPIDER, 1), (SPIDERWORT, 4), (GIGANTIC, 4), (GIGANTIC, 1)
GRADED_DEALS = 240
NO_GUESSES = planner.Effort(turn_rounds=((1, 0),), deal_rounds=((1, 0),), last_width=128)


async def reviews(count):
    workers = Workers(1, niceness=0)
    await workers.run(partial(searches.hint, Game.new(SPIDER, 4, "warm up").view()))
    players = {
        "Coach": partial(follow_hints, hint=searches.hint),
        "Simple planner": partial(follow_hints, hint=make_plan),
        "Random": at_random,
    }
    print("| Game | Player | Accuracy: mean | Lowest | Highest | Review, s: mean | Slowest |")
    for (variant, suits), (name, player) in product(KINDS, players.items()):
        accuracies, times = [], []
        for number in range(count):
            game, start = player(Game.new(variant, suits, f"review {number}")), time.monotonic()
            accuracies.append((await judge_game(workers, game, lambda _share: None)).accuracy)
            await workers.run(partial(searches.par, game.opening, (), PAR_BEAM))
            times.append(time.monotonic() - start)
        figures = f"{fmean(accuracies):.0%} | {min(accuracies):.0%} | {max(accuracies):.0%}"
        seconds = f"{fmean(times):.1f} | {max(times):.1f}"
        print(f"| {variant.key} {suits} | {name} | {figures} | {seconds} |", flush=True)
    workers.close()


def grades():
    results = {grade: [] for grade in Grade}
    for number in range(GRADED_DEALS):
        game = Game.new(SPIDER, 2, f"grade {number}")
        end = follow_hints(game, partial(planner.plan, effort=NO_GUESSES))
        results[grading.grade(game.opening)].append(end.won)
    for grade, wins in results.items():
        print(f"Two suits, {grade}: the planner won {sum(wins)} of {len(wins)}")


if __name__ == "__main__":
    asyncio.run(reviews(int(sys.argv[1]) if sys.argv[1:] else 12))
    grades()
