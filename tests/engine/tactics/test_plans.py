from engine.moves import DEAL, Move
from engine.tactics.plans import Ending, goal_of
from tests.support.tables import (
    whole_table,
)


def test_a_goal_counts_what_the_plan_does():
    view = whole_table("2C | 9H 5S", "6S", "TH", "", rest="KC").position.view()
    goal = goal_of(view, (Move(0, 1, 1), Move(0, 2, 1)))
    assert (goal.ending, goal.moves, goal.column, goal.joins) == (Ending.TURN, 2, 0, 2)
    assert (goal.gaps_before, goal.gaps_after) == (1, 1)
    assert goal_of(view, (Move(0, 3, 1), DEAL)).moves == 1
