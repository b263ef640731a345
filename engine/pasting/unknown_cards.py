"""A game that is really played somewhere else, whose hidden cards are known only as they show.

Its hidden places are numbered as in the opening: each column's face-down cards, then the stock.
An unknown place holds a placeholder, which is swapped for the real card just before it shows.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from engine.cards import Card, Pile, Suit, make_card, rank_of, suit_of, whole_run
from engine.game import Game
from engine.moves import Action
from engine.position import Position, play


@dataclass(frozen=True, slots=True)
class Showing:
    """An unknown place whose card is about to be turned or dealt in this column."""

    place: int
    column: int
    is_dealt: bool


def hidden_places(opening: Position, position: Position) -> set[int]:
    """The opening's hidden places that are still hidden in a later position."""
    places, start = set[int](), 0
    for first, now in zip(opening.face_down, position.face_down, strict=True):
        places.update(range(start, start + len(now)))
        start += len(first)
    end = start + len(opening.stock)
    return places | set(range(end - len(position.stock), end))


def about_to_show(game: Game, actions: Sequence[Action], unknown: Collection[int]) -> list[Showing]:
    """Find the first of these actions that would show unknown cards, and list their places."""
    position, opening = game.position, game.opening
    columns = [column for column, pile in enumerate(opening.face_down) for _card in pile]
    for action in actions:
        before = hidden_places(opening, position)
        position, _step = play(position, action)
        shown = sorted((before - hidden_places(opening, position)).intersection(unknown))
        # Whether a deal goes on to turn a card depends on the cards that it deals.
        if dealt := [place for place in shown if place >= len(columns)]:
            row_start = min(place for place in before if place >= len(columns))
            return [Showing(place, place - row_start, is_dealt=True) for place in dealt]
        if shown:
            return [Showing(place, columns[place], is_dealt=False) for place in shown]
    return []


def candidates(game: Game, unknown: Collection[int]) -> Pile:
    """The cards that an unknown place could hold, each once."""
    cards = _hidden_cards(game.opening)
    places = hidden_places(game.opening, game.position).intersection(unknown)
    possible = {cards[place] for place in places}
    if _guessed_suit(game, unknown) is not None:
        possible.update(*map(whole_run, set(Suit) - {suit_of(_known_cards(game, unknown)[0])}))
    return tuple(sorted(possible))


def with_card_named(game: Game, place: int, card: Card, unknown: Collection[int]) -> Game:
    """Swap the real card into an unknown place. It must be one of the `candidates`."""
    cards = _hidden_cards(game.opening)
    places = hidden_places(game.opening, game.position).intersection(unknown)
    if card not in cards:  # It is the first card to show of the suit that was guessed.
        guessed = _guessed_suit(game, unknown)
        cards = [
            make_card(rank_of(c), suit_of(card)) if suit_of(c) == guessed else c for c in cards
        ]
    other = min(other for other in places if cards[other] == card)
    cards[place], cards[other] = cards[other], cards[place]
    in_order = iter(cards)
    face_down = tuple(tuple(islice(in_order, len(pile))) for pile in game.opening.face_down)
    opening = replace(game.opening, face_down=face_down, stock=tuple(in_order))
    piles = zip(face_down, game.position.face_down, strict=True)
    position = replace(
        game.position,
        face_down=tuple(pile[: len(now)] for pile, now in piles),
        stock=opening.stock[len(opening.stock) - len(game.position.stock) :],
    )
    return replace(game, opening=opening, position=position)


def _guessed_suit(game: Game, unknown: Collection[int]) -> Suit | None:
    """A two-suit game's second suit, if only placeholders have it so far."""
    known = {suit_of(card) for card in _known_cards(game, unknown)}
    guessed = {suit_of(card) for card in _hidden_cards(game.opening)} - known
    return guessed.pop() if game.opening.suits == 2 and len(known) == len(guessed) == 1 else None


def _known_cards(game: Game, unknown: Collection[int]) -> list[Card]:
    opening = game.opening
    places = hidden_places(opening, game.position).intersection(unknown)
    hidden = [card for place, card in enumerate(_hidden_cards(opening)) if place not in places]
    shown = (*opening.face_up, *map(whole_run, opening.removed))
    return [*hidden, *(card for pile in shown for card in pile)]


def _hidden_cards(opening: Position) -> list[Card]:
    return [card for pile in (*opening.face_down, opening.stock) for card in pile]
