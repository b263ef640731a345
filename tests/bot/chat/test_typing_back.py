"""What the bot prints can be typed back."""

import random
import re

import pytest

from engine.game import Game
from engine.scoring import Scoring
from engine.variants import SPIDER, SPIDERETTE
from tests.support.discord_person import DiscordPerson
from tests.support.internals import COMMANDS, LANGUAGES, UNLISTED, searches
from tests.support.tables import RUN, whole_table

SEEDS = ["v1.final", "a@b #c", "two  spaces", 'say "hi"', "x»y", "سلمى", "a:b/c", "end."]


async def send(person, text):
    """On Discord a seed or a move goes whole into its field."""
    if not isinstance(person, DiscordPerson):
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
        printed = (await ann.say("/score seed")).text.partition("This deal: ")[2].splitlines()[0]
        await send(bob, f"/new {printed}")
        assert await bob.game() == game, seed


async def send_suggestions_back(world, language):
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
    return sent_back


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_move_and_command_that_a_reply_offers_does_what_it_says(chat, language):
    assert await send_suggestions_back(chat, language) > 5


async def test_a_platforms_escaping_spoils_no_suggestion(world):
    assert await send_suggestions_back(world, "es") > 5


async def test_a_listed_solution_plays_with_its_collections(chat):
    ann = chat.person()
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


async def test_a_question_names_a_command_only_where_one_can_be_typed(both):
    for platform in ("telegram", "discord"):
        ann = both.person(platform=platform)
        await ann.give_streak()
        for text in ("/new", "/deal"):
            await ann.say(text)
        for text in ("/new", "/forget"):
            assert (f"{text} yes" in (await ann.say(text)).text) == (platform == "telegram")
