"""/settings: language, theme, deck and kind of board."""

import math
import re
from dataclasses import replace

from bot.chat.boards import board_picture
from bot.chat.buttons import Keyboard, Style, rows
from bot.chat.command import Option
from bot.chat.commands.remind import remind
from bot.chat.context import Context
from bot.chat.game_words import did_you_mean
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.wording.languages import LANGUAGES, N_, _, use_language
from bot.wording.quoting import plain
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
"""For each field of the player: each word that sets it, with its label and its value."""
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
    choices = tuple((label, word) for word, (label, _value) in _CHOICES[field].items())
    return Option(name, summary, choices=choices)


SETTINGS_OPTIONS = (
    _option("language", N_("The language that I speak to you"), "language"),
    _option("theme", N_("The colours of the table"), "theme"),
    _option("deck", N_("The colours of the suits"), "four_colours"),
    _option("board", N_("Text suits screen readers and slow connections"), "text_board"),
    Option(
        "chance",
        N_("Show the chance to win with every board"),
        choices=(("on", "on"), ("off", "off")),
        template="chance {}",
    ),
    Option("remind", N_("When to nudge you, like 19:00 Berlin, or off"), template="remind {}"),
)


async def settings(context: Context) -> Reply:
    player = context.player
    looks, *reminder = re.split(r"\bremind(?:ers?)?\b", context.text.casefold(), maxsplit=1)
    if switch := _CHANCE.search(looks):
        player.shows_chance = switch[1] != "off"
        looks = _CHANCE.sub(" ", looks)
    for typed in looks.replace("pt-br", "pt").replace("-", " ").split():
        word = _OTHER_NAMES.get(typed, typed)
        if word in _WORDS:
            field = _WORDS[word]
            _label, value = _CHOICES[field][word]
            setattr(player, field, value)
            player.chose_theme |= field == "theme"
        elif word not in _FILLERS:
            complaint = _("I don't know “{word}”; try {example}.")
            example = f"/settings {did_you_mean(word, _WORDS) or 'dark'}"
            raise DeclinedError(complaint.format(word=plain(word), example=example))
    use_language(player.language or player.client_language)
    if reminder:
        context.request = replace(context.request, text=reminder[0].strip())
        return await remind(context)
    keyboard: Keyboard = ()
    for field, choices in _CHOICES.items():
        buttons = [
            context.button(f"✓ {_(label)}", "settings", word, style=Style.PRIMARY)
            if getattr(player, field) == value
            else context.button(_(label), "settings", word)
            for word, (label, value) in choices.items()
        ]
        keyboard += rows(buttons, max(3, math.ceil(len(buttons) / 2)))
    if player.shows_chance:
        chance = context.button(
            "✓ " + _("Chance bar"), "settings", "chance off", style=Style.PRIMARY
        )
    else:
        chance = context.button(_("Chance bar"), "settings", "chance on")
    reminders = context.button(_("Reminders…"), "remind")
    keyboard = (*keyboard[:-2], (*keyboard[-2], chance), (*keyboard[-1], reminders))
    sample = Game.new(WISP, 4, "settings").play(DEAL).play(DEAL).position.view()
    text = _("Your settings. Languages other than English are machine translations.")
    return Reply(text, board_picture(context, sample), keyboard, placement=Placement.IN_PLACE)
