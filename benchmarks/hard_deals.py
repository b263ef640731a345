"""The solver on many four-suit deals, a minute each: python -m benchmarks.hard_deals [DEALS]

The baseline is the same search stopped at 10 s, which is read off the same runs.
"""

import statistics
import sys
import time

from bot.workers import searches
from engine.seeds import deal_table
from engine.variants import SPIDER


def main():
    deals = int(sys.argv[1]) if sys.argv[1:] else 10_000
    searches.solve(deal_table(SPIDER, 4, "warm up"), 60)
    times = []
    for number in range(deals):
        start = time.process_time()
        found = searches.solve(deal_table(SPIDER, 4, f"many {number}"), 60)
        spent = time.process_time() - start
        times += [spent] if found.line else []
        if spent > 10 or (number + 1) % 1000 == 0:
            print(f"seed:many {number}: {found.verdict} in {spent:.1f} s", flush=True)
    within = {limit: sum(spent <= limit for spent in times) for limit in (1, 10, 60)}
    print(f"Won of {deals}, by seconds allowed: {within}; median {statistics.median(times):.3f} s")


if __name__ == "__main__":
    main()
