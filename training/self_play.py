"""Games of the coach against the deal, as samples for the learner."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.cards import whole_run
from engine.search import kernel as k
from engine.search.coach.beam import DEAL
from engine.search.coach.layout import NETWORK_BOX, TABLE_LENGTH, WORK_BOX
from engine.search.coach.nodes import CERTAIN
from engine.search.coach.playing import best_value
from engine.search.coach.searcher import KNOWN_VARIANTS, Searcher, chance_of, table_row, unseen_in
from engine.search.coach.tables import read_table, show_cards, write_table
from engine.search.coach.weights import network_from
from engine.search.compiling import FLOATS, INT, ROW, ROWS, Box, compiled
from engine.search.tables import CELL
from engine.variants import VARIANTS, Variant
from training.samples import GOES_ON, SAMPLE, STOPS

_MOST_TURNS = 128
_NEARLY_DECIDED = 3.5
"""Beyond these log-odds either way, the beam is half as wide."""
_DECIDED, _SHORT_GAMES = 6, 0.8
"""This share of games stops at these log-odds either way, and takes the chance as its result."""
_MORE_ROWS = 3
"""Each deal is also tried with so many other rows, since most of a game's luck is in its deals."""
_EASY, _TROUBLE, _MORE_TRIES = 2.3, 1.0, 4
"""A game that begins easy and gets into trouble is played on from there this many more times."""


def shuffled(variant: Variant, suits: int, random: np.random.Generator) -> k.Array:
    """A deal that no seed names, with the first card of each column about to turn."""
    deck = [card for run in range(variant.runs) for card in whole_run(run % suits)]
    downs = [down + 1 for down in variant.face_down]
    return table_row(downs, [()] * len(downs), variant.stock, random.permutation(deck).tolist())


@compiled(WORK_BOX, NETWORK_BOX, ROW, INT, INT, INT, ROWS, ROW, FLOATS)
def _play(
    work_box: Box,
    network_box: Box,
    start: k.Array,
    dealing: int,
    width: int,
    decided: int,
    tables: k.Array,
    deals: k.Array,
    values: k.Array,
) -> int:
    """Play until the log-odds reach ``decided`` either way, or ``values`` is full.

    Returns how many ``tables`` it has written.
    """
    work, network = work_box[()], network_box[()]
    read_table(work, start)
    show_cards(work, 0, dealing)
    for turn in range(len(values)):
        now = width // 2 if turn and abs(values[turn - 1]) > _NEARLY_DECIDED else width
        values[turn] = best_value(work, network, now, 6 + now // 3)
        if abs(values[turn]) >= decided:
            return turn
        deals[turn] = work.ending == DEAL
        write_table(work, work.best_way, tables[turn])
        show_cards(work, work.best_way, int(deals[turn]))
    return len(values)


class _Games:
    """Plays games of one variant, and collects their samples."""

    def __init__(
        self, variant: Variant, suits: int, network: Box, width: int, random: np.random.Generator
    ) -> None:
        self._searcher = Searcher(variant, suits, network)
        self._variant, self._suits, self._width, self._random = variant, suits, width, random
        self.samples: list[k.Array] = []

    def play_deal(self) -> float:
        """Returns the result."""
        deal = shuffled(self._variant, self._suits, self._random)
        game, values = self._play_from(deal, 0, _MOST_TURNS)
        for sample in game[game["dealing"] == 1]:
            for _ in range(_MORE_ROWS):
                self._branch(sample, 1)
        trouble = np.flatnonzero(values[: len(game)] < _TROUBLE)
        if len(trouble) and values[0] > _EASY:
            for _ in range(_MORE_TRIES):
                self._branch(game[trouble[0]], _MOST_TURNS)
        self.samples.append(game)
        return chance_of(values[len(game)])

    def _branch(self, sample: k.Array, turns: int) -> None:
        """Play on from a sample, with the unseen cards in another order."""
        table = sample["table"].astype(CELL)
        self._random.shuffle(unseen_in(table, self._variant.columns))
        game, values = self._play_from(table, int(sample["dealing"]), turns)
        first = np.array([sample])
        first["result"] = GOES_ON if len(game) else chance_of(values[0])
        self.samples += [first, game]

    def _play_from(self, table: k.Array, dealing: int, turns: int) -> tuple[k.Array, k.Array]:
        tables, deals = np.zeros((turns, TABLE_LENGTH), CELL), np.zeros(turns, CELL)
        values, searcher = np.zeros(turns), self._searcher
        decided = _DECIDED if self._random.random() < _SHORT_GAMES else int(CERTAIN)
        limits = self._width, decided
        count = _play(
            searcher.work, searcher.network, table, dealing, *limits, tables, deals, values
        )
        game = np.zeros(count, SAMPLE)
        game["table"], game["dealing"] = tables[:count], deals[:count]
        game["variant"], game["result"] = KNOWN_VARIANTS.index(self._variant.key), GOES_ON
        game["result"][-1:] = STOPS if count == turns else chance_of(values[count])
        return game, values


def play_games(
    weights: k.Array,
    shares: Mapping[str, float],
    suits: int,
    width: int,
    count: int,
    seed: Sequence[int],
) -> tuple[k.Array, list[float]]:
    """Play each variant's share of the games. Returns the samples, and the first one's results."""
    random, network = np.random.default_rng(seed), network_from(weights)
    samples, results = [], []
    for key, deals in zip(shares, random.multinomial(count, list(shares.values())), strict=True):
        games = _Games(VARIANTS[key], suits, network, width, random)
        results.append([games.play_deal() for _ in range(deals)])
        samples += games.samples
    return np.concatenate(samples, dtype=SAMPLE), results[0]
