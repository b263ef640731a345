"""A game as the page is sent it. It is made from a snapshot, which has no hidden card."""

from typing import Any, TypeAlias

from bot.play import Permit, Snapshot
from bot.play.snapshots import Question
from bot.wording import contests
from bot.wording.endings import ending_lines, to_beat_text
from bot.wording.languages import _
from bot.wording.names import seed_text
from bot.wording.positions import question_text
from bot.wording.puzzles import puzzle_headline
from bot.wording.scores import cheer, item_label, uncounted_text
from engine.cards import card_code, card_name, pack_pile, run_length
from engine.moves import Action, Collect, Move
from engine.rules import can_deal, collectable
from engine.tactics.drops import drops
from engine.view import View

Json: TypeAlias = dict[str, Any]


def table_json(game: Snapshot) -> Json:
    view = game.view
    can_move = Permit.MOVE in game.allowed
    return cards_json(view) | {
        "game": game.id,
        "revision": game.revision,
        "state": "won" if view.won else "over" if game.is_over else "playing",
        "title": contests.title_of_game(game),
        "variant": view.variant.key,
        "suits": view.suits,
        "scoring": game.scoring,
        "score": view.score,
        "allowed": sorted(game.allowed),
        "drops": drops(view) if can_move else [],
        "collectable": collectable(view) if can_move else [],
        "canDeal": can_move and can_deal(view) and not game.puzzle,
        "isStuck": game.is_stuck,
        "isFinishable": game.is_finishable and can_move,
        "isCasual": game.is_casual,
        "side": game.side or "",
        "question": _question(game, game.question) if game.question else None,
        "toBeat": to_beat_text(game.match) if game.match and not game.is_over else "",
        "hasStandings": game.contest is not None,
        "counts": game.counts_for_records or bool(game.puzzle),
        "whyUncounted": uncounted_text(game),
        "ending": _ending(game) if game.is_over else None,
    }


def cards_json(view: View) -> Json:
    """All that it takes to lay the cards out."""
    return {
        "columns": [
            {"down": down, "up": pack_pile(pile), "free": run_length(pile)}
            for down, pile in zip(view.face_down, view.face_up, strict=True)
        ],
        "stock": view.stock,
        "deals": view.deals_left,
        "home": [suit.letter for suit in view.removed],
        "runs": view.variant.runs,
    }


def action_json(action: Action) -> Json:
    if isinstance(action, Move):
        move = {"source": action.source, "target": action.target, "count": action.count}
        return {"type": "move", **move}
    if isinstance(action, Collect):
        return {"type": "collect", "column": action.column}
    return {"type": "deal"}


def _question(game: Snapshot, question: Question) -> Json:
    return {
        "text": question_text(game, question),
        "isDeal": question.is_deal,
        "cards": [(card_code(card), card_name(card)) for card in question.candidates],
    }


def _ending(game: Snapshot) -> Json:
    """A seed deals the hidden cards again, so even a casual game's waits until now."""
    view = game.view
    headline = cheer(game.scoring, view) if view.won else _("This game is over")
    items = [(item_label(item), item.points) for item in game.score_items]
    return {
        "headline": puzzle_headline(game, game.puzzle) if game.puzzle else headline,
        "items": [] if game.puzzle else items,
        "seed": seed_text(game.seed) if game.seed else "",
        "lines": ending_lines(game),
        "rivalry": game.match.rivalry_id if game.match and game.match.lead is not None else "",
        "canShare": bool(game.placing or game.challenge_id),
        "isDaily": bool(game.contest and game.contest.day),
    }
