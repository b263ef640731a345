"""Groups of people, and reading their tables."""

import re

from tests.support.tables import played, won_game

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
        quiet = next(
            n
            for n in range(99)
            if not played(won_game().restart(), actions[: n + 1]).last_step.effects
        )
        await person.play(actions[: quiet + 1])
        await person.say("/undo")
        actions = actions[quiet:]
    return await person.play(actions)
