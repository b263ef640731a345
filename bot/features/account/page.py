"""The page's requests for statistics and settings."""

from typing import Annotated

from msgspec import Meta

from bot.core.groups import daily_streak
from bot.core.profiles import read_profile
from bot.core.refusals import Reason, RefusedError
from bot.features.account.actions import ChangeSettings, Forget, ShowProgress
from bot.features.account.text import (
    daily_streak_text,
    habit_text,
    latest_texts,
    progress_in_words,
    progress_title,
    tally_lines,
    window_text,
)
from bot.features.reminders.actions import SetReminders
from bot.page import frames
from bot.page.feature import PageFeature
from bot.page.frames import Answer, JsonPart, PageRequest
from bot.page.session import PageSession, settings_json
from bot.players.progress import ProgressOverTime
from bot.wording.languages import N_


class ProgressJson(JsonPart):
    title: str
    in_words: str
    note: str
    wins: list[float]
    """The win rate at each point, oldest first."""
    accuracy: list[float | None]
    names: tuple[str, str]
    """Of the two lines."""
    span: tuple[int, int]
    """The times of the first point and the last, in seconds since 1970."""


class StatisticsJson(JsonPart):
    tallies: list[list[str]]
    """For each kind of game, a title and then its lines."""
    puzzles: str
    daily: str
    progress: ProgressJson | None
    habit: str


class StatisticsAnswer(Answer):
    statistics: StatisticsJson


class StatisticsRequest(PageRequest):
    answer_type = StatisticsAnswer


class SettingsAnswer(Answer):
    settings: frames.SettingsJson
    words: frames.WordsJson


class SettingsRequest(PageRequest):
    """Change the settings that are given, and leave the rest."""

    answer_type = SettingsAnswer

    language: frames.Identifier | None = None
    theme: frames.ThemeName | None = None
    four_colours: bool | None = None
    shows_chance: bool | None = None
    shows_name: bool | None = None
    reminder: Annotated[str, Meta(pattern=r"\A(([01]\d|2[0-3]):[0-5]\d)?\Z")] | None = None
    zone: Annotated[str, Meta(max_length=64)] = ""


class ForgetRequest(PageRequest):
    pass


async def _forget(session: PageSession, request: ForgetRequest) -> Answer:
    await session.act(request, Forget())
    raise RefusedError(Reason.SIGNED_OUT)


async def _statistics(session: PageSession, request: StatisticsRequest) -> Answer:
    profile = await session.read(read_profile)
    stats = profile.statistics
    streak = await session.read(daily_streak)
    shown = await session.act(request, ShowProgress())
    statistics = StatisticsJson(
        tallies=[tally_lines(key, totals) for key, totals in sorted(stats.tallies.items())],
        puzzles=" ".join(session.services.wording.profile_lines(profile)),
        daily=daily_streak_text(stats, streak),
        progress=_progress_json(shown.progress) if shown.progress else None,
        habit=habit_text(shown.habit) if shown.habit else "",
    )
    return StatisticsAnswer(statistics=statistics)


def _progress_json(progress: ProgressOverTime) -> ProgressJson:
    points = progress.points
    return ProgressJson(
        title=progress_title(progress),
        in_words=progress_in_words(progress),
        note=window_text(progress),
        wins=[point.win_rate for point in points],
        accuracy=[point.accuracy for point in points],
        names=latest_texts(progress),
        span=(points[0].at, points[-1].at),
    )


async def _settings(session: PageSession, request: SettingsRequest) -> Answer:
    change = ChangeSettings(
        request.language,
        request.theme,
        request.four_colours,
        request.shows_chance,
        shows_name=request.shows_name,
    )
    await session.act(request, change)
    if request.reminder is not None:
        await session.act(request, SetReminders(request.reminder, request.zone), "remind")
    return SettingsAnswer(
        settings=settings_json(await session.profile()),
        words=session.services.words(session.language),
        table=session.table(session.shown),
    )


PAGE = PageFeature(
    requests={StatisticsRequest: _statistics, SettingsRequest: _settings, ForgetRequest: _forget},
    phrases={
        "chanceBar": N_("Show the chance to win with every board"),
        "clock": N_("Show the clock"),
        "forget": N_("Erase my data"),
        "forgetWarning": N_("This erases all your games, statistics and ratings, for good."),
        "haptics": N_("Vibration"),
        "sounds": N_("Sounds"),
        "deck": N_("The colours of the suits"),
        "fourColours": N_("Four colours"),
        "language": N_("Language"),
        "machineTranslated": N_("Languages other than English are machine translations."),
        "noGamesYet": N_("Your statistics begin with your first move."),
        "practise": N_("Practise it"),
        "remindMe": N_("Remind me"),
        "reminders": N_("A nudge in the chat when your streak is at risk"),
        "remindersOff": N_("Never"),
        "settings": N_("Settings"),
        "showsName": N_("Show my name in the worldwide tables, instead of an alias"),
        "statistics": N_("Statistics"),
        "theme": N_("The colours of the table"),
        "twoColours": N_("Two colours"),
    },
)
