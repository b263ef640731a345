"""The two records that the compiled functions share: a network, and the space to search in."""

import numpy as np

from engine.search import kernel as k
from engine.search.compiling import aligned_layout, box_type

COLUMN_UNITS, UNITS, HEAD_UNITS = 128, 256, 32
COLUMN_FEATURES, TABLE_FEATURES = 768, 1856
MOST_FEATURES = 160
"""That a table has, or one column."""
PRODUCTS = UNITS // 2
SCALE_BITS = 9
SCALE = 2**SCALE_BITS
"""The integer that stands for 1."""

WEIGHTS = np.dtype(
    [
        ("column_inputs", "f4", (COLUMN_FEATURES, COLUMN_UNITS)),
        ("column_outputs", "f4", (COLUMN_UNITS, UNITS)),
        ("table_inputs", "f4", (TABLE_FEATURES, UNITS)),
        ("head_inputs", "f4", (PRODUCTS, HEAD_UNITS)),
        ("head_bias", "f4", (HEAD_UNITS,)),
        ("outputs", "f4", (2, HEAD_UNITS)),  # The second row is for a table about to be dealt on.
    ],
    align=True,
)
"""A network as it is trained."""

NETWORK = aligned_layout(
    [
        ("column_inputs", "f4", (COLUMN_FEATURES, COLUMN_UNITS)),
        ("column_outputs", "f4", (COLUMN_UNITS, UNITS)),
        ("table_inputs", "i2", (TABLE_FEATURES, UNITS)),
        ("head_inputs", "i2", (PRODUCTS // 2, HEAD_UNITS, 2)),
        ("head_bias", "i4", (HEAD_UNITS,)),
        ("outputs", "i4", (2, HEAD_UNITS)),
    ]
)
"""The same as it plays."""

TABLE_LENGTH = 248
"""The row of four decks on sixteen columns fits in this."""
MOST_PLACES = 16
MOST_COLUMNS = 2**15 - 1
MOST_NODES = 2**17
MOST_CHILDREN = 2**16
MOST_SEEN = 2**18
BANDS = 64

_COLUMN = np.dtype(
    [
        ("key", "i8"),
        ("family", "i8"),  # The same for columns that differ only by moves that can be taken back.
        ("cards", "i8"),  # A bit for each face-up card.
        ("links", "i8"),  # A bit for each card that lies on the next higher of its suit.
        ("near", "i8"),  # A bit for each card of the two runs at the free end.
        ("cost", "i4"),
        ("pair_costs", "i4"),
        ("tangle", "i2"),
        ("card", "i2"),  # The free one; 0 if none is face up.
        ("head", "i2"),  # The highest card of the run at the free end.
        ("run", "i2"),  # The length of that run.
        ("less_card", "i2"),  # The column without its free card.
        ("less_run", "i2"),  # The column without that run.
        ("down", "i2"),
        ("runs", "i2"),
        ("blocks", "i2"),  # Stretches of falling rank, whatever their suits.
        ("needs", "i2"),  # A bit for each rank that some block's highest card could go on.
        ("cards_up", "i1"),
        ("valued_for", "i1"),  # The deals that were left when the network last saw it, or -1.
    ],
    align=True,
)

_NODE = np.dtype(
    [
        ("key", "i8"),
        ("family", "i8"),
        ("cost", "i4"),
        ("parent", "i4"),
        ("lowest_cost", "i4"),  # On the way here.
        ("penalty", "i4"),  # For wandering since then.
        ("touched", "i4"),  # A bit for each column of the last move, unless that was a new low.
        ("value", "f4"),  # The log-odds of winning.
        ("score", "f4"),  # The same, less the charge for the moves spent.
        ("correction", "f4"),  # What the network added to the cost, here or last on the way here.
        ("move", "i2"),
        ("spent", "i2"),
        ("gaps", "i2"),
        ("runs_left", "i2"),
    ],
    align=True,
)

_CHILD = np.dtype(
    [
        ("key", "i8"),
        ("family", "i8"),
        ("parent", "i4"),
        ("cost", "i4"),
        ("penalty", "i4"),
        ("gaps", "i2"),
        ("move", "i2"),
        ("source", "i2"),
        ("target", "i2"),
        ("completed", "i2"),
    ],
    align=True,
)

WORK = aligned_layout(
    [
        # The network's sums.
        ("column_vectors", "i2", (MOST_COLUMNS, UNITS)),
        ("columns", _COLUMN, (MOST_COLUMNS,)),
        ("fixed_sums", "i2", (UNITS,)),
        ("sums", "i2", (UNITS,)),
        ("products", "i2", (PRODUCTS,)),
        ("column_units", "f4", (COLUMN_UNITS,)),
        ("column_sums", "f4", (UNITS,)),
        ("head_sums", "i4", (HEAD_UNITS,)),
        ("features", "i2", (MOST_FEATURES,)),
        ("active", "i2", (COLUMN_UNITS + 1,)),
        ("peeled", "i2", (MOST_PLACES,)),
        # What the caller sets.
        ("costs", "i8", (k.SINGLE + 1, 64)),
        ("variant", "i8"),
        ("places", "i8"),  # How many columns the table has.
        ("deals_onto_gaps", "i8"),
        # The same for every table of a search.
        ("stock", "i8"),
        ("deals_left", "i8"),
        ("to_come", "i2", (TABLE_LENGTH,)),  # The unseen cards. The last is the next to show.
        ("spare", "i2", (TABLE_LENGTH,)),
        ("unseen", "i8", (64,)),  # How many there are of each card.
        ("unseen_ranks", "i8", (16,)),
        ("unseen_count", "i8"),
        ("per_unseen", "f8"),
        # Every distinct column met so far.
        ("column_count", "i8"),
        ("with_card", "i2", (MOST_COLUMNS, 64)),
        # Every table that the search has kept.
        ("node_count", "i8"),
        ("nodes", _NODE, (MOST_NODES,)),
        ("tables", "i2", (MOST_NODES, MOST_PLACES)),
        ("way_count", "i8"),
        ("ways", "i4", (MOST_NODES,)),
        ("best_way", "i8"),
        ("lowest_way_costs", "i8", (MOST_PLACES,)),  # By the column that the last move leaves.
        ("is_cut", "i8"),
        ("ending", "i8"),
        ("steps", "i8"),  # A count of the work done, which is the same on every machine.
        # One ply.
        ("places_by_rank", "i8", (16,)),  # A bit for each column whose free card has the rank.
        ("moves", "i2", (k.MOST_MOVES,)),
        ("beam", "i8", (MOST_CHILDREN,)),
        ("children", _CHILD, (MOST_CHILDREN,)),
        ("heap", "i8", (MOST_NODES,)),
        ("seen", "i8", (MOST_SEEN,)),
        ("family_sizes", "i2", (MOST_CHILDREN,)),
        ("band_starts", "i8", (BANDS + 1,)),
        ("seen_mask", "i8"),
        ("seen_salt", "i8"),
    ]
)

WORK_BOX, NETWORK_BOX = box_type(WORK), box_type(NETWORK)
