"""Groups of people, and reading their tables."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.support.tables import moves_to_a_quiet_one, won_game

DAY = 24 * 3600


def club(world, *names, platform=None):
    """A group and its members; the first is an admin."""
    group = world.group(platform=platform)
    people = [world.person(name, platform).belong_to(group, name == names[0]) for name in names]
    return group, *people


def table_of(text):
    return re.findall(r"(\d+)\) (\w+) – (.*)", text)


def places(text):
    return [f"{place} {name}" for place, name, _ in table_of(text)]


async def win(person, detour=False):
    actions = won_game().actions()
    if detour:
        opening = moves_to_a_quiet_one()
        await person.play(opening)
        await person.say("/undo")
        actions = actions[len(opening) - 1 :]
    return await person.play(actions)


async def finish_well(person, moves=30):
    """Far enough for a podium, in one message, and then give up."""
    await person.play(won_game().actions()[:moves])
    return await resign(person)


async def resign(person):
    return await person.tap((await person.say("/resign")).last, "Resign")


def moment(text, zone="UTC"):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


async def advance_to(world, text, zone="UTC"):
    """An hour at a time, so that each job runs close to when it is due."""
    while (left := moment(text, zone) - world.now) > 0:
        await world.advance(min(left, 3600))
