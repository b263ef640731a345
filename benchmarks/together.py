"""Five members win one game on each platform, at its real pace: python -m benchmarks.together

Two reach for every move, one of the five is on the page, and the process is killed twice in each
game. It ends with an error unless every acknowledged move is there exactly once. Linux only.
"""

import asyncio
import tempfile
import time
from pathlib import Path

from tests.support.soak import Soak


async def main(folder):
    soak, times = Soak(folder, 1, is_paced=True), []

    async def time_calls_to_the_group():
        while True:
            await asyncio.sleep(0.05)
            touched = soak.telegram.touched if hasattr(soak, "telegram") else []
            times.extend([time.monotonic()] * (sum(m.chat < 0 for m in touched) - len(times)))

    timing, began = asyncio.create_task(time_calls_to_the_group()), time.monotonic()
    counts = await soak.win_together()
    timing.cancel()
    counts["seconds"] = round(time.monotonic() - began)
    counts["most messages and edits in the Telegram group in a minute"] = max(
        sum(start <= at < start + 60 for at in times) for start in times
    )
    for name, count in sorted(counts.items()):
        print(f"{name}: {count}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as path:
        asyncio.run(main(Path(path)))
