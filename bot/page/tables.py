"""A game as the page is sent it. It is made from a snapshot, which has no hidden card."""

from bot.core.snapshots import CutShort, Permit, Question, Snapshot
from bot.page.frames import CardsJson, ColumnJson, EndingJson, QuestionJson, TableJson
from bot.wording.feature import GameText
from bot.wording.languages import N_, _
from bot.wording.names import seed_text
from bot.wording.scores import cheer, item_label, uncounted_text
from engine.cards import card_code, card_name, pack_pile
from engine.view import View

_CUT_SHORT = {
    CutShort.DEADLINE: N_("The contest has closed, so your game counts as it stood."),
    CutShort.CANCELLED: N_("The contest was cancelled."),
    CutShort.DISQUALIFIED: N_("You were disqualified."),
}


def table_json(game: Snapshot, text: GameText) -> TableJson:
    view = game.view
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
        title=text.title,
        variant=view.variant.key,
        suits=view.suits,
        scoring=game.scoring,
        score=view.score,
        allowed=sorted(game.allowed),
        keeps_runs=view.keeps_runs,
        has_deals=game.has_deals,
        deals_onto_gaps=view.variant.deals_onto_gaps,
        clock=game.clock,
        is_stuck=game.is_stuck,
        is_finishable=game.is_finishable and Permit.MOVE in game.allowed,
        finish_would_cost=game.finish_would_cost,
        is_casual=game.is_casual,
        is_starred=game.is_starred,
        side=game.side or "",
        is_rated_puzzle=bool(game.puzzle and game.puzzle.is_rated),
        question=_question(game.question, text) if game.question else None,
        to_beat=text.to_beat,
        has_standings=game.contest is not None,
        counts=game.uncounted_because is None,
        why_uncounted=uncounted_text(game),
        ending=_ending(game, text) if game.is_over else None,
    )


def cards_json(view: View) -> CardsJson:
    return CardsJson(
        columns=[
            ColumnJson(down=down, up=pack_pile(pile))
            for down, pile in zip(view.face_down, view.face_up, strict=True)
        ],
        stock=view.stock,
        deals=view.deals_left,
        home=[suit.letter for suit in view.removed],
        runs=view.variant.runs,
    )


def _question(question: Question, text: GameText) -> QuestionJson:
    return QuestionJson(
        text=text.question,
        is_deal=question.is_deal,
        cards=[(card_code(card), card_name(card)) for card in question.candidates],
    )


def _ending(game: Snapshot, text: GameText) -> EndingJson:
    """Describe a finished game."""
    view = game.view
    headline = cheer(game.scoring, view) if view.won else _("This game is over")
    items = [(item_label(item), item.points) for item in game.score_items]
    return EndingJson(
        headline=text.headline or headline,
        items=[] if text.headline else items,
        seed=seed_text(game.seed) if game.seed else "",
        lines=[_(_CUT_SHORT[game.cut_short]), *text.results] if game.cut_short else text.results,
        rivalry=game.match.rivalry_id if game.match and game.match.lead is not None else "",
        can_share=bool(game.placing)
        or ((game.is_casual or game.is_aside) and not game.side and game.revision > 0)
        or game.waits_for_rival,
        is_daily=bool(game.contest and game.contest.day),
    )
