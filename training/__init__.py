"""What makes the coach's data: its networks and their calibration, tuned costs, and puzzles."""
