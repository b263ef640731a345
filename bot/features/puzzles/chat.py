"""/puzzle: one for yourself, or in a group, a race whose one message is edited as people finish."""

import contextlib
from dataclasses import replace

from bot.chat.boards import BoardDraft, board_reply
from bot.chat.buttons import Style
from bot.chat.command import Command, Option, choices
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.links import start_button
from bot.chat.replies import Placement, Reply, Tracked
from bot.chat.services import ChatServices
from bot.chat.viewer import Viewer
from bot.core.actions import Action
from bot.core.outcomes import Started
from bot.core.platforms import UnreachableError
from bot.core.snapshots import Snapshot
from bot.features.puzzles import actions
from bot.features.puzzles.actions import NextPuzzle, PractiseHabit
from bot.features.puzzles.records import PostPuzzleResult, PuzzleRace, change_race
from bot.features.puzzles.text import race_lines, race_title
from bot.players.games import Side
from bot.wording.languages import N_, _, present_language, speaking
from bot.wording.quoting import plain

_OWN, _RACE, _HABIT = "next", "race", "habit"
_WHICH = Option(
    "which",
    N_("Your next one, a race, or one from your games"),
    choices=choices(_OWN, _RACE, _HABIT),
)


async def _puzzle(context: Context) -> Reply:
    """Set a puzzle. Typed in a group it opens a race, unless they ask for their own next one."""
    word = context.text
    if word == _HABIT:
        return await _start(context, PractiseHabit())
    is_for_all = context.chat.is_group and word != _OWN and not context.request.tap
    if word == _RACE or is_for_all:
        opened = await context.act(actions.OpenPuzzleRace(context.chat, present_language()))
        return _race_post(context.services, opened.race)
    return await _start(context, NextPuzzle())


async def _start(context: Context, action: Action[Started]) -> Reply:
    started = await context.act(action)
    await context.activate(started.game.id)
    return replace(board_reply(context, started.game), placement=Placement.NEW)


def _amend_board(viewer: Viewer, game: Snapshot, draft: BoardDraft) -> None:
    if game.puzzle and game.is_over:
        which = _HABIT if game.side is Side.PUZZLE_OWN else _OWN
        draft.onward.append(viewer.button(_("Next puzzle"), "puzzle", which, style=Style.PRIMARY))
    elif game.puzzle and not draft.offer:
        draft.offer = viewer.game_button(game, _("Give up"), "resign")


def _race_post(services: ChatServices, race: PuzzleRace) -> Reply:
    """Make a race's message. It hides the table, which could be studied off the clock."""
    lines = [f"🧩 {race_title(race)}", *race_lines(race, plain)]
    payload = actions.PUZZLE_PREFIX + race.id
    button = start_button(services, race.chat.platform, _("Solve it"), payload)

    async def note_message(message: str) -> None:
        def note(race: PuzzleRace) -> None:
            race.message = message

        await change_race(services.core, race.id, note)

    return Reply("\n".join(lines), buttons=((button,),), role=Tracked(note_message))


async def _post_result(services: ChatServices, job: PostPuzzleResult) -> None:
    race = await actions.copy_race_result(services.core, job)
    messenger = services.messengers.get(race.chat.platform) if race else None
    if race and messenger and race.message:
        with speaking(race.language), contextlib.suppress(UnreachableError):
            post = replace(_race_post(services, race), quiet=True)
            await post.sent_as(await messenger.post(race.chat, post, race.message))


_COMMAND = Command(
    "puzzle",
    N_("Solve a short puzzle; in a group, race"),
    _puzzle,
    options=(_WHICH,),
    place=180,
    words=(_OWN, _RACE, _HABIT),
)
CHAT = ChatFeature(
    commands=(_COMMAND,),
    jobs={PostPuzzleResult: _post_result},
    links={actions.PUZZLE_PREFIX: _start},
    more_buttons=((N_("Puzzle"), "puzzle"),),
    on_board=(_amend_board,),
)
