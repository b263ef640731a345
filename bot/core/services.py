"""The parts that actions and jobs work with."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.contests.services import Services
from bot.core.feature import Feature
from bot.core.platforms import Roster


@dataclass(slots=True)
class PlayServices(Services):
    features: Feature
    """All that the features have registered, merged."""
    rosters: Mapping[str, Roster]
    """By platform."""
