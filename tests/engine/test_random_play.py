"""Random play in every variant."""

import json
import random
from functools import cache
from itertools import product

import pytest

from engine.cards import whole_run
from engine.errors import IllegalMoveError
from engine.game import Game
from engine.moves import Move
from engine.notation import Word, format_action, parse_moves
from engine.rules import check, legal_actions, legal_moves
from engine.saving.record import dump_game, load_game
from engine.scoring import Scoring
from engine.seeds import full_deck
from engine.tablefile import read_tables, write_table
from engine.tactics.merits import useful_moves
from engine.variants import SUIT_COUNTS, VARIANTS
from tests.support.tables import played, won_game

every_game = pytest.mark.parametrize(
    ("variant", "suits", "scoring"),
    list(product(VARIANTS.values(), SUIT_COUNTS, Scoring)),
    ids=lambda value: getattr(value, "key", None),
)


@cache
def wander(variant, suits, scoring):
    """Mostly good moves, so that cards turn, gaps open and runs complete."""
    seed = f"{variant.key} {suits} {scoring}"
    chance, games = random.Random(seed), [Game.new(variant, suits, seed, scoring)]
    while len(games) < 150 and (actions := legal_actions(view := games[-1].view())):
        good = useful_moves(view)[:1] if chance.random() < 0.7 else []
        following = games[-1].play(chance.choice(good or actions[-1:] * 3 + actions))
        if following.won:
            break
        games.append(following)
    return games


@every_game
def test_no_card_appears_or_vanishes_and_undo_restores_exactly(variant, suits, scoring):
    games = wander(variant, suits, scoring)
    deck = sorted(full_deck(variant, suits))
    for p in (game.position for game in games):
        piles = (*p.face_down, *p.face_up, p.stock, *map(whole_run, p.removed))
        assert sorted(card for pile in piles for card in pile) == deck
    game = games[-1]
    for earlier in games[-2::-1]:
        game = game.undo()
        assert game.position == earlier.position
    for later in games[1:]:
        game = game.redo()
        assert game.position == later.position
    assert game.score() <= games[-1].score()


@every_game
def test_records_and_table_files_round_trip(variant, suits, scoring):
    games = wander(variant, suits, scoring)
    for game in (*games[::25], games[-1].undo().hinted()):
        assert load_game(json.loads(json.dumps(dump_game(game)))) == game
    (table,) = read_tables(write_table(games[-1]).encode())
    assert played(table.game, table.moves) == games[-1]


@pytest.mark.parametrize("suits", SUIT_COUNTS)
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_listed_moves_are_the_allowed_ones_and_each_can_be_typed(variant, suits):
    columns = range(variant.columns)
    for view in (game.view() for game in wander(variant, suits, Scoring.STANDARD)[::30]):
        allowed = set()
        for move in (Move(s, t, n) for s in columns for t in columns for n in range(1, 14)):
            try:
                check(view, move)
            except IllegalMoveError:
                continue
            allowed.add(move)
            (typed,) = parse_moves(format_action(view, move), variant.columns)
            assert not isinstance(typed, Word)
            assert typed.resolve(view) == move
        assert set(legal_moves(view.face_up)) == allowed


def test_undo_walks_back_through_a_whole_game_and_its_removed_runs():
    games = [won_game().restart()]
    for action in won_game().actions()[:-1]:
        games.append(games[-1].play(action))
    game = games.pop()
    assert len(game.position.removed) == 7
    while games:
        game = game.undo()
        assert game.position == games.pop().position
