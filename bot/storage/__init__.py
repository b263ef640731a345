"""One small interface, with Redis and SQLite behind it. See docs/storage.md."""

from pathlib import Path

from bot.storage.base import Store

SQLITE_FILE = "spider.sqlite3"


async def open_store(redis_url: str | None, data_dir: Path) -> Store:
    """Raises StoreError if the store cannot be reached."""
    if redis_url:
        from bot.storage.redis import RedisStore

        return await RedisStore.open(redis_url)
    from bot.storage.sqlite import SqliteStore

    return await SqliteStore.open(data_dir / SQLITE_FILE)
