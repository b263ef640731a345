"""Slow work, done in other processes so that no move waits for it."""
