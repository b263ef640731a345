"""The table benchmark's baseline: an aiohttp socket that does one Redis write a frame."""

import os

from aiohttp import web
from redis.asyncio import Redis

ANSWER = '{"type":"answer","padding":"' + "x" * 1000 + '"}'
"""About as long as a table."""


async def socket(request):
    ws = web.WebSocketResponse(compress=False)
    await ws.prepare(request)
    async for message in ws:
        await request.app["redis"].set(f"bare:{id(ws)}", message.data + ANSWER.encode())
        await ws.send_str(ANSWER)
    return ws


async def ready(_request):
    return web.json_response({})


async def make_app():
    app = web.Application()
    app["redis"] = Redis.from_url(os.environ["REDIS_URL"], protocol=2, max_connections=10_000)
    app.add_routes([web.get("/socket", socket), web.get("/readyz", ready)])
    return app


if __name__ == "__main__":
    host, _, port = os.environ["SPIDER_WEB_LISTEN"].partition(":")
    web.run_app(make_app(), host=host, port=int(port), print=None, access_log=None)
