"""What the chat notes about the message that shows a group's table."""

from collections.abc import Callable

from bot.contests.services import Services
from bot.features.together.records import TABLE_POST, TablePost
from bot.players.keys import group_space
from bot.storage.records import change_record, load


async def read_post(services: Services, group_key: str) -> TablePost:
    return await load(services.store, group_space(group_key), TABLE_POST, TablePost) or TablePost()


async def change_post(
    services: Services, group_key: str, change: Callable[[TablePost], object]
) -> None:
    space = group_space(group_key)
    await change_record(services.store, space, TABLE_POST, TablePost, change, TablePost)
