"""The tables that a search keeps: adding, judging and choosing among them."""

from engine.search import kernel as k
from engine.search.coach.layout import MOST_CHILDREN, MOST_COLUMNS, MOST_NODES
from engine.search.coach.network import PER_COST, value
from engine.search.compiling import Record, inner

CERTAIN = 20.0
"""The log-odds of a game that has been won."""
NODE_BITS = 20
"""An entry of the heap is a cost, shifted by this many bits, and then a number."""


@inner
def keep_lowest(work: Record, size: int, most: int) -> int:
    """Move the numbers in the lowest entries of the heap to the beam, and return how many."""
    heap, kept = work.heap[:], min(size, most)
    if size <= most:
        for at in range(size):
            work.beam[at] = heap[at] & (1 << NODE_BITS) - 1
        return size
    work.is_cut = 1
    for at in range(size // 2 - 1, -1, -1):
        k.sink(heap, size, at)
    for at in range(kept):
        work.beam[at] = heap[0] & (1 << NODE_BITS) - 1
        heap[0] = heap[size - at - 1]
        k.sink(heap, size - at - 1, 0)
    return kept


@inner
def by_score(work: Record, node: int) -> int:
    badness = work.nodes[node].penalty * PER_COST - work.nodes[node].score
    return int(badness * 65536) << NODE_BITS | node


@inner
def is_new(work: Record, key: int) -> bool:
    """A table may be forgotten, which only costs time. A new salt forgets them all."""
    slot, entry = key >> 24 & work.seen_mask, key + work.seen_salt
    if work.seen[slot] == entry:
        return False
    work.seen[slot] = entry
    return True


@inner
def judge(work: Record, network: Record, number: int, dealing: int) -> None:
    node = work.nodes[number]
    node.value = value(work, network, number, dealing) if node.runs_left else CERTAIN
    node.score = node.value - work.move_charge * node.spent


@inner
def add_way(work: Record, node: int) -> None:
    if not work.way_count or work.nodes[node].score > work.nodes[work.best_way].score:
        work.best_way = node
    work.ways[work.way_count] = node
    work.way_count += 1


@inner
def columns_of(move: int) -> int:
    return 1 << (move >> 8) | 1 << (move >> 4 & 15)


@inner
def add_node(work: Record, child: Record) -> int:
    number: int = work.node_count
    work.node_count += 1
    node, parent = work.nodes[number], work.nodes[child.parent]
    for place in range(work.tables.shape[1]):
        work.tables[number, place] = work.tables[child.parent, place]
    work.tables[number, child.move >> 8] = child.source
    work.tables[number, child.move >> 4 & 15] = child.target
    node.parent, node.move, node.spent = child.parent, child.move, parent.spent + 1
    node.runs_left = parent.runs_left - child.completed
    total_up(work, number)
    if node.cost < parent.lowest_cost:
        node.lowest_cost, node.penalty, node.touched = node.cost, 0, 0
    else:
        node.lowest_cost, node.penalty = parent.lowest_cost, child.penalty
        node.touched = columns_of(child.move)
    return number


@inner
def total_up(work: Record, number: int) -> None:
    key = cost = gaps = 0
    for place in range(work.places):
        column = work.tables[number, place]
        key += work.columns[column].key
        cost += work.columns[column].cost
        gaps += column == 0
    node = work.nodes[number]
    node.key, node.gaps = key, gaps
    node.cost = cost + work.costs[k.GAPS, gaps] - node.runs_left * work.costs[k.SINGLE, k.PER_RUN]


@inner
def must_fill(work: Record, node: int) -> bool:
    """Whether gaps keep the deal back. With fewer cards than columns, they do not."""
    if work.deals_onto_gaps or not work.nodes[node].gaps:
        return False
    cards = 0
    for place in range(work.places):
        column = work.columns[work.tables[node, place]]
        cards += column.down
        while column.card:
            cards += column.run
            column = work.columns[column.less_run]
    return bool(cards >= work.places)


@inner
def has_room(work: Record, children: int) -> bool:
    """For whatever one more table can add."""
    is_roomy: bool = (
        children + k.MOST_MOVES < MOST_CHILDREN
        and work.node_count + children + k.MOST_MOVES < MOST_NODES
        and work.column_count + 2 * k.MOST_MOVES < MOST_COLUMNS
    )
    work.is_cut |= not is_roomy
    return is_roomy
