"""Getting into a contest's game and out again: /join and /games."""

from dataclasses import replace

from bot.commands.access import this_group
from bot.commands.boards import show
from bot.commands.context import Context, DeclinedError
from bot.commands.keyboards import rows
from bot.contests import entries, posts, schedule, words
from bot.contests.groups import WORLD, group_of, load_group
from bot.contests.records import Contest, State, load_contest
from bot.i18n import _
from bot.messages import Reply
from bot.players import ENTERED, SavedGame, game_name
from bot.wording.names import game_title, moves_name

MAX_OPEN_CONTESTS = 12
_FINISHED_KEPT = 2


async def join(context: Context) -> Reply:
    contest_id = context.text or (await this_group(context)).tournament
    contest = await load_contest(context.services.store, contest_id)
    if contest is None or not contest.is_on(context.now):
        raise DeclinedError(_("No tournament is on. /tournament start opens one in a group."))
    return await take_part(context, contest)


async def take_part(context: Context, contest: Contest) -> Reply:
    """Enter them if need be, and show their one game in this contest."""
    services, user = context.services, context.request.user
    if contest.id in context.player.contests:
        return await _switch(context, contest.id)
    row = await entries.row_of(services.store, contest, user.key)
    group = row.entry.group if row else await _membership(context, contest)
    if context.request.chat.is_group and not await context.host.can_reach(user):
        # Nothing is used up yet: the attempt begins when they follow the link and see the board.
        button = posts.join_button(services, contest, await load_group(services.store, group))
        raise DeclinedError(_("You play in our private chat. Tap to open it."), ((button,),))
    await _make_room(context)
    entry = await entries.enter(services, contest.id, user, group)
    if entry is None:
        raise DeclinedError(_("It is too late to join this one."))
    if entry.result or entry.disqualified:
        raise DeclinedError(_("You have had your one attempt at this deal."))
    context.records.rank(ENTERED, f"{contest.id} {group}", context.now)
    if contest.state is State.LOBBY:
        await schedule.refresh_posts(services, contest, delay=5)
        return Reply(notice=_("You are in. Your board comes when the race starts."), private=True)

    saved = SavedGame.begin(contest.new_game())
    saved.id, saved.day, saved.practice = contest.id, contest.day, contest.friendly
    saved.proof = contest.proof
    saved.shown = contest.starts if contest.terms.race else context.now
    context.player.contests.append(contest.id)
    context.records.put(game_name(saved.id), saved)
    await context.save(await context.switch_to(saved.id) or saved)
    news = _("One attempt. Undo stops at a turned card or a deal. /games switches games.")
    return replace(show(context, saved, news), in_place=False)


async def games(context: Context) -> Reply:
    ids = list(filter(None, [context.player.casual, *context.player.contests]))
    if context.text in ids:
        return await _switch(context, context.text)
    if context.text.isdecimal() and 0 < int(context.text) <= len(ids):
        return await _switch(context, ids[int(context.text) - 1])
    if not ids:
        await context.game()
    lines, buttons = [_("Your games; /games 1 switches to the first:")], []
    for number, game_id in enumerate(ids, 1):
        saved = await context.records.get(game_name(game_id), SavedGame)
        if saved is None:
            continue
        contest, start = await load_contest(context.services.store, game_id), saved.game.opening
        kind = words.kind(contest) if contest else _("Casual")
        state = _("finished") if saved.is_over else moves_name(saved.game.moves)
        mark = " ◀" if game_id == context.player.active_game else ""
        lines.append(f"{number}) {kind} · {game_title(start.variant, start.suits)} · {state}{mark}")
        buttons.append(context.button(f"{number}) {kind}", "games", game_id))
    return Reply("\n".join(lines), buttons=rows(buttons, max(2, -(-len(buttons) // 5))))


async def _switch(context: Context, game_id: str) -> Reply:
    await context.switch_to(game_id)
    return show(context, await context.game())


async def _membership(context: Context, contest: Contest) -> str:
    """The group that they play for. A link can be passed on, so in private we ask the platform."""
    store, request = context.services.store, context.request
    if contest.home == WORLD:
        return WORLD
    if request.chat.is_group:
        group = await group_of(store, request.chat)
        if contest.venue(group.key):
            return group.key
    for venue in contest.venues:
        chat = (await load_group(store, venue.group)).chat()
        if chat.platform == request.user.platform and await context.host.is_member(
            chat, request.user
        ):
            return venue.group
    raise DeclinedError(_("This contest is only for members of its group."))


async def _make_room(context: Context) -> None:
    """Drop their older games whose contests have closed; an open one's game must stay."""
    player, closed = context.player, []
    for game_id in player.contests:
        contest = await load_contest(context.services.store, game_id)
        if contest is None or contest.settled:
            closed.append(game_id)
    if len(player.contests) - len(closed) >= MAX_OPEN_CONTESTS:
        complaint = _("You are in {limit} open contests, which is the limit.")
        raise DeclinedError(complaint.format(limit=MAX_OPEN_CONTESTS))
    for game_id in closed[:-_FINISHED_KEPT]:
        player.contests.remove(game_id)
        context.records.delete(game_name(game_id))
