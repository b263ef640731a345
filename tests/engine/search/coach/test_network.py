"""The compiled network against the trainer's, and the training's promises."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from engine.game import Game
from engine.hints import make_plan
from engine.lines import until_news
from engine.position import play
from engine.search.coach import weights
from engine.search.coach.guesses import dealt_rows, unseen_cards
from engine.search.coach.layout import SCALE
from engine.search.coach.searcher import Searcher, chance_of, table_row
from engine.search.tables import CELL
from engine.variants import SPIDER, SUIT_COUNTS, VARIANTS, WISP


def test_the_networks_that_ship_are_those_that_play_and_are_small():
    files = list(Path(weights.__file__).with_name("networks").glob("*.npz"))
    playing = {weights.network_name(v, suits) for v in VARIANTS.values() for suits in SUIT_COUNTS}
    assert {file.stem for file in files} == playing
    assert sum(file.stat().st_size for file in files) < 2_000_000


def what_mirroring_changes(position):
    """In the chance before a deal: as the network sees it, and as playing on from 64 rows finds."""
    view, changes = position.view(), np.zeros(2)
    network = weights.trained_network(view.variant, view.suits)
    searcher, unseen = Searcher(view.variant, view.suits, network), unseen_cards(view)
    rows = np.concatenate([dealt_rows(unseen, number).orders for number in range(4)])
    for way in (1, -1):
        table = table_row(view.face_down[::way], view.face_up[::way], view.stock, unseen)
        played_on = searcher.chances_after(table, rows, 10, 1, dealing=True).mean()
        changes += way * np.array([chance_of(searcher.judge(table, dealing=True)), played_on])
    return changes


def before_the_last_deal(position):
    """As the simple hints reach it."""
    while True:
        for action in until_news(position, make_plan(position.view())):
            before, position = position, play(position, action)[0]
            if not position.stock:
                return before


def test_the_network_knows_which_columns_a_short_last_row_falls_on():
    tables = [before_the_last_deal(Game.new(WISP, 1, f"row {n}").position) for n in range(60)]
    seen, found = np.transpose(list(map(what_mirroring_changes, tables)))
    assert np.corrcoef(seen, found)[0, 1] > 0.3


def test_the_order_of_the_columns_means_nothing_where_every_row_is_whole():
    seen, _found = what_mirroring_changes(before_the_last_deal(Game.new(SPIDER, 1, "row").position))
    assert seen == 0


@pytest.mark.long
def test_the_trainer_agrees_with_the_kernel_learns_and_resumes_to_the_same_weights(tmp_path):
    """These are one test, because the trainer takes a while to compile."""
    from training.learner import BATCH, Learner
    from training.networks import ALL_VARIANTS, Course, Training
    from training.self_play import play_games

    stored = weights.stored_weights("suits-4")
    batch = play_games(stored, ALL_VARIANTS, 4, 4, 40, [0])[0][-BATCH:]
    judged, variants = batch.copy(), list(VARIANTS.values())
    for sample in judged:
        searcher = Searcher(variants[sample["variant"]], 4, weights.trained_network(SPIDER, 4))
        value = searcher.judge(sample["table"].astype(CELL), dealing=bool(sample["dealing"]))
        sample["result"] = chance_of(value)
    learner = Learner(4, stored / SCALE)
    assert learner.step(judged, 0) < 1e-5
    errors = [learner.step(batch, 1e-3) for _ in range(60)]
    assert errors[-1] < 0.7 * errors[0]

    course = Course(ALL_VARIANTS, 4, 3, 4, 4, 1e-3, tasks=2, games_in_a_task=4, memory=1000)
    ends = []
    for cores, stops in ((1, [None]), (2, [1, None])):
        (folder := tmp_path / str(cores)).mkdir()
        with ProcessPoolExecutor(cores) as workers:
            trained = [Training(course, stored / SCALE, 7, folder).run(workers, s) for s in stops]
        ends.append(trained[-1])
    assert np.array_equal(*ends)
    assert not np.array_equal(trained[0], trained[1])
