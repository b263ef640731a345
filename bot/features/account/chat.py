"""/stats, /settings and /forget."""

import math
import re
from dataclasses import replace
from itertools import pairwise

from bot.chat.boards import board_picture
from bot.chat.buttons import Button, Keyboard, Style, rows
from bot.chat.choosing import Chosen
from bot.chat.command import YES, Command, Option, choices
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.game_words import did_you_mean
from bot.chat.keyboards import new_game_row
from bot.chat.refusals import DeclinedError, unknown_words
from bot.chat.replies import Picture, Placement, Reply, theme_of
from bot.chat.viewer import Viewer
from bot.core.groups import daily_streak
from bot.core.profiles import read_profile
from bot.features.account.actions import ChangeSettings, Forget, ShowProgress
from bot.features.account.text import (
    daily_streak_text,
    habit_text,
    latest_texts,
    progress_dates,
    progress_in_words,
    progress_title,
    tally_lines,
    window_text,
)
from bot.features.reminders.chat import remind_command
from bot.players.progress import ProgressOverTime
from bot.support.languages import LANGUAGES
from bot.wording.contests import alias_text
from bot.wording.languages import N_, _, use_language
from bot.wording.quoting import plain
from engine.game import Game
from engine.moves import DEAL
from engine.variants import WISP
from renderers.chart import Series, render_chart

_CHOICES: dict[str, dict[str, tuple[str, object]]] = {
    "language": {"auto": (N_("Automatic"), "")}
    | {code.lower(): (name, code) for code, name in LANGUAGES.items()},
    "theme": {
        "auto": (N_("Automatic"), ""),
        "light": (N_("Light"), "light"),
        "dark": (N_("Dark"), "dark"),
        "contrast": (N_("High contrast"), "contrast"),
    },
    "four_colours": {"four": (N_("Four colours"), True), "two": (N_("Two colours"), False)},
    "text_board": {"picture": (N_("Picture"), False), "text": (N_("Text"), True)},
}
"""For each field of `ChangeSettings`: each word that sets it, with its label and its value."""
_SWITCHES = {"on": True, "off": False}
_SETTING_NAMES = {
    "language": "language",
    "theme": "theme",
    "board": "text_board",
    "chance": "shows_chance",
    "odds": "shows_chance",
    "name": "shows_name",
} | dict.fromkeys(("deck", "suits", "colours", "colors", "colour", "color"), "four_colours")
_FULL_NAMES = {"pt-br": "pt", "high contrast": "contrast", "chance bar": "chance", "-": " "}
_EXAMPLE = "/settings dark"
_OTHER_NAMES = {"pt": "pt_br", "english": "en", "russian": "ru", "spanish": "es", "german": "de"}
_OTHER_NAMES |= {"portuguese": "pt_br", "automatic": "auto", "4": "four", "2": "two"}
_OTHER_NAMES |= {name.casefold(): code.lower() for code, name in LANGUAGES.items()}


async def _stats(context: Context) -> Reply:
    profile = await read_profile(context.tx)
    stats, other_lines = profile.statistics, context.wording.profile_lines(profile)
    if not stats.tallies and other_lines:
        return Reply("\n".join(other_lines), is_personal=True)
    if not stats.tallies:
        raise DeclinedError(_("You have not played yet; start with /new."), new_game_row(context))
    daily = daily_streak_text(stats, await daily_streak(context.tx))
    parts = ["\n".join(tally_lines(key, totals)) for key, totals in sorted(stats.tallies.items())]
    shown = await context.act(ShowProgress())
    progress, habit, as_text = shown.progress, shown.habit, context.player.text_board
    opening = [habit_text(habit)] if habit else []
    if progress:
        opening.append(
            f"{progress_in_words(progress) if as_text else ''} {window_text(progress)}".strip()
        )
    text = "\n\n".join([plain(context.user.name), *opening, *parts, *other_lines, daily])
    practise = context.button(_("Practise it"), "puzzle", "habit", style=Style.PRIMARY)
    games = context.button(_("Your games"), "history")
    chart = _chart(context, progress) if progress and not as_text else None
    return Reply(text, chart, ((practise, games) if habit else (games,),), is_personal=True)


def _chart(context: Context, progress: ProgressOverTime) -> Picture:
    wins_name, accuracy_name = latest_texts(progress)
    png = render_chart(
        progress_title(progress),
        Series(wins_name, [point.win_rate for point in progress.points]),
        Series(accuracy_name, [point.accuracy for point in progress.points]),
        progress_dates(progress, context.now, context.player.zone),
        theme_of(context.player.look),
    )
    return Picture(png, progress_in_words(progress))


async def _forget(context: Context) -> Reply:
    if not context.is_confirmed:
        text = _("Erase your games, statistics, ratings and settings for good?")
        question = context.question(text, "/forget yes")
        erase = context.button(_("Erase everything"), "forget", YES, style=Style.DANGER)
        return Reply(question, buttons=((erase, context.button(_("Keep playing"), "board")),))
    await context.act(Forget())
    return Reply(
        _("Done: I have erased you. An attempt at a contest that is still open stays used."),
        placement=Placement.IN_PLACE,
    )


def _option(name: str, summary: str, field: str) -> Option:
    labelled = tuple((label, word) for word, (label, _value) in _CHOICES[field].items())
    return Option(name, summary, choices=labelled, template=f"{name} {{}}")


_OPTIONS = (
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
    Option(
        "name",
        N_("Show my name in the worldwide tables, instead of an alias"),
        choices=choices("on", "off"),
        template="name {}",
    ),
    Option("remind", N_("When to nudge you, like 19:00 Berlin, or off"), template="remind {}"),
)


async def _settings(context: Context) -> Reply:
    looks, *reminder = re.split(r"\bremind(?:ers?)?\b", context.text.casefold(), maxsplit=1)
    await context.act(_read_settings(looks))
    use_language(context.player.present_language)
    if reminder:
        context.request = replace(context.request, text=reminder[0].strip())
        return await remind_command(context)
    context.keeps_picture = True
    sample = Game.new(WISP, 4, "settings").play(DEAL).play(DEAL).position.view()
    text = _("Your settings. Languages other than English are machine translations.")
    if not context.player.shows_name and not context.chat.is_group:
        text += f" {alias_text(context.user.key)}"
    return Reply(
        text,
        board_picture(context, sample),
        _settings_keyboard(context),
        is_personal=True,
        placement=Placement.IN_PLACE,
    )


def _read_settings(text: str) -> ChangeSettings:
    """Read values, each of which may follow its setting's name. A switch's name alone is "on"."""
    for full, short in _FULL_NAMES.items():
        text = text.replace(full, short)
    words = [_OTHER_NAMES.get(word, word) for word in text.replace(",", " ").rstrip(". ").split()]
    chosen, named = Chosen(_EXAMPLE), ""
    for word, following in pairwise([*words, ""]):
        if word in _SETTING_NAMES:
            named = _SETTING_NAMES[word]
            if named not in _CHOICES and following not in _SWITCHES:
                chosen.choose(named, True, word)
            continue
        meant = [setting for setting in _CHOICES if word in _CHOICES[setting]]
        if word in _SWITCHES and named and named not in _CHOICES:
            chosen.choose(named, _SWITCHES[word], word)
        elif meant:
            setting = named if named in meant else meant[0]
            if _SETTING_NAMES.get(following) in meant and named not in meant:  # "auto theme"
                setting = _SETTING_NAMES[following]
            chosen.choose(setting, _CHOICES[setting][word][1], word)
        else:
            known = [value for values in _CHOICES.values() for value in values]
            raise unknown_words(word, f"/settings {did_you_mean(word, known) or 'dark'}")
        named = ""
    for word in words:
        if chosen and word in _SETTING_NAMES and _SETTING_NAMES[word] not in chosen:
            raise unknown_words(text, _EXAMPLE)
    return ChangeSettings(**chosen)


def _settings_keyboard(viewer: Viewer) -> Keyboard:
    def button(label: str, words: str, is_chosen: bool) -> Button:
        if is_chosen:
            return viewer.button(f"✓ {label}", "settings", words, style=Style.PRIMARY)
        return viewer.button(label, "settings", words)

    def buttons_for(setting: str) -> list[Button]:
        present = getattr(viewer.player, setting)
        return [
            button(_(label), word, value == present)
            for word, (label, value) in _CHOICES[setting].items()
            if (setting, word) != ("theme", "auto")  # In the chat, that is the light one.
        ]

    shows_chance = viewer.player.shows_chance
    chance = button(_("Chance bar"), "chance off" if shows_chance else "chance on", shows_chance)
    shows_name = viewer.player.shows_name
    name = button(_("Public name"), "name off" if shows_name else "name on", shows_name)
    languages = buttons_for("language")
    return (
        *rows(languages, max(3, math.ceil(len(languages) / 2))),
        tuple(buttons_for("theme")),
        (*buttons_for("four_colours"), chance),
        (*buttons_for("text_board"), name, viewer.button(_("Reminders…"), "remind")),
    )


_COMMANDS = (
    Command("stats", N_("Show your statistics"), _stats, place=280, words=()),
    Command(
        "settings",
        N_("Language, theme and deck"),
        _settings,
        options=_OPTIONS,
        place=290,
        is_main=True,
    ),
    Command("forget", N_("Erase all that I keep about you"), _forget, place=320, words=(YES,)),
)
CHAT = ChatFeature(commands=_COMMANDS, more_buttons=((N_("Settings"), "settings"),))
