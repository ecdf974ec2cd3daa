"""A real hub's telemetry. Every tab sees the same hub, and none can move it."""

import time

from showbot_host.errors import UserError
from showbot_host.link.connection import Connection
from showbot_host.studio.commands import Control, Pace
from showbot_host.studio.source import View, hub_view
from showbot_host.studio.watch import Watch


class RealHub:
    program = "auto"

    def __init__(self, connection: Connection, watch: Watch) -> None:
        self.watch = watch
        self._connection = connection
        self._start_s = time.monotonic()
        self._trouble = ""

    async def follow(self) -> None:
        """One run of its program after another, until the link is lost. What was recorded can still be saved."""
        try:
            while True:
                async for output in self._connection.output():
                    self.watch.feed(self._now_ms(), output)
        except UserError as error:
            self._trouble = f"{error} Save the recording, then start the studio again."

    def view(self) -> View:
        connection = self._connection
        return {
            "source": {"kind": "hub", "name": f"{connection.hub.title} ({connection.label})"},
            "task": "" if connection.running and not self._trouble else "finished",
            "pace": Pace(paused=False, fast=False),
            "seconds": self._now_ms() // 1000,
            "trouble": self._trouble,
            **hub_view(self.watch),
        }

    def obey(self, control: Control) -> None:
        """The hub's own button is its only control."""

    def close(self) -> None:
        """The hub outlasts a tab."""

    def _now_ms(self) -> int:
        return round((time.monotonic() - self._start_s) * 1000)
