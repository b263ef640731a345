"""The trained networks, which `python -m training` makes.

There is one for each number of suits, and one for the games of one deck in one suit.
"""

from functools import cache
from importlib import resources

import numpy as np

from engine.search import kernel as k
from engine.search.coach.layout import HEAD_UNITS, NETWORK, SCALE, WEIGHTS
from engine.search.compiling import Box, new_box
from engine.variants import Variant


def network_name(variant: Variant, suits: int) -> str:
    return "suits-1-one-deck" if variant.decks == suits == 1 else f"suits-{suits}"


def by_layer(weights: k.Array) -> Box:
    """A row of all the weights as a `WEIGHTS` record, which shares its memory."""
    return weights.view(WEIGHTS).reshape(())


def rounded(weights: k.Array) -> k.Array:
    """The weights as the integers that are stored and played with."""
    integers: k.Array = np.rint(weights * SCALE).astype(np.int16)
    return integers


def network_from(integers: k.Array) -> Box:
    weights, network = by_layer(integers.astype(np.float32)), new_box(NETWORK)
    for name in ("column_outputs", "table_inputs", "outputs"):
        network[name] = weights[name]
    network["column_inputs"] = weights["column_inputs"] / SCALE
    network["head_inputs"] = weights["head_inputs"].reshape(-1, 2, HEAD_UNITS).transpose(0, 2, 1)
    network["head_bias"] = weights["head_bias"] * SCALE
    return network


def stored_weights(name: str) -> k.Array:
    with resources.files(__package__).joinpath("networks", f"{name}.npz").open("rb") as file:
        integers: k.Array = np.load(file)["weights"]
        return integers


def trained_network(variant: Variant, suits: int) -> Box:
    return _loaded(network_name(variant, suits))


@cache
def _loaded(name: str) -> Box:
    return network_from(stored_weights(name))
