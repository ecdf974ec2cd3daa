"""How a robot moves: a disc with its axle through the middle, which rolls, steers, tilts and meets walls."""

from math import atan2, cos, degrees, hypot, pi, radians, remainder, sin, tan

from showbot_host.body import STEP_S, Motion, Shaft
from showbot_host.world.build import Build
from showbot_host.world.flaws import DrawnFlaws
from showbot_host.world.room import Contact, Room
from showbot_host.world.shafts import FreeShaft, MirroredWheel
from showbot_host.world.tyres import Tyres
from showbot_host.world.values import MAX_WHEEL_DPS

BUMPER_TRAVEL_MM = 5.0
_GLANCING_COSINE = cos(radians(70))  # The chassis slides along a wall that it meets at a flatter angle.
_SQUARING_RAD = radians(30)
_FULL_LOCK_DEG = 60.0
_LEVEL = (0.0, 0.0)


class Chassis:
    """`left` and `right` count forward as positive, however the motors behind `shafts` are mounted."""

    def __init__(self, room: Room, build: Build, flaws: DrawnFlaws, seed: int) -> None:
        self.room = room
        self.build = build
        self.flaws = flaws
        self.shafts: dict[str, Shaft] = {port: Shaft() for port in build.wheel_ports}
        self._left_shaft = self.shafts.get(build.left_motor, Shaft())
        self._right_shaft = self.shafts.get(build.right_motor, Shaft())
        self._left_sign = -1 if build.mirrored in ("left", "both") else 1
        self._right_sign = -1 if build.mirrored in ("right", "both") else 1
        self.left = self._left_shaft if self._left_sign > 0 else MirroredWheel(self._left_shaft)
        self.right = self._right_shaft if self._right_sign > 0 else MirroredWheel(self._right_shaft)
        if self._right_shaft is self._left_shaft:
            self.right, self._right_sign = self.left, self._left_sign
        self.motors = {motor.name: FreeShaft(motor) for motor in build.motors}
        self.shafts.update({motor.port: self.motors[motor.name] for motor in build.motors if motor.port})
        for shaft in self.shafts.values():
            shaft.supply_volts = flaws.battery_volts
        self.mm_per_deg = build.wheel_mm * pi / 360 / build.gear_ratio
        # What hands do.
        self.pushed_dps: tuple[float, float] | None = None  # Left and right.
        self.posed_deg: dict[str, float] = {}  # By the name of a free motor.
        self.tilt_deg = _LEVEL  # Pitch and roll.

        self.steps = 0
        self._steering = build.steering
        self._tyres = Tyres(flaws, seed, share_a_motor=self.left is self.right)
        self._rolls = build.wheels and not build.geared
        self._twist_rad = self._turn_rad = self._turned_rad = 0.0
        self._lie_deg = self._last_lie_deg = _LEVEL
        self.place(room.size_mm[0] / 2, room.size_mm[1] / 2, 0.0)

    @property
    def at_mm(self) -> tuple[float, float]:
        return self.x_mm, self.y_mm

    @property
    def driven(self) -> bool:
        """Whether any motor has power."""
        if self._left_shaft.driven_dps is not None or self._right_shaft.driven_dps is not None:
            return True
        return bool(self.motors) and any(shaft.driven_dps is not None for shaft in self.motors.values())

    @property
    def near_wall(self) -> bool:
        """Within a bumper's travel of one."""
        return bool(self._contacts)

    def place(self, x_mm: float, y_mm: float, heading_rad: float) -> None:
        """Puts the robot there. Its wheels do not turn, and its gyro feels nothing."""
        self.x_mm, self.y_mm, self.heading_rad = x_mm, y_mm, heading_rad
        self._settle()

    def twist(self, angle_rad: float) -> None:
        """Skids it anticlockwise in the coming step. Its gyro feels that, but its wheels do not."""
        self._twist_rad += angle_rad

    def step(self) -> None:
        self.steps += 1
        for name, shaft in self.motors.items():
            shaft.step(self.posed_deg.get(name))
        self._roll()
        self._last_lie_deg, self._lie_deg = self._lie_deg, self.tilt_deg
        if self.room.ramps:
            pitch_deg, roll_deg = self.room.tilt_deg(self.x_mm, self.y_mm, self.heading_rad)
            self._lie_deg = (pitch_deg + self.tilt_deg[0], roll_deg + self.tilt_deg[1])

    def motion(self) -> Motion:
        """As the gyro has it, with its errors."""
        scale, drift_dps = 1 + self.flaws.gyro_scale_percent / 100, self.flaws.gyro_drift_deg_per_min / 60
        (pitch_deg, roll_deg), (last_pitch_deg, last_roll_deg) = self._lie_deg, self._last_lie_deg
        pitch_dps, roll_dps = (pitch_deg - last_pitch_deg) / STEP_S, (roll_deg - last_roll_deg) / STEP_S
        yaw_dps = degrees(self._turn_rad) * scale / STEP_S - drift_dps
        pitch_rad, roll_rad = radians(pitch_deg), radians(roll_deg)
        rates_dps = (  # About the hub's own axes, which tilt with it.
            roll_dps - yaw_dps * sin(pitch_rad),
            pitch_dps * cos(roll_rad) + yaw_dps * cos(pitch_rad) * sin(roll_rad),
            yaw_dps * cos(pitch_rad) * cos(roll_rad) - pitch_dps * sin(roll_rad),
        )
        heading_deg = drift_dps * self.steps * STEP_S - degrees(self._turned_rad) * scale
        return Motion(heading_deg, pitch_deg, roll_deg, rates_dps)

    def _roll(self) -> None:
        left_shaft, right_shaft = self._left_shaft, self._right_shaft
        left_driven, right_driven = left_shaft.driven_dps, right_shaft.driven_dps
        left, right = self._limited_push(*self.pushed_dps) if self.pushed_dps and self._rolls else (0.0, 0.0)
        by_hand = left_driven is None and right_driven is None
        left_reach, right_reach = self._tyres.step(by_hand)
        if by_hand:  # A hand sets the speed over the floor, and a motor that of its wheel.
            left, right = left / left_reach, right / right_reach
        else:
            left = left if left_driven is None else left_driven * self._left_sign
            right = right if right_driven is None else right_driven * self._right_sign
        step_mm = self.mm_per_deg * STEP_S
        forward_mm = (left * left_reach + right * right_reach) / 2 * step_mm
        if self.touching_wall and self._blocked(forward_mm):
            self._twist_rad += self._squaring_rad(forward_mm) if self.build.flat_ends else 0.0
            forward_mm = 0.0
            if by_hand or not self.build.slips:  # The wheels roll with the chassis, which can now only pivot.
                right = (right - left) / 2 if left * right < 0 else 0.0
                left = -right
        if self._steering:
            turn_rad = forward_mm * self._bend_per_mm(self._steering.name, self._steering.steers == "left")
        else:
            turn_rad = (right * right_reach - left * left_reach) * step_mm / self.build.track_mm
        self._turn_rad = turn_rad = turn_rad + self._twist_rad
        self._twist_rad = 0.0
        self._turned_rad += turn_rad
        midway_rad = self.heading_rad + turn_rad / 2
        self.heading_rad += turn_rad
        self._advance(forward_mm, midway_rad)
        left_shaft.speed_dps = left = left * self._left_sign
        left_shaft.angle_deg += left * STEP_S
        left_shaft.overpowered = left_driven is not None and left != left_driven
        if right_shaft is not left_shaft:
            right_shaft.speed_dps = right = right * self._right_sign
            right_shaft.angle_deg += right * STEP_S
            right_shaft.overpowered = right_driven is not None and right != right_driven

    def _advance(self, forward_mm: float, heading_rad: float) -> None:
        """In parts where large, geared-up wheels would cross a wall in one step."""
        parts = int(abs(forward_mm) / self.build.radius_mm) + 1
        for _ in range(parts):
            self.x_mm += forward_mm / parts * cos(heading_rad)
            self.y_mm += forward_mm / parts * sin(heading_rad)
            self._settle()

    def _bend_per_mm(self, steering: str, to_the_left: bool) -> float:
        angle_deg = min(max(self.motors[steering].pose_deg, -_FULL_LOCK_DEG), _FULL_LOCK_DEG)
        return tan(radians(angle_deg if to_the_left else -angle_deg)) / self.build.wheelbase_mm

    def _limited_push(self, left: float, right: float) -> tuple[float, float]:
        if self.left is self.right or self._steering:
            left = right = (left + right) / 2
        if hypot(left, right) > MAX_WHEEL_DPS:
            scale = min(MAX_WHEEL_DPS / max(abs(left), abs(right)), 1.0)
            return left * scale, right * scale
        return left, right

    def _blocked(self, forward_mm: float) -> bool:
        dx, dy = forward_mm * cos(self.heading_rad), forward_mm * sin(self.heading_rad)
        return any(
            self._touches(distance_mm) and -(dx * away_x + dy * away_y) > abs(forward_mm) * _GLANCING_COSINE
            for distance_mm, away_x, away_y in self._contacts
        )

    def _squaring_rad(self, forward_mm: float) -> float:
        """It pivots about the corner that met the wall."""
        _, away_x, away_y = min(self._contacts)
        askew_rad = remainder(atan2(away_y, away_x) - self.heading_rad, pi)
        most_rad = abs(forward_mm) / self.build.radius_mm
        return min(max(askew_rad, -most_rad), most_rad) if abs(askew_rad) < _SQUARING_RAD else 0.0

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
