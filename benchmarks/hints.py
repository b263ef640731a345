"""Following the hints from the first move, with no undo: python -m benchmarks.hints [DEALS]

The baselines are an earlier release's coach, taken from git, and with --planner the hand-tuned
planner. All play the same deals, named "bench …", which nothing was trained or tuned on.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean, stdev

from engine.variants import SUIT_COUNTS

HERE = Path(__file__).parent
ENOUGH_GAMES = 100
"""A band of chances that fewer games reached tells too little."""


def play(tree, player, variant, suits, deals):
    command = [sys.executable, HERE / "hint_games.py", player, variant, str(suits)]
    environment = os.environ | {"PYTHONPATH": str(tree)}
    subprocess.check_output([*command, "0"], env=environment)  # Compiling would add to the memory.
    return json.loads(subprocess.check_output([*command, str(deals)], env=environment))


def margin(values):
    """Of their mean, at 95%."""
    return 1.96 * stdev(values) / math.sqrt(len(values))


def strength(games, coachs):
    won, times = [game["won"] for game in games], sorted(t for g in games for t in g["times"])
    behind = [coach["won"] - game["won"] for coach, game in zip(coachs, games, strict=True)]
    return [
        f"{100 * fmean(won):.1f} ± {100 * margin(won):.1f}",
        "" if games is coachs else f"{100 * fmean(behind):+.1f} ± {100 * margin(behind):.1f}",
        f"{fmean([game['moves'] for game in games if game['won']] or [0]):.0f}",
        f"{times[len(times) * 99 // 100] * 1000:.0f}",
        f"{times[-1] * 1000:.0f}",
        f"{sum(times) / len(games):.2f}",
        f"{max(game['megabytes'] for game in games)}",
    ]


def band_error(games, tenth):
    """Points won less points said, over the hints in a band. The margin counts each game once."""
    in_band = (
        [game["won"] - chance for chance in game["chances"] if min(int(chance * 10), 9) == tenth]
        for game in games
    )
    errors = list(filter(None, in_band))
    if len(errors) < ENOUGH_GAMES:
        return "–"
    hints = sum(map(len, errors))
    mean = sum(map(sum, errors)) / hints
    spread = math.sqrt(sum((sum(some) - mean * len(some)) ** 2 for some in errors)) / hints
    return f"{100 * mean:+.1f} ± {196 * spread:.1f}"


def brier(games):
    """The baseline always says the mean."""
    pairs = [(chance, game["won"]) for game in games for chance in game["chances"]]
    mean = fmean(won for _chance, won in pairs)
    return f"{fmean((chance - won) ** 2 for chance, won in pairs):.3f}, {mean * (1 - mean):.3f}"


def row(*cells):
    return f"| {' | '.join(cells)} |"


def main(released):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", type=int, nargs="?", default=2000)
    parser.add_argument("--variants", nargs="+", default=["spider"])
    parser.add_argument("--suits", nargs="+", type=int, default=SUIT_COUNTS[::-1])
    parser.add_argument("--release", default="83ad2ed", help="a commit")
    parser.add_argument("--planner", action="store_true")
    parser.add_argument("--alone", action="store_true", help="play no release, to check chances")
    given = parser.parse_args()
    players = {"Coach": (HERE.parent, "coach")}
    if not given.alone:
        archive = subprocess.check_output(["git", "archive", given.release], cwd=HERE.parent)
        subprocess.run(["tar", "-x", "-C", released], input=archive, check=True)
        players[given.release] = (released, "coach")
    players |= {"Planner": (HERE.parent, "planner")} if given.planner else {}

    print(
        "| Game | Player | Won, % | Coach's lead | Moves in a win | 99th percentile, ms",
        "| Slowest, ms | CPU a game, s | MB |",
    )
    chances = ["\n| Game | Won less said, by tenth of the chance said | Brier, and baseline |"]
    for variant in given.variants:
        for suits in given.suits:
            games = {}
            for name, player in players.items():
                games[name] = play(*player, variant, suits, given.deals)
                print(
                    row(f"{variant} {suits}", name, *strength(games[name], games["Coach"])),
                    flush=True,
                )
            bands = [band_error(games["Coach"], tenth) for tenth in range(10)]
            chances.append(row(f"{variant} {suits}", *bands, brier(games["Coach"])))
    print(*chances, sep="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
