"""Start times, dates and lengths as people type them. It is noon on Monday 15 March 2027."""

import itertools
import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.chat.refusals import DeclinedError
from bot.core.values import Group
from bot.features.tournaments.chat.times import read_timing
from bot.wording.languages import speaking
from tests.support.contests import advance_to, club, moment

ZONE = "Europe/Berlin"
NOW = moment("2027-03-15T12:00", ZONE)


def read(words):
    """The local start, the length in minutes, and the words that are left."""
    timing = read_timing(words, Group(key="", zone=ZONE), NOW)
    start = timing.starts_at and datetime.fromtimestamp(timing.starts_at, ZoneInfo(ZONE))
    return start and f"{start:%d %H:%M}", timing.length and timing.length / 60, timing.rest.split()


@pytest.mark.parametrize(
    ("words", "start", "minutes"),
    [
        ("1h30", None, 90),
        ("1 hour and 30 minutes", None, 90),
        ("1,5h", None, 90),
        ("for 20h30", None, 1230),
        ("at 20h30", "15 20:30", None),
        ("at 20h", "15 20:00", None),
        ("20.00", "15 20:00", None),
        ("tomorrow 20.03", "16 20:03", None),
        ("20.03 20:00", "20 20:00", None),
        ("18:00 to 20:00", "15 18:00", 120),
        ("from 10pm until 1am", "15 22:00", 180),
        ("sunday 28 march 01:00-04:00", "28 01:00", 120),
        ("until 14:00", None, 120),
        ("09:00", "16 09:00", None),
        ("monday 09:00", "22 09:00", None),
        ("tomorrow to at 20:00", "16 20:00", None),
        ("in 2h for 30m", "15 14:00", 30),
    ],
)
def test_a_phrase_is_read(words, start, minutes):
    assert read(words) == (start, minutes, [])


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("today 09:00", "“today 09:00” has already passed"),
        ("14.03.2027 20:00", "has already passed"),
        ("18:00 20:00", "“20:00” contradicts"),
        ("30m 2h", "contradicts"),
        ("2h race 30m", "“30m” contradicts"),
        ("18:00 to 20:00 3h", "“20:00” contradicts"),
        ("friday saturday 20:00", "“saturday” contradicts"),
        ("tomorrow friday 20:00", "“friday” contradicts"),
        ("20.03 21.03 20:00", "“21.03” contradicts"),
        ("in 2h 20:00", "“2h” contradicts"),
        ("20.03", "“20:03” or “2027-03-20”"),
        ("20.03 to 22.03", "“20:03” or “2027-03-20”"),
        ("sun 20:00", "“sunday” or “sun scoring”"),
        ("to 20:00", "“at 20:00” or “until 20:00”"),
        ("20h30", "“20:30” or “20h30m”"),
        ("3/4 20:00", "“2027-04-03” or “2028-03-04”"),
        ("31.02. 20:00", "“31.02.”"),
        ("25:00", "“25:00”"),
        ("saturday", "At what time"),
        ("15d", "up to 14 days"),
    ],
)
def test_a_phrase_is_declined_for_its_cause(words, says):
    with pytest.raises(DeclinedError) as declined:
        read(words)
    assert says in str(declined.value).replace("\u2060", "")


def test_any_spelling_in_any_order_reads_the_same_and_leaves_the_other_words():
    days = ["20.03", "20.3.", "20.03.2027", "2027-03-20", "20/3", "3/20", "on 20 march", "sat"]
    days += ["march 20th", "20th of mar. 2027", "saturday, 20 march", "on saturday"]
    times = ["18:30", "at 18:30", "6:30pm", "6.30 p.m.", "at 18h30", "from 18:30"]
    lengths = ["90m", "90 min", "1h30", "1h 30m", "1.5 hours", "for 1h30m", "until 20:00"]
    chance = random.Random(0)
    for phrases in itertools.product(days, times, lengths):
        words = chance.sample([*phrases, "wisp", "race"], 5)
        start, minutes, rest = read(" ".join(words))
        assert (start, minutes, sorted(rest)) == ("20 18:30", 90, ["race", "wisp"]), words


def test_sun_is_the_scoring_unless_it_can_only_be_the_day():
    assert read("2 sun 1h") == (None, 60, ["2", "sun"])
    assert read("sun scoring at 20:00") == ("15 20:00", None, ["sun", "scoring"])
    assert read("sun tomorrow 20:00") == ("16 20:00", None, ["sun"])
    assert read("on sun 20:00") == ("21 20:00", None, [])


def test_days_and_months_are_read_in_the_players_language():
    for language, words in (("de", "20. märz"), ("ru", "20 марта"), ("es", "20 de marzo")):
        with speaking(language):
            assert read(f"{words} 18:00") == ("20 18:00", None, [])


@pytest.mark.parametrize("words", ["at 4", "to 2", "2,30m", "1.30h", "8-10pm", "20:00 utc+3"])
async def test_what_is_left_of_a_time_is_never_taken_for_something_else(chat, words):
    group, ann = club(chat, "Ann")
    assert (await ann.say(f"/tournament start {words}", group)).messages == []


async def test_an_hour_and_a_half_starts_now_and_extends(world):
    group, ann = club(world, "Ann")
    await ann.say("/tournament start 1h30", group)
    await ann.say("/tournament extend 1h30", group)
    await ann.say("/join", group)
    contest = (await ann.look()).contest
    assert (contest.starts, contest.ends) == (world.now, world.now + 3 * 3600)


async def test_discords_fields_say_which_is_the_time_and_which_the_length(discord):
    group, ann = club(discord, "Ann")
    await ann.member(group).slash(group[1], "tournament start", at="8h30", length="8h30")
    discord.now = moment("2027-01-15T08:30")
    await discord.advance(0)
    await ann.say("/join", group)
    assert (await ann.look()).contest.ends == moment("2027-01-15T17:00")


async def test_a_weekly_whose_first_hour_the_clocks_skip_keeps_the_hour_that_was_named(chat):
    chat.now = moment("2027-03-27T12:00", ZONE)
    group, ann = club(chat, "Ann")
    await ann.say("/daily Berlin", group)
    assert "03:30 CEST" in (await ann.say("/tournament start sunday 02:30 weekly 1h", group)).text
    await advance_to(chat, "2027-04-03T12:00")
    assert "Starts Sun, Apr 4, 02:30 CEST" in (await chat.posts(group))[-1].text
