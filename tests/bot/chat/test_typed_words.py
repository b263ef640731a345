"""Reading what people type."""

import re

import pytest

from bot.play import Join, Origin, Reason
from engine.game import Game
from engine.moves import Move
from engine.scoring import Scoring
from engine.variants import SPIDER, WISP
from tests.support.acting import Actor
from tests.support.contests import club
from tests.support.internals import COMMANDS, action_label
from tests.support.tables import whole_table, won_game


async def test_new_takes_words_in_any_order_and_a_seed_deals_the_same_everywhere(chat):
    ann = chat.person()
    await ann.say("/new pysol:7 sun 2 wisp")
    assert await ann.game() == Game.new(WISP, 2, "pysol:7", Scoring.SUN)


async def test_deal_numbers_as_pysol_shows_them_are_read_or_explained(chat):
    ann = chat.person()
    assert "/new pysol:14934" in (await ann.say("/new 14934")).text
    assert "below 32000" in (await ann.say("/new pysol:ms100000")).text
    await ann.say("/new pysol:ms617")
    assert (await ann.game()).seed == "pysol:617"
    assert "is a deal's number in PySolFC" in (await ann.say("/new #14934")).text
    ways = ("pysol:# {}", "pysol {}", "PySolFC: #{}", "pysol#{}", "PySol FC game # {},", "pysol={}")
    for number, way in enumerate(ways, 14934):
        await ann.say(f"/new {way.format(number)} 4 suits")
        assert await ann.game() == Game.new(SPIDER, 4, f"pysol:{number}"), way


async def test_a_label_names_how_many_cards_go_and_one_order_is_one_undo(chat):
    ann = chat.person()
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


async def test_a_chain_of_button_labels_is_still_played_as_moves(chat):
    ann, game, labels = chat.person(), won_game().restart(), []
    await ann.give(game)
    for action in won_game().actions()[:12]:
        labels.append(action_label(game.view(), action))
        game = game.play(action)
    await ann.say("\n".join(labels))
    assert (await ann.game()).position == game.position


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
async def test_times_and_zones_are_read_and_echoed_or_the_choices_offered(chat, words, echo):
    group, ann = club(chat, "Ann")
    assert re.search(echo, (await ann.say(f"/daily {words}", group)).text)


@pytest.mark.parametrize(("words", "ends"), [("2 suits 90 min", "09:30"), ("1h30m 2", "09:30")])
async def test_lengths_are_read_as_people_write_them(chat, words, ends):
    group, ann = club(chat, "Ann")
    text = (await ann.say(f"/tournament start {words}", group)).text
    assert "2 suits" in text
    assert f"{ends} UTC" in text


@pytest.mark.parametrize(
    "words", ["30", "30x", "15d", "0m", "spidre", "3", "pysol:x", "wisp spider"]
)
async def test_bad_options_get_a_right_example(chat, words):
    group, ann = club(chat, "Ann")
    assert " try /" in (await ann.say(f"/tournament start {words}", group)).text
    assert (await ann.say("/join", group)).refuses(Reason.NO_TOURNAMENT)


async def test_a_word_that_a_command_does_not_know_is_named(chat):
    ann = chat.person()
    await ann.say("/new wisp")
    for name in COMMANDS.keys() - {"tournament", "join", "daily", "solve", "setup", "together"}:
        await ann.give(Game.new(WISP, 1, "a"))
        assert "zebra" in (await ann.say(f"/{name} zebra")).text, name


async def test_a_slip_of_the_thumb_gets_did_you_mean(chat):
    ann = chat.person()
    assert "Did you mean “spiderette”" in (await ann.say("/new spiderete")).text
    await ann.tap((await ann.say("/neww wisp")).last, "/new wisp")
    assert (await ann.game()).opening.variant is WISP
    assert "Did you mean “/hint”" in (await ann.say("hnit")).text


@pytest.mark.parametrize(
    ("language", "new", "chain", "hint", "tournament"),
    [
        ("ru", "паук 2 масти", "раздать, отменить", "Подсказка", "начать гонка 30 минут"),
        ("es", "araña dos palos", "repartir, deshacer", "pista", "empezar carrera 30 minutos"),
        (
            "pt_BR",
            "aranha dois naipes",
            "distribuir, desfazer",
            "dica",
            "comecar corrida 30 minutos",
        ),
        ("de", "Spinne zwei Farben", "geben, zurück", "Tipp", "starten Rennen 30 Minuten"),
    ],
)
async def test_each_languages_own_words_work(chat, language, new, chain, hint, tournament):
    group, ann = club(chat, "Ann")
    ann.speak(language)
    word = hint.casefold()
    await ann.say(f"/new {new} seed:{word}")
    await ann.say(chain)
    await ann.say(hint)
    game = await ann.game()
    assert (game.opening.suits, game.seed, game.history, game.hints) == (
        2,
        f"seed:{word}",
        "D U",
        1,
    )
    await ann.say(f"/tournament {tournament}", group)
    contest = (await Actor(chat.router.play, "Bob").do(Join(Origin(group)))).contest
    assert (contest.terms.race, contest.terms.length) == (True, 1800)
