"""/join, /leave and /standings, a contest's links, and the replay of its best game."""

from dataclasses import replace

from bot.chat.boards import BoardDraft
from bot.chat.choosing import id_in, name_and_page
from bot.chat.command import Command, Option
from bot.chat.contest_messages import STANDINGS_PAGE, messages_for
from bot.chat.context import Context
from bot.chat.entering import alias_line, left_the_lobby, resignation_question, show_entry
from bot.chat.feature import ChatFeature
from bot.chat.links import link_or_command, share_buttons
from bot.chat.pages import page_buttons
from bot.chat.refusals import DeclinedError
from bot.chat.replays import replay_reply
from bot.chat.replies import Placement, Reply
from bot.chat.viewer import Viewer
from bot.core.actions import FollowSharedLink, Join, Leave
from bot.core.contest_reads import read_own_row, read_standings
from bot.core.groups import group_here, read_group
from bot.core.links import JOIN_PREFIX, SHARED_PREFIX
from bot.core.outcomes import PastDeal
from bot.core.platforms import CannotTellError
from bot.core.refusals import RefusedError
from bot.core.snapshots import Permit, Snapshot
from bot.core.values import ContestDetails
from bot.features.casual.chat import start_past_deal
from bot.features.ranked.actions import best_game, contests_in_view, require_tap_to_join
from bot.features.ranked.text import share_line
from bot.wording.contests import row_text
from bot.wording.languages import N_, _
from bot.wording.quoting import plain

_WHICH = Option("which", N_("A page number, or daily"))


async def _join(context: Context) -> Reply:
    """Join the group's contest, or the one that a button names."""
    join = Join(context.origin, id_in(context.text, "/join"))
    return await show_entry(context, await context.act(join))


async def _leave(context: Context) -> Reply:
    try:
        await context.act(Leave(context.origin))
    except RefusedError as refused:
        contest_id = refused.refusal.contest_id
        if contest_id not in context.player.contests:
            raise
        await context.activate(contest_id)
        return resignation_question(context, await context.look(Permit.MOVE))
    return left_the_lobby()


async def _follow_link(context: Context, action: Join | FollowSharedLink) -> Reply:
    try:
        found = await context.act(action)
    except CannotTellError:
        await require_tap_to_join(context.services.core, action.contest_id)
        text = _("I can't see who is in that group. Tap Join there once more, or send /join there.")
        raise DeclinedError(text) from None
    if isinstance(found, PastDeal):
        return await start_past_deal(context, found)
    return await show_entry(context, found)


async def _standings(context: Context) -> Reply:
    core, key = context.services.core, context.user.key
    words = context.text.casefold().split()
    which, number = name_and_page(words, "/standings daily 2")
    contest = await _contest_named(context, which)
    group = await group_here(core, context.chat)
    if not context.chat.is_group and (own := await read_own_row(core, contest, key)):
        group = await read_group(core, own.entry.group)
    page = await read_standings(core, contest, STANDINGS_PAGE, number, key)
    reply = await messages_for(context.services, contest, group, context.chat).standings(page)
    text = reply.text
    if page.own and page.own.entry.name:
        text += "\n" + _("You: {row}").format(row=row_text(contest, page.own))
    if alias := alias_line(context, contest.is_worldwide):
        text += f"\n{alias}"
    arrows = page_buttons(context, page, "standings", contest.id)
    buttons = (*reply.buttons, arrows) if arrows else reply.buttons
    placement = Placement.IN_PLACE if which and len(words) > 1 else Placement.NEW
    return replace(reply, text=text, buttons=buttons, placement=placement)


async def _contest_named(context: Context, which: str) -> ContestDetails:
    """The contest that a word means: an id, "daily", "tournament", or with none, the likeliest."""
    for contest in await contests_in_view(context.tx, context.chat):
        if which in ("", contest.id, "daily" if contest.day else "tournament"):
            return contest
    own = [] if context.chat.is_group else context.player.contests
    if which in ("", "daily", "tournament", *own):
        raise DeclinedError(_("There are no standings yet. Try /daily, or /tournament start."))
    complaint = _("I don't know “{word}”; try /standings, /standings daily or /standings 2.")
    raise DeclinedError(complaint.format(word=plain(which)))


async def _best(context: Context) -> Reply:
    """Answer the button under a result. The answer is private, so that a crowd can tap it."""
    best = await best_game(context.tx, id_in(context.text, "/standings"))
    if best is None:
        raise DeclinedError(_("That game is no longer kept."))
    name, game = best
    text = _("The best game, by {name}").format(name=plain(name))
    is_reachable = await context.messenger.can_reach(context.user)
    return replay_reply(context, game, Reply(text, private=is_reachable))


def _amend_board(viewer: Viewer, game: Snapshot, draft: BoardDraft) -> None:
    if game.is_over and not game.is_casual and not game.side:
        draft.onward.append(viewer.button(_("Standings"), "standings", game.id))
    if game.contest and game.placing:
        services, platform, payload = viewer.services, viewer.chat.platform, SHARED_PREFIX + game.id
        line = share_line(viewer.wording, game.contest, game.view)
        link = link_or_command(services, platform, payload)
        draft.text.results += [_("To share:"), f"{line} {link}"]
        draft.extras += share_buttons(services, platform, _("Share"), payload, line)


CHAT = ChatFeature(
    commands=(
        Command("join", N_("Join the group's tournament"), _join, place=230, takes_names=True),
        Command("leave", N_("Leave a race or a tournament"), _leave, place=240, words=()),
        Command(
            "standings",
            N_("Show a contest's table"),
            _standings,
            options=(_WHICH,),
            place=250,
            takes_names=True,
            anonymous=True,
        ),
        Command("best", "", _best, takes_names=True),
    ),
    links={JOIN_PREFIX: _follow_link, SHARED_PREFIX: _follow_link},
    on_board=(_amend_board,),
)
