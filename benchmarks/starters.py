"""Prove the deals that ship with the bot: python -m benchmarks.starters"""

import json
from pathlib import Path

from bot.deals import supply
from bot.deals.supply import FULL, casual_seed
from bot.workers.searches import prove
from engine.variants import SUIT_COUNTS, VARIANTS


def deals(variant, suits):
    proofs = [prove(variant, suits, [casual_seed() for _ in range(40)], 256) for _ in range(FULL)]
    return {proof.seed: proof.line for proof in proofs}


if __name__ == "__main__":
    shelves = {f"{key} {n}": deals(v, n) for key, v in VARIANTS.items() for n in SUIT_COUNTS}
    Path(supply.__file__).with_name("starters.json").write_text(
        json.dumps(shelves, indent=0) + "\n"
    )
