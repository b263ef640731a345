"""The coach's table as one row of numbers, and how a search starts from it and plays on.

A row holds the size of the stock; then for each column its number of face-down cards, its face-up
cards and a 0; then the unseen cards, in the order in which they are guessed to show, and a 0.
"""

from engine.cards import RUN_LENGTH
from engine.search import kernel as k
from engine.search.coach.columns import BARE, forget_columns, with_card
from engine.search.coach.layout import MOST_COLUMNS
from engine.search.coach.network import prepare
from engine.search.coach.nodes import total_up
from engine.search.compiling import Record, inner


@inner
def read_table(work: Record, table: k.Array) -> None:
    """Make it the search's first table. `begin` or `show_cards` must follow."""
    if not BARE <= work.column_count < MOST_COLUMNS // 4:
        forget_columns(work)
    work.stock, at, cards = table[0], 1, 0
    for place in range(work.places):
        column, at = table[at] + 0, at + 1
        while table[at]:
            column, at, cards = with_card(work, column, table[at]), at + 1, cards + 1
        work.tables[0, place], at = column, at + 1
    count = 0
    while table[at + count]:
        count += 1
    for later in range(count):
        work.to_come[count - 1 - later] = table[at + later]
    work.unseen_count = count
    work.nodes[0].runs_left = (cards + count) // RUN_LENGTH


@inner
def write_table(work: Record, node: int, table: k.Array) -> None:
    table[0], at = work.stock, 1
    for place in range(work.places):
        column = work.columns[work.tables[node, place]]
        table[at], at = column.down, at + column.cards_up + 2
        table[at - 1] = 0
        for above in range(column.cards_up):
            table[at - 2 - above] = column.card
            column = work.columns[column.less_card]
    for later in range(work.unseen_count):
        table[at + later] = work.to_come[work.unseen_count - 1 - later]
    table[at + work.unseen_count] = 0


@inner
def count_unseen(work: Record) -> None:
    work.deals_left = (work.stock + work.places - 1) // work.places
    work.per_unseen = 1 / max(work.unseen_count, 1)
    for card in range(64):
        work.unseen[card] = 0
    for rank in range(16):
        work.unseen_ranks[rank] = 0
    for at in range(work.unseen_count):
        work.unseen[work.to_come[at]] += 1
        work.unseen_ranks[work.to_come[at] & 15] += 1
    total_up(work, 0)


@inner
def begin(work: Record, network: Record) -> None:
    """Get ready to judge the first table, or to search from it."""
    count_unseen(work)
    prepare(work, network)
    work.nodes[0].spent, work.nodes[0].lowest_cost = 0, work.nodes[0].cost


@inner
def show_cards(work: Record, node: int, dealing: int) -> None:
    """Make this table the first, deal on it if asked, and turn the cards that are due to turn."""
    runs_left = work.nodes[node].runs_left
    for place in range(work.places):
        column = work.tables[node, place] + 0
        is_dealt_on = dealing and work.stock > 0
        work.stock -= is_dealt_on
        while is_dealt_on or 0 < column < BARE:
            work.unseen_count -= 1
            column = with_card(work, column - (not is_dealt_on), work.to_come[work.unseen_count])
            is_dealt_on = False
            while work.columns[column].run == RUN_LENGTH:
                column, runs_left = work.columns[column].less_run, runs_left - 1
        work.tables[0, place] = column
    work.nodes[0].runs_left = runs_left
    if work.column_count >= MOST_COLUMNS // 4:
        write_table(work, 0, work.spare[:])
        read_table(work, work.spare[:])
