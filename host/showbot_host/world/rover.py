"""A robot in a room: a chassis with its sensors, and a `Body` with no story, for any hand to work.

rover = Rover(Room(scenario.room), scenario.build, seed, scenario.flaws)
rover.place(x_mm, y_mm, heading_rad)
rover.pushed_dps = (left, right)  # Or None: hands off. A driven motor overrules the hand.
rover.posed_deg["arm"] = 40  # Delete it to let go.
rover.button_down = True
rover.step()
"""

from math import cos, radians, sin
from random import Random

from showbot_host.body import FULL_FORCE_NEWTONS, PRESSED_NEWTONS, Controller, Device, Quantity
from showbot_host.world.build import Build, Sensor
from showbot_host.world.chassis import BUMPER_TRAVEL_MM, Chassis
from showbot_host.world.faults import Faults
from showbot_host.world.flaws import FLAWLESS, Flaws, draw_flaws
from showbot_host.world.floor import BLUE, GREEN, RED, WHITE
from showbot_host.world.room import NOTHING_SEEN_MM, Room

_BUMPER_COSINE = cos(radians(75))  # A bumper's bar wraps this far round the chassis on each side.
_FLOOR_GAP_MM = 8.0
_LIGHT_UNDER_CHASSIS = 0.2
_FLASH_PERCENT = 100.0
# Looking a member up on an enum is slow enough to show in the step's time.
_AMBIENT, _DISTANCE, _FORCE = Quantity.AMBIENT_PERCENT, Quantity.DISTANCE_MM, Quantity.FORCE_NEWTONS
_COLOR_BANDS = {Quantity.RED_PERCENT: RED, Quantity.GREEN_PERCENT: GREEN, Quantity.BLUE_PERCENT: BLUE}
_BANDS = _COLOR_BANDS | {Quantity.REFLECTION_PERCENT: WHITE}
_NOISE = {_AMBIENT: 0.7, _DISTANCE: 3.0, _FORCE: 0.05} | dict.fromkeys(_BANDS, 1.0)  # Standard deviations.


class Rover(Chassis):
    def __init__(self, room: Room, build: Build, seed: int = 0, flaws: Flaws = FLAWLESS) -> None:
        super().__init__(room, build, draw_flaws(flaws, seed), seed)
        self.is_later = False  # Than the lesson, so that the light and the floor have changed.
        self._later_shares = dict.fromkeys(_BANDS, self.flaws.later_floor_percent / 100)
        self._later_shares[_AMBIENT] = self.flaws.later_light_percent / 100
        self._cone_deg, self._black_percent = flaws.sonar_cone_deg, flaws.least_reflection_percent
        self._sensors: dict[str, Sensor] = {sensor.port: sensor for sensor in build.sensors if sensor.port}
        self._faults = {port: Faults(each, seed) for port, each in self._sensors.items() if each.faults_per_minute}
        self._noise = Random(f"sensors {seed}").gauss
        self.devices: dict[str, Device] = dict.fromkeys(build.wheel_ports, Device(build.wheel_device))
        for items in (build.motors, build.sensors, build.accessories):
            self.devices.update({item.port: Device(item.device) for item in items if item.port})
        self.controller = Controller(connected=build.remote is not None)
        self.button_down = False
        self.other_buttons: set[str] = set()
        self.finger_newtons: dict[str, float] = {}  # On a force sensor, by its name.
        self.typed = bytearray()  # On the computer, and not yet sent to the hub.
        self.finished = False

    def take_typed(self) -> bytes:
        typed = bytes(self.typed)
        self.typed.clear()
        return typed

    def sense(self, port: str, quantity: Quantity) -> float:
        sensor = self._sensors[port]
        if port in self._faults and self._faults[port].is_on(self.steps):
            return NOTHING_SEEN_MM if quantity is _DISTANCE else _FLASH_PERCENT
        value = self.measure(sensor, quantity)
        if value == 0 or value == NOTHING_SEEN_MM:
            return value
        if self.is_later:
            value *= self._later_shares.get(quantity, 1.0)
        noise = self._noise(0.0, _NOISE[quantity] if sensor.noise is None else sensor.noise)
        # Each colour's noise is a share of it. As much noise on black as on white would give black a hue.
        value += noise * value / 100 if quantity in _COLOR_BANDS else noise
        least = self._black_percent if quantity in _BANDS else 0.0
        return value if value > least else least

    def measure(self, sensor: Sensor, quantity: Quantity) -> float:
        """The value with no noise or fault, in the light and on the floor of the lesson."""
        if quantity is _FORCE:
            return self._force_newtons(sensor)
        x, y, facing_x, facing_y = self.sensor_pose(sensor)
        down = sensor.looks == "down"
        if quantity is _AMBIENT:
            if down:
                return self.room.light_percent(x, y) * _LIGHT_UNDER_CHASSIS
            return self.room.light_percent(x, y, facing_x, facing_y)
        if quantity is _DISTANCE:
            if self._cone_deg and sensor.device == "ultrasonic":
                return self.room.echo_mm(x, y, facing_x, facing_y, self._cone_deg)
            return _FLOOR_GAP_MM if down else self.room.distance_mm(x, y, facing_x, facing_y)
        return max(self.room.floor.percent_at(x, y, _BANDS[quantity]), self._black_percent) if down else 0.0

    def pressed(self, bumper: Sensor) -> bool:
        return self._force_newtons(bumper) >= PRESSED_NEWTONS

    def sensor_pose(self, sensor: Sensor) -> tuple[float, float, float, float]:
        """Its place, and the unit vector that it faces along."""
        angle_rad = self.heading_rad + radians(sensor.angle_deg)
        facing_x, facing_y = cos(angle_rad), sin(angle_rad)
        if sensor.at_mm is None:
            radius_mm = self.build.radius_mm
            return self.x_mm + facing_x * radius_mm, self.y_mm + facing_y * radius_mm, facing_x, facing_y
        return *self.beside(*sensor.at_mm), facing_x, facing_y

    def beside(self, ahead_mm: float, left_mm: float) -> tuple[float, float]:
        """The place in the room that is so far from the middle of the axle."""
        along, across = cos(self.heading_rad), sin(self.heading_rad)
        return self.x_mm + ahead_mm * along - left_mm * across, self.y_mm + ahead_mm * across + left_mm * along

    def _force_newtons(self, bumper: Sensor) -> float:
        if not self._contacts or bumper.name in self.finger_newtons:
            return self.finger_newtons.get(bumper.name, 0.0)
        _, _, facing_x, facing_y = self.sensor_pose(bumper)
        gap_mm = BUMPER_TRAVEL_MM
        for distance_mm, away_x, away_y in self._contacts:
            if -(away_x * facing_x + away_y * facing_y) > _BUMPER_COSINE:
                gap_mm = min(gap_mm, max(distance_mm - self.build.radius_mm, 0.0))
        return FULL_FORCE_NEWTONS * (1 - gap_mm / BUMPER_TRAVEL_MM)
