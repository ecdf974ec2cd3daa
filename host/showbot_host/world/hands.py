"""How what a teacher wishes reaches the wheels."""

from math import atan, degrees

from showbot_host.body import STEP_S, steps_in
from showbot_host.world.person import Late, Person
from showbot_host.world.rover import Rover

Wish = tuple[float, float]  # Forward in mm a second, and to the left in radians a second.
STILL = (0.0, 0.0)
_ARM_LAG_S = 0.12
_STILL_DPS = 5.0  # Friction stops anything slower.
_STEERS_FROM_DPS = 30.0
_SHORTEST_TAP_S = 0.1
_GLANCE_S = 0.2  # Between taps they look, as well as react.
# What a driver soon learns of the robot's controls: wheel speeds for each percent of a stick.
_PACE_DPS_PER_PERCENT, _TURN_DPS_PER_PERCENT = 6, 3


class Pushing:
    """One hand on the robot, and the other on its steering if it is a car."""

    def __init__(self, person: Person, rover: Rover) -> None:
        self._person, self._rover = person, rover
        self._wheels_dps = (0.0, 0.0)

    def obey(self, forward_mm_per_s: float, turn_rad_per_s: float) -> None:
        rover, person, build = self._rover, self._person, self._rover.build
        effort = 1 + person.pace_wobble()
        aside_mm_per_s = turn_rad_per_s * build.track_mm / 2 * effort + forward_mm_per_s * person.turn_wobble()
        left_dps, right_dps = self._wheels_dps = rover.pushed_dps = (
            _lagged(self._wheels_dps[0], (forward_mm_per_s * effort - aside_mm_per_s) / rover.mm_per_deg),
            _lagged(self._wheels_dps[1], (forward_mm_per_s * effort + aside_mm_per_s) / rover.mm_per_deg),
        )
        if (steering := build.steering) and abs(mean_dps := (left_dps + right_dps) / 2) > _STEERS_FROM_DPS:
            left_deg = degrees(atan((right_dps - left_dps) / build.track_mm / mean_dps * build.wheelbase_mm))
            rover.posed_deg[steering.name] = left_deg if steering.steers == "left" else -left_deg

    def let_go(self) -> None:
        self._rover.pushed_dps = None
        self._rover.posed_deg.clear()


class Tapping:
    """A remote's buttons have one speed each. So they look, tap a turn for as long as seems right, and look again."""

    def __init__(self, person: Person, rover: Rover) -> None:
        self._person, self._rover = person, rover
        self._round_steps = steps_in(person.reaction_s + _GLANCE_S)
        self._steps_to_glance = self._tap_steps = 0
        self._owed_steps = 0.0  # Of turning left, too few so far to be worth a tap.
        self._turn_button = ""

    def obey(self, forward_mm_per_s: float, turn_rad_per_s: float) -> None:
        if not self._steps_to_glance:
            self._steps_to_glance = self._round_steps
            turn_mm_per_s = turn_rad_per_s * self._rover.build.track_mm
            share = turn_mm_per_s / (max(abs(forward_mm_per_s), abs(turn_mm_per_s)) or 1)
            self._owed_steps += self._round_steps * share * (1 + 2 * self._person.turn_wobble())
            if abs(self._owed_steps) >= steps_in(_SHORTEST_TAP_S):
                self._turn_button = "RIGHT_MINUS" if self._owed_steps > 0 else "RIGHT_PLUS"
                self._tap_steps, self._owed_steps = round(abs(self._owed_steps)), 0.0
        self._steps_to_glance -= 1
        self._tap_steps -= 1
        self.let_go()
        if forward_mm_per_s:
            self._rover.controller.pressed.add("LEFT_PLUS" if forward_mm_per_s > 0 else "LEFT_MINUS")
        if self._tap_steps >= 0:
            self._rover.controller.pressed.add(self._turn_button)

    def let_go(self) -> None:
        self._rover.controller.pressed.clear()


class Sticks:
    """With no hand on the robot, they cannot feel it turn, and steer by what they saw a moment ago."""

    def __init__(self, person: Person, rover: Rover) -> None:
        self._person, self._rover = person, rover
        self._seen = Late(person.reaction_s)
        self._pace_dps = self._turn_dps = 0.0

    def obey(self, forward_mm_per_s: float, turn_rad_per_s: float) -> None:
        rover, person = self._rover, self._person
        left_mm_per_s = self._seen(turn_rad_per_s) * rover.build.track_mm / 2 + forward_mm_per_s * person.turn_wobble()
        self._pace_dps = _lagged(self._pace_dps, forward_mm_per_s * (1 + person.pace_wobble()) / rover.mm_per_deg)
        self._turn_dps = _lagged(self._turn_dps, -left_mm_per_s / rover.mm_per_deg)
        rover.controller.left_stick_percent = 0.0, min(max(self._pace_dps / _PACE_DPS_PER_PERCENT, -100), 100)
        rover.controller.right_stick_percent = min(max(self._turn_dps / _TURN_DPS_PER_PERCENT, -100), 100), 0.0

    def let_go(self) -> None:
        self._rover.controller.left_stick_percent = self._rover.controller.right_stick_percent = (0.0, 0.0)


Hands = Pushing | Tapping | Sticks


def hands_for(by_remote: bool, person: Person, rover: Rover) -> Hands:
    if not by_remote:
        return Pushing(person, rover)
    return Sticks(person, rover) if rover.build.remote == "xbox" else Tapping(person, rover)


def _lagged(now_dps: float, wanted_dps: float) -> float:
    now_dps += (wanted_dps - now_dps) * STEP_S / _ARM_LAG_S
    return now_dps if wanted_dps or abs(now_dps) > _STILL_DPS else 0.0
