"""Thin adapters: each turns input into a Request and delivers a Reply, and knows no rule."""

from typing import Protocol


class Platform(Protocol):
    async def start(self) -> None:
        """Log in and publish the commands. Raises StartError, naming the setting."""

    async def serve(self) -> None:
        """Answer players until cancelled."""

    async def close(self) -> None:
        """Finish what is in hand and let go, even if `start` failed."""
