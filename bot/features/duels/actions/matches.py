"""How a game against a rival stands."""

from bot.core.snapshots import Match
from bot.core.transaction import PlayerTransaction
from bot.features.duels import records
from bot.features.duels.records import Bout


async def match_with(tx: PlayerTransaction, rivalry_id: str, bout: Bout) -> Match | None:
    """Describe a bout from the owner's side, with the score as it will be once that is counted."""
    rivalry = await records.load_rivalry(tx.services, rivalry_id)
    if rivalry is None:
        return None
    if len(bout.results) == 2:
        counted = rivalry.bout(bout.id)
        if counted and counted.results == bout.results:
            bout = counted
        rivalry.count(bout)  # This changes only our copy. A job stores the count.
    return rivalry.match_for(tx.owner.key, bout)
