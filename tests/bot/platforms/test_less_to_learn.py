"""What a newcomer has to read, and what they type."""

from tests.support.internals import COMMANDS
from tests.support.tables import column, whole_table


async def test_help_is_one_phone_screen_and_its_topics_name_every_command(world):
    ann = world.person()
    first = (await ann.say("/help")).last
    assert sum(len(line) // 40 + 1 for line in first.text.splitlines()) + 2 * first.rows <= 24
    texts = [(await ann.tap(first, topic)).text for topic in first.buttons]
    told = "\n".join([first.text, *texts])
    assert [name for name in COMMANDS if f"/{name}" not in told] == ["help"]


async def test_a_move_by_card_is_played_or_asked_about(world):
    ann = world.person()
    await ann.give(whole_table("5S", "6S", "JC", "JH", "QD", rest="KC"))
    await ann.say("/move 5 on 6")
    question = (await ann.say("/move J on Q")).last
    assert [label[:3] for label in question.buttons] == ["3→5", "4→5"]
    await ann.tap(question, "4→5")
    game = await ann.game()
    assert (column(game, 2), column(game, 5)) == ("6S 5S", "QD JH")
