"""A game as the page is sent it. It is made from a snapshot, which has no hidden card."""

from typing import Any

import msgspec

from bot.platforms.browser import requests
from bot.platforms.browser.frames import CardsJson, ColumnJson, EndingJson, QuestionJson, TableJson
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


def table_json(game: Snapshot) -> TableJson:
    view = game.view
    can_move = Permit.MOVE in game.allowed
    cards = cards_json(view)
    return TableJson(
        columns=cards.columns,
        stock=cards.stock,
        deals=cards.deals,
        home=cards.home,
        runs=cards.runs,
        game=game.id,
        revision=game.revision,
        state="won" if view.won else "over" if game.is_over else "playing",
        title=contests.title_of_game(game),
        variant=view.variant.key,
        suits=view.suits,
        scoring=game.scoring,
        score=view.score,
        allowed=sorted(game.allowed),
        drops=drops(view) if can_move else [],
        collectable=collectable(view) if can_move else [],
        can_deal=can_move and can_deal(view) and not game.puzzle,
        is_stuck=game.is_stuck,
        is_finishable=game.is_finishable and can_move,
        is_casual=game.is_casual,
        side=game.side or "",
        question=_question(game, game.question) if game.question else None,
        to_beat=to_beat_text(game.match) if game.match and not game.is_over else "",
        has_standings=game.contest is not None,
        counts=game.counts_for_records or bool(game.puzzle),
        why_uncounted=uncounted_text(game),
        ending=_ending(game) if game.is_over else None,
    )


def cards_json(view: View) -> CardsJson:
    return CardsJson(
        columns=[
            ColumnJson(down=down, up=pack_pile(pile), free=run_length(pile))
            for down, pile in zip(view.face_down, view.face_up, strict=True)
        ],
        stock=view.stock,
        deals=view.deals_left,
        home=[suit.letter for suit in view.removed],
        runs=view.variant.runs,
    )


def step_action(action: Action) -> requests.ActionJson:
    if isinstance(action, Move):
        return requests.MoveActionJson(
            source=action.source, target=action.target, count=action.count
        )
    if isinstance(action, Collect):
        return requests.CollectActionJson(column=action.column)
    return requests.DealActionJson()


def action_json(action: Action) -> dict[str, Any]:
    """The fields of the request that plays this action, for programs that stand in for a page."""
    return dict(msgspec.to_builtins(step_action(action)))


def _question(game: Snapshot, question: Question) -> QuestionJson:
    return QuestionJson(
        text=question_text(game, question),
        is_deal=question.is_deal,
        cards=[(card_code(card), card_name(card)) for card in question.candidates],
    )


def _ending(game: Snapshot) -> EndingJson:
    """A seed deals the hidden cards again, so even a casual game's waits until now."""
    view = game.view
    headline = cheer(game.scoring, view) if view.won else _("This game is over")
    items = [(item_label(item), item.points) for item in game.score_items]
    return EndingJson(
        headline=puzzle_headline(game, game.puzzle) if game.puzzle else headline,
        items=[] if game.puzzle else items,
        seed=seed_text(game.seed) if game.seed else "",
        lines=ending_lines(game),
        rivalry=game.match.rivalry_id if game.match and game.match.lead is not None else "",
        can_share=bool(game.placing or game.challenge_id),
        is_daily=bool(game.contest and game.contest.day),
    )
