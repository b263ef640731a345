"""Following the hint from the first move, with no undo: python -m benchmarks.hints [DEALS]

The baseline is the simple planner that answers while the kernel warms up.
"""

import math
import sys
import time

from bot.cli.autoplay import follow_hints
from bot.workers import searches
from engine.game import Game
from engine.hints import make_plan
from engine.variants import SPIDER, SUIT_COUNTS


def measure(hint, suits, deals):
    times = []

    def timed(view):
        start = time.process_time()
        plan = hint(view)
        times.append(time.process_time() - start)
        return plan

    games = [follow_hints(Game.new(SPIDER, suits, f"bench {n}"), timed) for n in range(deals)]
    share, times = sum(game.won for game in games) / deals, sorted(times)
    margin = 1.96 * math.sqrt(share * (1 - share) / deals)
    slow = f"{times[len(times) * 99 // 100] * 1000:.0f} | {times[-1] * 1000:.0f}"
    return f"{share:.1%} ± {margin:.1%} | {slow} | {sum(times) / deals:.2f}"


def main():
    deals = int(sys.argv[1]) if sys.argv[1:] else 300
    searches.hint(Game.new(SPIDER, 1, "warm up").view())
    print(f"| Hint | Suits | Won of {deals} | 99th percentile, ms | Slowest, ms | CPU a game, s |")
    print("|---|---|---|---|---|---|")
    for name, hint in (("Simple", make_plan), ("Planner", searches.hint)):
        for suits in SUIT_COUNTS:
            print(f"| {name} | {suits} | {measure(hint, suits, deals)} |", flush=True)


if __name__ == "__main__":
    main()
