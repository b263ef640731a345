import pytest

from bot.contests.ranking import RankedTable
from bot.storage.records import Record, transact

SCORES = {"a": 1, "b": 2, "c": 2, "d": 2, "e": 5}


class Scored(Record):
    score: int


@pytest.fixture
async def table(store):
    async def fill(records):
        for key, score in SCORES.items():
            records.put(key, Scored(score=score))
            records.rank("order", key, score)

    await transact(store, "space", fill)
    return RankedTable(store, "space", "order", str, Scored, lambda entry: entry.score, False)


def places(rows):
    return " ".join(f"{row.place}{row.key}" for row in rows)


async def test_a_tie_keeps_its_place_across_pages(table):
    pages = [await table.page(number, 2) for number in (1, 2, 3)]
    assert [places(page.rows) for page in pages] == ["1a 2b", "2c 2d", "5e"]
    assert [(await table.row_of(key)).place for key in SCORES] == [1, 2, 2, 2, 5]


async def test_a_page_past_the_end_is_the_last(table):
    page = await table.page(9, 2)
    assert (page.number, page.last_number, page.total) == (3, 3, 5)


async def test_the_reader_is_added_only_if_they_are_on_another_page(table):
    shown = [places((await table.page(1, 2, key)).rows_with_own) for key in ("b", "e", "nobody")]
    assert shown == ["1a 2b", "1a 2b 5e", "1a 2b"]
