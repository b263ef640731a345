"""Any move…, under a board."""

import pytest


@pytest.mark.parametrize(
    ("seed", "columns", "moves"),
    [
        ("a", ["5: 8♠ …", "9: 8♠ …", "10: 5♠ …"], ["5→6 8♠"]),
        ("b", ["4: 2♠ …", "9: A♠ …"], ["4→2 2♠", "4→5 2♠"]),
    ],
)
async def test_the_question_for_a_column_comes_with_columns(world, seed, columns, moves):
    ann = world.person()
    asked = (await ann.tap((await ann.say(f"/new 1 seed:{seed}")).last, "Any move")).last
    assert "From which column?" in asked.text
    assert [label for label in asked.buttons if label[0].isdigit()] == columns
    asked = (await ann.tap(asked, columns[0])).last
    assert "To where?" in asked.text
    assert [label for label in asked.buttons if label[0].isdigit()] == moves
    await ann.tap(asked, moves[0])
    assert (await ann.game()).moves == 1
