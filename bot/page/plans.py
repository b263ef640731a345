"""A plan, or a game that was played, as the page is sent it to step through."""

from typing import TypeAlias

from bot.page.frames import CardsJson, ColumnJson, JsonPart
from bot.page.tables import cards_json
from bot.wording.names import action_label
from bot.wording.plans import plan_labels
from engine.game import Game
from engine.hints import Plan
from engine.moves import Action, Collect, Move
from engine.position import play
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


class PlayedJson(JsonPart):
    """One action of a game, and what it changed."""

    action: ActionJson
    label: str
    columns: list[tuple[int, ColumnJson]]
    stock: int
    deals: int
    home: list[str]


class PlayedGameJson(JsonPart):
    """A game from its first table to its last, without what was undone. It has no hidden card."""

    first: CardsJson
    moves: list[PlayedJson]


def played_game_json(game: Game) -> PlayedGameJson:
    position, moves = game.opening, []
    first = before = cards_json(position.view())
    for action in game.actions():
        label = action_label(position.view(), action)
        position, _step = play(position, action)
        after = cards_json(position.view())
        changed = [
            (n, column) for n, column in enumerate(after.columns) if column != before.columns[n]
        ]
        moves.append(
            PlayedJson(
                action=action_json(action),
                label=label,
                columns=changed,
                stock=after.stock,
                deals=after.deals,
                home=after.home,
            )
        )
        before = after
    return PlayedGameJson(first=first, moves=moves)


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
