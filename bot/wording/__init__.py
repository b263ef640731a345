"""Turning the engine's data into sentences."""
