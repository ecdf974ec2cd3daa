"""The simulated person's answer to a hub that asks to be shown where a motor is."""

import re
from collections.abc import Iterator

from showbot.home import ASK
from showbot.limits import HOME_STILL_TICKS, TICK_MS
from showbot.small.dial import ASK_FOR_DIAL
from showbot_host.reports.recording import Recording
from showbot_host.telemetry import Text
from showbot_host.world.build import FreeMotor
from showbot_host.world.script import Cue
from showbot_host.world.spec import Scenario
from showbot_host.world.stage import Stage
from showbot_host.world.story import Step, turn_by_hand, wait

_REQUEST = re.compile(r"Port\.(\w).*" + re.escape(ASK % ""))
_HANDS_OFF_S = HOME_STILL_TICKS * TICK_MS / 1000 + 0.5


class LostMotors:
    """Each motor is shown its travel only once, so a hub that keeps asking cannot keep the simulation going."""

    def __init__(self, scenario: Scenario, recording: Recording) -> None:
        self._recording, self._entries_read = recording, 0
        self._unasked = {
            motor.port: turn_by_hand(motor.name, max(poses_deg), min(poses_deg))
            for motor in scenario.build.motors
            if (poses_deg := _taught_poses_deg(scenario, motor))
        }
        self._asked: list[Step] = []

    def are_waiting(self) -> bool:
        for _, message in self._recording.entries[self._entries_read :]:
            if isinstance(message, Text):
                ports = list(self._unasked) if message.line == ASK_FOR_DIAL else _REQUEST.findall(message.line)
                self._asked += [self._unasked.pop(port) for port in ports if port in self._unasked]
        self._entries_read = len(self._recording.entries)
        return bool(self._asked)

    def show_travel(self, stage: Stage) -> Iterator[None]:
        """Takes no time unless the hub has asked."""
        while self.are_waiting():
            yield from self._asked.pop(0)(stage)
            yield from wait(_HANDS_OFF_S)(stage)


def _taught_poses_deg(scenario: Scenario, motor: FreeMotor) -> tuple[float, ...]:
    """One that the scenario never poses, such as a car's steering, goes from stop to stop."""
    cues = [step for step in scenario.show.steps if isinstance(step, Cue)]
    poses = [cue.dials_deg | cue.poses_deg for cue in cues] + [scene.poses_deg for scene in scenario.show.scenes]
    return tuple(each[motor.name] for each in poses if motor.name in each) or motor.stops_deg or ()
