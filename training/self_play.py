"""One game of the coach against the deal, remembered for the learner."""

import numpy as np

from engine.cards import whole_run
from engine.search import kernel as k
from engine.search.coach import beam
from engine.search.coach.nodes import CERTAIN
from engine.search.coach.searcher import Searcher, chance_of
from engine.search.tables import pack
from engine.variants import Variant
from training.learner import Learner
from training.samples import write_sample

_MOVE_CHARGE = 0.002
_DECIDED, _SHORT_GAMES = 5.5, 0.7
"""This share of games stops at these log-odds either way, and takes the chance as its result."""
_WORTH_A_LAST_LOOK = 0.02


def play_game(
    learner: Learner, variant: Variant, suits: int, width: int, random: np.random.Generator
) -> float:
    """Returns 1 for a win and 0 for a loss. The deal is a shuffle that no seed names."""
    deck = [card for run in range(variant.runs) for card in whole_run(run % suits)]
    cards: list[int] = random.permutation(deck).tolist()
    face_up = [(cards.pop(),) for _ in range(variant.columns)]
    stock = len(cards) - sum(variant.face_down)
    table = pack([(k.BLANK,) * down for down in variant.face_down], face_up, stock)
    searcher = Searcher(variant, suits, learner.playing)
    searcher.charge_for_moves(_MOVE_CHARGE)
    searcher.unseen[:] = np.bincount(cards, minlength=64)
    to_come, values = reversed(cards), searcher.nodes["value"]
    plays_short = random.random() < _SHORT_GAMES
    slot, value, result = None, 0.0, 1.0
    while not searcher.is_cleared(table, stock):
        ending = searcher.search(table, stock, width, 6 + width // 16)
        had_hope = chance_of(value) > _WORTH_A_LAST_LOOK
        if ending == beam.NOTHING and searcher.was_cut and had_hope:
            ending = searcher.search(table, stock, 8 * width, 12, splits=True)
        way = searcher.best_way
        value = -CERTAIN if ending == beam.NOTHING else float(values[way])
        if abs(value) >= (_DECIDED if plays_short else CERTAIN):
            result = chance_of(value)
            break
        slot, dealing = learner.next_slot(), int(ending == beam.DEAL)
        learner.priors[slot] = write_sample(searcher.work, way, dealing, learner.samples[slot])
        learner.dealing[slot] = dealing
        searcher.follow(way, table)
        if dealing:
            stock = searcher.deal_blanks(table, stock)
        searcher.show(table, to_come)
    if slot is not None:
        learner.results[slot] = result
    return result
