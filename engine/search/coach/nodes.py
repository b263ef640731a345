"""The tables that a search keeps: adding, judging and choosing among them."""

from engine.search import kernel as k
from engine.search.coach.layout import BANDS, MOST_CHILDREN, MOST_COLUMNS, MOST_NODES
from engine.search.coach.network import PER_COST, prior, value
from engine.search.compiling import Record, inner

CERTAIN = 20.0
"""The log-odds of a game that has been won."""
NODE_BITS = 20
"""An entry of the heap is a cost, shifted by this many bits, and then a number."""
_BAND_BITS = NODE_BITS + 5
_MOVE_CHARGE = 0.002
"""In log-odds. It only settles ties."""


@inner
def keep_lowest(work: Record, size: int, most: int) -> int:
    """Move the numbers in the lowest entries of the heap to the beam, and return how many.

    It is a quickselect with no branch in its inner loop.
    """
    heap, low, high = work.heap, 0, size
    work.is_cut |= size > most
    while low < most < high:
        middle = (low + high) // 2
        pivot, heap[middle], end = heap[middle], heap[high - 1], low
        for at in range(low, high - 1):
            entry = heap[at]
            heap[at], heap[end] = heap[end], entry
            end += entry < pivot
        heap[high - 1], heap[end] = heap[end], pivot
        low, high = (end + 1, high) if end < most else (low, end)
    for at in range(min(size, most)):
        work.beam[at] = heap[at] & (1 << NODE_BITS) - 1
    return min(size, most)


@inner
def charge_families(work: Record, size: int, charge: int) -> None:
    """Charge each child for every better one of its family. They are sorted only roughly."""
    heap, starts, lowest, mask = work.heap, work.band_starts, work.heap[0], 63
    for at in range(size):
        lowest = min(lowest, heap[at])
    for band in range(BANDS + 1):
        starts[band] = 0
    for at in range(size):
        starts[min(heap[at] - lowest >> _BAND_BITS, BANDS - 1) + 1] += 1
    for band in range(BANDS):
        starts[band + 1] += starts[band]
    for at in range(size):
        band = min(heap[at] - lowest >> _BAND_BITS, BANDS - 1)
        work.beam[starts[band]] = at
        starts[band] += 1
    while mask < min(4 * size, MOST_CHILDREN - 1):
        mask += mask + 1
    for slot in range(mask + 1):
        work.family_sizes[slot] = 0
    for at in range(size):
        child = work.beam[at]
        slot = work.children[child].family >> 24 & mask
        heap[child] += charge * work.family_sizes[slot] << NODE_BITS
        work.family_sizes[slot] += 1


@inner
def by_score(work: Record, number: int) -> int:
    node = work.nodes[number]
    badness = (node.cost + node.penalty) * PER_COST + _MOVE_CHARGE * node.spent
    return int((badness - node.correction) * 65536) << NODE_BITS | number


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
    node.score = node.value - _MOVE_CHARGE * node.spent
    node.correction = node.value - prior(node.cost)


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
    node.key, node.family, node.cost, node.gaps = child.key, child.family, child.cost, child.gaps
    node.correction = parent.correction
    work.steps += 1
    if node.cost < parent.lowest_cost:
        node.lowest_cost, node.penalty, node.touched = node.cost, 0, 0
    else:
        node.lowest_cost, node.penalty = parent.lowest_cost, child.penalty
        node.touched = columns_of(child.move)
    return number


@inner
def total_up(work: Record, number: int) -> None:
    key = cost = gaps = family = 0
    for place in range(work.places):
        column = work.tables[number, place]
        key += work.columns[column].key
        family += work.columns[column].family
        cost += work.columns[column].cost
        gaps += column == 0
    node = work.nodes[number]
    node.key, node.gaps, node.family = key, gaps, family
    node.cost = cost + work.costs[k.GAPS, gaps] - node.runs_left * work.costs[k.SINGLE, k.PER_RUN]


@inner
def must_fill(work: Record, node: int) -> bool:
    """Whether gaps keep the deal back. With fewer cards than columns, they do not."""
    if work.deals_onto_gaps or not work.nodes[node].gaps:
        return False
    cards = 0
    for place in range(work.places):
        column = work.columns[work.tables[node, place]]
        cards += column.down + column.cards_up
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
