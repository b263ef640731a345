import pytest

from bot.cli.autoplay import follow_hints
from bot.deals.supply import starters
from bot.workers import searches
from engine.game import Game
from engine.lines import Verdict, read_line, winning_line
from engine.moves import DEAL, Collect, Move
from engine.position import play
from engine.rules import can_deal, legal_actions
from engine.scoring import Scoring
from engine.search import solver
from engine.search.solver import Budget, solve
from engine.seeds import deal_table
from engine.variants import SPIDER, SUIT_COUNTS, VARIANTS, WISP
from tests.support.tables import RUN, dead_end, nearly_won, played, whole_table, won_game

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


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


def test_examine_finds_the_move_that_threw_the_game_away():
    opening, proof = won_game().opening, tuple(won_game().actions())
    spoiled = played(won_game().restart(), proof[:6])
    while can_deal(spoiled.view()):
        spoiled = spoiled.play(DEAL)
    found = searches.examine(opening, tuple(spoiled.actions()), proof)
    assert found.played >= 6
    assert played(won_game().restart(), [*spoiled.actions()[: found.played], *found.line]).won


def test_a_sun_game_is_proved_lost_though_its_cards_can_still_move():
    position = Game.from_table(dead_end().position, Scoring.SUN).position
    assert solver.solve(position, solver.Budget(10**6)).verdict is Verdict.LOST


@pytest.mark.parametrize("suits", [1, 4])
def test_under_sun_it_finds_the_thousand_points(suits):
    game = Game.new(SPIDER, suits, "sun 0", Scoring.SUN)
    line = solver.keeping_every_run(game.position, solver.Budget(10**7))
    assert not any(isinstance(action, Collect) for action in line)
    assert played(game, line).score() == 1000
    assert winning_line(game.position, line) == line


def test_the_workers_solver_prefers_that_win():
    game = Game.new(SPIDER, 1, "sun 1", Scoring.SUN)
    assert played(game, searches.solve(game.position, 60).line).score() == 1000
