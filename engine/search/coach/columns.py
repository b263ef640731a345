"""Each distinct column is described once and given a number, so a table is a few numbers.

A move then changes two of them, and what the network makes of a column is worked out only once.
Numbers below `BARE` are columns with that many cards face down and none face up: 0 is a gap, and
any other has a card about to turn.
"""

from engine.search import kernel as k
from engine.search.compiling import Record, inner, mixed

BARE = 64


@inner
def _new_column(work: Record) -> int:
    number: int = work.column_count
    work.column_count += 1
    work.columns[number].valued_for = -1
    for card in range(64):
        work.with_card[number, card] = 0
    return number


@inner
def forget_columns(work: Record) -> None:
    work.column_count = 0
    for down in range(BARE):
        column = work.columns[_new_column(work)]
        column.key, column.down = mixed(down + 1), down
        column.family = column.key
        column.pair_costs = column.tangle = 0
        if down:
            column.pair_costs = work.costs[k.PAIR, k.BLANK]
            column.pair_costs += (down - 1) * work.costs[k.PAIR + k.BLANK, k.BLANK]
            column.tangle = 2 * down
        column.cost = column.pair_costs + work.costs[k.CURVE, min(column.tangle, 63)]
        column.cost += work.costs[k.DOWN, max(down - 1, 0)]


@inner
def with_card(work: Record, number: int, card: int) -> int:
    """The number of the column that this card makes on top of that one."""
    known: int = work.with_card[number, card]
    if known:
        return known
    made = _new_column(work)
    work.with_card[number, card] = made
    old, new = work.columns[number], work.columns[made]
    new.key, new.card, new.less_card, new.down = mixed(old.key + card), card, number, old.down
    new.cards, new.cards_up = old.cards | 1 << card, old.cards_up + 1
    if old.card - card == 1:
        new.head, new.run, new.runs, new.less_run = old.head, old.run + 1, old.runs, old.less_run
        new.links, new.near = old.links | 1 << card, old.near | 1 << card
    else:
        new.head, new.run, new.runs, new.less_run = card, 1, old.runs + 1, number
        new.links, new.near = old.links, ((1 << old.run) - 1) << old.card | 1 << card
    new.blocks, new.needs, new.family = old.blocks, old.needs, old.family
    if (old.card & 15) - (card & 15) != 1:
        new.blocks, new.family = old.blocks + 1, new.key
        new.needs |= 2 << (card & 15)

    under = k.BLANK if old.down and not old.card else old.card
    new.tangle = old.tangle + work.costs[k.TANGLE + under, card]
    new.pair_costs = old.pair_costs + work.costs[k.PAIR + under, card]
    new.pair_costs += work.costs[k.RUN, new.run] - work.costs[k.RUN, new.run - 1]
    new.cost = new.pair_costs + work.costs[k.CURVE, min(new.tangle, 63)]
    new.cost += work.costs[k.DOWN, new.down] + work.costs[k.END, card]
    return made
