"""The names in the worldwide tables, which strangers read: an alias, unless a player has chosen.

They are looked up as a table is read, so a choice applies to every row, however old.
"""

from collections.abc import Collection

from bot.contests.contest import WORLD
from bot.players.keys import group_space
from bot.players.names import alias_of
from bot.storage.base import Store, Write
from bot.storage.records import Record, Transaction, encode


class PublicName(Record):
    name: str


async def public_names(store: Store, user_keys: Collection[str]) -> dict[str, str]:
    records = Transaction(store, group_space(WORLD))
    await records.fetch(*map(_record_name, user_keys))
    names = {}
    for key in user_keys:
        chosen = await records.get(_record_name(key), PublicName)
        names[key] = chosen.name if chosen else alias_of(key)
    return names


async def set_public_name(store: Store, user_key: str, name: str) -> None:
    """Show strangers this name or, if it is empty, the alias again."""
    data = encode(PublicName(name=name[:64])) if name else None
    await store.commit(group_space(WORLD), {}, [Write(_record_name(user_key), data)])


def _record_name(user_key: str) -> str:
    return f"name:{user_key}"
