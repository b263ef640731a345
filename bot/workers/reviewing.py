"""Having the workers review a game, in tasks so short that other searches can come between."""

import asyncio
import math
from collections.abc import Callable
from functools import partial

from bot.workers import searches
from bot.workers.pool import Urgency, Workers
from engine.coaching import Judgement, Review
from engine.game import Game
from engine.tactics import reviews

_PROGRESS_REPORTS = 6
"""Each is an edit of a message or an announcement on the page, so there are few."""


async def judge_game(
    workers: Workers, game: Game, on_progress: Callable[[float], object]
) -> Review:
    """Review a game for a player who is waiting. ``on_progress`` is told the share that is done."""
    turns = await asyncio.to_thread(reviews.turns_of, game)
    turns_to_a_report = math.ceil(len(turns) / _PROGRESS_REPORTS)
    judgements: list[Judgement] = []
    for count, turn in enumerate(turns, 1):
        judgements.append(await workers.run(partial(searches.judge, turn)))
        if count % turns_to_a_report == 0:
            on_progress(0.8 * count / len(turns))
    for number in reviews.costliest_turns(judgements):
        pinpoint = partial(searches.pinpoint, turns[number], judgements[number])
        judgements[number] = await workers.run(pinpoint)
    on_progress(0.9)
    last_chance = await workers.run(partial(searches.chance, game.position.view()))
    return reviews.review_of(turns, judgements, last_chance)


async def judge_when_idle(workers: Workers, game: Game) -> Review:
    """Find a game's accuracy and slips, a turn at a time, while no other search is waiting."""
    turns = await asyncio.to_thread(reviews.turns_of, game)
    judgements = [await workers.run(partial(searches.judge, turn), Urgency.IDLE) for turn in turns]
    return await asyncio.to_thread(reviews.review_of, turns, judgements, last_chance=0)
