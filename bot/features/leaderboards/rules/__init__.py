"""How a closed contest changes ratings and season points."""
