"""Passes what the hub on the local server's own link prints to every open page. No page can move that hub."""

import asyncio
import time
from weakref import WeakSet

from showbot_host.errors import UserError
from showbot_host.link.connection import Connection
from showbot_host.reports.recording import Entry
from showbot_host.studio.commands import Link
from showbot_host.studio.live_hub import HubLink
from showbot_host.telemetry import TelemetryReader

_LOOK_S = 0.1


def _now_ms() -> int:
    return round(time.monotonic() * 1000)


class Relay:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._links = WeakSet[HubLink]()
        self._spare = HubLink()  # Hears the hub while no page is open.
        self._reader = TelemetryReader()
        self._trouble = ""

    def new_link(self) -> HubLink:
        link, self._spare = self._spare, HubLink()
        link.state, link.layout = self._state(), self._reader.layout
        self._links.add(link)
        return link

    async def follow(self) -> None:
        """One run of its program after another, until the link is lost."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self._report())
            try:
                while True:
                    async for output in self._connection.output():
                        entries = [Entry(_now_ms(), message) for message in self._reader.feed(output)]
                        for link in list(self._links) or [self._spare]:
                            link.heard += entries
            except UserError as error:
                self._trouble = f"{error} Its recording is kept here. Start the studio again to go on."

    def _state(self) -> Link:
        return Link("running" if self._connection.running else "stopped")

    async def _report(self) -> None:
        while True:
            for link in self._links:
                link.state, link.trouble = self._state(), self._trouble
            await asyncio.sleep(_LOOK_S)
