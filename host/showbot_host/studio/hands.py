"""All that the user's pointer, keys and sliders do to the simulated robot."""

from math import atan2

from showbot_host.body import STEP_S
from showbot_host.studio.commands import Means, Pull, Slide, Steer, Turn
from showbot_host.studio.drag import Drag
from showbot_host.studio.rooms import is_table
from showbot_host.studio.sliders import sliders_for
from showbot_host.studio.source import View
from showbot_host.studio.steering import ArrowKeys
from showbot_host.telemetry import Mode
from showbot_host.world.rover import Rover
from showbot_host.world.spec import Scenario
from showbot_host.world.stage import Pose

_KEY_DPS, _KEY_TURN_DPS = 400.0, 160.0
_SLOW_SHARE = 0.4
_PUSH_OVER_S = 0.3
_LEFT_BUTTONS, _RIGHT_BUTTONS = {1: "LEFT_PLUS", -1: "LEFT_MINUS"}, {1: "RIGHT_PLUS", -1: "RIGHT_MINUS"}


class Hands:
    def __init__(self, scenario: Scenario, rover: Rover) -> None:
        self._rover = rover
        self.drag, self.keys = Drag(scenario, rover), ArrowKeys()
        self.sliders = {slider.name: slider for slider in sliders_for(scenario, rover)}
        self._is_table = is_table(scenario)
        self.means: Means = "mouse"
        self._heading_rad: float | None = None  # That the knob asks for.
        self.about: View = {"sliders": [slider.about for slider in self.sliders.values()]}

    @property
    def are_busy(self) -> bool:
        path = self.drag.path
        return bool(path.pointer_mm or path.points) or self.keys.are_held or self._heading_rad is not None

    @property
    def are_sliding(self) -> bool:
        return self._is_table and any(slider.wanted is not None for slider in self.sliders.values())

    @property
    def arm_awaits_robot(self) -> bool:
        """A route's arm is meant to move where the drag ended, and the robot may still be on its way there."""
        return self.are_sliding and bool(self.drag.path.points) and not self.drag.path.pointer_mm

    def obey(self, control: Pull | Turn | Steer | Slide) -> None:
        match control:
            case Pull():
                self.drag.path.pull(control.to_mm)
            case Turn(towards_mm=(x_mm, y_mm)):
                self._heading_rad = atan2(y_mm - self._rover.y_mm, x_mm - self._rover.x_mm)
            case Steer():
                self.keys.held = control
            case Slide() if slider := self.sliders.get(control.name):
                slider.set(control.to)

    def clear_away(self) -> None:
        for slider in self.sliders.values():
            slider.set(None)

    def work(self, mode: Mode | None, still_s: float) -> None:
        """For the coming step. With no mode, the hub's button is being pressed."""
        rover, keys = self._rover, self.keys.held
        rover.pushed_dps = None
        rover.posed_deg.clear()
        for slider in () if self.arm_awaits_robot else self.sliders.values():
            slider.step(awaits_push=mode == Mode.TEACHING and still_s > _PUSH_OVER_S)
        is_driven = rover.build.geared or mode in (Mode.RUNNING, Mode.CORRECTING)
        if rover.build.remote:
            rover.controller.pressed = {_LEFT_BUTTONS.get(keys.forward, ""), _RIGHT_BUTTONS.get(-keys.left, "")} - {""}
            rover.controller.left_stick_percent = (0, 50 * keys.forward)
            rover.controller.right_stick_percent = (-50 * keys.left, 0)
        else:
            rover.typed += self.keys.typed_in(STEP_S, is_driven)
        if self.keys.are_held and mode is not None and not (is_driven or rover.build.remote):
            self.drag.path.points.clear()
            self.drag.begin_afresh()
            share = _SLOW_SHARE if keys.is_slow else 1
            forward_dps, turn_dps = keys.forward * _KEY_DPS * share, keys.left * _KEY_TURN_DPS * share
            rover.pushed_dps = forward_dps - turn_dps, forward_dps + turn_dps
        elif mode == Mode.TEACHING:
            rover.pushed_dps = self.drag.push()

    def lift(self, pose: Pose) -> None:
        """`pose` is where the robot stood before the step, as its wheels turn in the air."""
        if self._heading_rad is not None:
            self._rover.place(pose.x_mm, pose.y_mm, self._heading_rad)
        self.drag.carry(pose.heading_rad if self._heading_rad is None else self._heading_rad)
        self._heading_rad = None

    def slid(self) -> list[int | None]:
        return [slider.shown(self.arm_awaits_robot) for slider in self.sliders.values()]
