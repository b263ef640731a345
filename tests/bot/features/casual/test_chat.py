"""Starting, switching and ending games on Telegram and on Discord."""

from bot.play import Reason
from engine.game import Game
from engine.scoring import Scoring
from engine.variants import VARIANTS, WISP
from tests.support.contests import club
from tests.support.tables import add_variants


async def test_new_asks_before_ending_a_streak(world):
    ann = world.person()
    await ann.give_streak()
    await ann.say("/new")
    await ann.say("/deal")
    before = await ann.game()
    kept = await ann.tap((await ann.say("/new wisp")).last, "Keep playing")
    assert kept.last.png
    question = await ann.say("/new wisp 4 seed:" + "long" * 16)
    assert await ann.game() == before
    await ann.say("/hint")
    await ann.tap(question.last, "Start a new game")
    assert await ann.game() == Game.new(WISP, 4, "long" * 16)


async def test_joining_leaves_the_casual_game_and_games_switches(world):
    group, ann = club(world, "Ann")
    await ann.say("/new wisp")
    await ann.say("/deal")
    casual = await ann.game()
    await ann.say("/tournament start", group)
    await ann.say("/join", group)
    await ann.say("/move d d")
    await ann.tap((await ann.say("/games")).last, "1) Casual")
    assert await ann.game() == casual
    await ann.say("/games 2")
    assert (await ann.game()).moves == 2


async def test_a_game_is_restarted_resigned_and_resumed(world):
    ann = world.person()
    first = (await ann.say("/new pysol:7 sun 2 wisp")).last
    assert await ann.game() == Game.new(WISP, 2, "pysol:7", Scoring.SUN)
    await ann.say("/deal")
    await world.restart()
    assert (await ann.say("/restart")).last.png == first.png
    await ann.say("/redo")
    end = (await ann.say("/resign")).last
    assert (await ann.say("/move d")).refuses(Reason.GAME_OVER)
    await ann.tap(end, "Play on")
    game = await ann.look()
    assert (game.is_over, game.view.moves) == (False, 1)


async def test_the_chooser_fits_with_twice_as_many_variants(world, monkeypatch):
    add_variants(monkeypatch, up_to=13)
    ann = world.person()
    variants = list(VARIANTS.values())
    labels = [variant.short_name for variant in variants[1:]]
    await ann.tap_through((await ann.say("/new")).last, "Another game", *labels)
    assert (await ann.game()).opening.variant == variants[-1]


async def test_new_takes_a_grade(world):
    answer = await world.person().say("/new wisp 2 easy")
    assert answer.text.startswith("Will o' the Wisp, 2 suits\nEasy.")
