"""The page's requests for moves, hints and the chance to win. Columns count from 0."""

from typing import Annotated

from msgspec import Meta

from bot.core import actions
from bot.core.actions import MakeMoves
from bot.page.feature import PageFeature, acting
from bot.page.frames import (
    Answer,
    GameRequest,
    Identifier,
    JsonPart,
    PageRequest,
    SmallNumber,
    TableJson,
)
from bot.page.plans import ActionJson, StepJson, action_json, steps_json
from bot.page.session import PageSession, or_raise
from bot.wording.languages import N_, _
from bot.wording.moves import advice_text
from bot.wording.plans import chance_text
from bot.wording.scores import simple_hint_text, uncounted_text
from engine.game import MAX_MOVES
from engine.moves import DEAL, Collect
from engine.notation import TypedMove


class MoveRequest(GameRequest):
    source: SmallNumber
    count: SmallNumber | None = None
    """How many cards. None means as many as the target takes, or else the column's whole run."""
    target: SmallNumber | None = None
    """None means the cards' best place."""


class DealRequest(GameRequest):
    fill: bool = False
    """Whether to fill the empty columns first."""


class CollectRequest(GameRequest):
    column: SmallNumber


class UndoRequest(GameRequest):
    count: Annotated[int, Meta(ge=1, le=MAX_MOVES)] | None = None


class RedoRequest(GameRequest):
    pass


class FinishRequest(GameRequest):
    pass


class HintAnswer(Answer):
    hint: ActionJson
    steps: list[StepJson]
    plan_label: str
    """The label of the button that plays the whole plan. Empty if the plan is one move."""


class HintRequest(GameRequest):
    answer_type = HintAnswer


class PlanRequest(GameRequest):
    """Play the whole plan of the last hint."""


class LookAnswer(Answer):
    looked: TableJson


class LookRequest(PageRequest):
    """Ask for one of their games without showing it, to save moves that a closed page left."""

    answer_type = LookAnswer

    game: Identifier


class ChanceJson(JsonPart):
    game: str
    revision: int
    share: float
    """The chance to win, from 0 to 1."""
    text: str


class ChanceAnswer(Answer):
    chance: ChanceJson


class ChanceRequest(PageRequest):
    """Ask for the chance to win the game that is showing."""

    answer_type = ChanceAnswer


async def _move(session: PageSession, request: MoveRequest) -> Answer:
    step: actions.Step = TypedMove(request.source, request.target, request.count)
    if request.target is None and request.count is not None:
        step = actions.ToBestPlace(request.source, request.count)
    return await session.act_and_show(request, MakeMoves([step]))


async def _deal(session: PageSession, request: DealRequest) -> Answer:
    action = actions.FillAndDeal() if request.fill else MakeMoves([DEAL])
    return await session.act_and_show(request, action)


async def _hint(session: PageSession, request: HintRequest) -> Answer:
    hinted = await session.act(request, actions.Hint())
    answer = Answer(text=_("I see nothing useful left."))
    if length := len(hinted.plan):
        chance = "" if hinted.chance is None else f"{chance_text(hinted.chance)}."
        cost = uncounted_text(hinted.game) if hinted.stopped_counting else ""
        answer = HintAnswer(
            hint=action_json(hinted.plan[0]),
            text=" ".join(
                filter(None, (advice_text(hinted), chance, simple_hint_text(hinted), cost))
            ),
            plan_label=_("Play the plan ({count})").format(count=length) if length > 1 else "",
            steps=steps_json(hinted.view, hinted.plan),
        )
    return await session.show(hinted, answer, changes_board=False)


async def _look(session: PageSession, request: LookRequest) -> Answer:
    game = or_raise(await session.play.look(session.user, request.game))
    return LookAnswer(looked=session.table(game))


async def _chance(session: PageSession, _request: ChanceRequest) -> Answer:
    game = session.shown
    chance = await session.play.chance(game)
    if chance is None:
        return Answer()
    text = chance_text(chance)
    part = ChanceJson(game=game.id, revision=game.revision, share=chance, text=text)
    return ChanceAnswer(chance=part)


PAGE = PageFeature(
    requests={
        MoveRequest: _move,
        DealRequest: _deal,
        CollectRequest: acting(lambda request: MakeMoves([Collect(request.column)])),
        UndoRequest: acting(lambda request: actions.Undo(request.count)),
        RedoRequest: acting(lambda _request: actions.Redo()),
        FinishRequest: acting(lambda _request: actions.Finish()),
        PlanRequest: acting(lambda _request: actions.FollowPlan()),
        HintRequest: _hint,
        ChanceRequest: _chance,
        LookRequest: _look,
    },
    phrases={"finishWarning": N_("That counts as a hint, so this game will set no record.")},
)
