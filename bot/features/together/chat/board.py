"""The group's one board, and the job that keeps it up to date at its platform's pace.

Every tap is answered by itself, at once. The board is drawn apart from the taps, so it always shows
the newest table, however many moves were made while it waited.
"""

import logging

from bot.chat.buttons import PER_ROW, Button, Keyboard, Style, rows
from bot.chat.keyboards import MOVE_ROWS, offered_moves
from bot.chat.lost_channels import note_lost_channel
from bot.chat.messenger import MessengerError, UnreachableError
from bot.chat.replies import Board, Picture, Reply
from bot.chat.services import ChatServices
from bot.core.groups import read_group
from bot.core.links import TableTarget
from bot.core.refusals import Reason, Refusal
from bot.core.snapshots import Company, Snapshot
from bot.core.values import Group
from bot.features.together.actions.posts import change_post, read_post
from bot.features.together.actions.results import read_best
from bot.features.together.records import ShowTable, TablePost
from bot.features.together.text import counts_text, deed_text, name_text, turn_text
from bot.players.identity import Owner, User
from bot.players.live_boards import LiveGame
from bot.players.player import Look
from bot.support.ids import short_id
from bot.wording.languages import _, speaking
from bot.wording.names import action_label, board_labels, moves_name
from engine.moves import Move
from engine.tactics.merits import is_sideways
from renderers.bars import Bar, render_bars

log = logging.getLogger(__name__)

COMMAND = "together"
_EDIT_SECONDS = {"telegram": 3.5, "discord": 1.0}
"""The pause between two pictures. Telegram allows a group 20 messages and edits a minute."""
_REPOST_SECONDS = 3 * 60
"""A board this old is posted anew at the next move, since the bot cannot see a group's talk."""
_REPOST_IF_BURIED_SECONDS = {"telegram": 20, "discord": 20}
_RETRY_SECONDS = 10


def table_button(game: Snapshot, label: str, words: str, style: Style = Style.PLAIN) -> Button:
    """Make a button that any member may tap. It carries the game and revision that it was for."""
    return Button(label, COMMAND, f"{words} @{game.ref.stamp}", style=style)


def move_button(game: Snapshot, move: Move) -> Button:
    label = action_label(game.view, move)
    words = f"{move.source + 1} {move.target + 1} x{move.count}"
    return table_button(game, f"({label})" if is_sideways(game.view, move) else label, words)


def company_of(game: Snapshot) -> Company:
    assert game.company, "a group owns only shared games"
    return game.company


def board_of(services: ChatServices, group: Group, game: Snapshot) -> Reply:
    company, text = company_of(game), services.wording.describe(game)
    lines = [f"👥 {text.title}", " · ".join(map(deed_text, company.recent))]
    if game.is_over:
        lines.append(text.headline)
    elif game.is_stuck:
        lines.append(_("No moves left. Undo, or see Menu…."))
    else:
        lines.append(turn_text(company))
    if not (game.revision or game.is_over):
        lines.append(_("Tap a move, or send {example}.").format(example="/together 3 7"))
    return Reply(
        "\n".join(filter(None, lines)),
        Board(game.view, board_labels(), Look()),
        () if game.is_over else _keyboard(services, group, game),
        quiet=True,
        role=LiveGame(game.board_name, is_skippable=True, is_over=game.is_over),
    )


def _keyboard(services: ChatServices, group: Group, game: Snapshot) -> Keyboard:
    deal = _("Deal ({count})").format(count=game.view.deals_left)
    controls = [(deal, "deal"), (_("Hint"), "hint"), (_("Undo"), "undo"), (_("Any move…"), "any")]
    moves = offered_moves(game.view, MOVE_ROWS * PER_ROW, advising=True)
    middle = list(rows([move_button(game, move) for move in moves]))
    middle += [(Button("·", COMMAND, f"blank {row}"),) for row in range(len(middle), MOVE_ROWS)]
    last = [table_button(game, _("Menu…"), "menu")]
    if company_of(game).takes_turns:
        last.append(table_button(game, _("Sit down"), "sit", Style.PRIMARY))
    if game.view.is_open:
        last.append(table_button(game, _("Finish"), "finish"))
    chat = group.chat()
    launcher = services.launchers.get(chat.platform)
    if launcher and (table := launcher.button(chat, TableTarget(chat_id=chat.id))):
        last.append(table)
    return tuple(table_button(game, *control) for control in controls), *middle, tuple(last)


async def ending_of(services: ChatServices, group: Group, game: Snapshot) -> Reply:
    """The picture of who turned how many cards, and completed which runs."""
    shares, text = company_of(game).shares, services.wording.describe(game)
    best = await read_best(services.core, group.key, game.view)
    record = _("This group has won {won} of {played}.").format(won=best.won, played=best.played)
    if best.set_by == game.id:
        record += " 🏅 " + _("That is its best yet!")
    elif best.fewest_moves:
        record += " " + _("Its best with no hint: {moves}.").format(
            moves=moves_name(best.fewest_moves)
        )
    most = max(1, *(share.turned for share in shares))
    bars = [
        Bar(share.name or name_text(""), share.turned / most, counts_text(share), suits=share.runs)
        for share in shares
    ]
    picture = Picture(render_bars(text.headline, bars), "\n".join(text.results))
    again = table_button(game, _("Play again"), "new", Style.PRIMARY)
    buttons = (
        again,
        table_button(game, _("Review"), "review"),
        table_button(game, _("Restart"), "restart"),
    )
    return Reply("\n".join([text.headline, *text.results, record]), picture, (buttons,), quiet=True)


def digest_of(board: Reply) -> str:
    return short_id(board.text, repr(board.buttons))


async def show_table(services: ChatServices, job: ShowTable) -> float | None:
    """Edit the board, or post it at the foot of the chat. Returns when to look again, if ever."""
    group, post = (
        await read_group(services.core, job.group_key),
        await read_post(services.core, job.group_key),
    )
    platform, now = group.chat().platform, services.now
    if now < (allowed_at := min(post.edited_at, now) + _EDIT_SECONDS.get(platform, 0)):
        return allowed_at
    nobody = User(platform, "", "", member_of=group.key)
    game = await services.play.look(nobody, "", Owner(group.key, is_group=True))
    if isinstance(game, Refusal):
        return now + _RETRY_SECONDS if game.reason is Reason.STORE_DOWN else None
    try:
        with speaking(group.language):
            await _update(services, group, game, post)
    except UnreachableError as error:
        await note_lost_channel(services, group, error)
        return None
    except MessengerError as error:
        log.warning("A post to group %s failed: %s", group.key, error)
        return now + _RETRY_SECONDS
    post = await read_post(services.core, group.key)
    repost_at = None if game.is_over else _repost_time(post, platform)
    return min(filter(None, (company_of(game).turn_ends, repost_at)), default=None)


def _repost_time(post: TablePost, platform: str) -> float | None:
    """When a board that has been typed under is to come to the foot of the chat."""
    return post.posted_at + _REPOST_IF_BURIED_SECONDS.get(platform, 0) if post.is_buried else None


async def _update(services: ChatServices, group: Group, game: Snapshot, post: TablePost) -> None:
    chat, now = group.chat(company_of(game).thread), services.now
    messenger, board = services.messengers[chat.platform], board_of(services, group, game)
    is_same_game = post.game == game.id
    repost_at = _repost_time(post, chat.platform)
    is_buried = repost_at is not None and now >= repost_at
    if not is_same_game or post.shown != digest_of(board) or (is_buried and not game.is_over):
        is_old = now >= post.posted_at + _REPOST_SECONDS and post.revision != game.revision
        edits = post.message if is_same_game and not (is_buried or is_old) else ""
        message = await messenger.post(chat, board, edits)

        def note(latest: TablePost) -> None:
            if message != edits:
                latest.posted_at, latest.is_buried = now, False
            latest.has_ending &= is_same_game
            latest.game, latest.revision = game.id, game.revision
            latest.message, latest.shown, latest.edited_at = message, digest_of(board), now

        await change_post(services.core, group.key, note)
    if company_of(game).shares and not (is_same_game and post.has_ending):
        await messenger.post(chat, await ending_of(services, group, game))
        await change_post(services.core, group.key, lambda p: setattr(p, "has_ending", True))
