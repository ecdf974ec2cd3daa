"""A recording, played back at the pace at which it was made."""

import time

from showbot_host.reports.recording import Recording
from showbot_host.studio.commands import Control, Pace
from showbot_host.studio.source import FAST_FORWARD, View, hub_view
from showbot_host.studio.watch import Watch

_MOST_ENTRIES_A_VIEW = 200  # So that a file whose rows all have one time cannot hold up the other tabs.


class Playback:
    program = "auto"

    def __init__(self, name: str, recording: Recording) -> None:
        self.watch = Watch()
        self._name, self._entries = name, recording.entries
        self._played = 0
        self._start_ms, self._end_ms = self._entries[0].time_ms, self._entries[-1].time_ms
        self._now_ms: float = self._start_ms
        self._clock_s = time.monotonic()
        self._pace = Pace(paused=False, fast=False)

    def view(self) -> View:
        self._play_on()
        return {
            "source": {"kind": "replay", "name": self._name, "seconds": (self._end_ms - self._start_ms) // 1000},
            "task": "finished" if self._played == len(self._entries) else "",
            "pace": self._pace,
            "seconds": int(self._now_ms - self._start_ms) // 1000,
            "trouble": "",
            **hub_view(self.watch),
        }

    def obey(self, control: Control) -> None:
        if isinstance(control, Pace):
            self._pace = control

    def close(self) -> None:
        self.watch.close()

    def _play_on(self) -> None:
        before_s, self._clock_s = self._clock_s, time.monotonic()
        speed = 0 if self._pace.paused else FAST_FORWARD if self._pace.fast else 1
        self._now_ms = min(self._now_ms + (self._clock_s - before_s) * 1000 * speed, self._end_ms)
        for time_ms, message in self._entries[self._played : self._played + _MOST_ENTRIES_A_VIEW]:
            if time_ms > self._now_ms:
                break
            self.watch.add(time_ms, message)
            self._played += 1
