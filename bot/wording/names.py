"""Names of games, cards and actions."""

import re

from bot.wording.languages import _, ngettext
from bot.wording.quoting import inert
from engine import cards
from engine.cards import ACE, JACK, KING, QUEEN, Card, Pile, Suit
from engine.coaching import Grade
from engine.lines import Verdict
from engine.moves import Action, Collect, Move
from engine.notation import format_action
from engine.rules import cards_taken
from engine.scoring import Scoring
from engine.variants import Variant
from engine.view import View
from renderers.labels import Labels


def board_labels() -> Labels:
    return Labels(
        deals=_("Deals left"),
        runs=_("Runs"),
        moves=_("Moves"),
        score=_("Score"),
        won=_("You won!"),
        empty=_("empty"),
        face_down=_("{count} down"),
    )


def suits_name(suits: int) -> str:
    return ngettext("{count} suit", "{count} suits", suits).format(count=suits)


def moves_name(moves: int) -> str:
    return ngettext("{count} move", "{count} moves", moves).format(count=moves)


def game_title(variant: Variant, suits: int, scoring: Scoring = Scoring.STANDARD) -> str:
    title = f"{variant.name}, {suits_name(suits)}"
    if scoring is Scoring.STANDARD:
        return title
    return _("{game}, {scoring} scoring").format(game=title, scoring=scoring.title())


def kind_name(kind: str) -> str:
    """Name a kind of game in a word or two: ``casual``, a `Side`, or a contest's `Kind`."""
    return {
        "casual": _("Casual"),
        "shared": _("Together"),
        "position": _("Position"),
        "puzzle": _("Puzzle"),
        "puzzle_race": _("Puzzle race"),
        "puzzle_own": _("From your game"),
        "tournament": _("Tournament"),
        "race": _("Race"),
        "daily": _("Daily"),
        "duel": _("Duel"),
        "round": _("Knockout"),
    }[kind]


def grade_name(grade: Grade) -> str:
    return {Grade.EASY: _("Easy"), Grade.MEDIUM: _("Medium"), Grade.HARD: _("Hard")}[grade]


def seed_text(seed: str) -> str:
    """Write a seed so that /new reads it back."""
    kind, _colon, value = seed.partition(":")
    if re.search(r'["“”„«»]', value):
        return f"{kind}:«{inert(value)}»"
    return f'{kind}:"{inert(value)}"' if re.search(r"\s", value) else f"{kind}:{inert(value)}"


def spoken_card(card: Card) -> str:
    """Name a card in words, since screen readers make little of ``Q♠``."""
    names = {ACE: _("Ace"), JACK: _("Jack"), QUEEN: _("Queen"), KING: _("King")}
    template = {
        Suit.SPADES: _("{rank} of spades"),
        Suit.HEARTS: _("{rank} of hearts"),
        Suit.DIAMONDS: _("{rank} of diamonds"),
        Suit.CLUBS: _("{rank} of clubs"),
    }[cards.suit_of(card)]
    return template.format(rank=names.get(cards.rank_of(card), cards.rank_of(card)))


def run_name(pile: Pile) -> str:
    """Name the cards of a run: ``9♠``, or ``9♠–6♠`` for several."""
    return cards.card_name(pile[0]) + (f"–{cards.card_name(pile[-1])}" if len(pile) > 1 else "")


def action_label(view: View, action: Action) -> str:
    """Label an action for a button, as ``3→7 9♠``. With ``⇒``, it takes several moves."""
    return label_with_cards(action, cards_taken(view, action))


def label_with_cards(action: Action, pile: Pile) -> str:
    """Like `action_label`, given the cards that the action takes."""
    if isinstance(action, Move):
        arrow = "→" if cards.run_length(pile) == len(pile) else "⇒"
        return f"{action.source + 1}{arrow}{action.target + 1} {cards.card_name(pile[0])}"
    if isinstance(action, Collect):
        return _("Collect {column}").format(column=action.column + 1)
    return _("Deal")


def action_command(view: View, action: Action) -> str:
    """The command that a player would type to play an action."""
    if isinstance(action, Move):
        return f"/move {format_action(view, action)}"
    return f"/collect {action.column + 1}" if isinstance(action, Collect) else "/deal"


def verdict_text(verdict: Verdict) -> str:
    return {
        Verdict.WON: _("Yes, this can still be won. /solve shows how."),
        Verdict.LOST: _("This can no longer be won: I tried every move."),
        Verdict.UNKNOWN: _("I found no win in the time I have, but there may be one."),
    }[verdict]


def duration_text(seconds: float) -> str:
    """Write a length of time as ``4:05`` or ``1:04:05``."""
    minutes, second = divmod(max(0, int(seconds)), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
