"""What makes the coach's data: its networks, their calibration, and the puzzles."""
