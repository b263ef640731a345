"""The names of a player's records. All are in one space, so they can change together."""

PLAYER = "player"
STATS = "stats"
PUZZLES = "puzzles"
KNOWN_DEALS = "deals"
ENTERED = "entered"
"""A sorted set of each contest that they entered or started, and the group that they played for."""
CHALLENGES = "challenges"
RIVALRIES = "rivalries"
"""With the one before, sorted sets of what is kept about them in other spaces."""
LEFT_ALONE = "newer"
"""A sorted set of the casual games that a later version saved, and this one has replaced."""
CASUAL = "casual"
"""In a live board's name, whichever casual game is on, so that a new one clears away the old."""
REVIEW = "review"
"""In a live board's name, the message that shows how far a review has got."""


def player_space(user_key: str) -> str:
    return f"p:{user_key}"


def game_name(game_id: str) -> str:
    return f"game:{game_id}"


def board_name(game: str) -> str:
    return f"board:{game}"
