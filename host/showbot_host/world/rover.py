"""A two-wheeled robot in a room: a `Body` with no story, for any hand to push.

    rover = Rover(Room(scenario.room), scenario.build, seed)
    rover.place(x_mm, y_mm, heading_rad)
    rover.pushed_dps = (left, right)  # Or None: hands off. A driven motor overrules the hand.
    rover.button_down = True
    rover.step()

The chassis is a disc with its axle through the middle and its sensors on the rim.
"""

from math import cos, degrees, hypot, pi, radians, sin
from random import Random

from showbot_host.body import STEP_MS, Controller, Device, Motion, Quantity, Shaft
from showbot_host.world.build import Build, Sensor
from showbot_host.world.room import NOTHING_SEEN_MM, Contact, Room
from showbot_host.world.values import MAX_WHEEL_DPS

STEP_S = STEP_MS / 1000
BUMPER_TRAVEL_MM = 5.0
FULL_FORCE_NEWTONS = 10.0
PRESSED_NEWTONS = 3.0  # As for Pybricks' `ForceSensor.pressed()`.
BLACK_PERCENT = 5.0
_BUMPER_COSINE = cos(radians(75))  # A bumper's bar wraps this far round the chassis on each side.
_GLANCING_COSINE = cos(radians(70))  # The chassis slides along a wall that it meets at a flatter angle.
_FLOOR_GAP_MM = 8.0
_LIGHT_UNDER_CHASSIS = 0.2
_NOISE = {  # Standard deviations.
    Quantity.AMBIENT_PERCENT: 0.7,
    Quantity.REFLECTION_PERCENT: 1.0,
    Quantity.DISTANCE_MM: 3.0,
    Quantity.FORCE_NEWTONS: 0.05,
}
# Looking a member up on an enum is slow enough to show in the step's time.
_AMBIENT, _REFLECTION, _FORCE = Quantity.AMBIENT_PERCENT, Quantity.REFLECTION_PERCENT, Quantity.FORCE_NEWTONS


class Rover:
    def __init__(self, room: Room, build: Build, seed: int = 0) -> None:
        self.room = room
        self.build = build
        self.shafts: dict[str, Shaft] = {port: Shaft() for port in (build.left_motor, build.right_motor)}
        self._sensors: dict[str, Sensor] = {sensor.port: sensor for sensor in build.sensors if sensor.port}
        self.devices = dict.fromkeys(self.shafts, Device.MOTOR)
        self.devices.update({port: Device(sensor.device) for port, sensor in self._sensors.items()})
        self.left, self.right = self.shafts[build.left_motor], self.shafts[build.right_motor]
        self.button_down = False
        self.other_buttons: set[str] = set()
        self.controller = Controller()
        self.finished = False
        self.pushed_dps: tuple[float, float] | None = None
        self.mm_per_deg = build.wheel_mm * pi / 360
        self._noise = Random(f"sensors {seed}").gauss
        self.place(room.size_mm[0] / 2, room.size_mm[1] / 2, 0.0)

    @property
    def driven(self) -> bool:
        return self.left.driven_dps is not None or self.right.driven_dps is not None

    @property
    def near_wall(self) -> bool:
        """Within a bumper's travel of one."""
        return bool(self._contacts)

    def place(self, x_mm: float, y_mm: float, heading_rad: float) -> None:
        """Lifts the robot there; its wheels do not turn."""
        self.x_mm, self.y_mm, self.heading_rad = x_mm, y_mm, heading_rad
        self.touching_wall = False
        self._settle()

    def step(self) -> None:
        left, right = self.left.driven_dps, self.right.driven_dps
        by_hand = left is None and right is None
        pushed_left, pushed_right = self._limited_push() if self.pushed_dps else (0.0, 0.0)
        left = pushed_left if left is None else left
        right = pushed_right if right is None else right
        step_mm = self.mm_per_deg * STEP_S
        forward_mm = (left + right) / 2 * step_mm
        if self.touching_wall and self._blocked(forward_mm):
            forward_mm = 0.0
            if by_hand:  # The wheels roll with the chassis, which can now only pivot. Driven wheels slip.
                right = (right - left) / 2 if left * right < 0 else 0.0
                left = -right
        turn_rad = (right - left) * step_mm / self.build.track_mm
        midway_rad = self.heading_rad + turn_rad / 2
        self.x_mm += forward_mm * cos(midway_rad)
        self.y_mm += forward_mm * sin(midway_rad)
        self.heading_rad += turn_rad
        self._settle()
        self.left.speed_dps, self.right.speed_dps = left, right
        self.left.angle_deg += left * STEP_S
        if self.right is not self.left:
            self.right.angle_deg += right * STEP_S

    def sense(self, port: str, quantity: Quantity) -> float:
        sensor = self._sensors[port]
        value = self.measure(sensor, quantity)
        if value == 0 or value == NOTHING_SEEN_MM:
            return value
        value += self._noise(0.0, _NOISE[quantity])
        least = BLACK_PERCENT if quantity is _REFLECTION else 0.0
        return value if value > least else least

    def measure(self, sensor: Sensor, quantity: Quantity) -> float:
        """The value with no noise."""
        if quantity is _FORCE:
            return self._force_newtons(sensor) if self._contacts else 0.0
        x, y, facing_x, facing_y = self.sensor_pose(sensor)
        down = sensor.looks == "down"
        if quantity is _AMBIENT:
            if down:
                return self.room.light_percent(x, y) * _LIGHT_UNDER_CHASSIS
            return self.room.light_percent(x, y, facing_x, facing_y)
        if quantity is _REFLECTION:
            return max(self.room.floor.percent_at(x, y), BLACK_PERCENT) if down else 0.0
        return _FLOOR_GAP_MM if down else self.room.distance_mm(x, y, facing_x, facing_y)

    def motion(self) -> Motion:
        per_wheel_deg = degrees(self.mm_per_deg / self.build.track_mm)
        turned_deg = (self.right.angle_deg - self.left.angle_deg) * per_wheel_deg
        return Motion(-turned_deg, rates_dps=(0.0, 0.0, (self.right.speed_dps - self.left.speed_dps) * per_wheel_deg))

    def pressed(self, bumper: Sensor) -> bool:
        return bool(self._contacts) and self._force_newtons(bumper) >= PRESSED_NEWTONS

    def sensor_pose(self, sensor: Sensor) -> tuple[float, float, float, float]:
        """Its place, and the unit vector that it faces along."""
        angle_rad = self.heading_rad + radians(sensor.angle_deg)
        facing_x, facing_y, radius_mm = cos(angle_rad), sin(angle_rad), self.build.radius_mm
        return self.x_mm + facing_x * radius_mm, self.y_mm + facing_y * radius_mm, facing_x, facing_y

    def _force_newtons(self, bumper: Sensor) -> float:
        _, _, facing_x, facing_y = self.sensor_pose(bumper)
        gap_mm = BUMPER_TRAVEL_MM
        for distance_mm, away_x, away_y in self._contacts:
            if -(away_x * facing_x + away_y * facing_y) > _BUMPER_COSINE:
                gap_mm = min(gap_mm, max(distance_mm - self.build.radius_mm, 0.0))
        return FULL_FORCE_NEWTONS * (1 - gap_mm / BUMPER_TRAVEL_MM)

    def _limited_push(self) -> tuple[float, float]:
        left, right = self.pushed_dps or (0.0, 0.0)
        if self.left is self.right:
            left = right = (left + right) / 2
        if hypot(left, right) > MAX_WHEEL_DPS:  # Any faster and one step could cross a wall.
            scale = min(MAX_WHEEL_DPS / max(abs(left), abs(right)), 1.0)
            return left * scale, right * scale
        return left, right

    def _blocked(self, forward_mm: float) -> bool:
        dx, dy = forward_mm * cos(self.heading_rad), forward_mm * sin(self.heading_rad)
        return any(
            self._touches(distance_mm) and -(dx * away_x + dy * away_y) > abs(forward_mm) * _GLANCING_COSINE
            for distance_mm, away_x, away_y in self._contacts
        )

    def _touches(self, distance_mm: float) -> bool:
        return distance_mm < self.build.radius_mm + 1e-6

    def _settle(self) -> None:
        """Moves the chassis out of any wall that it has entered, or that was moved onto it."""
        radius_mm = self.build.radius_mm
        self._contacts: list[Contact] = self.room.contacts(self.x_mm, self.y_mm, radius_mm + BUMPER_TRAVEL_MM)
        self.touching_wall = False
        for distance_mm, away_x, away_y in self._contacts:
            if self._touches(distance_mm):
                self.touching_wall = True
                self.x_mm += (radius_mm - distance_mm) * away_x
                self.y_mm += (radius_mm - distance_mm) * away_y
