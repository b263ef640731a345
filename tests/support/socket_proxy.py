"""Standing between a page and its server, to hold frames back or cut the socket."""

import json

from tests.support.waiting import until


class SocketProxy:
    def __init__(self):
        self.held = None
        """While this is a list, the server's frames gather in it."""
        self.loses_requests = False
        self.requests = []

    async def attach(self, page):
        await page.route_web_socket("**/socket", self._join)

    def _join(self, page_end):
        self._page_end = page_end
        self._server_end = server_end = page_end.connect_to_server()

        def upwards(text):
            frame = json.loads(text)
            if "id" in frame:
                self.requests.append(frame)
            if "id" not in frame or not self.loses_requests:
                server_end.send(text)

        def downwards(text):
            if self.held is not None and json.loads(text)["type"] != "pong":
                self.held.append(text)
            else:
                page_end.send(text)

        page_end.on_message(upwards)
        server_end.on_message(downwards)

    def let_through(self):
        held, self.held = self.held, None
        for text in held:
            self._page_end.send(text)

    async def has_held(self):
        await until(lambda: self.held)

    async def cut(self):
        self.held, self.loses_requests = None, False
        await self._server_end.close()
        await self._page_end.close()
