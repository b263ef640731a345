"""What can be worked out about moves and plans from the visible cards, with no search."""
