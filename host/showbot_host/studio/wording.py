"""A child's words for what a robot prints, and for a simulated one's parts. A real hub's keep their program's names."""

from dataclasses import dataclass, replace

from showbot.lesson import WALL
from showbot_host.lessons.layout import Input, Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.world.build import Build, Sensor

# By how the robot's own line begins. The tests make a robot print each, and so fail if its words change.
_WARNINGS = {
    "It found no edge": "Its wiggle found no edge, so it may steer the wrong way.",
    "It cannot stop here": "Your last rest taught no stop, as it senses the same where you pushed it on.",
}


@dataclass(frozen=True)
class Wording:
    build: Build | None = None

    def of(self, layout: Layout) -> Layout:
        motors = self._motor_names()
        names = zip(layout.outputs, layout.motor_names, strict=True)
        return replace(
            layout,
            inputs=tuple(replace(source, name=self._input_name(source)) for source in layout.inputs),
            motor_names=tuple(motors.get(output.letter, name) for output, name in names),
        )

    def legend(self, layout: Layout) -> list[str]:
        """What the numbers in a lesson's sentences mean, where that is not plain."""
        if not self.build:
            return []
        texts = [
            f"The gate is shut at {motor.stops_deg[0]:g} degrees and open at {motor.stops_deg[1]:g}."
            for motor in self.build.motors
            if motor.name == "gate" and motor.stops_deg
        ]
        senses = {source.sense for source in layout.inputs}
        texts += ["The distance is in mm."] * any(sensor.device == "ultrasonic" for sensor in self.build.sensors)
        return texts + ["A tilt to the left is minus, and one to the right is plus."] * ("tilt[1]" in senses)

    def _motor_names(self) -> dict[str, str]:
        if not (build := self.build):
            return {}
        wheels = ["left wheel", "right wheel"] if len(build.wheel_ports) == 2 else ["wheels"]
        names: dict[str, str] = dict(zip(build.wheel_ports, wheels, strict=False))
        return names | {motor.port: motor.name for motor in build.motors if motor.port}

    def _input_name(self, source: Input) -> str:
        if not self.build or source.is_choice or source.is_event:
            return source.name
        if source.sense == "tilt[1]":
            return "tilt"
        own = next((sensor for sensor in self.build.sensors if sensor.port == source.port), None)
        alike = [sensor for sensor in self.build.sensors if own and sensor.device == own.device]
        if len(alike) == 2 and _leftness(alike[0]) != _leftness(alike[1]):
            return "left sensor" if own is max(alike, key=_leftness) else "right sensor"
        return source.name.removesuffix(f" {source.port}") if len(alike) == 1 else source.name


def _leftness(sensor: Sensor) -> tuple[float, float]:
    return sensor.at_mm[1] if sensor.at_mm else 0, sensor.angle_deg


def loss_in(printed: str, lesson: Lesson | None) -> str:
    if not printed.startswith("It lost its line"):
        return ""
    return f"It lost the {'wall' if lesson and lesson.rules.follows == WALL else 'line'}, looked for it, and stopped."


def warning_in(printed: str) -> str:
    return next((words for start, words in _WARNINGS.items() if printed.startswith(start)), "")
