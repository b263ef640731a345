"""The compiled functions that Python calls: one search, and playing on from guessed cards."""

from engine.search import kernel as k
from engine.search.coach.beam import DEAL, NOTHING, search
from engine.search.coach.layout import NETWORK_BOX, WORK_BOX
from engine.search.coach.nodes import CERTAIN, judge
from engine.search.coach.tables import begin, read_table, show_cards, write_table
from engine.search.compiling import BOOL, FLOAT_ROWS, INT, ROW, ROWS, Box, Record, compiled, inner

_WIDER, _MORE_PATIENT = 6, 3


@inner
def best_value(work: Record, network: Record, width: int, patience: int) -> float:
    """Search from the first table, and again with a wider beam if the game seems lost."""
    begin(work, network)
    if not work.nodes[0].runs_left:
        return CERTAIN
    for _ in range(2):
        search(work, network, width, patience, False)
        if work.ending != NOTHING:
            return float(work.nodes[work.best_way].value)
        if not work.is_cut:
            break
        width, patience = _WIDER * width, _MORE_PATIENT * patience
    return -CERTAIN


@compiled(WORK_BOX, NETWORK_BOX, ROW, INT)
def judge_table(work_box: Box, network_box: Box, table: k.Array, dealing: int) -> float:
    """The network's log-odds of winning from this table, with no search."""
    work, network = work_box[()], network_box[()]
    read_table(work, table)
    begin(work, network)
    judge(work, network, 0, dealing)
    return float(work.nodes[0].value)


@compiled(WORK_BOX, NETWORK_BOX, ROW, INT, INT, BOOL)
def search_table(
    work_box: Box, network_box: Box, table: k.Array, width: int, patience: int, splits: bool
) -> None:
    work, network = work_box[()], network_box[()]
    read_table(work, table)
    begin(work, network)
    search(work, network, width, patience, splits)


@compiled(WORK_BOX, INT, ROW)
def table_at(work_box: Box, node: int, table: k.Array) -> None:
    write_table(work_box[()], node, table)


@compiled(WORK_BOX, NETWORK_BOX, ROW, INT, ROWS, INT, INT, FLOAT_ROWS)
def play_on(
    work_box: Box,
    network_box: Box,
    table: k.Array,
    dealing: int,
    guesses: k.Array,
    width: int,
    patience: int,
    values: k.Array,
) -> None:
    """From a plan's end, for each order of the unseen cards, find the value after each turn."""
    work, network = work_box[()], network_box[()]
    for number in range(len(guesses)):
        read_table(work, table)
        for later in range(work.unseen_count):
            work.to_come[work.unseen_count - 1 - later] = guesses[number, later]
        show_cards(work, 0, dealing)
        value = 0.0
        for turn in range(values.shape[1]):
            if abs(value) < CERTAIN:
                if turn:
                    show_cards(work, work.best_way, int(work.ending == DEAL))
                value = best_value(work, network, width, patience)
            values[number, turn] = value
