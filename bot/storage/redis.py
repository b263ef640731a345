"""The production store: Redis, Valkey or Redis Cluster."""

import asyncio
import contextlib
import math
import re
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any, Self

from redis.asyncio import Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import ConstantBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ReadOnlyError, ResponseError

from bot.storage.base import (
    LOSES_GAMES,
    REVISION_BYTES,
    UNCHECKED,
    Key,
    Rank,
    Stored,
    StoreError,
    Write,
    new_revision,
)
from bot.storage.redis_commands import FAILURES, TIMEOUT, Commands, with_deadline

_CHANNEL = "spider:changes:1"
_QUIET_SECONDS = 20

# A record is its revision followed by its data, which Lua never looks into. An error in Lua does
# not roll back, so all checks come before the first write. The client resends a command whose
# reply was lost; finding our own new revision in place tells us that the first one landed.
_COMMIT = f"""
local revision, checks, writes = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local function current(i) return redis.call('GETRANGE', KEYS[i], 0, {REVISION_BYTES - 1}) end
for i = checks + 1, checks + writes do
  if current(i) == revision then return 1 end
end
for i = 1, checks do
  if current(i) ~= ARGV[3 + i] then return 0 end
end
for i = checks + writes + 1, #KEYS do redis.call('ZCARD', KEYS[i]) end
for i = checks + 1, #KEYS do
  local at = 2 * i - checks + 2
  local value, option = ARGV[at], ARGV[at + 1]
  if i > checks + writes then
    if option == '' then redis.call('ZREM', KEYS[i], value)
    else redis.call('ZADD', KEYS[i], option, value) end
  elseif option == 'delete' then redis.call('DEL', KEYS[i])
  elseif option == '' then redis.call('SET', KEYS[i], revision .. value)
  else redis.call('SET', KEYS[i], revision .. value, 'PX', option) end
end
return 1
"""
_KEY = re.compile(r"spider:\{(.*?)\}:(r|s1):(.*)", re.DOTALL)
_SAFE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


def record_key(space: str, name: str) -> str:
    return f"spider:{{{space}}}:r:{name}"


def set_key(space: str, name: str) -> str:
    return f"spider:{{{space}}}:s1:{name}"


async def _is_cluster(client: Redis | RedisCluster) -> bool:
    try:
        return bool((await client.info("cluster")).get("cluster_enabled"))
    except ResponseError:
        # An ACL may forbid INFO. Any read then shows whether we may use the server at all.
        await client.get(record_key("health", "probe"))
        return False


def _risks(config: Mapping[str, str], place: str) -> list[str]:
    """Judge one server's settings. One that only syncs its file late is a lesser risk."""
    found = [
        f"{UNCHECKED} Redis's {name}; ask its provider to set “{name} {safe}”."
        for name, safe in _SAFE.items()
        if name not in config
    ]
    if wrong := [name for name, safe in _SAFE.items() if config.get(name, safe) != safe]:
        harm = "Redis can lose its last moves" if wrong == ["appendfsync"] else LOSES_GAMES
        causes = " and ".join(f"{name} is {config[name]}" for name in wrong)
        # Not by its file and a restart, after which it would read an empty append-only file.
        words = " ".join(f"{name} {_SAFE[name]}" for name in wrong)
        remedy = f"run `redis-cli config set {words}` and `redis-cli config rewrite`"
        found.append(f"{harm}{place}, because {causes}; {remedy}.")
    return found


class RedisStore:
    def __init__(self, client: Redis | RedisCluster) -> None:
        self._client = client
        self._commands = Commands(client)
        self._run = self._commands.run

    @classmethod
    async def open(cls, url: str) -> Self:
        options: dict[str, Any] = {
            "socket_timeout": None,  # There is one deadline for sending and resending.
            "socket_connect_timeout": TIMEOUT,
            # After a failover the old primary keeps our connections. A retry opens a new one.
            "retry": Retry(ConstantBackoff(0.05), 1, (RedisConnectionError, ReadOnlyError)),
            "protocol": 2,
        }
        try:
            client: Redis | RedisCluster = Redis.from_url(url, **options)
            try:
                async with asyncio.timeout(TIMEOUT):
                    clustered = await _is_cluster(client)
            except BaseException:
                await client.aclose()
                raise
            if clustered:
                await client.aclose()
                client = await RedisCluster.from_url(url, **options).initialize()
        except (*FAILURES, TypeError, ValueError) as error:
            raise StoreError(str(error)) from error
        return cls(client)

    async def read(self, space: str, names: Sequence[str]) -> list[Stored | None]:
        if not names:
            return []
        values = await self._run("MGET", *(record_key(space, name) for name in names))
        return [
            Stored(value[:REVISION_BYTES], value[REVISION_BYTES:]) if value else None
            for value in values
        ]

    async def commit(
        self,
        space: str,
        expected: Mapping[str, bytes | None],
        writes: Sequence[Write] = (),
        ranks: Sequence[Rank] = (),
    ) -> bool:
        keys = [record_key(space, name) for name in (*expected, *(w.name for w in writes))]
        keys += [set_key(space, rank.name) for rank in ranks]
        if not keys:
            return True
        values: list[bytes | str | float] = [new_revision(), len(expected), len(writes)]
        values += [revision or "" for revision in expected.values()]
        for write in writes:
            lifetime = "" if write.lifetime is None else max(1, round(write.lifetime * 1000))
            values += ["", "delete"] if write.data is None else [write.data, lifetime]
        for rank in ranks:
            values += [rank.member, "" if rank.score is None else rank.score]
        return bool(await self._run("EVAL", _COMMIT, len(keys), *keys, *values))

    async def members(
        self, space: str, name: str, *, skip: int = 0, limit: int = 100, up_to: float = math.inf
    ) -> list[tuple[str, float]]:
        # By index rather than by score, because LIMIT walks past every skipped member.
        flat = await self._run("ZRANGE", set_key(space, name), skip, skip + limit - 1, "WITHSCORES")
        page = [(m.decode(), float(s)) for m, s in zip(flat[::2], flat[1::2], strict=True)]
        return [(member, score) for member, score in page if score <= up_to]

    async def count(self, space: str, name: str, *, below: float = math.inf) -> int:
        return int(await self._run("ZCOUNT", set_key(space, name), "-inf", f"({below}"))

    async def scan(self) -> AsyncIterator[Key]:
        try:
            async for key in self._client.scan_iter("spider:{*", count=1000):
                match = _KEY.fullmatch(key.decode())
                if match is None:
                    raise StoreError(f"{key!r} is from a newer version of the bot")
                left = await self._run("PTTL", key)
                yield Key(match[1], match[3], match[2] != "r", left / 1000 if left >= 0 else None)
        except FAILURES as error:
            raise StoreError(str(error)) from error

    async def risks(self) -> list[str]:
        client, found = self._client, []
        for node in client.get_primaries() if isinstance(client, RedisCluster) else [None]:
            async with with_deadline():
                config = await self._config({"target_nodes": node} if node else {})
            found += _risks(config, f" on {node.name}" if node else "")
        return list(dict.fromkeys(found))

    async def _config(self, where: dict[str, Any]) -> dict[str, str]:
        """Read what we may of the persistence settings. Hosted plans often forbid CONFIG."""
        config = {}
        with contextlib.suppress(ResponseError):
            info = await self._client.execute_command("INFO", **where)
            if "aof_enabled" in info:
                config["appendonly"] = "yes" if info["aof_enabled"] else "no"
            if "maxmemory_policy" in info:
                config["maxmemory-policy"] = info["maxmemory_policy"]
        for name in _SAFE.keys() - config.keys():
            with contextlib.suppress(ResponseError):
                config |= await self._client.execute_command("CONFIG GET", name, **where)
        return config

    async def broadcast(self, message: str) -> None:
        await self._run("PUBLISH", _CHANNEL, message)

    async def broadcasts(self) -> AsyncIterator[str]:
        """Yield every process's broadcasts. It holds a connection of its own."""
        try:
            async with self._client.pubsub() as channel:
                await channel.subscribe(_CHANNEL)
                while True:
                    event = await channel.get_message(timeout=_QUIET_SECONDS)
                    if event is None:
                        await channel.ping()  # Or a connection that died silently would stay.
                    elif event["type"] == "subscribe":
                        yield ""
                    elif event["type"] == "message":
                        yield event["data"].decode(errors="replace")
        except FAILURES as error:
            raise StoreError(str(error)) from error

    async def close(self) -> None:
        await self._commands.close()
        await self._client.aclose()
