"""The page's requests to check, review, replay and export a game, and to play on from a review."""

import asyncio
from typing import Annotated, NamedTuple

from msgspec import Meta

from bot.features.analysis.actions import (
    Check,
    Export,
    FollowSolution,
    PlayOn,
    Replay,
    Review,
    Reviewed,
    Solve,
    Solved,
)
from bot.features.analysis.text import (
    mistake_text,
    play_on_label,
    progress_text,
    review_summary,
    way_back_text,
)
from bot.page.feature import PageFeature, acting
from bot.page.frames import Answer, GameRequest, Identifier, JsonPart, MoveCount, PageRequest
from bot.page.plans import PlayedGameJson, StepJson, action_json, played_game_json, steps_json
from bot.page.session import PageSession
from bot.page.tables import cards_json
from bot.wording.languages import N_, _
from bot.wording.names import action_label, verdict_text
from bot.wording.plans import chance_text
from engine.coaching import Mistake
from engine.game import MAX_MOVES
from engine.lines import Verdict
from engine.tablefile import write_table


class CheckAnswer(Answer):
    back: int | None
    """How many moves to undo to reach a table that can be won, if that is known."""


class CheckRequest(GameRequest):
    answer_type = CheckAnswer


class SolveAnswer(Answer):
    solution: list[StepJson]


class SolveRequest(GameRequest):
    answer_type = SolveAnswer


class FollowRequest(GameRequest):
    """Play the first moves of the solution."""

    count: Annotated[int, Meta(ge=1, le=MAX_MOVES)]


class ChancePoint(NamedTuple):
    """The chance to win after a move was chosen, and after its cards were shown."""

    chosen: float
    shown: float
    is_deal: bool


class MistakeJson(JsonPart):
    moves: int
    """How many moves came before it."""
    chance: float
    text: str
    label: str
    steps: list[StepJson]
    """The better plan."""


class ReviewJson(JsonPart):
    game: str
    summary: str
    first: float
    """The chance to win at the start."""
    points: list[ChancePoint]
    """The chance to win at each move."""
    chance_texts: list[str]
    """The same in words: at the start, and after each move whose table was appraised."""
    mistakes: list[MistakeJson]
    """The costliest slips, costliest first."""
    slips: list[MistakeJson]
    """All of them, in the order of play."""


class ReviewAnswer(Answer):
    review: ReviewJson


class ReviewRequest(GameRequest):
    answer_type = ReviewAnswer


class ReplayAnswer(Answer):
    played: PlayedGameJson


class ReplayRequest(GameRequest):
    answer_type = ReplayAnswer


class ExportAnswer(Answer):
    file: str
    """The text of a table file."""


class ExportRequest(GameRequest):
    answer_type = ExportAnswer


class PlayOnRequest(PageRequest):
    """Start a casual game from a reviewed game's table after so many moves."""

    game: Identifier
    moves: MoveCount
    drop: bool = False


async def _check(session: PageSession, request: CheckRequest) -> Answer:
    checked = await session.act(request, Check())
    answer = Answer(text=_("Yes, this can still be won."))
    if checked.verdict is not Verdict.WON:
        way_back = way_back_text(checked.moves_back) if checked.moves_back else ""
        text = f"{verdict_text(checked.verdict)} {way_back}".strip()
        answer = CheckAnswer(text=text, back=checked.moves_back)
    return await session.show(checked, answer, changes_board=False)


async def _solve(session: PageSession, request: SolveRequest) -> Answer:
    found = await session.act(request, Solve())
    if isinstance(found, Solved):
        steps = [
            StepJson(
                cards=cards_json(view), action=action_json(action), label=action_label(view, action)
            )
            for view, action in zip(found.views, found.line, strict=False)
        ]
        return await session.show(found, SolveAnswer(solution=steps))
    return await session.show(found, Answer(text=verdict_text(found.verdict)))


async def _review(session: PageSession, request: ReviewRequest) -> Answer:
    reviewed = await session.act(request, Review(lambda share: session.say(progress_text(share))))
    return await session.show(reviewed, ReviewAnswer(review=_review_json(reviewed)))


async def _replay(session: PageSession, request: ReplayRequest) -> Answer:
    game = (await session.act(request, Replay())).whole_game
    return ReplayAnswer(played=await asyncio.to_thread(played_game_json, game))


async def _export(session: PageSession, request: ExportRequest) -> Answer:
    exported = await session.act(request, Export())
    return await session.show(exported, ExportAnswer(file=write_table(exported.whole_game)))


def _mistake_json(mistake: Mistake) -> MistakeJson:
    return MistakeJson(
        moves=mistake.after_moves,
        chance=mistake.chance,
        text=mistake_text(mistake),
        label=play_on_label(mistake),
        steps=steps_json(mistake.view, mistake.better),
    )


def _review_json(reviewed: Reviewed) -> ReviewJson:
    review = reviewed.review
    points = [ChancePoint(round(p.chosen, 3), round(p.shown, 3), p.is_deal) for p in review.points]
    later_texts = [chance_text(p.shown) if p.is_appraised else "" for p in review.points]
    return ReviewJson(
        game=reviewed.game.id,
        summary=review_summary(reviewed),
        first=review.first_chance,
        points=points,
        chance_texts=[chance_text(review.first_chance), *later_texts],
        mistakes=list(map(_mistake_json, review.mistakes)),
        slips=list(map(_mistake_json, review.slips)),
    )


PAGE = PageFeature(
    requests={
        CheckRequest: _check,
        SolveRequest: _solve,
        FollowRequest: acting(lambda request: FollowSolution(request.count)),
        ReviewRequest: _review,
        ReplayRequest: _replay,
        ExportRequest: _export,
        PlayOnRequest: acting(lambda request: PlayOn(request.game, request.moves, request.drop)),
    },
    phrases={
        "check": N_("Can this still be won?"),
        "checkWarning": N_(
            "The solver sees the hidden cards, so this game will then set no record."
        ),
        "choices": N_("Your choices"),
        "deals": N_("Deals"),
        "download": N_("Save as a file"),
        "export": N_("Export"),
        "goBack": N_("Go back"),
        "hiddenCardsWarning": N_(
            "This uses the hidden cards, so this game will then set no record."
        ),
        "moveOf": N_("After {count} of {total}"),
        "nextSlip": N_("Next slip"),
        "playToHere": N_("Play to here"),
        "solve": N_("Show a solution"),
        "replay": N_("Step through"),
        "yourGame": N_("Your game"),
        "luck": N_("Luck"),
        "review": N_("Review"),
    },
)
