"""Settings, metrics, and helpers for asyncio and HTTP. Nothing here knows the game."""
