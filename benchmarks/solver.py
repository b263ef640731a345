"""The solver on deals that it was not tuned on: python -m benchmarks.solver [DEALS]

The baseline is the same kernel uncompiled, in a second process, on a few of the same deals.
"""

import os
import resource
import statistics
import subprocess
import sys
import time
import warnings
from unittest import mock

from bot.workers import searches
from engine.search.solver import MAX_WIDTH
from engine.seeds import deal_table
from engine.variants import SPIDER, SUIT_COUNTS

UNCOMPILED_DEALS = 5


def run(suits, seeds, seconds, shorten=0):
    """How many were solved, the median CPU seconds of all, and the median moves of the solved."""
    times, lengths = [], []
    for seed in seeds:
        start = time.process_time()
        line = searches.solve(deal_table(SPIDER, suits, seed), seconds, shorten).line
        times.append(time.process_time() - start)
        lengths += [len(line)] if line else []
    moves = statistics.median(lengths) if lengths else "-"
    return f"{len(lengths)}/{len(seeds)}, {statistics.median(times):.3f} s, {moves} moves"


def row(name, *arguments):
    print(f"| {name} | {' | '.join(run(suits, *arguments) for suits in SUIT_COUNTS)} |", flush=True)


def main():
    deals = int(sys.argv[1]) if sys.argv[1:] else 100
    fresh, pysol = [f"bench {n}" for n in range(deals)], [f"pysol:{n}" for n in range(1, 21)]
    if os.environ.get("NUMBA_DISABLE_JIT"):
        warnings.simplefilter("ignore", RuntimeWarning)  # The hash overflows on purpose.
        # The proof of a loss exists only compiled, and these deals are all won.
        mock.patch("engine.search.solver._LossProof.is_found", return_value=False).start()
        row("Uncompiled, 60 s", fresh[:UNCOMPILED_DEALS], 60)
        return
    print(
        "| Solved, median CPU time, median moves | 1 suit | 2 suits | 4 suits |\n|---|---|---|---|"
    )
    row("3 s", fresh, 3)
    row("`pysol:1`–`20`, 3 s", pysol, 3)
    row("`pysol:1`–`20`, `--shorten`, 5 s", pysol, 5, MAX_WIDTH)
    row("`--shorten`, 5 s", fresh[: deals // 4], 5, MAX_WIDTH)
    row("The baseline's deals, compiled", fresh[:UNCOMPILED_DEALS], 60)
    subprocess.run(sys.orig_argv, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, check=True)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
