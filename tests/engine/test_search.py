import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cli.autoplay import follow_hints
from bot.deals.supply import starters
from bot.workers import searches
from engine.game import Game
from engine.lines import Verdict, read_line, until_news, winning_line
from engine.moves import DEAL, Move
from engine.position import play
from engine.rules import can_deal, legal_actions, legal_moves
from engine.scoring import Scoring
from engine.search import kernel as k
from engine.search import tuned
from engine.search.costs import cost_table
from engine.search.solver import Budget, solve
from engine.search.tables import CELL, action_of, new_work, pack, unpack
from engine.seeds import deal_table
from engine.variants import SPIDER, SUIT_COUNTS, VARIANTS, WISP
from tests.support.tables import RUN, dead_end, nearly_won, played, table, whole_table, won_game

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def assert_kernel_agrees(position):
    columns, costs = position.variant.columns, cost_table(tuned.PLANNING[2])
    row = np.array(position.stock[:columns], CELL)
    start = pack(position.face_down, position.face_up, len(position.stock))
    notes, spare, found, _ = new_work(start, 1, 1)
    size = k.list_moves(start, columns, costs, k.SPLITS | k.EVERY_GAP, notes, spare[0], found)
    moves = {int(entry & 0xFFF): entry >> 32 for entry in found[:size]}
    assert {action_of(move) for move in moves} == set(legal_moves(position.face_up))
    for move in [*moves, 0] if can_deal(position.view()) else moves:
        expected, reached = play(position, action_of(move))[0], start.copy()
        k.play(start, reached, columns, move, row)
        piles = zip(expected.face_down, expected.face_up, strict=True)
        assert unpack(reached, columns) == [down + up for down, up in piles]
        assert reached[k.HIDDEN] == sum(map(len, expected.face_down))
        assert reached[k.REMOVED] == len(expected.removed) - len(position.removed)
        assert not move or moves[move] == k.measure(reached, columns, costs, notes[0])


@every_variant
@given(suits=st.sampled_from(SUIT_COUNTS), number=st.integers(0, 11), seed=st.integers())
def test_the_kernels_moves_and_results_equal_the_engines(variant, suits, number, seed):
    """Part of a win reaches the gaps and runs that random play would not."""
    chance, proof = random.Random(seed), starters()[f"{variant.key} {suits}"][number]
    position, line = deal_table(variant, suits, proof.seed), read_line(proof.line)
    for action in line[: chance.randrange(len(line))]:
        position = play(position, action)[0]
    for _ in range(4):
        assert_kernel_agrees(position)
        if actions := legal_actions(position.view()):
            position = play(position, chance.choice(actions))[0]


def test_the_kernel_removes_a_run_that_is_uncovered():
    assert_kernel_agrees(table(f"2H | {RUN} 5H", "6D", "").position)


def test_every_shipped_deal_is_won_by_its_line():
    assert len(starters()) == len(VARIANTS) * len(SUIT_COUNTS)
    for name, proofs in starters().items():
        key, suits = name.split()
        for proof in proofs:
            assert winning_line(
                deal_table(VARIANTS[key], int(suits), proof.seed), read_line(proof.line)
            )


@every_variant
@pytest.mark.parametrize("scoring", [Scoring.STANDARD, Scoring.SUN])
def test_every_variant_is_solved_and_the_same_budget_gives_the_same_line(variant, scoring):
    game = Game.new(variant, 2, starters()[f"{variant.key} 2"][0].seed, scoring)
    first, second = (solve(game.position, Budget(400_000)) for _ in range(2))
    assert first == second
    assert played(game, first.line).won


def test_shortening_shortens():
    position = deal_table(SPIDER, 2, "a")
    plain, short = (solve(position, Budget(10**6), shorten=width).line for width in (0, 64))
    assert len(short) < len(plain)


def test_lost_is_said_only_on_proof():
    twos = ("2S", "2H", "2D", "2C", "4S", "4H")
    dead = whole_table(*twos, stock="KS KH KD KC 9S 9H 9D", rest="4D", variant=WISP)
    assert solve(dead.position, Budget(10**4)).verdict is Verdict.LOST
    assert solve(deal_table(SPIDER, 4, "a"), Budget(50)).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize("seed", range(6))
def test_a_plain_search_of_every_move_agrees_with_each_lost(seed):
    game = follow_hints(Game.new(WISP, 4, str(seed)), searches.hint)
    verdict = solve(game.position, Budget(20_000)).verdict
    assert (verdict is Verdict.WON) >= game.won
    if verdict is Verdict.LOST:
        every_position_from(game.position)


def every_position_from(start):
    """By the engine's own rules. Fails if one of them is a win."""
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        assert not position.view().won
        reached = {play(position, action)[0] for action in legal_actions(position.view())}
        waiting += reached - seen
        seen |= reached
    return seen


def test_a_deal_with_many_moves_and_no_win_is_searched_to_the_end_and_called_lost():
    position = dead_end().position
    assert solve(position, Budget(20_000)).verdict is Verdict.LOST
    assert len(every_position_from(position)) > 50
    assert solve(position, Budget(3)).verdict is Verdict.UNKNOWN


def test_the_solver_deals_onto_gaps_when_too_few_cards_are_left():
    game = whole_table("KS QS JS", stock=RUN[9:], suits=1)
    assert played(game, solve(game.position, Budget(10**5)).line).won


def test_a_won_table_needs_no_move():
    found = solve(nearly_won().play(Move(1, 0, 1)).position, Budget(0))
    assert (found.verdict, found.line) == (Verdict.WON, ())


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_shuffling_the_hidden_cards_never_changes_a_hint(suits):
    position, chance = deal_table(SPIDER, suits, "b"), random.Random(suits)
    for _ in range(12):
        hidden = [*position.stock, *(card for pile in position.face_down for card in pile)]
        chance.shuffle(hidden)
        down = tuple(tuple(hidden.pop() for _ in pile) for pile in position.face_down)
        other = replace(position, face_down=down, stock=tuple(hidden))
        plan = until_news(position, searches.hint(position.view()))
        assert plan == until_news(other, searches.hint(other.view()))
        for action in plan:
            position = play(position, action)[0]


@every_variant
@pytest.mark.parametrize(("suits", "scoring"), [(1, Scoring.SUN), (4, Scoring.STANDARD)])
def test_following_hints_ends_and_repeats_no_position(variant, suits, scoring):
    end = follow_hints(Game.new(variant, suits, "c", scoring), searches.hint)
    positions = [end.opening]
    for action in end.actions():
        positions.append(play(positions[-1], action)[0])
    assert len(set(positions)) == len(positions)
    assert not end.position.stock


def test_the_hint_uses_a_gap_and_knows_when_to_deal():
    assert searches.hint(table("2H | 9S", "").view()) == (Move(0, 1, 1),)
    assert searches.hint(table("9H 8S", "9D", stock="2D " * 10).view()) == (DEAL,)


def test_examine_finds_the_move_that_threw_the_game_away():
    opening, proof = won_game().opening, tuple(won_game().actions())
    spoiled = played(won_game().restart(), proof[:6])
    while can_deal(spoiled.view()):
        spoiled = spoiled.play(DEAL)
    found = searches.examine(opening, tuple(spoiled.actions()), proof)
    assert found.played >= 6
    assert played(won_game().restart(), [*spoiled.actions()[: found.played], *found.line]).won
