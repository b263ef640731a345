"""A store's contents, and a copy that breaks off."""

import itertools
import json

from bot.storage import copying
from bot.storage.base import StoreError
from tests.support.tables import ROOT

SAMPLE = ROOT / "tests/bot/storage/records-1.jsonl"
"""A backup of twelve spaces."""


def contents(backup):
    spaces = [line for line in map(json.loads, backup.splitlines()) if line["type"] == "space"]
    for space in spaces:
        for record in space.get("records", {}).values():
            record["expires"] = "expires" in record
    return spaces


def fail_after_spaces(monkeypatch, count):
    """Nothing is tidied up after the error, so the stores are left as a kill would leave them."""
    replace_space, done = copying.replace_space, itertools.count()

    async def failing(*arguments):
        if next(done) == count:
            raise StoreError("cut off")
        await replace_space(*arguments)

    monkeypatch.setattr(copying, "replace_space", failing)
