"""A recording, played at the pace at which it was made, or from any moment of it."""

from bisect import bisect_right
from math import ceil

from showbot_host.reports.recording import Recording
from showbot_host.studio.commands import Control, Pace, Seek
from showbot_host.studio.notebook import Notebook
from showbot_host.studio.source import FAST_FORWARD, Frame, Hint, View
from showbot_host.telemetry import Mode

_HINTS = {
    None: "Waiting for the robot to speak…",
    Mode.IDLE: "The robot is waiting.",
    Mode.TEACHING: "Someone is teaching the robot.",
    Mode.RUNNING: "The robot drives by itself.",
    Mode.CORRECTING: "Someone has taken over, to correct it.",
}


class Playback:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.notebook = Notebook()
        self._played = 0
        times_ms = [entry.time_ms for entry in recording.entries] or [0]
        self._start_ms, self._length_s = times_ms[0], ceil((times_ms[-1] - times_ms[0]) / 1000)
        self.about: View = {"kind": "replay", "seconds": self._length_s}
        self._now_s = 0.0
        self._pace = Pace()

    def obey(self, control: Control) -> None:
        match control:
            case Pace():
                self._pace = control
            case Seek():
                self._now_s = control.seconds

    def advance(self, frame: Frame) -> None:
        speed = 0 if self._pace.paused else FAST_FORWARD if self._pace.fast else 1
        self._now_s = min(self._now_s + frame.seconds * speed, self._length_s)
        entries = self.recording.entries
        due = bisect_right(entries, self._start_ms + self._now_s * 1000, key=lambda entry: entry.time_ms)
        if due < self._played:
            self.notebook, self._played = Notebook(), 0
        while self._played < due:
            self.notebook.add(*entries[self._played])
            self._played += 1
            if not self._played % 100 and not frame.has_time():
                break

    def view(self) -> View:
        if not self.recording.entries:
            hint = Hint("Open a recording to play it here.", "Press Open, or drop its file on this page.")
        elif self._played == len(self.recording.entries):
            hint = Hint("That was the whole recording.", "Drag the slider to any moment of it.")
        else:
            hint = Hint(_HINTS[self.notebook.mode], "Drag the slider to skip through the recording.")
        return {
            "coach": hint,
            "pace": self._pace,
            "seconds": int(self._now_s),
        }
