"""Following the hints from the first move, with no undo: python -m benchmarks.hints [DEALS]

The baseline is the hand-tuned planner, which asks the solver once no card is hidden, as the coach
does. Both play the same deals, named "bench …", which nothing was trained or tuned on.
"""

import argparse
import math
import multiprocessing
import resource
import time
from statistics import fmean

from bot.cli.autoplay import follow_hints
from engine.coaching import Advice
from engine.game import Game
from engine.search.advice import advise
from engine.variants import SUIT_COUNTS, VARIANTS
from training import planner


def by_the_planner(view):
    solved = advise(view) if view.is_open else None
    return solved if solved and solved.chance == 1 else Advice(tuple(planner.plan(view)))


def play(hint, variant, suits, number):
    """The moves of a win or None, each hint's CPU seconds, and each chance that was given."""
    times, chances = [], []

    def timed(view):
        start = time.process_time()
        advice = hint(view)
        times.append(time.process_time() - start)
        chances.extend([advice.chance] if advice.plan and not view.is_open else [])
        return advice.plan

    game = follow_hints(Game.new(VARIANTS[variant], suits, f"bench {number}"), timed)
    return game.moves if game.won else None, times, chances


def strength(games):
    wins = [moves for moves, _times, _chances in games if moves]
    share, times = len(wins) / len(games), sorted(t for _, times, _ in games for t in times)
    margin = 1.96 * math.sqrt(share * (1 - share) / len(games))
    slow = f"{times[len(times) * 99 // 100] * 1000:.0f} | {times[-1] * 1000:.0f}"
    won = f"{share:.1%} ± {margin:.1%} | {fmean(wins or [0]):.0f}"
    return f"{won} | {slow} | {sum(times) / len(games):.2f}"


def calibration(games):
    """Over every hint given while a card was hidden. The baseline always says the mean."""
    pairs = [(chance, bool(moves)) for moves, _times, chances in games for chance in chances]
    mean = fmean(won for _chance, won in pairs)
    brier = fmean((chance - won) ** 2 for chance, won in pairs)
    errors = []
    for tenth in range(10):
        there = [won - chance for chance, won in pairs if min(int(chance * 10), 9) == tenth]
        errors.append(f"{100 * fmean(there):+.1f} ({len(there)})" if there else "-")
    scores = f"Brier {brier:.3f}, baseline {mean * (1 - mean):.3f}"
    return f"{scores}; points won less said (hints), by tenth: {', '.join(errors)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", type=int, nargs="?", default=1000)
    parser.add_argument("--variants", nargs="+", default=["spider"])
    parser.add_argument("--suits", nargs="+", type=int, default=SUIT_COUNTS[::-1])
    given = parser.parse_args()
    print(f"| Game | Hint | Won of {given.deals} | Moves a win ", end="")
    print("| 99th percentile, ms | Slowest, ms | CPU a game, s |\n|---|---|---|---|---|---|---|")
    notes = []
    with multiprocessing.Pool() as pool:
        for variant in given.variants:
            for suits in given.suits:
                for name, hint in (("Coach", advise), ("Planner", by_the_planner)):
                    deals = [(hint, variant, suits, number) for number in range(given.deals)]
                    games = pool.starmap(play, deals, chunksize=4)
                    print(f"| {variant} {suits} | {name} | {strength(games)} |", flush=True)
                    notes += [f"{variant} {suits}: {calibration(games)}"] if hint is advise else []
    print(*notes, sep="\n")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
