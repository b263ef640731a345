"""What a game that a whole group plays knows about its players."""

import msgspec

RECENT_KEPT = 12
"""How many steps back a picture may be, for a tap on it to be played."""


class SharedStep(msgspec.Struct, array_like=True):
    """A move, a deal or an undo, and who made it."""

    player: str
    revision: int
    """The game's, before it."""
    label: str
    """As on a button. Empty for a deal or an undo."""
    columns: list[int]
    """Those that it changed."""
    is_undo: bool = False


class Sharing(msgspec.Struct, omit_defaults=True):
    starter: str
    thread: str
    """The channel or topic that has its board."""
    active_at: float
    """When it was started, or last played."""
    players: list[str] = msgspec.field(default_factory=list)
    """The key of each who has moved or sat down. An erased player's is empty."""
    names: list[str] = msgspec.field(default_factory=list)
    movers: list[int] = msgspec.field(default_factory=list)
    """For each action that stands, its maker's place in ``players``."""
    have_moved: list[int] = msgspec.field(default_factory=list)
    """The places of all who have made a move, even one that was undone."""
    recent: list[SharedStep] = msgspec.field(default_factory=list)
    takes_turns: bool = False
    seats: list[str] = msgspec.field(default_factory=list)
    """Under turns, the order of play, from whoever's turn began at ``turn_began``."""
    turn_began: float = 0
    """Or when that player last moved."""

    def place_of(self, key: str, name: str) -> int:
        """A player's place in ``players``. They are added, or renamed, if need be."""
        if key not in self.players:
            self.players.append(key)
            self.names.append("")
        place = self.players.index(key)
        self.names[place] = name[:64] or self.names[place]
        return place

    def name_of(self, key: str) -> str:
        return self.names[self.players.index(key)] if key and key in self.players else ""
