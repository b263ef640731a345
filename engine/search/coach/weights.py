"""The trained networks, one for each number of suits. `python -m training.networks` makes them."""

from functools import cache
from importlib import resources

import numpy as np

from engine.search import kernel as k
from engine.search.coach.layout import NETWORK
from engine.search.compiling import Box, new_box


def file_name(suits: int) -> str:
    return f"suits-{suits}.npy"


def weights_of(network: Box) -> k.Array:
    """All of them in one row, which shares the network's memory."""
    weights: k.Array = network.reshape(1).view(np.float32)
    return weights


def network_from(weights: k.Array) -> Box:
    network = new_box(NETWORK)
    weights_of(network)[:] = weights
    return network


@cache
def trained_network(suits: int) -> Box:
    with resources.files(__package__).joinpath("networks", file_name(suits)).open("rb") as file:
        return network_from(np.load(file))
