"""What we print can be typed back, and what people type is read."""

import random
import re

import pytest

from bot.chat.commands.menu import COMMANDS, UNLISTED
from bot.wording.languages import LANGUAGES
from bot.workers import searches
from engine.game import Game
from engine.moves import Move
from engine.scoring import Scoring
from engine.variants import SPIDER, SPIDERETTE, WISP
from tests.support.contests import club
from tests.support.tables import RUN, whole_table

SEEDS = ["v1.final", "a@b #c", "two  spaces", 'say "hi"', "x»y", "سلمى", "a:b/c", "end."]


async def send(person, text):
    """On Discord a seed or a move goes whole into its field."""
    if hasattr(person, "server"):
        return await person.say(text)
    name, _space, rest = text.removeprefix("/").partition(" ")
    if name in ("new", "move") and rest:
        field = "seed" if name == "new" else "move"
        return await person.answer(await person.user.slash(name, **{field: rest}))
    return await person.say(text)


async def test_a_printed_seed_deals_the_same_cards(world):
    for seed in SEEDS:
        ann, bob = world.person(), world.person("Bob")
        await ann.give(game := Game.new(SPIDER, 1, seed))
        printed = (await ann.say("/score")).text.partition("This deal: ")[2]
        await send(bob, f"/new {printed}")
        assert await bob.game() == game, seed


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_move_and_command_that_a_reply_offers_does_what_it_says(world, language):
    """Hints, refusals and captions are provoked at random, and what they suggest is sent back."""
    chance, ann = random.Random(language), world.person()
    ann.speak(language)
    await ann.give(Game.new(SPIDER, 2, language))
    provocations = [
        "/hint",
        "/move 1 1",
        "/move 11 3",
        "/move 37 2",
        "/move x",
        "/redo",
        "/collect",
    ]
    sent_back = 0
    for _ in range(8):
        answer = await send(ann, chance.choice(provocations))
        text = answer.text.replace("\u2060", "")
        assert set(re.findall(r"(?<!\w)/([a-z]+)", text)) <= {*COMMANDS, *UNLISTED}
        offered = re.findall(r"/move [\d x;]*\d|/deal", text)
        labels = [
            label for m in answer.messages for label in m.buttons if re.match(r"\d+[→⇒]", label)
        ]
        if suggestions := offered + [f"/move {label}" for label in labels[:1]]:
            before = await ann.game()
            await send(ann, suggestion := chance.choice(suggestions))
            assert (await ann.game()).moves > before.moves, suggestion
            sent_back += 1
    assert sent_back > 5


async def test_a_listed_solution_plays_with_its_collections(telegram):
    ann = telegram.person()
    game = Game.new(SPIDERETTE, 1, "easy", Scoring.SUN)
    for action in searches.solve(game.position, 60, for_score=False).line:
        game = game if game.position.removed else game.play(action)
    await ann.give(game)  # With one run collected, there is no point in keeping the rest.
    lines = []
    while not (await ann.game()).won:
        lines.append((await ann.say("/solve")).last.text.splitlines()[-1])
        assert "Played" in (answer := await ann.say(lines[-1])).text
        assert "stopped" not in answer.text
    assert re.search(r"\bc\d", "".join(lines))
    await ann.give(whole_table(RUN, "5H", rest="KC", scoring=Scoring.SUN))
    await ann.say("/move /collect 1; 2 1")
    assert (await ann.game()).history == "C0 101"


async def test_a_label_names_how_many_cards_go_and_one_order_is_one_undo(telegram):
    ann = telegram.person()
    await ann.give(whole_table("3C | 9S 8S 7S", "", rest="KC"))
    await ann.say("1→2 8♠")
    assert (await ann.game()).actions() == [Move(0, 1, 2)]
    await ann.say("/new spider 2 pysol:6 yes")
    assert "no column 11" in (await ann.say("11 3")).text
    await ann.say("5 4")
    before = await ann.game()
    await ann.say("4 3")
    assert "Took back 3" in (await ann.say("/undo")).text
    assert (await ann.game()).position == before.position


async def test_deal_numbers_as_pysol_shows_them_are_read_or_explained(telegram):
    ann = telegram.person()
    assert "/new pysol:14934" in (await ann.say("/new 14934")).text
    assert "below 32000" in (await ann.say("/new pysol:ms100000")).text
    await ann.say("/new pysol:ms617")
    assert (await ann.game()).seed == "pysol:617"


@pytest.mark.parametrize(
    ("words", "echo"),
    [
        ("9am Berlin", r"Europe/Berlin \(UTC\+01:00\).* 09:00"),
        ("at 9.30 pm in New York", r"America/New_York.* 21:30"),
        ("UTC+3", r"UTC\+03:00"),
        ("gmt -5", r"UTC-05:00"),
        ("MSK", r"Europe/Moscow"),
        ("Etc/GMT+3", r"UTC-03:00"),
        ("9:00 IST", r"(?s)Which of these.*/daily 09:00 Asia/"),
    ],
)
async def test_times_and_zones_are_read_and_echoed_or_the_choices_offered(telegram, words, echo):
    group, ann = club(telegram, "Ann")
    assert re.search(echo, (await ann.say(f"/daily {words}", group)).text)


async def test_a_word_that_a_command_does_not_know_is_named(telegram):
    ann = telegram.person()
    await ann.say("/new wisp")
    for name in COMMANDS.keys() - {"tournament", "join", "daily", "solve"}:
        await ann.give(Game.new(WISP, 1, "a"))
        assert "zebra" in (await ann.say(f"/{name} zebra")).text, name


async def test_a_question_names_a_command_only_where_one_can_be_typed(both):
    for platform in ("telegram", "discord"):
        ann = both.person(platform=platform)
        for text in ("/new", "/deal"):
            await ann.say(text)
        for text in ("/new", "/forget"):
            assert (f"{text} yes" in (await ann.say(text)).text) == (platform == "telegram")


async def test_finish_goes_when_a_move_loses_the_game(telegram):
    ann = telegram.person()
    columns = [
        "TS KS 5S 6S",
        "3S 8S 9S 5S",
        "KS AS 3S QS",
        "4S AS JS 8S",
        "TS 9S QS 4S",
        "7S JS 2S",
        "7S 6S 2S",
    ]
    await ann.give(whole_table(*columns, suits=1, variant=WISP))
    assert "Finish" in (await ann.say("2 1 1")).last.buttons
    assert "Finish" not in (await ann.say("5 1 1")).last.buttons
