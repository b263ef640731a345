"""Proving a loss, by visiting every table that can be reached, with every card known.

Each distinct column has a number, 0 being a gap, so a table is a short row: its columns, then how
many deals have been made. The search can stop and go on again.
"""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from engine.cards import RUN_LENGTH, Pile
from engine.position import Position
from engine.search.compiling import (
    BOOL,
    INT,
    Box,
    Record,
    box_type,
    compiled,
    inner,
    mixed,
    new_box,
)

_MOST_COLUMNS = 2**16 - 1
_MOST_WAITING = 2**19
_SLOTS = 2**22
_MOST_TABLES = _SLOTS * 3 // 4
_ROOM_FOR_ONE_TABLE = 4096
_DEALS = 15
"""Where a row holds the deals made."""

_COLUMN = np.dtype(
    [("key", "i8"), ("card", "i2"), ("run", "i2"), ("less_card", "u2"), ("less_run", "u2")],
    align=True,
)
_SPACE = np.dtype(
    [
        ("places", "i8"),
        ("deals_onto_gaps", "i8"),
        ("keeps_runs", "i8"),
        ("stock_size", "i8"),
        ("stock", "i8", (256,)),
        ("column_count", "i8"),
        ("columns", _COLUMN, (_MOST_COLUMNS,)),
        ("with_card", "u2", (_MOST_COLUMNS, 64)),
        ("table", "u2", (16,)),
        ("child", "u2", (16,)),
        ("waiting_count", "i8"),
        ("waiting", "u2", (_MOST_WAITING, 16)),
        ("seen_count", "i8"),
        ("seen", "i8", (_SLOTS,)),
    ],
    align=True,
)
_SPACE_BOX = box_type(_SPACE)


class Progress(IntEnum):
    UNFINISHED = 0
    LOST = 1
    NO_PROOF = 2
    """It met a win, or more tables than it has room for."""


@inner
def _new_column(space: Record, under: int, card: int, may_link: bool) -> int:
    space.column_count += 1
    number: int = space.column_count
    old, new = space.columns[under], space.columns[number]
    new.card, new.less_card = card, under
    if may_link and old.card - card == 1:
        new.run, new.less_run = old.run + 1, old.less_run
    else:
        new.run, new.less_run = 1, under
    new.key = mixed(old.key + card + 64 * new.run)
    return number


@inner
def _with_card(space: Record, under: int, card: int) -> int:
    if not space.with_card[under, card]:
        space.with_card[under, card] = _new_column(space, under, card, True)
    return int(space.with_card[under, card])


@inner
def _settled(space: Record, number: int) -> int:
    while not space.keeps_runs and space.columns[number].run == RUN_LENGTH:
        number = space.columns[number].less_run
    return number


@inner
def _share_of_key(space: Record, place: int, number: int, deals: int) -> int:
    """Once the stock is gone, a column's place no longer matters."""
    key: int = space.columns[number].key
    return mixed(key + place + 1) if deals * space.places < space.stock_size else key


@inner
def _key_of(space: Record, table: Record) -> int:
    key = mixed(table[_DEALS] + 1)
    for place in range(space.places):
        key += _share_of_key(space, place, table[place], table[_DEALS])
    return key


@inner
def _is_new(space: Record, key: int) -> bool:
    slot = key >> 24 & _SLOTS - 1
    while space.seen[slot]:
        if space.seen[slot] == key:
            return False
        slot = slot + 1 & _SLOTS - 1
    space.seen[slot] = key
    space.seen_count += 1
    return True


@inner
def _wait(space: Record, table: Record) -> None:
    for cell in range(16):
        space.waiting[space.waiting_count, cell] = table[cell]
    space.waiting_count += 1


@inner
def _try_change(space: Record, key: int, one: int, as_one: int, other: int, as_other: int) -> None:
    """Two places get new columns. They may be the same place."""
    table, deals = space.table, space.table[_DEALS]
    key += _share_of_key(space, one, as_one, deals) - _share_of_key(space, one, table[one], deals)
    if other != one:
        key += _share_of_key(space, other, as_other, deals)
        key -= _share_of_key(space, other, table[other], deals)
    if _is_new(space, key):
        _wait(space, table)
        space.waiting[space.waiting_count - 1, one] = as_one
        space.waiting[space.waiting_count - 1, other] = as_other


@inner
def _try_moves(space: Record, has_stock: bool) -> None:
    table, key = space.table, _key_of(space, space.table)
    has_gap_been_tried = False
    for target in range(space.places):
        onto = space.columns[table[target]]
        if onto.run == RUN_LENGTH:  # It has been kept, and may be collected.
            _try_change(space, key, target, onto.less_run, target, onto.less_run)
        if not onto.card and has_gap_been_tried and not has_stock:
            continue
        has_gap_been_tried |= not onto.card
        for source in range(space.places):
            column = space.columns[table[source]]
            least, most = 1, int(column.run)
            if onto.card:
                least = (onto.card & 15) - (column.card & 15)
                most = min(least, most) if least > 0 else least - 1
            for count in range(least, most + 1):
                left, grown = int(table[source]), int(table[target])
                for above in range(count - 1, -1, -1):
                    left = int(space.columns[left].less_card)
                    grown = _with_card(space, grown, column.card + above)
                left, grown = _settled(space, left), _settled(space, grown)
                _try_change(space, key, source, left, target, grown)


@inner
def _may_deal(space: Record) -> bool:
    """With fewer cards than columns, gaps do not keep the deal back."""
    has_gap = False
    for place in range(space.places):
        has_gap |= space.table[place] == 0
    if space.deals_onto_gaps or not has_gap:
        return True
    cards = 0
    for place in range(space.places):
        column = space.columns[space.table[place]]
        while column.card and cards < space.places:
            cards += column.run
            column = space.columns[column.less_run]
    return bool(cards < space.places)


@inner
def _try_deal(space: Record, dealt: int) -> None:
    for place in range(space.places):
        number = int(space.table[place])
        if dealt + place < space.stock_size:
            number = _settled(space, _with_card(space, number, space.stock[dealt + place]))
        space.child[place] = number
    space.child[_DEALS] = space.table[_DEALS] + 1
    if _is_new(space, _key_of(space, space.child)):
        _wait(space, space.child)


@compiled(_SPACE_BOX, INT, INT, BOOL)
def _lay_card(box: Box, place: int, card: int, may_link: bool) -> None:
    """On the first table."""
    space = box[()]
    space.waiting[0, place] = _new_column(space, space.waiting[0, place], card, may_link)


@compiled(_SPACE_BOX, INT)
def _visit(box: Box, tables: int) -> int:
    space = box[()]
    for _ in range(tables):
        if not space.waiting_count:
            return Progress.LOST.value
        if (
            space.seen_count + _ROOM_FOR_ONE_TABLE > _MOST_TABLES
            or space.waiting_count + _ROOM_FOR_ONE_TABLE > _MOST_WAITING
            or space.column_count + _ROOM_FOR_ONE_TABLE > _MOST_COLUMNS
        ):
            return Progress.NO_PROOF.value
        space.waiting_count -= 1
        has_cards = False
        for cell in range(16):
            space.table[cell] = space.waiting[space.waiting_count, cell]
            has_cards |= cell < space.places and space.table[cell] > 0
        dealt = space.table[_DEALS] * space.places
        has_stock = dealt < space.stock_size
        if not has_stock and not has_cards:
            return Progress.NO_PROOF.value
        _try_moves(space, has_stock)
        if has_stock and _may_deal(space):
            _try_deal(space, dealt)
    return Progress.UNFINISHED.value


class Exhaustion:
    def __init__(self, position: Position) -> None:
        self._box = box = new_box(_SPACE)
        box["places"] = position.variant.columns
        box["deals_onto_gaps"] = position.variant.deals_onto_gaps
        box["keeps_runs"] = position.keeps_runs
        box["stock_size"] = len(position.stock)
        box["stock"][: len(position.stock)] = position.stock
        self._lay_out(position.face_down, position.face_up)
        box["waiting_count"] = 1

    def go_on(self, tables: int) -> Progress:
        """Visit up to this many more."""
        return Progress(_visit(self._box, tables))

    def _lay_out(self, face_down: Sequence[Pile], face_up: Sequence[Pile]) -> None:
        for place, (down, up) in enumerate(zip(face_down, face_up, strict=True)):
            for at, card in enumerate(down + up):
                _lay_card(self._box, place, card, at > len(down))
