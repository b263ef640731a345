"""/puzzle: one for yourself, or in a group, a race on the same one."""

from dataclasses import replace

from bot.chat.boards import board_reply
from bot.chat.context import Context
from bot.chat.puzzle_posts import race_post
from bot.chat.replies import Placement, Reply
from bot.play.actions import EnterPuzzleRace, NextPuzzle, OpenPuzzleRace
from bot.play.outcomes import Started
from bot.wording.languages import present_language

_OWN, _RACE = "next", "race"


async def puzzle(context: Context) -> Reply:
    """Typed in a group it is a race, unless they ask for their own next one."""
    word = context.text.casefold().rstrip(".")
    context.note_ignored("" if word in (_OWN, _RACE) else context.text)
    is_for_all = context.chat.is_group and word != _OWN and not context.request.tap
    if word == _RACE or is_for_all:
        opened = await context.act(OpenPuzzleRace(context.chat, present_language()))
        return race_post(context.services, opened.race)
    return await _show(context, await context.act(NextPuzzle()))


async def enter_puzzle_race(context: Context, race_id: str) -> Reply:
    return await _show(context, await context.act(EnterPuzzleRace(race_id)))


async def _show(context: Context, started: Started) -> Reply:
    await context.activate(started.game.id)
    return replace(board_reply(context, started.game), placement=Placement.NEW)
