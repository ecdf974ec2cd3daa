"""One open page: what it is looking at, the commands that it sends and the changes that it is sent."""

import asyncio
import io
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import msgspec
from aiohttp import WSMsgType, web

from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.reports.recording import Recording
from showbot_host.reports.recording_file import read_recording
from showbot_host.studio.commands import MAX_THINGS, MAX_UPLOAD_BYTES, Command, Download, Open, Replay, read_command
from showbot_host.studio.downloads import prepare
from showbot_host.studio.panels import panels
from showbot_host.studio.replay import Playback
from showbot_host.studio.source import Source, View

Sources = Mapping[str, Callable[[], Source]]  # By name; a tab opens the first.

RECORDING = "recording"
_FRAME_S = 0.012
_PANELS_S = 0.1
_PANELS_SHARE_OF_TIME = 0.2  # A large fit is redrawn less often, and leaves the simulation its time.


def playback_of(name: str, recording: Recording) -> Callable[[], Source]:
    if recording.layout is None:
        raise UserError(f"{name} holds nothing from a Showbot robot. Record one while its program runs.")
    return partial(Playback, name, recording)


class Tab:
    def __init__(self, socket: web.WebSocketResponse, sources: Sources) -> None:
        self._socket, self._sources = socket, dict(sources)
        self._opened = next(iter(sources))
        self._source = sources[self._opened]()
        self._visit = 0  # Counts the sources opened, so that the page knows to start afresh.
        self._panels: object = None

    async def serve(self) -> None:
        """Until the page goes."""
        try:
            async with asyncio.TaskGroup() as group:
                senders = [group.create_task(self._send_views()), group.create_task(self._send_panels())]
                async for message in self._socket:
                    if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                        try:
                            await self._obey(read_command(message.data))
                        except UserError as error:
                            await self._send({"notice": str(error)})
                for sender in senders:
                    sender.cancel()
        finally:
            self._source.close()

    async def _obey(self, command: Command) -> None:
        match command:
            case Open():
                self._open(command.source)
            case Replay():
                lines = io.TextIOWrapper(io.BytesIO(command.content), encoding="utf-8-sig", errors="replace")
                recording = await asyncio.to_thread(read_recording, lines, command.name)
                self._sources[RECORDING] = playback_of(command.name, recording)
                self._open(RECORDING)
            case Download():
                name, content = await asyncio.to_thread(prepare, command, self._source)
                await self._send({"download": {"name": name, "content": content}})
            case _:
                self._source.obey(command)

    def _open(self, name: str) -> None:
        if name not in self._sources:
            raise UserError("There is no such room. Choose one from the list.")
        earlier, self._source, self._opened = self._source, self._sources[name](), name
        self._visit += 1
        self._panels = None
        earlier.close()

    async def _send_views(self) -> None:
        limits = {"things": MAX_THINGS, "upload_bytes": MAX_UPLOAD_BYTES}
        await self._send({"hubs": {name: hub.title for name, hub in HUBS.items()}, "limits": limits})
        sent: View = {}
        while True:
            menu = {"sources": list(self._sources), "opened": self._opened, "visit": self._visit}
            view = {"menu": menu, "panels": self._panels, **self._source.view()}
            if menu != sent.get("menu"):
                sent = {}
            if changes := {name: part for name, part in view.items() if name not in sent or part != sent[name]}:
                await self._send(changes)
            sent = view
            await asyncio.sleep(_FRAME_S)

    async def _send_panels(self) -> None:
        sent = None
        while True:
            watch, started_s = self._source.watch, time.monotonic()
            if (latest := (self._visit, watch.revision)) != sent:
                sent, content = latest, await asyncio.to_thread(panels, watch.progress())
                if sent[0] == self._visit:
                    self._panels = content
            await asyncio.sleep(min(max((time.monotonic() - started_s) / _PANELS_SHARE_OF_TIME, _PANELS_S), 1))

    async def _send(self, parts: View) -> None:
        with suppress(ConnectionError):  # The page has gone, which ends `serve`.
            await self._socket.send_str(msgspec.json.encode(parts).decode())
