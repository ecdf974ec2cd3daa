"""Joins a body to an emulated hub: its ports, motors, buttons, motion sensor and radio."""

from functools import partial

from showbot_host.body import STEP_S, Body, Device, Shaft
from showbot_host.firmware.board import Board
from showbot_host.firmware.devices.motors import BoostMotor, DcMotor, Rotor
from showbot_host.firmware.devices.plug import Light, Plug
from showbot_host.firmware.devices.sensors import SENSORS, ColorLightMatrix, TiltSensor

_CATCH_UP_S = 4 * STEP_S


class _Axle:
    """A shaft takes each step at its rotor's speed before the rotor does, so it then makes up what they differ by."""

    def __init__(self, rotor: Rotor, shaft: Shaft) -> None:
        self.rotor, self._shaft = rotor, shaft
        self._shaft_deg, rotor.supply_volts = rotor.angle_deg, shaft.supply_volts
        self._is_held = False  # Since it was last overpowered. To catch up then would look like straining.

    def drive_shaft(self) -> None:
        rotor = self.rotor
        if not rotor.powered:
            self._shaft.driven_dps = None
        elif self._is_held:
            self._shaft.driven_dps = rotor.free_dps(STEP_S / 2)
        else:
            self._shaft.driven_dps = rotor.speed_dps + round((rotor.angle_deg - self._shaft_deg) / _CATCH_UP_S)

    def follow_shaft(self) -> None:
        self._shaft_deg += self._shaft.speed_dps * STEP_S
        self._is_held = self._shaft.overpowered or (self._is_held and not self._shaft.speed_dps)
        self.rotor.hand_dps, self.rotor.overpowered = self._shaft.speed_dps, self._shaft.overpowered


class Cables:
    """A device on a port that the hub lacks stays unconnected, so a program that asks for it fails as on a hub."""

    def __init__(self, board: Board, body: Body) -> None:
        self._board, self._body = board, body
        self._plugged: dict[str, Device] = {}
        built_in = board.built_in_motors.items()
        self._axles = {port: _Axle(motor.rotor, body.shafts[port]) for port, motor in built_in if port in body.shafts}
        self._follow_plugs()
        board.posture.motion = body.motion()._replace(rates_dps=(0, 0, 0))  # Nothing moves until the first step.
        board.handsets.controller = body.controller

    def step(self) -> None:
        """Moves the body on by one step, which the hub then lives through."""
        for axle in self._axles.values():
            axle.drive_shaft()
        self._body.step()
        for axle in self._axles.values():
            axle.follow_shaft()
        self._board.press_button(self._body.button_down, self._body.other_buttons)
        self._board.posture.motion, self._board.handsets.controller = self._body.motion(), self._body.controller
        if self._body.devices != self._plugged:
            self._follow_plugs()

    def release(self) -> None:
        for shaft in self._body.shafts.values():
            shaft.driven_dps = None

    def _follow_plugs(self) -> None:
        devices = dict(self._body.devices)
        for name, port in self._board.ports.items():
            kind = devices.get(name)
            if kind is self._plugged.get(name):
                continue
            port.unplug()
            if name in self._axles:
                self._axles[name].rotor.volts = None
            if kind and (device := self._make(name, kind)):
                port.plug(device)
        self._plugged = devices

    def _make(self, port: str, kind: Device) -> Plug | None:
        """None for an EV3 or NXT sensor that has no Powered Up counterpart."""
        match kind:
            case Device.MOTOR | Device.DC_MOTOR:
                servo = self._board.motor if self._body.shafts[port].has_zero_mark else BoostMotor
                motor = servo() if kind is Device.MOTOR else DcMotor()
                motor.rotor.angle_deg = self._body.shafts[port].angle_deg
                self._axles[port] = _Axle(motor.rotor, self._body.shafts[port])
                return motor
            case Device.TILT:
                return TiltSensor(self._board.posture)
            case Device.LIGHT:
                return Light()
            case Device.MATRIX:
                return ColorLightMatrix()
        return SENSORS[kind](partial(self._body.sense, port)) if kind in SENSORS else None
