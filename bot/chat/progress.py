"""Showing how far a slow answer has got, in a message that the answer then takes away."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.chat.replies import Placement, Reply

_SECONDS_BETWEEN = 1.5


@dataclass(slots=True)
class Progress:
    draw: Callable[[float], Reply]
    share: float = 0

    def note(self, share: float) -> None:
        self.share = share

    async def until(self, answer: Callable[[], Awaitable[Reply]], is_private: bool) -> Reply:
        """The answer, or if that is slow, a reply whose ``later`` goes on waiting for it."""
        return await self._wait_for(asyncio.ensure_future(answer()), is_private)

    async def _wait_for(self, answer: asyncio.Future[Reply], is_private: bool) -> Reply:
        shown = self.share
        try:
            while not answer.done() and self.share == shown:
                await asyncio.wait([answer], timeout=_SECONDS_BETWEEN)
        except asyncio.CancelledError:
            answer.cancel()
            raise
        if answer.done():
            return answer.result()
        later = partial(self._wait_for, answer, is_private)
        reply = self.draw(self.share)
        return replace(reply, placement=Placement.AMEND, private=is_private, later=later)
