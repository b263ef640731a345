"""Many members at once. `benchmarks.rush` measures the same on the real process."""

import asyncio

import pytest

from bot.play import Join, PlayDaily, Reason, Refusal
from bot.storage import records
from tests.support.acting import MEMBER, Actor, start_tournament

CROWD = 200


@pytest.mark.parametrize("action", [PlayDaily(MEMBER), Join(MEMBER)], ids=["daily", "race"])
async def test_nobody_is_refused_and_few_writes_collide(play, store, ann, monkeypatch, action):
    await start_tournament(ann, race=True)
    commit, landed = store.commit, []

    async def noting(*arguments):
        landed.append(result := await commit(*arguments))
        return result

    monkeypatch.setattr(store, "commit", noting)
    crowd = [Actor(play, f"P{number}") for number in range(CROWD)]
    outcomes = await asyncio.gather(*(member.act(action) for member in crowd))
    assert not [outcome for outcome in outcomes if isinstance(outcome, Refusal)]
    assert landed.count(False) <= 8 * CROWD


async def test_a_record_that_everyone_changes_costs_each_about_two_tries(store):
    class Count(records.Record):
        value: int = 0

    tries = []

    def add(count):
        tries.append(count.value)
        count.value += 1

    changes = (records.change_record(store, "s", "n", Count, add, Count) for _ in range(CROWD))
    await asyncio.gather(*changes)
    assert (await records.load(store, "s", "n", Count)).value == CROWD
    assert len(tries) <= 3 * CROWD


async def test_losing_every_turn_is_not_called_an_outage(store, ann, monkeypatch):
    async def never(*_arguments):
        return False

    monkeypatch.setattr(records, "_ATTEMPTS", 2)
    monkeypatch.setattr(store, "commit", never)
    assert await ann.refused(PlayDaily(MEMBER)) is Reason.CROWDED
