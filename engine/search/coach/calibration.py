"""From the network's log-odds to the share of games that the coach goes on to win.

The network learned from a narrower search than the coach's, so it expects too little.
`python -m training` fits the correction.
"""

import json
from functools import cache
from importlib import resources
from typing import Any

from engine.cards import RUN_LENGTH
from engine.variants import Variant
from engine.view import View

FILE_NAME = "calibration.json"
UNCORRECTED = (1.0, 0.0, 0.0, 0.0, 0.0)


def kind_name(variant: Variant, suits: int) -> str:
    return f"{variant.key} {suits}"


def terms(view: View, value: float) -> tuple[float, ...]:
    """What the correction weighs. It can bend at even odds, and change as cards are seen."""
    unseen = (view.stock + sum(view.face_down)) / (view.variant.runs * RUN_LENGTH)
    return value, min(value, 0), value * unseen, unseen, 1


def corrected(view: View, value: float) -> float:
    weights = fitted()["chance"].get(kind_name(view.variant, view.suits), UNCORRECTED)
    return float(sum(w * term for w, term in zip(weights, terms(view, value), strict=True)))


@cache
def fitted() -> dict[str, Any]:
    text = resources.files(__package__).joinpath("networks", FILE_NAME).read_text()
    data: dict[str, Any] = json.loads(text)
    return data
