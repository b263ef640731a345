"""A beam search for the ways to the next new card.

A way ends by turning a card or winning. If there is none, it ends ready for a deal; and with the
stock gone, by completing a run. In each ply the hand-made cost picks some children, and the
network keeps the better half of those. A move that gains nothing is usually there to prepare
another in the same columns, so following it with one elsewhere is penalised.
"""

from engine.cards import RUN_LENGTH
from engine.search import kernel as k
from engine.search.coach.columns import BARE, forget_columns, with_card
from engine.search.coach.layout import (
    MOST_COLUMNS,
    MOST_SEEN,
    NETWORK_BOX,
    WORK_BOX,
)
from engine.search.coach.network import prepare
from engine.search.coach.nodes import (
    CERTAIN,
    NODE_BITS,
    add_node,
    add_way,
    by_score,
    columns_of,
    has_room,
    is_new,
    judge,
    keep_lowest,
    must_fill,
    total_up,
)
from engine.search.compiling import BOOL, INT, ROW, Box, Record, compiled, inner

NOTHING, TURN, DEAL, RUN = range(4)
"""What the ways of a search end with. A win counts as a turn."""

_MOST_PLIES = 80
_DEALING_PATIENCE = 2

# In units of the hand-made cost, where a break of suit is about 170.
_WANDERING = 600
_LENT_GAP = 100
"""Gaps are steered by as worth this much less, or the beam would seldom try using one."""
_WAY_MARGIN = 200
"""A way that costs this much more than another to the same card is not worth judging."""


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
    child.source, child.target = source, target
    child.penalty = node.penalty
    if node.touched and not node.touched & columns_of(move):
        child.penalty += _WANDERING
    gaps = node.gaps + (source == 0) + (target == 0) - (to_number == 0)
    cost = node.cost + new_source.cost + new_target.cost - old_source.cost - old_target.cost
    cost += work.costs[k.GAPS, gaps] - work.costs[k.GAPS, node.gaps]
    cost += completed * work.costs[k.SINGLE, k.PER_RUN]
    if 0 < source < BARE or 0 < target < BARE or completed == node.runs_left:
        if not dealing:
            _offer_way(work, network, child, cost)
        return size
    work.heap[size] = (cost + child.penalty + gaps * _LENT_GAP) << NODE_BITS | size
    return size + 1


@inner
def _offer_way(work: Record, network: Record, child: Record, cost: int) -> None:
    lowest = work.lowest_way_costs[child.move >> 8]
    if cost < lowest + _WAY_MARGIN:
        work.lowest_way_costs[child.move >> 8] = min(cost, lowest)
        way = add_node(work, child)
        judge(work, network, way, 0)
        add_way(work, way)


@inner
def _expand(
    work: Record, network: Record, parent: int, size: int, splits: bool, dealing: int
) -> int:
    """Try each move from a table. Without ``splits``, a run is split only to join its own suit."""
    fills_only = dealing and must_fill(work, parent)
    has_gap_been_tried = False
    for target in range(work.places):
        onto = work.columns[work.tables[parent, target]].card
        if fills_only if onto else has_gap_been_tried:
            continue
        has_gap_been_tried |= not onto
        for source in range(work.places):
            column = work.columns[work.tables[parent, source]]
            if onto:
                least = most = (onto & 15) - (column.card & 15)
                if least < 1 or least > column.run:
                    continue
                if least < column.run and not splits and onto - column.card != least:
                    continue
            else:
                least = 1 if splits or fills_only else max(column.run, 1)
                most = column.run - (column.less_run == 0)
            for count in range(least, most + 1):
                move = source << 8 | target << 4 | count
                size = _try_move(work, network, parent, move, size, dealing)
    return size


@inner
def _run_beam(
    work: Record, network: Record, size: int, width: int, patience: int, splits: bool, dealing: int
) -> None:
    """From the first ``size`` tables of the beam, until nothing has improved for a while."""
    best, idle = -2 * CERTAIN, 0
    for _ in range(_MOST_PLIES):
        children, best_way = 0, work.best_way
        for at in range(size):
            if has_room(work, children):
                children = _expand(work, network, work.beam[at], children, splits, dealing)
        children = keep_lowest(work, children, 2 * width)
        idle += 1
        for at in range(children):
            node = add_node(work, work.children[work.beam[at]])
            judge(work, network, node, dealing)
            work.heap[at] = by_score(work, node)
            if dealing and not must_fill(work, node):
                add_way(work, node)
            elif not dealing and work.nodes[node].score > best:
                best, idle = work.nodes[node].score, 0
        if work.best_way != best_way or (dealing and not work.way_count):
            idle = 0
        size = keep_lowest(work, children, width)
        if not size:
            return
        if idle >= patience or (work.way_count and not work.nodes[work.best_way].runs_left):
            break
    work.is_cut = 1


@inner
def _get_ready_to_deal(work: Record, network: Record, width: int) -> None:
    """Judge the best tables again, as about to be dealt on, and go on from them."""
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
    _run_beam(work, network, kept, width, _DEALING_PATIENCE, False, 1)


@compiled(WORK_BOX, NETWORK_BOX, ROW, INT)
def load(work_box: Box, network_box: Box, table: k.Array, stock: int) -> None:
    """Make the kernel's table, whose face-down cards are never read, the search's first."""
    work, network = work_box[()], network_box[()]
    deals_left = (stock + work.places - 1) // work.places
    if not BARE <= work.column_count < MOST_COLUMNS // 4 or deals_left != work.deals_left:
        work.deals_left = deals_left
        forget_columns(work)
    start, cards = k.LENGTHS + 2 * work.places, stock
    for place in range(work.places):
        length, down = table[k.LENGTHS + place], table[k.LENGTHS + work.places + place]
        column = min(down, BARE - 1)
        for at in range(start + down, start + length):
            card = table[at]
            column = min(column + 1, BARE - 1) if card == k.BLANK else with_card(work, column, card)
        work.tables[0, place] = column
        start, cards = start + length, cards + length
    work.unseen_count = 0
    for rank in range(1, RUN_LENGTH + 1):
        work.unseen_ranks[rank] = 0
        for suit in range(4):
            work.unseen_ranks[rank] += work.unseen[16 * suit + rank]
        work.unseen_count += work.unseen_ranks[rank]
    prepare(work, network)
    work.nodes[0].spent, work.nodes[0].runs_left = 0, cards // RUN_LENGTH
    total_up(work, 0)
    work.nodes[0].lowest_cost = work.nodes[0].cost
    work.node_count, work.way_count, work.best_way, work.is_cut = 1, 0, 0, 0


@compiled(WORK_BOX, NETWORK_BOX, INT)
def judge_first(work_box: Box, network_box: Box, dealing: int) -> float:
    """The value of the table that was loaded, as it stands."""
    work, network = work_box[()], network_box[()]
    judge(work, network, 0, dealing)
    return float(work.nodes[0].value)


@compiled(WORK_BOX, NETWORK_BOX, INT, INT, BOOL)
def search(work_box: Box, network_box: Box, width: int, patience: int, splits: bool) -> int:
    """List the ways from the table that was loaded, and return what they end with."""
    work, network = work_box[()], network_box[()]
    work.seen_mask = 1023
    while work.seen_mask < min(512 * width, MOST_SEEN - 1):
        work.seen_mask += work.seen_mask + 1
    work.seen_salt += 1
    is_new(work, work.nodes[0].key)
    judge(work, network, 0, 0)
    work.beam[0] = 0
    for place in range(work.places):
        work.lowest_way_costs[place] = k.NEVER
    _run_beam(work, network, 1, width, patience, splits, 0)
    if work.way_count:
        return TURN
    if work.deals_left:
        _get_ready_to_deal(work, network, width)
        return DEAL if work.way_count else NOTHING
    for node in range(work.node_count):
        if work.nodes[node].runs_left < work.nodes[work.nodes[node].parent].runs_left and node:
            add_way(work, node)
    return RUN if work.way_count else NOTHING


@compiled(WORK_BOX, INT, ROW, ROW, ROW)
def follow(work_box: Box, node: int, table: k.Array, spare: k.Array, moves: k.Array) -> int:
    """Play the way to a node on the kernel's table, in place. Returns how many ``moves`` it has."""
    work = work_box[()]
    count: int = work.nodes[node].spent
    for at in range(count - 1, -1, -1):
        moves[at], node = work.nodes[node].move, work.nodes[node].parent
    for at in range(count):
        k.play(table, spare, work.places, moves[at], table)
        for cell in range(len(table)):
            table[cell] = spare[cell]
    return count


@compiled(ROW, INT)
def free_blank(table: k.Array, places: int) -> int:
    """Where the kernel's table has a blank at the end of a column, or -1."""
    end: int = k.LENGTHS + 2 * places
    for place in range(places):
        end += table[k.LENGTHS + place]
        if table[k.LENGTHS + place] and table[end - 1] == k.BLANK:
            return int(end - 1)
    return -1
