"""A group's ratings and season as values. Only the chat shows them, so they are read there."""

import re
import uuid
from typing import NamedTuple

from bot.chat.requests import Request
from bot.chat.router import Router
from bot.play import User
from tests.support.acting import CLUB
from tests.support.workers import shared_workers


class Rated(NamedTuple):
    place: int
    name: str
    rating: int
    won: int
    played: int


async def leaderboard(play, chat=CLUB, period="all"):
    """Every row, best first. The period is "all" or "week"."""
    rows, page = [], 1
    while True:
        reply = await _ask(play, chat, f"/leaderboard {period} {page}")
        for place, name, *numbers in re.findall(_RATED, reply.text):
            rows.append(Rated(int(place), name, *map(int, numbers)))
        if not any(button.label.startswith("▶") for row in reply.buttons for button in row):
            return rows
        page += 1


async def rated_places(play, chat=CLUB, period="all"):
    """Each place and name, as in "1 Ann"."""
    return [f"{row.place} {row.name}" for row in await leaderboard(play, chat, period)]


async def group_streak(play, chat=CLUB):
    reply = await _ask(play, chat, "/leaderboard")
    return int(re.search(r"streak in days: (\d+)", reply.text)[1])


async def season(play, chat=CLUB):
    """The names and points of this month, best first."""
    reply = await _ask(play, chat, "/leaderboard season")
    return [(name, int(points)) for name, points in re.findall(r"\d+\) (\w+) – (\d+)", reply.text)]


async def champions(play, chat=CLUB):
    """The names and points of past months' champions, newest first."""
    reply = await _ask(play, chat, "/leaderboard season")
    found = re.findall(r"👑 .*: (\w+)\. Points: (\d+)", reply.text)
    return [(name, int(points)) for name, points in found]


_RATED = r"(\d+)\) (\w+) – (\d+) \(won (\d+) of (\d+)\)"


async def _ask(play, chat, text):
    router = Router(play.services.store, play.services.clock, shared_workers())
    reader = User(chat.platform, "reader", "Reader")
    reply = await router.handle(Request.typed(uuid.uuid4().hex, reader, chat, text))
    await router.play.close()
    assert reply.text, reply.notice
    return reply
