"""What a player does in any contest: joining, leaving, and looking at the standings."""
