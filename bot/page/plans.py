"""A plan as the page is sent it: each action, with the cards as they lie before it."""

from typing import TypeAlias

from bot.page.frames import CardsJson, JsonPart
from bot.page.tables import cards_json
from bot.wording.plans import plan_labels
from engine.hints import Plan
from engine.moves import Action, Collect, Move
from engine.tactics.plans import views_along
from engine.view import View


class MoveActionJson(JsonPart, tag="move"):
    source: int
    target: int
    count: int


class CollectActionJson(JsonPart, tag="collect"):
    column: int


class DealActionJson(JsonPart, tag="deal"):
    pass


ActionJson: TypeAlias = MoveActionJson | CollectActionJson | DealActionJson


class StepJson(JsonPart):
    """One step of a plan, with the cards as they lie before it."""

    cards: CardsJson
    action: ActionJson
    label: str


def action_json(action: Action) -> ActionJson:
    if isinstance(action, Move):
        return MoveActionJson(source=action.source, target=action.target, count=action.count)
    if isinstance(action, Collect):
        return CollectActionJson(column=action.column)
    return DealActionJson()


def steps_json(view: View, plan: Plan) -> list[StepJson]:
    steps = zip(views_along(view, plan), plan, plan_labels(view, plan), strict=False)
    return [
        StepJson(cards=cards_json(before), action=action_json(action), label=label)
        for before, action, label in steps
    ]
