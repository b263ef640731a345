import re
from functools import cache
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from bot.support.languages import LANGUAGES
from bot.wording.languages import _, language_for, speaking
from bot.wording.names import board_labels, moves_name
from renderers.glyphs import drawable
from tests.support.contests import DAY, club
from tests.support.internals import COMMANDS
from tests.support.process import spider_bot
from tests.support.tables import ROOT

translated = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])


@cache
def source_messages():
    return {message for _file, _line, message, *_rest in extract_from_dir(ROOT / "bot")}


def fixed_parts(text):
    """Its placeholders, and the commands that it names."""
    fields = {field for _text, field, *_rest in Formatter().parse(text) if field}
    return fields | set(re.findall(r"(?<!\w)/[a-z]+", text))


@translated
def test_no_catalogue_misses_a_message_a_plural_or_a_placeholder(language):
    with (ROOT / f"bot/wording/locale/{language}.po").open("rb") as file:
        catalogue = read_po(file)
    messages = [message for message in catalogue if message.id]
    assert {message.id for message in messages} == source_messages()
    for message in messages:
        english = message.id[0] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        assert len(forms) == (catalogue.num_plurals if message.pluralizable else 1)
        assert not message.fuzzy
        for form in forms:
            assert form, english
            assert fixed_parts(form) == fixed_parts(english), form


@translated
def test_menus_fit_discord_and_the_font_has_every_letter_on_the_table(language):
    commands = [*COMMANDS.values(), *COMMANDS["tournament"].subcommands]
    with speaking(language):
        for part in (*commands, *(option for command in commands for option in command.options)):
            assert part.summary != _(part.summary)
            assert len(_(part.summary)) <= 100
        labels = board_labels()
    words = labels.deals + labels.runs + labels.moves + labels.score + labels.won
    assert drawable(words) == words


def test_plurals_are_right():
    with speaking("ru"):
        assert list(map(moves_name, (1, 3, 11, 21))) == ["1 ход", "3 хода", "11 ходов", "21 ход"]


@pytest.mark.parametrize(
    ("tag", "language"), [("pt-br", "pt_BR"), ("es-419", "es"), ("de_AT.UTF-8", "de"), ("ja", "en")]
)
def test_a_clients_tag_finds_the_nearest_language(tag, language):
    assert language_for(tag) == language


async def test_each_player_gets_their_clients_language_until_they_choose(world):
    ann, bob = world.person(), world.person()
    ann.speak("pt-BR")
    assert "Dica" in (await ann.say("/new")).last.buttons
    assert "Dica: " in (await ann.say("/hint")).text
    assert "Hint" in (await bob.say("/new")).last.buttons
    assert "машинный перевод" in (await ann.tap((await ann.say("/settings")).last, "Русский")).text
    await world.restart()
    assert "Отменять нечего" in (await ann.say("/undo")).text
    await ann.say("/settings auto")
    assert "desfazer" in (await ann.say("/undo")).text


@translated
async def test_the_longest_texts_fit_and_a_groups_posts_follow_the_starter(world, language):
    group, ann, bob = club(world, "Ann", "Bob")
    ann.speak(language.replace("_", "-").replace("es", "es-ES"))
    assert "gigantic" in (await ann.say("/rules")).text
    assert "/move 3 7" in (await ann.say("/help")).text
    await ann.say("/tournament start", group)
    await bob.say("/join", group)
    assert "Played" in (await bob.say("/deal")).text
    await world.advance(DAY)
    with speaking(language):
        assert _("Rematch") in (await world.posts(group))[-1].buttons


async def test_both_command_menus_are_translated(both):
    assert both.server.menus["default", "de"][0]["description"] == "Ein Spiel starten"
    assert {code for _scope, code in both.server.menus} == {"", "ru", "es", "pt", "de"}
    tree = both.discord.client.tree
    payload = await tree.get_command("new").get_translated_payload(tree, tree.translator)
    assert set(payload["description_localizations"]) == {"ru", "es-ES", "es-419", "pt-BR", "de"}
    assert not payload["name_localizations"]


def test_the_terminal_follows_the_systems_language(tmp_path):
    assert "1 palo" in spider_bot(tmp_path, "chat", text="/new", LANG="es_MX.UTF-8").stdout
