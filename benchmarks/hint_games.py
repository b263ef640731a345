"""Plays the games of `benchmarks.hints` on every core, and prints them as JSON.

It runs as a script, so that PYTHONPATH can give it an earlier release's coach. It imports nothing
from `bot`, because that release's bot needs other libraries.
"""

import json
import multiprocessing
import resource
import sys
import time
from functools import partial

from engine.coaching import Advice
from engine.game import Game
from engine.lines import until_news
from engine.search.advice import advise
from engine.variants import VARIANTS


def by_the_planner(plan, view):
    solved = advise(view) if view.is_open else None
    return solved if solved and solved.chance == 1 else Advice(tuple(plan(view)))


def play(hint, variant, suits, number):
    game, times, chances = Game.new(VARIANTS[variant], suits, f"bench {number}"), [], []
    while True:
        view, start = game.position.view(), time.process_time()
        advice = hint(view)
        times.append(time.process_time() - start)
        if not advice.plan:
            break
        chances += [] if view.is_open else [advice.chance]
        for action in until_news(game.position, advice.plan):
            game = game.play(action)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return {
        "won": game.won,
        "moves": game.moves,
        "times": times,
        "chances": chances,
        "megabytes": megabytes,
    }


if __name__ == "__main__":
    player, variant, suits, deals = sys.argv[1:]
    hint = advise
    if player == "planner":
        from training import planner

        hint = partial(by_the_planner, planner.plan)
    play_one = partial(play, hint, variant, int(suits))
    with multiprocessing.Pool() as pool:
        json.dump(pool.map(play_one, range(int(deals)), chunksize=1), sys.stdout)
