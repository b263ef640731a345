"""/settings: language, theme, deck and kind of board."""

import math
import re
from dataclasses import replace
from typing import Any

from bot.chat.boards import board_picture
from bot.chat.buttons import Button, Keyboard, Style, rows
from bot.chat.command import Option, choices
from bot.chat.context import Context
from bot.chat.game_words import did_you_mean
from bot.chat.refusals import unknown_words
from bot.chat.replies import Placement, Reply
from bot.chat.viewer import Viewer
from bot.features.account.actions import ChangeSettings
from bot.features.reminders.chat import remind
from bot.wording.languages import LANGUAGES, N_, _, use_language
from engine.game import Game
from engine.moves import DEAL
from engine.variants import WISP

_CHOICES: dict[str, dict[str, tuple[str, object]]] = {
    "language": {"auto": (N_("Automatic"), "")}
    | {code.lower(): (name, code) for code, name in LANGUAGES.items()},
    "theme": {
        "light": (N_("Light"), "light"),
        "dark": (N_("Dark"), "dark"),
        "contrast": (N_("High contrast"), "contrast"),
    },
    "four_colours": {"four": (N_("Four colours"), True), "two": (N_("Two colours"), False)},
    "text_board": {"picture": (N_("Picture"), False), "text": (N_("Text"), True)},
}
"""For each field of `ChangeSettings`: each word that sets it, with its label and its value."""
_WORDS = {word: field for field, choices in _CHOICES.items() for word in choices}
_FILLERS = (
    "language",
    "theme",
    "deck",
    "board",
    "colours",
    "colors",
    "colour",
    "color",
    "high",
    "suits",
)
_CHANCE = re.compile(r"\b(?:chance|odds)(?: bar)?\b(?:\s+(on|off)\b)?")
_OTHER_NAMES = {"pt": "pt_br", "english": "en", "russian": "ru", "spanish": "es", "german": "de"}
_OTHER_NAMES |= {"portuguese": "pt_br", "4": "four", "2": "two"}
_OTHER_NAMES |= {name.casefold(): code.lower() for code, name in LANGUAGES.items()}


def _option(name: str, summary: str, field: str) -> Option:
    labelled = tuple((label, word) for word, (label, _value) in _CHOICES[field].items())
    return Option(name, summary, choices=labelled)


SETTINGS_OPTIONS = (
    _option("language", N_("The language that I speak to you"), "language"),
    _option("theme", N_("The colours of the table"), "theme"),
    _option("deck", N_("The colours of the suits"), "four_colours"),
    _option("board", N_("Text suits screen readers and slow connections"), "text_board"),
    Option(
        "chance",
        N_("Show the chance to win with every board"),
        choices=choices("on", "off"),
        template="chance {}",
    ),
    Option("remind", N_("When to nudge you, like 19:00 Berlin, or off"), template="remind {}"),
)


async def settings_command(context: Context) -> Reply:
    looks, *reminder = re.split(r"\bremind(?:ers?)?\b", context.text.casefold(), maxsplit=1)
    await context.act(_read_settings(looks))
    use_language(context.player.present_language)
    if reminder:
        context.request = replace(context.request, text=reminder[0].strip())
        return await remind(context)
    context.keeps_picture = True
    sample = Game.new(WISP, 4, "settings").play(DEAL).play(DEAL).position.view()
    text = _("Your settings. Languages other than English are machine translations.")
    return Reply(
        text, board_picture(context, sample), _keyboard(context), placement=Placement.IN_PLACE
    )


def _read_settings(text: str) -> ChangeSettings:
    values: dict[str, Any] = {}
    if switch := _CHANCE.search(text):
        values["shows_chance"] = switch[1] != "off"
    for typed in _CHANCE.sub(" ", text).replace("pt-br", "pt").replace("-", " ").split():
        word = _OTHER_NAMES.get(typed, typed)
        if setting := _WORDS.get(word):
            _label, values[setting] = _CHOICES[setting][word]
        elif word not in _FILLERS:
            raise unknown_words(word, f"/settings {did_you_mean(word, _WORDS) or 'dark'}")
    return ChangeSettings(**values)


def _keyboard(viewer: Viewer) -> Keyboard:
    def button(label: str, words: str, is_chosen: bool) -> Button:
        if is_chosen:
            return viewer.button(f"✓ {label}", "settings", words, style=Style.PRIMARY)
        return viewer.button(label, "settings", words)

    def buttons_for(setting: str) -> list[Button]:
        present = getattr(viewer.player, setting)
        return [
            button(_(label), word, value == present)
            for word, (label, value) in _CHOICES[setting].items()
        ]

    shows_chance = viewer.player.shows_chance
    chance = button(_("Chance bar"), "chance off" if shows_chance else "chance on", shows_chance)
    languages = buttons_for("language")
    return (
        *rows(languages, max(3, math.ceil(len(languages) / 2))),
        tuple(buttons_for("theme")),
        (*buttons_for("four_colours"), chance),
        (*buttons_for("text_board"), viewer.button(_("Reminders…"), "remind")),
    )
