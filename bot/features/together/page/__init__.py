"""The group's shared game on the page: opening it, and the requests that only it has."""

from dataclasses import replace
from functools import partial
from typing import Literal

from bot.core.actions import Origin
from bot.core.groups import is_member_of
from bot.core.links import TableTarget
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.snapshots import Snapshot
from bot.features.together import actions
from bot.features.together.page.presence import HoldRequest, hold, tell_who_is_here
from bot.features.together.text import deed_text, turn_text
from bot.page.feature import PageFeature
from bot.page.following import follow
from bot.page.frames import (
    Answer,
    CompanyJson,
    GameRequest,
    Identifier,
    JsonPart,
    PageRequest,
    TableJson,
)
from bot.page.session import PageSession, Visit, or_raise
from bot.players.identity import Chat, Owner
from bot.wording.languages import N_, _


class TogetherRequest(PageRequest):
    """Go to a group's table, and deal it a game unless one is on."""

    start: Identifier
    """As in a hello."""


class GroupTableJson(JsonPart):
    start: str
    group: str
    is_on: bool


class TablesAnswer(Answer):
    tables: list[GroupTableJson]


class TablesRequest(PageRequest):
    answer_type = TablesAnswer


class SeatRequest(GameRequest):
    change: Literal["sit", "leave", "turns", "free", "restart", "end"]


def _chat_of(session: PageSession, target: TableTarget, game: Snapshot | None) -> Chat:
    thread = target.channel or (game.company.thread if game and game.company else "")
    return Chat(session.user.platform, target.chat_id, is_group=True, thread=thread)


async def _enter(session: PageSession, target: TableTarget) -> tuple[Owner, Snapshot | None]:
    """Let a member of the group, and nobody else, act at its table. Returns its game, if any."""
    chat = _chat_of(session, target, None)
    if not target.chat_id or not await session.read(partial(is_member_of, chat=chat)):
        raise RefusedError(Reason.NOT_AT_THIS_TABLE)
    session.user, owner = await actions.at_table(session.play.services, session.user, chat)
    session.visit = Visit(target)
    found = await session.play.look(session.user, "", owner)
    has_none = isinstance(found, Refusal) and found.reason is Reason.NO_GAME
    return owner, None if has_none else or_raise(found)


async def _open(session: PageSession, target: TableTarget) -> Snapshot | None:
    if not target.chat_id:
        return None
    try:
        _owner, game = await _enter(session, target)
    except RefusedError as refused:
        if target.channel and refused.refusal.reason is Reason.NOT_AT_THIS_TABLE:
            return None  # An Activity, in a server that the bot is not in.
        raise
    if target.channel:
        is_here = game and game.company and game.company.thread == target.channel
        return game if game and is_here and not game.is_over else None
    if game is None:
        raise RefusedError(Reason.NO_TABLE)
    return game


async def _together(session: PageSession, request: TogetherRequest) -> Answer:
    target = TableTarget.from_text(request.start)
    owner, game = await _enter(session, target)
    if game and not game.is_over:
        return session.switch_to(game)
    origin = replace(session.origin, chat=_chat_of(session, target, game))
    has_turns = bool(game and game.company and game.company.takes_turns)
    start = actions.StartSharedGame(origin, owner, takes_turns=has_turns)
    return await session.act_and_show(request, start)


async def _tables(session: PageSession, _request: TablesRequest) -> Answer:
    tables = [
        GroupTableJson(
            start=TableTarget(chat_id=group.chat().id).text,
            group=group.title or _("Your group"),
            is_on=is_on,
        )
        for group, is_on in await session.read(actions.list_tables)
    ]
    return TablesAnswer(tables=tables)


async def _change_seats(session: PageSession, request: SeatRequest) -> Answer:
    origin = Origin(_chat_of(session, session.visit.target, session.shown))
    action = {
        "sit": actions.SitDown(),
        "leave": actions.SitDown(is_seated=False),
        "turns": actions.TakeTurns(origin),
        "free": actions.TakeTurns(origin, is_on=False),
        "restart": actions.RestartSharedGame(origin),
        "end": actions.EndSharedGame(origin),
    }[request.change]
    return await session.act_and_show(request, action)


async def _follow_table(session: PageSession) -> None:
    owner = session.shown.owner
    if owner and owner.is_group:
        with session.play.watch(owner) as changes, tell_who_is_here(session, owner):
            await session.refresh()
            await follow(session, changes)


def _add_company(_session: PageSession, game: Snapshot, table: TableJson) -> None:
    if company := game.company:
        last = company.recent[-1] if company.recent else None
        table.company = CompanyJson(
            mover=(last.name or _("Somebody")) if last else "",
            column=last.column if last else None,
            deed=deed_text(last) if last else "",
            turn="" if game.is_over else turn_text(company),
            takes_turns=company.takes_turns,
            is_seated=company.is_seated,
        )


PAGE = PageFeature(
    requests={
        TablesRequest: _tables,
        TogetherRequest: _together,
        SeatRequest: _change_seats,
        HoldRequest: hold,
    },
    opens=(_open,),
    while_showing=(_follow_table,),
    on_visited_table=(_add_company,),
    phrases={
        "alsoHere": N_("Also here: {names}"),
        "endTogether": N_("End it now"),
        "freeForAll": N_("Let anyone move"),
        "getUp": N_("Get up"),
        "sitDown": N_("Sit down"),
        "takeTurns": N_("Take turns"),
        "together": N_("One game for the whole group"),
        "togetherWarning": N_("This is the whole group's game."),
    },
)
