"""The coach on a page: hints, reviews, the chance to win, puzzles and pasted positions."""

from collections.abc import Callable
from itertools import islice
from typing import cast

from bot import play
from bot.platforms.browser import requests
from bot.platforms.browser.frames import Answer
from bot.platforms.browser.tables import cards_json, step_action
from bot.platforms.browser.together import Act
from bot.wording.analysis import mistake_text, play_on_label, progress_text, review_summary
from bot.wording.languages import _
from bot.wording.moves import advice_text
from bot.wording.plans import chance_text, plan_labels
from bot.wording.positions import position_fault_text
from bot.wording.quoting import unquoted
from engine.any_game import each_game
from engine.hints import Plan
from engine.pasting.sketches import PositionError
from engine.pasting.written_cards import read_named_cards
from engine.tablefile import TableFileError
from engine.tactics.plans import views_along
from engine.view import View

Frame = (
    requests.ReviewRequest
    | requests.NameCardsRequest
    | requests.PlayOnRequest
    | requests.PuzzleRequest
    | requests.PositionRequest
)


async def answer(
    frame: Frame, shown: play.Snapshot, act: Act, tell: Callable[[str], object]
) -> play.Outcome | Answer:
    """``tell`` says something to the page while it waits."""
    match frame:
        case requests.ReviewRequest():
            review = play.Review(lambda share: tell(progress_text(share)))
            outcome = await act(frame.id, play.GameRef(frame.game, frame.revision), review)
        case requests.NameCardsRequest():
            cards = read_named_cards(frame.cards, shown.view.suits)
            if cards is None and frame.cards:
                return Answer(text=_("Name each card like 9S, 10H or AD, from left to right."))
            ref = play.GameRef(frame.game, frame.revision)
            outcome = await act(frame.id, ref, play.NameCards(cards or []))
        case requests.PlayOnRequest():
            outcome = await act(frame.id, None, play.PlayOn(frame.game, frame.moves, frame.drop))
        case requests.PuzzleRequest():
            outcome = await act(frame.id, None, play.NextPuzzle())
        case requests.PositionRequest():
            try:
                (table,) = islice(each_game(frame.text.encode(errors="replace")), 1)
            except (PositionError, TableFileError) as error:
                return requests.PositionAnswer(fault=unquoted(position_fault_text(error)))
            outcome = await act(frame.id, None, play.StudyPosition(table))
    return cast(play.Outcome, outcome)


def chance_answer(game: play.Snapshot, chance: float | None) -> Answer:
    if chance is None:
        return Answer()
    known = requests.ChanceJson(
        game=game.id, revision=game.revision, share=chance, text=chance_text(chance)
    )
    return requests.ChanceAnswer(chance=known)


def hint_answer(hinted: play.Hinted) -> Answer:
    if not hinted.plan:
        return Answer(text=_("I see nothing useful left."))
    length = len(hinted.plan)
    chance = "" if hinted.chance is None else f" {chance_text(hinted.chance)}"
    return requests.HintAnswer(
        hint=step_action(hinted.plan[0]),
        text=advice_text(hinted) + chance,
        plan_label=_("Play the plan ({count})").format(count=length) if length > 1 else "",
        steps=_steps(hinted.view, hinted.plan),
    )


def review_json(reviewed: play.Reviewed) -> requests.ReviewJson:
    review = reviewed.review
    return requests.ReviewJson(
        game=reviewed.game.id,
        summary=review_summary(reviewed),
        first=review.first_chance,
        points=[
            requests.ChancePoint(round(p.chosen, 3), round(p.shown, 3), p.is_deal)
            for p in review.points
        ],
        mistakes=[
            requests.MistakeJson(
                moves=mistake.after_moves,
                chance=mistake.chance,
                text=mistake_text(mistake),
                label=play_on_label(mistake),
                steps=_steps(mistake.view, mistake.better),
            )
            for mistake in review.mistakes
        ],
    )


def _steps(view: View, plan: Plan) -> list[requests.StepJson]:
    """Each with the table before it."""
    steps = zip(views_along(view, plan), plan, plan_labels(view, plan), strict=False)
    return [
        requests.StepJson(cards=cards_json(before), action=step_action(action), label=label)
        for before, action, label in steps
    ]
