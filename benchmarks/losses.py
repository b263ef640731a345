"""How often the solver cannot tell, in games that were lost: python -m benchmarks.losses [GAMES]

The games are of four suits, played by the coach at a low effort. Each gives its last table, and
every tenth also one from a random move. The baseline proves a loss only by a beam that drops no
table, which is all that the solver could do before it had a search for the purpose.
"""

import itertools
import random
import sys
import time
from collections import Counter

from bot.workers import searches
from engine.lines import Verdict
from engine.position import play
from engine.search import kernel as k
from engine.search.coach.advisor import Advisor, Effort
from engine.search.solver import MAX_WIDTH, Beam, Budget
from engine.search.tuned import SOLVING
from engine.seeds import deal_table
from engine.variants import SPIDER

SECONDS = 3


def lost_games():
    """Each as the list of its positions."""
    for number in itertools.count():
        positions = [deal_table(SPIDER, 4, f"losses {number}")]
        while best := Advisor(positions[-1].view(), Effort(32, 8)).best():
            for action in best.plan:
                positions.append(play(positions[-1], action)[0])
        if not positions[-1].view().won:
            yield positions


def by_beams_alone(position):
    end = time.process_time() + SECONDS
    budget = Budget(2**62, lambda: time.process_time() > end)
    for number in range(12):
        width, mode = min(32 << number, MAX_WIDTH), k.SPLITS if number % 3 == 2 else 0
        if Beam(position, SOLVING[number % len(SOLVING)], width, mode).run(budget):
            return Verdict.WON
        every_move = Beam(position, SOLVING[0], width, k.SPLITS | k.EVERY_GAP)
        if every_move.run(budget) is None and not every_move.is_cut:
            return Verdict.LOST
    return Verdict.UNKNOWN


def by_the_solver(position):
    return searches.solve(position, SECONDS).verdict


def main():
    games = list(itertools.islice(lost_games(), int(sys.argv[1]) if sys.argv[1:] else 300))
    samples = {
        "Last table": [game[-1] for game in games],
        "Any table": list(map(random.Random(0).choice, games[::10])),
    }
    print("| Positions | Search | Won | Lost | Unknown |\n|---|---|---|---|---|")
    for name, positions in samples.items():
        for search in (by_beams_alone, by_the_solver):
            verdicts = Counter(map(search, positions))
            counts = " | ".join(str(verdicts[verdict]) for verdict in Verdict)
            print(f"| {name} | {search.__name__} | {counts} |", flush=True)


if __name__ == "__main__":
    main()
