"""The names of a player's records. All are in one space, so they can change together."""

PLAYER = "player"
STATS = "stats"
KNOWN_DEALS = "deals"
HISTORY = "history"
HABITS = "habits"
ENTERED = "entered"
"""A sorted set of each contest that they entered or started, and the group that they played for."""
NEWER_GAMES = "newer"
"""A sorted set of the casual games that a later version saved, and this one has replaced."""
CASUAL = "casual"
"""The name of every casual game's live board, so that a new game's board replaces the old."""
WATCHED = "watched"
"""The name of the live board of the game that they are watching."""
REOPENED = "reopened"
"""The name of the live board of whichever game they have opened from their history."""


def player_space(user_key: str) -> str:
    return f"p:{user_key}"


def group_space(key: str) -> str:
    return f"g:{key}"


def game_name(game_id: str) -> str:
    return f"game:{game_id}"


def board_name(game: str) -> str:
    return f"board:{game}"
