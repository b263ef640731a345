"""The page on a slow phone: python -m benchmarks.dragging

Chromium, with no GPU, runs the real `spider-bot web` through a proxy that delays each way by half
the latency. The baseline is the same page with no throttle and no delay.
"""

import asyncio
import contextlib
import gzip
import statistics
import tempfile
import time
from pathlib import Path

from bot.deals.supply import starters
from bot.platforms.browser.assets import assets
from engine.game import Game
from engine.lines import read_line
from engine.moves import Move
from engine.variants import SPIDER
from tests.support.browser import PHONE, Window, chromium
from tests.support.process import spider_bot, web_process
from tests.support.redis_server import free_port

MOVES = 60
STEPS = 12
"""Finger positions in a drag, one a frame."""
LAND_CARDS = """document.getAnimations().forEach((flight) => flight.finish())"""
"""So that the finger can be aimed by where the cards are."""
NOTE_FRAMES = """() => {
  window.frameTimes = [];
  let last = 0;
  const note = (now) => {
    const isDragging = document.querySelector(".held");
    if (last && isDragging) frameTimes.push(now - last);
    last = isDragging ? now : 0;
    requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
}"""


async def slow_link(port, delay):
    async def relay(source, sink):
        loop = asyncio.get_running_loop()
        with contextlib.suppress(ConnectionError):
            while data := await source.read(65536):
                loop.call_later(delay, sink.write, data)
        loop.call_later(delay, sink.close)

    async def serve(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(relay(reader, far_writer), relay(far_reader, writer))

    return await asyncio.start_server(serve, "127.0.0.1", 0)


async def drag_smoothly(window, move):
    (x, y), (end_x, end_y) = [
        await window.point(*place) for place in ((move.source + 1, -move.count), (move.target + 1,))
    ]
    await window.down(x, y)
    touches = []
    for step in range(1, STEPS + 1):
        place = (x + (end_x - x) * step / STEPS, y + (end_y - y) * step / STEPS)
        touches.append(asyncio.create_task(window.move(*place)))
        await asyncio.sleep(1 / 60)
    await asyncio.gather(*touches)
    await window.up()


async def play_fast(window, game, actions):
    """It waits for the server only to see a new card, as a person must."""
    for action in actions:
        await window.page.evaluate(LAND_CARDS)
        await (drag_smoothly(window, action) if isinstance(action, Move) else window.play(action))
        game = game.play(action)
        if game.last_step.effects or not isinstance(action, Move):
            await window.shows(game.moves)


async def run(name, folder, slowdown, latency):
    proof, port = starters()["spider 2"][0], free_port()
    spider_bot(folder, "chat", text=f"/new 2 {proof.seed} yes")
    async with web_process(folder, "--listen", str(port)) as process:
        proxy = await slow_link(port, latency / 2)
        detour = f"MAP 127.0.0.1:{port} 127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
        await asyncio.sleep(10)  # For the supply of deals to fill.
        async with chromium(f"--host-resolver-rules={detour}, MAP * ~NOTFOUND") as browser:
            window = await Window.new(browser, PHONE, reduced_motion="no-preference")
            requests = []
            window.page.on("request", lambda request: requests.append(request))
            cdp = await window.page.context.new_cdp_session(window.page)
            await cdp.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            start = time.perf_counter()
            await window.open(process.link)
            loaded = time.perf_counter() - start
            size = sum([(await request.sizes())["responseBodySize"] for request in requests])
            await window.page.evaluate(NOTE_FRAMES)
            await asyncio.sleep(1)
            start = time.perf_counter()
            await play_fast(window, Game.new(SPIDER, 2, proof.seed), read_line(proof.line)[:MOVES])
            pace = MOVES / (time.perf_counter() - start)
            await window.shows(MOVES)
            frames = await window.page.evaluate("frameTimes")
        proxy.close()
    late = sum(frame > 20 for frame in frames) / len(frames)
    figures = f"{1000 / statistics.mean(frames):.1f} | {late:.1%} | {MOVES} at {pace:.1f} a second"
    print(f"| {name} | {size / 1000:.0f} | {loaded:.1f} | {figures} |", flush=True)


async def main(folder):
    print(
        "| Run | First load, kB | To the table, s | Frames a second | Late frames | Moves saved |"
    )
    print("|---|---|---|---|---|---|")
    await run("Baseline", folder, slowdown=1, latency=0)
    await run("CPU 4× slower, 300 ms", folder, slowdown=4, latency=0.3)
    sdk = gzip.compress(assets().by_name["vendor/discord.js"].data)
    print(f"\nA Discord Activity also loads {len(sdk) / 1000:.0f} kB of Discord's SDK.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(Path(name)))
