"""Joins a body to an emulated hub's ports, motors and button."""

from functools import partial

from showbot_host.body import Body, Device
from showbot_host.firmware.board import Board
from showbot_host.firmware.devices.motors import Rotor, TechnicMotor
from showbot_host.firmware.devices.sensors import SENSORS


class Cables:
    """A device on a port that the hub lacks stays unconnected, so a program that asks for it fails as on a hub."""

    def __init__(self, board: Board, body: Body) -> None:
        self._board, self._body = board, body
        self._plugged: dict[str, Device] = {}
        self._rotors: dict[str, Rotor] = {port: motor.rotor for port, motor in board.built_in_motors.items()}
        self._follow_plugs()

    def step(self) -> None:
        """Moves the body on by one step, which the hub then lives through."""
        shafts = self._body.shafts
        joined = [(rotor, shafts[port]) for port, rotor in self._rotors.items() if port in shafts]
        for rotor, shaft in joined:
            shaft.driven_dps = rotor.speed_dps if rotor.powered else None
        self._body.step()
        for rotor, shaft in joined:
            rotor.hand_dps = shaft.speed_dps
        self._board.press_button(self._body.button_down)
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
            if name in self._rotors:
                self._rotors[name].powered = False
            if kind is Device.MOTOR:
                motor = TechnicMotor()
                self._rotors[name] = motor.rotor
                port.plug(motor)
            elif kind:
                port.plug(SENSORS[kind](partial(self._body.sense, name)))
        self._plugged = devices
