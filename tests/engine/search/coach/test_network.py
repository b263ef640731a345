import numpy as np
import pytest

from engine.search.coach import weights
from engine.search.coach.searcher import Searcher, chance_of
from engine.search.tables import pack_view
from engine.variants import SPIDER, SUIT_COUNTS
from tests.support.tables import (
    careless_game,
)


def test_the_networks_are_small():
    files = [
        weights.resources.files(weights.__package__) / "networks" / weights.file_name(s)
        for s in SUIT_COUNTS
    ]
    assert sum(len(file.read_bytes()) for file in files) < 2_000_000


@pytest.mark.long
def test_the_trainer_and_the_kernel_agree_on_a_value_and_learning_lowers_the_error():
    from training.learner import Learner
    from training.samples import write_sample
    from training.self_play import play_game

    network = weights.network_from(weights.weights_of(weights.trained_network(4)))
    learner, view = Learner(network, np.random.default_rng(0)), careless_game().position.view()
    searcher = Searcher(SPIDER, 4, network)
    chance = chance_of(searcher.judge(pack_view(view), view.stock, dealing=True))
    for _ in range(16):
        slot = learner.next_slot()
        learner.priors[slot] = write_sample(searcher.work, 0, 1, learner.samples[slot])
        learner.dealing[slot], learner.results[slot] = 1, chance
    assert learner.step(0) == pytest.approx(0, abs=1e-10)

    play_game(learner, SPIDER, 4, 4, np.random.default_rng(0))
    errors = [learner.step(1e-3) for _ in range(150)]
    assert errors[-1] < errors[0] / 4
