"""A puzzle race's one message in its group, which is edited as people finish."""

import contextlib
from dataclasses import replace

from bot.chat.links import PUZZLE_PAYLOAD, start_button
from bot.chat.messenger import UnreachableError
from bot.chat.replies import Reply, Tracked
from bot.chat.services import ChatServices
from bot.contests.puzzle_races import PostPuzzleResult, PuzzleRace, change_race
from bot.deals.puzzles import find_puzzle
from bot.players.keys import PUZZLES, player_space
from bot.players.puzzle_ratings import PuzzleStats
from bot.storage.records import load
from bot.wording.languages import _, speaking
from bot.wording.names import duration_text, moves_name
from bot.wording.puzzles import aim_text
from bot.wording.quoting import plain

_ROWS = 10


def race_post(services: ChatServices, race: PuzzleRace) -> Reply:
    """It does not show the table, which could be studied before the clock starts."""
    puzzle = find_puzzle(race.puzzle)
    lines = [
        "🧩 " + _("Puzzle race") + (f" · {aim_text(puzzle.aim)}" if puzzle else ""),
        _("Your clock starts when you tap. The fastest wins, with no hint. Open for a day."),
    ]
    for place, (name, result) in enumerate(race.finishers()[:_ROWS], 1):
        time, moves = duration_text(result.seconds), moves_name(result.moves)
        lines.append(f"{place}) {plain(name)} – {time}, {moves}")
    button = start_button(services, race.chat.platform, _("Solve it"), PUZZLE_PAYLOAD + race.id)

    async def note_message(message: str) -> None:
        def note(race: PuzzleRace) -> None:
            race.message = message

        await change_race(services.store, race.id, services.clock(), note)

    return Reply("\n".join(lines), buttons=((button,),), role=Tracked(note_message))


async def post_puzzle_result(services: ChatServices, job: PostPuzzleResult) -> None:
    stats = await load(services.store, player_space(job.user_key), PUZZLES, PuzzleStats)
    result = stats.races.get(job.race_id) if stats else None
    if result is None:
        return

    def note(race: PuzzleRace) -> None:
        if job.user_key in race.runners:
            race.runners[job.user_key].result = result

    race = await change_race(services.store, job.race_id, services.clock(), note)
    messenger = services.messengers.get(race.chat.platform) if race else None
    if race and messenger and race.message:
        with speaking(race.language), contextlib.suppress(UnreachableError):
            post = replace(race_post(services, race), quiet=True)
            await post.sent_as(await messenger.post(race.chat, post, race.message))
