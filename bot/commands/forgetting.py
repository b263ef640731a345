"""/forget: erasing a player. docs/privacy.md says what is kept until then."""

from functools import partial

from bot.commands.context import Context
from bot.commands.lifecycle import YES
from bot.contests import entries, ratings, schedule
from bot.contests.records import CONTEST, TABLE, Contest, Entry, Result, contest_space, entry_name
from bot.i18n import _
from bot.liveboards import CASUAL, board_name
from bot.messages import Reply, Style
from bot.players import ENTERED, Player, game_name
from bot.stats import STATS
from bot.storage.base import all_members
from bot.storage.records import DAMAGED, Transaction, transact

_AFTER_THE_CLOSE = 24 * 3600


async def forget(context: Context) -> Reply:
    if context.text.casefold().rstrip(".") != YES:
        question = _(
            "Erase your games, statistics, ratings and settings for good? /forget yes confirms."
        )
        erase = context.button(_("Erase everything"), "forget", YES, style=Style.DANGER)
        return Reply(question, buttons=((erase, context.button(_("Keep playing"), "board")),))
    services, records, key = context.services, context.records, context.request.user.key
    # Their own space goes last: if we stop halfway, it still lists what is left to erase.
    entered = [words.split() for words in await _empty(records, ENTERED)]
    for contest_id, _group in entered:
        work = partial(_withdraw, key, context.now)
        if contest := await transact(services.store, contest_space(contest_id), work):
            await schedule.refresh_posts(services, contest)
    for group in {group for _contest, group in entered}:
        await ratings.forget(services.store, group, key)
    player = context.player
    games = map(game_name, [player.casual, *player.contests])
    boards = map(board_name, [CASUAL, *(contest_id for contest_id, _group in entered)])
    for name in (STATS, *games, *boards, *await _empty(records, DAMAGED)):
        records.delete(name)
    context.player = Player(handled=player.handled, is_forgotten=True)
    context.saved = context.contest = None
    return Reply(
        _("Done: I have erased you. An attempt at a contest that is still open stays used."),
        in_place=True,
    )


async def _empty(records: Transaction, name: str) -> list[str]:
    """Take every member out of a sorted set, and return them."""
    members = [member for member, _score in await all_members(records.store, records.space, name)]
    for member in members:
        records.rank(name, member, None)
    return members


async def _withdraw(key: str, now: float, records: Transaction) -> Contest | None:
    """Returns the contest if its table is still on show."""
    contest, entry = await entries.contest_and_entry(records, key)
    records.delete(entry_name(key))
    records.rank(TABLE, key, None)
    if contest is None:
        return None
    if contest.starter == key:
        contest.starter = ""
        records.put(CONTEST, contest)
    if entry and contest.is_running(now):
        used = Entry(name="", group=entry.group, result=Result(over=True), disqualified=True)
        records.put(entry_name(key), used, contest.ends - now + _AFTER_THE_CLOSE)
    return None if contest.is_revealed else contest
