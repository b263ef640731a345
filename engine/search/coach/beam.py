"""A beam search for the ways to the next new card.

A way ends by turning a card or winning. If there is none, it ends ready for a deal; and with the
stock gone, by completing a run. The network judges each way. The beam is steered by the hand-made
cost, corrected by what the network last thought along that line, and by these charges:

- for each move since the line last gained anything;
- for following such a move with one elsewhere, as it is usually there to prepare another;
- for each better table of the same family. Without that the beam fills with small variations on one
  greedy line, and loses the long, patient ones that decide games after the last deals.
"""

from engine.cards import RUN_LENGTH
from engine.search import kernel as k
from engine.search.coach.columns import BARE, with_card
from engine.search.coach.layout import MOST_SEEN
from engine.search.coach.network import PER_COST
from engine.search.coach.nodes import (
    NODE_BITS,
    add_node,
    add_way,
    by_score,
    charge_families,
    columns_of,
    has_room,
    is_new,
    judge,
    keep_lowest,
    must_fill,
)
from engine.search.coach.vectors import lowest_bit
from engine.search.compiling import Record, inner

NOTHING, TURN, DEAL, RUN = range(4)
"""What the ways of a search end with. A win counts as a turn."""

_MOST_PLIES = 80
_TRUST = 0.65
"""How much of the network's correction the beam is steered by."""

# In units of the hand-made cost, where a break of suit is about 170.
_IDLING, _WANDERING = 58, 750
_FAMILY_SPREAD = 5000
"""What a table is charged if the better ones of its family would fill the whole beam."""
_LENT_GAP = 100
"""Gaps are steered by as worth this much less, or the beam would seldom try using one."""
_WAY_MARGIN = 380
"""A way that costs this much more than another to the same card is not worth judging."""


@inner
def _list_moves(work: Record, node: int, splits: bool, fills_only: bool) -> int:
    """Fill ``work.moves``. Without ``splits``, a run is split only to join its own suit."""
    by_rank, free_cards, count = work.places_by_rank, 0, 0
    for rank in range(16):
        by_rank[rank] = 0
    for place in range(work.places):
        card = work.columns[work.tables[node, place]].card
        by_rank[card & 15] |= 1 << place
        free_cards |= 1 << card
    for source in range(work.places):
        column = work.columns[work.tables[node, source]]
        if not column.run:
            continue
        may_split = splits or free_cards >> column.card + 1 & (1 << column.run - 1) - 1
        for cards in range(1 if may_split else column.run, 0 if fills_only else column.run + 1):
            targets = by_rank[(column.card & 15) + cards]
            while targets:
                target, targets = lowest_bit(targets), targets & targets - 1
                onto = work.columns[work.tables[node, target]].card
                work.moves[count] = source << 8 | target << 4 | cards
                count += (cards == column.run) | splits | (onto - column.card == cards)
        if by_rank[0]:
            least = 1 if splits or fills_only else column.run
            for cards in range(least, column.run + (column.less_run != 0)):
                work.moves[count] = source << 8 | lowest_bit(by_rank[0]) << 4 | cards
                count += 1
    return count


@inner
def _try_move(
    work: Record, network: Record, parent: int, move: int, size: int, dealing: int
) -> int:
    """Add the move to the ways or to the children. Returns how many children there then are."""
    from_number = work.tables[parent, move >> 8]
    to_number = work.tables[parent, move >> 4 & 15]
    old_source, old_target = work.columns[from_number], work.columns[to_number]
    source, target, completed = from_number, to_number, 0
    for above in range((move & 15) - 1, -1, -1):
        source = work.columns[source].less_card
        target = with_card(work, target, old_source.card + above)
    while work.columns[target].run == RUN_LENGTH:
        target, completed = work.columns[target].less_run, completed + 1
    while work.columns[source].run == RUN_LENGTH:  # One that a Sun game had kept and covered.
        source, completed = work.columns[source].less_run, completed + 1
    node, new_source, new_target = work.nodes[parent], work.columns[source], work.columns[target]
    key = node.key - old_source.key - old_target.key + new_source.key + new_target.key
    if not is_new(work, key):
        return size

    child = work.children[size]
    child.parent, child.move, child.completed = parent, move, completed
    child.source, child.target, child.key = source, target, key
    child.family = node.family - old_source.family - old_target.family
    child.family += new_source.family + new_target.family
    is_wandering = (node.touched != 0) & (node.touched & columns_of(move) == 0)
    child.penalty = node.penalty + _IDLING + is_wandering * _WANDERING
    child.gaps = gaps = node.gaps + (source == 0) + (target == 0) - (to_number == 0)
    cost = node.cost + new_source.cost + new_target.cost - old_source.cost - old_target.cost
    cost += work.costs[k.GAPS, gaps] - work.costs[k.GAPS, node.gaps]
    child.cost = cost = cost + completed * work.costs[k.SINGLE, k.PER_RUN]
    if 0 < source < BARE or 0 < target < BARE or completed == node.runs_left:
        if not dealing:
            _offer_way(work, network, child)
        return size
    cost += child.penalty + gaps * _LENT_GAP - int(_TRUST / PER_COST * node.correction)
    work.heap[size] = cost << NODE_BITS | size
    return size + 1


@inner
def _offer_way(work: Record, network: Record, child: Record) -> None:
    lowest = work.lowest_way_costs[child.move >> 8]
    if child.cost < lowest + _WAY_MARGIN:
        work.lowest_way_costs[child.move >> 8] = min(child.cost, lowest)
        way = add_node(work, child)
        judge(work, network, way, 0)
        add_way(work, way)


@inner
def _run_beam(
    work: Record, network: Record, size: int, width: int, patience: int, splits: bool, dealing: int
) -> None:
    """From the first ``size`` tables of the beam, until nothing has improved for a while."""
    lowest, idle = k.NEVER, 0
    for _ in range(_MOST_PLIES):
        children, best_way = 0, work.best_way
        for at in range(size):
            if has_room(work, children):
                parent = work.beam[at]
                fills_only = bool(dealing) and must_fill(work, parent)
                for move in range(_list_moves(work, parent, splits, fills_only)):
                    children = _try_move(work, network, parent, work.moves[move], children, dealing)
        if children > width:
            charge_families(work, children, _FAMILY_SPREAD // width)
        size = keep_lowest(work, children, width)
        if not size:
            return
        idle += 1
        for at in range(size):
            work.beam[at] = number = add_node(work, work.children[work.beam[at]])
            node = work.nodes[number]
            if dealing or (work.is_cut and not node.touched):
                judge(work, network, number, dealing)
            if dealing and not must_fill(work, number):
                add_way(work, number)
            elif not dealing and node.cost < lowest:
                lowest, idle = node.cost, 0
        if work.best_way != best_way or (dealing and not work.way_count):
            idle = 0
        if idle >= patience or (work.way_count and not work.nodes[work.best_way].runs_left):
            break
    work.is_cut = 1


@inner
def _get_ready_to_deal(work: Record, network: Record, width: int) -> None:
    """Judge the best tables as about to be dealt on, and go on from them."""
    for node in range(work.node_count):
        work.heap[node] = by_score(work, node)
    size = keep_lowest(work, work.node_count, 2 * width)
    work.beam[size] = 0  # Dealing at once is always considered.
    work.seen_salt += 1
    kept = 0
    for at in range(size + 1):
        node = work.beam[at]
        if is_new(work, work.nodes[node].key):
            judge(work, network, node, 1)
            if not must_fill(work, node):
                add_way(work, node)
            work.beam[kept] = node
            kept += 1
    _run_beam(work, network, kept, 2 + width // 4, 1, False, 1)


@inner
def search(work: Record, network: Record, width: int, patience: int, splits: bool) -> None:
    """List the ways from the first table, and note what they end with."""
    work.node_count, work.way_count, work.best_way, work.is_cut = 1, 0, 0, 0
    work.seen_mask = 1023
    while work.seen_mask < min(256 * width, MOST_SEEN - 1):
        work.seen_mask += work.seen_mask + 1
    work.seen_salt += 1
    is_new(work, work.nodes[0].key)
    judge(work, network, 0, 0)
    work.beam[0] = 0
    for place in range(work.places):
        work.lowest_way_costs[place] = k.NEVER
    _run_beam(work, network, 1, width, patience, splits, 0)
    work.ending = TURN if work.way_count else DEAL if work.deals_left else RUN
    if work.ending == DEAL:
        _get_ready_to_deal(work, network, width)
    elif work.ending == RUN:
        for node in range(1, work.node_count):
            if work.nodes[node].runs_left < work.nodes[work.nodes[node].parent].runs_left:
                judge(work, network, node, 0)
                add_way(work, node)
    if not work.way_count:
        work.ending = NOTHING
