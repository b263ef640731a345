"""/history: the list of a player's games, opening one, and starring it."""

import re
from dataclasses import replace
from typing import Any

from bot.chat.boards import BoardDraft, board_reply
from bot.chat.buttons import Button, Keyboard, Style, rows
from bot.chat.choosing import Chosen
from bot.chat.command import Command, Option, choices
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.game_words import GAME_OPTIONS, did_you_mean, read_choice
from bot.chat.keyboards import permitted
from bot.chat.refusals import DeclinedError, unknown_words
from bot.chat.replies import Placement, Reply
from bot.chat.viewer import Viewer
from bot.core.refusals import Reason, RefusedError
from bot.core.snapshots import Permit, Snapshot
from bot.features.history.actions import GameList, ListGames, OpenGame, StarGame
from bot.features.history.text import row_result, row_title
from bot.players.history import GameState
from bot.wording.languages import N_, _
from bot.wording.names import kind_name
from bot.wording.times import date_text
from bot.wording.vocabulary import in_english
from engine.variants import VARIANTS

_EXAMPLE = "/history wins"
_PAGE_LENGTH = 9
_GAME_ID = re.compile(r"[0-9a-f]{8}|[a-z2-7]{12}")
_MARKS = {GameState.ON: "▶️", GameState.WON: "🟩", GameState.LOST: "⬜", GameState.ASIDE: "⏸"}
_STARRING = {"star": True, "unstar": False}
_FILTERS = {"wins": "only_wins", "contests": "only_contests", "starred": "only_starred"}
_OTHER_WORDS = {"win": "wins", "won": "wins", "contest": "contests", "ranked": "contests"}
_OTHER_WORDS |= {"stars": "starred", "⭐": "starred", "★": "starred"}
_OPTIONS = (
    Option("number", N_("Which game")),
    Option("only", N_("Which games to list"), choices=choices(*_FILTERS)),
    GAME_OPTIONS[0],
)


async def _history(context: Context) -> Reply:
    text = context.text.casefold().strip(".!? ")
    if _GAME_ID.fullmatch(text):
        try:
            return await _open(context, text)
        except RefusedError as refused:
            if refused.refusal.reason is not Reason.NO_LONGER_KEPT:
                raise
            return replace(
                await _list(context, ""), notice=context.wording.refusal(refused.refusal)
            )
    if number := re.fullmatch(r"#?(\d{1,7})\)?", text):
        return await _open(context, await _id_of_number(context, int(number[1])))
    if text in _STARRING:
        starred = await context.act(StarGame(_STARRING[text]))
        news = _("Starred, so it is kept for good.") if _STARRING[text] else ""
        return _opened_board(context, starred.game, news)
    return await _list(context, text)


async def _list(context: Context, text: str) -> Reply:
    wanted = _read_filters(in_english(text))
    listed = await context.act(wanted)
    if not listed.total:
        raise RefusedError(Reason.NO_GAME)
    placement = Placement.IN_PLACE if text else Placement.NEW
    keyboard = _list_buttons(context, wanted, listed)
    return Reply(
        _list_text(context, listed), buttons=keyboard, placement=placement, is_personal=True
    )


async def _id_of_number(context: Context, number: int) -> str:
    listed = await context.act(ListGames(page=number, page_length=1))
    if not listed.total:
        raise RefusedError(Reason.NO_GAME)
    if listed.page != number:
        text = _("You have no game {number}; /history numbers them from 1 to {count}.")
        raise DeclinedError(text.format(number=number, count=listed.total))
    return listed.rows[0][1].id


async def _open(context: Context, game_id: str) -> Reply:
    opened = await context.act(OpenGame(game_id))
    await context.activate(game_id)
    return _opened_board(context, opened.game)


def _opened_board(viewer: Viewer, game: Snapshot, news: str = "") -> Reply:
    """Show a game's board. One that lies aside unfinished offers more than playing on."""
    if game.is_over or Permit.REVIEW not in game.allowed:
        return board_reply(viewer, game, news)
    if game.counts_for_records:
        news += " " + _("After Review, Restart, Challenge or Export, this game will set no record.")
    ways_back = [
        (Permit.REPLAY, _("Replay"), "replay"),
        (Permit.REVIEW, _("Review"), "review"),
        (Permit.RESTART, _("Restart"), "restart"),
    ]
    onward = [viewer.game_button(game, _("Play on"), "board", style=Style.PRIMARY)]
    if not game.side:
        onward.append(viewer.game_button(game, _("Challenge a friend"), "challenge"))
    keyboard = (tuple(onward), permitted(viewer, game, ways_back), _keeping_row(viewer, game))
    return replace(board_reply(viewer, game, news), buttons=keyboard)


def _keeping_row(viewer: Viewer, game: Snapshot) -> tuple[Button, ...]:
    label, word = (f"★ {_('Unstar')}", "unstar") if game.is_starred else (f"☆ {_('Star')}", "star")
    return (
        viewer.game_button(game, label, "history", word),
        *permitted(viewer, game, [(Permit.EXPORT, _("Export"), "export")]),
        viewer.button(_("Your games"), "history"),
    )


def _amend_board(viewer: Viewer, game: Snapshot, draft: BoardDraft) -> None:
    if game.is_over and Permit.STAR in game.allowed:
        draft.keeping += _keeping_row(viewer, game)


def _read_filters(text: str) -> ListGames:
    chosen = Chosen(_EXAMPLE)

    def take_page(words: str) -> str:
        for page in re.finditer(r"\bpage ?([1-9]\d{0,5})\b", words):
            chosen.choose("page", int(page[1]), page[0])
        return re.sub(r"\bpage ?[1-9]\d{0,5}\b", " ", words)

    choice = read_choice(text, _EXAMPLE, take_page)
    if choice.seed or choice.scoring or _STARRING.keys() & choice.rest:
        raise unknown_words(text, _EXAMPLE)
    for word in (_OTHER_WORDS.get(word, word) for word in choice.rest):
        if word in _FILTERS:
            chosen[_FILTERS[word]] = True
        elif word != "all":
            near = did_you_mean(word, [*_FILTERS, *VARIANTS])
            raise unknown_words(word, f"/history {near}" if near else _EXAMPLE)
    return ListGames(choice.variant, choice.suits, page_length=_PAGE_LENGTH, **chosen)


def _write_filters(wanted: ListGames) -> str:
    """Write the words that `_read_filters` reads."""
    words = [wanted.variant and wanted.variant.key, wanted.suits]
    words += [word for word, field in _FILTERS.items() if getattr(wanted, field)]
    return " ".join([*map(str, filter(None, words)), f"page {wanted.page}"])


def _list_text(context: Context, listed: GameList) -> str:
    if not listed.rows:
        return _("None of your games is like that.")
    heading = _("Your games: {count}. Tap one, or send /history {number}.")
    lines = [heading.format(count=listed.found, number=listed.rows[0][0]), ""]
    for number, row in listed.rows:
        mark = " ◀" if row.id == context.player.active_game else ""
        date = date_text(row.at, context.now, context.player.zone)
        lines += [
            f"{number}) {_MARKS[row.state]} {row_title(row)}{mark}",
            f"{date} · {row_result(row)}",
        ]
    return "\n".join(lines)


def _list_buttons(viewer: Viewer, wanted: ListGames, listed: GameList) -> Keyboard:
    def button(label: str, changed: ListGames, *, is_chosen: bool = False) -> Button:
        return viewer.button(
            f"✓ {label}" if is_chosen else label, "history", _write_filters(changed)
        )

    games = [
        viewer.button(f"{n}) {kind_name(row.kind)}", "history", row.id) for n, row in listed.rows
    ]
    if len(games) == listed.total and _write_filters(wanted) == _write_filters(ListGames()):
        return rows(games, 3)
    first = replace(wanted, page=1)
    labels = {"only_wins": _("Wins"), "only_contests": _("Contests"), "only_starred": _("Starred")}
    filters = []
    for field, label in labels.items():
        change: dict[str, Any] = {field: not getattr(wanted, field)}
        filters.append(button(label, replace(first, **change), is_chosen=not change[field]))
    last_row = [
        button(arrow, replace(wanted, page=page))
        for arrow, page in (("◀", listed.page - 1), ("▶", listed.page + 1))
        if 1 <= page <= listed.pages
    ]
    if len(listed.variants) > 1 or wanted.variant:  # Each tap goes on to the next variant.
        cycle = [None, *listed.variants, None]
        following = cycle[cycle.index(wanted.variant) + 1] if wanted.variant in cycle else None
        name = wanted.variant.short_name if wanted.variant else _("All variants")
        last_row.insert(listed.page > 1, button(f"{name} ↻", replace(first, variant=following)))
    return *rows(games, 3), tuple(filters), *rows(last_row)


_COMMAND = Command(
    "history",
    N_("Your games: switch, look back, or play on"),
    _history,
    options=_OPTIONS,
    place=270,
    is_main=True,
    other_name="games",
    takes_names=True,
)

CHAT = ChatFeature(commands=(_COMMAND,), on_board=(_amend_board,))
