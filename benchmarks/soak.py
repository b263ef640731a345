"""Everything going wrong at once, for a long time: python -m benchmarks.soak [KILLS] [SEED]

It ends with an error if an acknowledged move is not there exactly once, a contest did not close
exactly once, or a job is overdue. Linux only.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.support.soak import Soak

if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 1000
    seed = int(sys.argv[2]) if sys.argv[2:] else 1
    with tempfile.TemporaryDirectory() as folder:
        try:
            counts = asyncio.run(Soak(Path(folder), seed).run(kills))
        except BaseException:
            print(Path(folder, "bot.log").read_text()[-3000:], file=sys.stderr)
            raise
    for name, count in sorted(counts.items()):
        print(f"{name}: {count}")
