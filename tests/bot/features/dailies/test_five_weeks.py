"""Five friends, five weeks, and every message that makes their phones ring.

Run it with ``-s`` to read the group's chat as a member would.
"""

import random
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.contests import club, moment, win
from tests.support.tables import won_game

ZONE = "Europe/Berlin"
FIRST_DAY = date(2027, 3, 10)
"""The clocks change on 28 March, and a season ends on the 31st."""
HOLIDAY = range(23, 33)
"""The days on which nobody plays."""


class Phones:
    """Notes when each message that rings arrived, and what it said then."""

    def __init__(self, world, group, people):
        self.world, self.group, self.people = world, group, people
        self.rang, self.nudged, self._seen = [], [], set()

    async def look(self, *, is_answer=False):
        now = datetime.fromtimestamp(self.world.now, ZoneInfo(ZONE)).strftime("%m-%d %H:%M")
        chats = [(self.rang, await self.world.everything(self.group))]
        chats += [(self.nudged, await self.world.sent_to(person)) for person in self.people]
        for log, messages in chats:
            for message in messages:
                is_asked_for = is_answer and log is self.nudged
                if message.id not in self._seen and message.rings and not is_asked_for:
                    log.append((now, message))
                self._seen.add(message.id)

    async def wait_until(self, day, hour):
        await self.look(is_answer=True)
        while self.world.now < moment(f"{day}T{hour:02}:00", ZONE):
            await self.world.advance(3600)
            if datetime.fromtimestamp(self.world.now, ZoneInfo(ZONE)).hour in (
                2,
                3,
                8,
                9,
                10,
                19,
                hour,
            ):
                await self.look()


@pytest.mark.long
@pytest.mark.timeout(400)
async def test_a_group_hears_from_the_bot_once_a_day(world, known_deal):
    world.now = moment(f"{FIRST_DAY}T07:00", ZONE)
    group, *people = club(world, "Ann", "Bob", "Cy", "Dee", "Eve")
    ann, bob = people[:2]
    phones, chance = Phones(world, group, people), random.Random(1)
    await ann.say(f"/daily 09:00 {ZONE}", group)
    await bob.say("/settings remind 19:00 Berlin")
    for number in range(35):
        day = FIRST_DAY + timedelta(days=number)
        await phones.wait_until(day, 12)
        if number == 12:
            await world.restart()
        if number in HOLIDAY:
            continue
        if number == HOLIDAY.stop:
            await ann.say("/daily", group)
            await world.advance(0)
            await phones.look(is_answer=True)
        post = phones.rang[-1][1]
        for person in [ann, bob, chance.choice(people[2:])]:
            if person is bob and number == 5:
                continue
            await person.tap(post, "Play")
            if person is ann or (person is bob and number in (3, 4)):
                await win(person)
            else:
                await person.play(won_game().actions()[: chance.randrange(25, 40)])
        if number == 8:
            await ann.say("/leaderboard", group)
            await ann.say("/tournament start 2h", group)
            await bob.say("/join", group)
            await bob.say("/deal")
            await phones.look(is_answer=True)
            await phones.wait_until(day, 14)
    for when, message in phones.rang + phones.nudged:
        print(f"\n── {when} ──\n{message.text}\n{list(message.buttons)}")

    def on(number, hour):
        return f"{FIRST_DAY + timedelta(days=number):%m-%d} {hour}"

    farewell = HOLIDAY.start + 7
    expected = [on(number, "09:00") for number in (*range(farewell + 1), HOLIDAY.stop + 1)]
    expected += [on(8, "12:00"), on(8, "14:00"), on(HOLIDAY.stop, "12:00")]
    assert [when for when, _message in phones.rang] == sorted(expected)
    texts = {when: message.text for when, message in phones.rang}
    assert texts[on(0, "09:00")].startswith("🏆 Daily 2027-03-10")
    assert texts[on(1, "09:00")].startswith("Yesterday\n🥇 1) Ann – won")
    assert "Group streak in days: 19" in texts[on(19, "09:00")]
    assert [when for when in texts if "👑" in texts[when]] == ["04-01 09:00"]
    assert "Champion of March 2027: Ann" in texts["04-01 09:00"]
    assert texts[on(HOLIDAY.start + 1, "09:00")].startswith("🏆")
    assert texts[on(farewell, "09:00")].startswith("Nobody has played for a week")
    assert not any("Nobody has joined" in text for text in texts.values())
    ((when, nudge),) = [pair for pair in phones.nudged if "streak" in pair[1].text]
    assert (when, len(phones.nudged)) == (on(5, "19:00"), 1)
    assert "your streak of 2 days" in nudge.text
