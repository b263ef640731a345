"""A setting takes only the values that it can have."""

import pytest

from bot.play import ChangeSettings, ConfigureDaily, Reason, SetReminders
from tests.support.acting import ADMIN


@pytest.mark.parametrize(
    "action",
    [
        ChangeSettings(theme="nonsense"),
        ChangeSettings(language="tlh", theme="dark"),
        SetReminders("25:00"),
        SetReminders("19:00+02:00"),
        SetReminders("19:00", "Mars/Olympus"),
        ConfigureDaily(ADMIN, suits=3),
        ConfigureDaily(ADMIN, zone="../etc"),
        ConfigureDaily(ADMIN, post_at="noon"),
    ],
)
async def test_a_value_that_is_not_valid_is_refused(ann, action):
    before = await ann.profile()
    assert await ann.refused(action) is Reason.BAD_SETTING
    assert await ann.profile() == before


@pytest.mark.parametrize(
    ("words", "language", "theme"),
    [
        ("theme auto", "en", ""),
        ("auto theme", "en", ""),
        ("auto", "", "dark"),
        ("language auto theme light", "", "light"),
        ("language auto theme auto", "", ""),
        ("High contrast.", "en", "contrast"),
    ],
)
async def test_a_value_goes_to_the_setting_that_is_named(chat, words, language, theme):
    ann = chat.person()
    await ann.say("/settings english dark")
    await ann.say(f"/settings {words}")
    profile = await ann.profile()
    assert (profile.language, profile.theme) == (language, theme)


async def test_discords_theme_field_leaves_the_language_alone(discord):
    ann = discord.person()
    await ann.user.slash("settings", language="en", theme="dark")
    await ann.user.slash("settings", theme="auto")
    profile = await ann.profile()
    assert (profile.language, profile.theme) == ("en", "")
