"""The page's requests to paste a position, and to name the cards that it shows."""

from itertools import islice
from typing import Annotated

from msgspec import Meta

from bot.features.positions.actions import NameCards, StudyPosition
from bot.features.positions.text import (
    first_table_text,
    how_to_name_text,
    other_suit_text,
    position_fault_text,
)
from bot.page.feature import PageFeature
from bot.page.frames import Answer, GameRequest, PageRequest
from bot.page.session import PageSession
from bot.wording.languages import N_
from bot.wording.quoting import unquoted
from engine.any_game import each_game
from engine.json_text import TableFileError
from engine.pasting.sketches import PositionError
from engine.pasting.written_cards import read_named_cards


class PositionAnswer(Answer):
    fault: str
    """What is wrong with the pasted position."""


class PositionRequest(PageRequest):
    answer_type = PositionAnswer

    text: str


class NameCardsRequest(GameRequest, tag="name"):
    cards: Annotated[str, Meta(max_length=200)]
    """The cards as they were typed. Empty drops the move that waits for them."""


async def _position(session: PageSession, request: PositionRequest) -> Answer:
    try:
        table, *others = islice(each_game(request.text.encode(errors="replace")), 2)
    except (PositionError, TableFileError) as error:
        return PositionAnswer(fault=unquoted(position_fault_text(error)))
    started = await session.act(request, StudyPosition(table))
    return await session.show(started, Answer(text=first_table_text()) if others else None)


async def _name_cards(session: PageSession, request: NameCardsRequest) -> Answer:
    cards = read_named_cards(request.cards, session.shown.view)
    if cards is None and request.cards:
        return Answer(text=how_to_name_text())
    if complaint := other_suit_text(session.shown, cards or []):
        return Answer(text=complaint)
    return await session.act_and_show(request, NameCards(cards or []))


PAGE = PageFeature(
    requests={PositionRequest: _position, NameCardsRequest: _name_cards},
    phrases={
        "nameRow": N_("Or type them all, from left to right"),
        "position": N_("A game from elsewhere"),
        "positionFile": N_("A table file, or a position as text"),
        "positionHelp": N_("A line for each column, or a grid"),
        "positionTooLong": N_(
            "That is too long for the page. Send a table file to me in the chat. I can't read "
            "pictures or other programs' saved games: type the position instead."
        ),
    },
)
