"""A finished game as an animation: one's own, or the best of a contest."""

from bot.chat.context import Context
from bot.chat.refusals import DeclinedError
from bot.chat.replays import animation_task, replay_file
from bot.chat.replies import Reply
from bot.contests.contest import load_contest
from bot.contests.standings import page as rows_of
from bot.play import Replay
from bot.players.games import SavedGame
from bot.players.keys import game_name, player_space
from bot.storage.records import load
from bot.wording.languages import _
from bot.wording.names import game_title, moves_name
from bot.wording.quoting import plain


async def replay(context: Context) -> Reply:
    revealed = await context.act(Replay())
    view = revealed.view

    async def send(_context: Context, gif: bytes) -> Reply:
        caption = f"{game_title(view.variant, view.suits)} · {moves_name(view.moves)}"
        return Reply(caption, replay_file(gif))

    task = animation_task(revealed.whole_game, context.player.look, context.messenger.shape)
    return context.run_in_worker(task, send)


async def best(context: Context) -> Reply:
    """The button under a result. Its answer is private, so that a crowd can tap it."""
    store = context.services.store
    contest = await load_contest(store, context.text)
    first = await rows_of(store, contest.id, 0, 1) if contest and contest.is_revealed else []
    saved = None
    if contest and first:
        saved = await load(store, player_space(first[0].key), game_name(contest.id), SavedGame)
    if saved is None:
        raise DeclinedError(_("That game is no longer kept."))
    is_reachable = await context.messenger.can_reach(context.user)

    async def send(_context: Context, gif: bytes) -> Reply:
        text = _("The best game, by {name}").format(name=plain(first[0].entry.name))
        return Reply(text, replay_file(gif), private=is_reachable)

    task = animation_task(saved.game, context.player.look, context.messenger.shape)
    return context.run_in_worker(task, send)
