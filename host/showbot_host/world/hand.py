"""A person pushing the robot: late, unsteady, and now and then slow to leave a wall."""

from collections import deque
from math import exp, sqrt
from random import Random

from showbot_host.world.intent import Meaning, Speeds, steps_in
from showbot_host.world.rover import STEP_S, Rover
from showbot_host.world.spec import Intent

REACTION_MS = (100, 500)
# With the steering below, these give the roughness of a real demonstration (docs/scenarios.md).
_WOBBLE = 0.345
_WOBBLE_MEMORY = exp(-STEP_S / 0.5)
_WOBBLE_KICK = _WOBBLE * sqrt(1 - _WOBBLE_MEMORY**2)
# People see the robot veer and bring it back; a wobble left alone would turn it right round within a minute.
_STEER_BACK_S = 3.0
_FULL_STEERING_DPS = 100.0
_MOST_CHANGE_DPS = 4000 * STEP_S
_REST_CHANCE = 0.3
_REST_S = (0.4, 1.5)


class Hand:
    def __init__(self, intent: Intent, rover: Rover, reaction_ms: float, random: Random) -> None:
        self._meaning = Meaning(intent, rover)
        self._rover = rover
        self._random = random
        self._reaction_steps = steps_in(reaction_ms / 1000)
        self._seen = deque([self._meaning.cruise()] * self._reaction_steps)
        self._wobble = (random.gauss(0, _WOBBLE), random.gauss(0, _WOBBLE))
        self._veer_deg = 0.0  # How much further the right wheel has rolled than the left, unmeant.
        self._steps_until_pull: int | None = None

    def push(self) -> Speeds:
        """The wheel speeds for the next step."""
        self._seen.append(self._meaning.cruise())
        cruise = self._seen.popleft()
        # Only the bump takes the hand by surprise. It times the rest of a manoeuvre itself, with no further lag.
        left, right = self._roughen(*(self._meaning.manoeuvre(self._noticed_bump()) or cruise))
        return _towards(self._rover.left.speed_dps, left), _towards(self._rover.right.speed_dps, right)

    def _noticed_bump(self) -> int | None:
        bumped = self._meaning.bumped()
        if bumped is None:
            self._steps_until_pull = None
            return None
        if self._steps_until_pull is None:
            rest_s = self._random.uniform(*_REST_S) if self._random.random() < _REST_CHANCE else 0.0
            self._steps_until_pull = self._reaction_steps + steps_in(rest_s)
        self._steps_until_pull -= 1
        return bumped if self._steps_until_pull < 0 else None

    def _roughen(self, left: float, right: float) -> Speeds:
        gauss = self._random.gauss
        left_wobble = self._wobble[0] * _WOBBLE_MEMORY + gauss(0.0, _WOBBLE_KICK)
        right_wobble = self._wobble[1] * _WOBBLE_MEMORY + gauss(0.0, _WOBBLE_KICK)
        self._wobble = left_wobble, right_wobble
        effort = (abs(left) + abs(right)) / (2 * _FULL_STEERING_DPS)
        steer_dps = self._veer_deg / (2 * _STEER_BACK_S) * (effort if effort < 1 else 1.0)
        left_error, right_error = left * left_wobble + steer_dps, right * right_wobble - steer_dps
        if not self._rover.touching_wall:
            self._veer_deg += (right_error - left_error) * STEP_S
        return left + left_error, right + right_error


def _towards(now_dps: float, wanted_dps: float) -> float:
    if wanted_dps > now_dps + _MOST_CHANGE_DPS:
        return now_dps + _MOST_CHANGE_DPS
    return wanted_dps if wanted_dps > now_dps - _MOST_CHANGE_DPS else now_dps - _MOST_CHANGE_DPS
