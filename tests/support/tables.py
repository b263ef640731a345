"""Tables drawn in the test, and real games to replay."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

import pytest

from engine.cards import Suit, card_code, parse_card
from engine.game import Game
from engine.hints import make_plan
from engine.lines import read_line
from engine.moves import DEAL
from engine.position import Position
from engine.rules import legal_actions
from engine.scoring import Scoring
from engine.seeds import full_deck
from engine.tablefile import read_tables
from engine.variants import SPIDER, VARIANTS, WISP
from tests.support.internals import shipped_deals

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
RUN = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
WINNING_SEED = "seed:easy"


def cards(text):
    return tuple(map(parse_card, text.split()))


def table(*columns, stock="", variant=SPIDER, rest="KC", scoring=Scoring.STANDARD):
    """Columns are written buried card first, as "3H | 8S 7H": before the bar is face down.

    Columns not given hold ``rest``. The cards need not make a whole deck.
    """
    columns = [*columns, *[rest] * (variant.columns - len(columns))]
    down, _, up = zip(*(column.rpartition("|") for column in columns), strict=True)
    position = Position(variant, 4, tuple(map(cards, down)), tuple(map(cards, up)), cards(stock))
    return Game.from_table(position, scoring)


def whole_table(*columns, stock="", suits=4, variant=SPIDER, scoring=Scoring.STANDARD, rest=None):
    """Like `table`, but with every card of the deck accounted for, as a stored game must be.

    With ``rest``, the unnamed cards lie face down under columns that show it. Without, the
    other columns are empty and the unnamed cards must be whole runs, which count as completed.
    """
    start = table(*columns, stock=stock, variant=variant, rest=rest or "", scoring=Scoring.SUN)
    position = replace(start.opening, suits=suits)
    used = Counter(c for p in (*position.face_down, *position.face_up, position.stock) for c in p)
    spare = list((Counter(full_deck(variant, suits)) - used).elements())
    if rest:
        others = variant.columns - len(columns)
        # More columns may show that card than the deck has of it.
        del spare[variant.decks * 52 - used.total() :]
        piles = [tuple(spare[i::others]) for i in range(others)]
        position = replace(position, face_down=(*position.face_down[: len(columns)], *piles))
    else:
        removed = tuple(Suit(card >> 4) for card in spare if card & 15 == 1)
        assert len(spare) == 13 * len(removed), [card_code(card) for card in spare]
        position = replace(position, removed=removed)
    return Game.from_table(position, scoring)


def nearly_won(scoring=Scoring.STANDARD):
    """``2 1`` wins it."""
    return whole_table(RUN.removesuffix(" AS"), "AS", suits=1, scoring=scoring)


def nearly_won_but_tangled():
    """It takes the solver to finish it, since its last two cards must first be parted."""
    return whole_table(RUN.replace("2S AS", "AS 2S"), suits=1)


def column(game, number):
    return " ".join(map(card_code, game.position.face_up[number - 1]))


def played(game, actions):
    for action in actions:
        game = game.play(action)
    return game


@cache
def won_game():
    """A whole one-suit game, won by following the first hint."""
    game = Game.new(SPIDER, 1, WINNING_SEED)
    while plan := make_plan(game.view()):
        game = played(game, plan)
    assert game.won
    return game


@cache
def moves_to_a_quiet_one():
    """The first moves of `won_game`, up to one that turns no card. A ranked game may undo that."""
    game = won_game().restart()
    for action in won_game().actions():
        game = game.play(action)
        if not game.last_step.effects:
            return tuple(game.actions())
    raise AssertionError("every move turns a card")


@cache
def before_the_last_hidden_card():
    """`won_game` while one card is still hidden, and the action that shows it."""
    game = won_game().restart()
    for action in won_game().actions():
        if game.play(action).view().is_open:
            return game, action
        game = game.play(action)
    raise AssertionError("a card stays hidden")


@cache
def short_win():
    """A whole game of one deck, for tests in which each move is slow."""
    proof = min(shipped_deals(WISP, 1), key=lambda proof: len(proof.line))
    return played(Game.new(WISP, 1, proof.seed), read_line(proof.line))


def add_variants(monkeypatch, up_to):
    """As a later version may."""
    for number in range(len(VARIANTS), up_to):
        monkeypatch.setitem(VARIANTS, f"extra{number}", replace(WISP, key=f"extra{number}"))


def with_tall_column(variant):
    """Its third column has 35 cards face up."""
    position = Game.new(variant, 4, "tall").position
    piles = list(position.face_up)
    piles[2] += position.stock[:34]
    return Game.from_table(replace(position, face_up=tuple(piles), stock=position.stock[34:]))


def dead_end():
    """Dozens of positions can still be reached, and none is a win."""
    line = (
        "061 D 401 411 411 401 341 231 352 421 341 D 631 362 321 633 461 541 D 611 511 "
        "251 231 531 D 211 421 041 242 D "
    )
    return played(Game.new(WISP, 4, "4"), read_line(line))


def shared_file(name):
    if not SHARED.is_dir():
        pytest.skip("the reference data in ../shared is not here")
    return SHARED / name


def shared_tables(name):
    return read_tables(shared_file(f"data/{name}").read_bytes())


def reshuffled(position, seed):
    """The same table to look at, with its hidden cards in another order."""
    hidden = [card for pile in (*position.face_down, position.stock) for card in pile]
    random.Random(seed).shuffle(hidden)
    cards_left = iter(hidden)
    face_down = tuple(tuple(islice(cards_left, len(pile))) for pile in position.face_down)
    return replace(position, face_down=face_down, stock=tuple(cards_left))


@cache
def careless_game(needless_deals=(2,)):
    """Two suits: sound play but for a deal at these turns, stopped before its end."""
    game = Game.new(SPIDER, 2, "careless")
    for number in range(14):
        game = played(game, (DEAL,) if number in needless_deals else make_plan(game.view()))
    return game


def at_random(game):
    choose = random.Random(game.seed).choice
    while game.moves < 300 and (actions := legal_actions(game.view())):
        game = game.play(choose(actions))
    return game
