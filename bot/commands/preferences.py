"""/settings: language, theme, deck and kind of board."""

from bot.commands.boards import picture_of
from bot.commands.context import Context, DeclinedError, Option
from bot.commands.keyboards import rows
from bot.commands.options import did_you_mean
from bot.i18n import LANGUAGES, N_, _, use_language
from bot.messages import Keyboard, Reply, Style, plain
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
_WORDS = {word: field for field, choices in _CHOICES.items() for word in choices}
_FILLERS = ("language", "theme", "deck", "board", "colours", "colors", "colour", "color", "high")
_OTHER_NAMES = {"pt": "pt_br", "english": "en", "russian": "ru", "spanish": "es", "german": "de"}
_OTHER_NAMES |= {"portuguese": "pt_br", "4": "four", "2": "two"}
_OTHER_NAMES |= {name.casefold(): code.lower() for code, name in LANGUAGES.items()}


def _option(name: str, summary: str, field: str) -> Option:
    return Option(name, summary, choices=tuple((c[0], w) for w, c in _CHOICES[field].items()))


SETTINGS_OPTIONS = (
    _option("language", N_("The language that I speak to you"), "language"),
    _option("theme", N_("The colours of the table"), "theme"),
    _option("deck", N_("The colours of the suits"), "four_colours"),
    _option("board", N_("Text suits screen readers and slow connections"), "text_board"),
)


async def settings(context: Context) -> Reply:
    player = context.player
    for typed in context.text.casefold().replace("pt-br", "pt").replace("-", " ").split():
        word = _OTHER_NAMES.get(typed, typed)
        if word in _WORDS:
            setattr(player, _WORDS[word], _CHOICES[_WORDS[word]][word][1])
        elif word not in _FILLERS:
            complaint = _("I don't know “{word}”; try {example}.")
            example = f"/settings {did_you_mean(word, _WORDS) or 'dark'}"
            raise DeclinedError(complaint.format(word=plain(word), example=example))
    use_language(player.language or player.client_language)
    keyboard: Keyboard = ()
    for field, choices in _CHOICES.items():
        buttons = [
            context.button(f"✓ {_(label)}", "settings", word, style=Style.PRIMARY)
            if getattr(player, field) == value
            else context.button(_(label), "settings", word)
            for word, (label, value) in choices.items()
        ]
        keyboard += rows(buttons, max(3, -(-len(buttons) // 2)))
    sample = Game.new(WISP, 4, "settings").play(DEAL).play(DEAL).position.view()
    text = _("Your settings. Languages other than English are machine translations.")
    return Reply(text, picture_of(context, sample), keyboard, in_place=True)
