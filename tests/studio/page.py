"""A page with no browser: the WebSocket's other end."""

import asyncio
import base64
from contextlib import asynccontextmanager

import aiohttp


class Page:
    def __init__(self, socket):
        self.socket, self.state = socket, {}

    async def send(self, command, **details):
        await self.socket.send_json({"do": command, **details})

    async def until(self, condition):
        async with asyncio.timeout(30):
            while "source" not in self.state or not condition(self.state):
                self.state |= await self.socket.receive_json()
        return self.state

    async def notice(self):
        return (await self.until(lambda state: "notice" in state)).pop("notice")

    async def replay(self, name, content):
        await self.send("replay", name=name, content=base64.b64encode(content).decode())

    async def download(self, what, **details):
        await self.send("download", what=what, **details)
        state = await self.until(lambda state: "download" in state or "notice" in state)
        assert "notice" not in state, state["notice"]
        return base64.b64decode(state.pop("download")["content"])


@asynccontextmanager
async def open_page(address):
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{address}socket") as socket:
        yield Page(socket)
