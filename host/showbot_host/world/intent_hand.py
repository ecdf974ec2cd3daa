"""A hand that pushes as a scenario's [intent] says: late, unsteady, and now and then slow to leave a wall."""

from collections import deque
from random import Random

from showbot_host.body import STEP_S, steps_in
from showbot_host.world.intent import Meaning, Speeds
from showbot_host.world.person import WOBBLE_S, Drift
from showbot_host.world.rover import Rover
from showbot_host.world.spec import Intent

# People see the robot veer and bring it back; a wobble left alone would turn it right round within a minute.
_STEER_BACK_S = 0.8
# Shares of the meant speed. With that steering, they give the roughness of a real demonstration.
_PACE_WOBBLE = 0.245
_TURN_WOBBLE = 0.28
_FULL_STEERING_DPS = 200.0  # Any slower, and they steer back more gently.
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
        self._pace, self._turn = Drift(1, WOBBLE_S, random), Drift(1, WOBBLE_S, random)
        self._veer_deg = 0.0  # How much further the right wheel has rolled than the left, unmeant.
        self._bump: int | None = None  # The one that the hand is answering.
        self._steps_since_bump = self._rest_steps = 0

    def push(self) -> Speeds:
        """The wheel speeds for the next step."""
        self._seen.append(self._meaning.cruise())
        cruise = self._seen.popleft()
        left, right = self._roughen(*(self._manoeuvre() or cruise))
        return _towards(self._rover.left.speed_dps, left), _towards(self._rover.right.speed_dps, right)

    def _manoeuvre(self) -> Speeds | None:
        """Only the bump takes the hand by surprise. It times the rest itself, with no further lag."""
        bumped = self._meaning.bumped()
        if bumped is not None and self._bump is None:
            rests = self._random.random() < _REST_CHANCE
            self._rest_steps = steps_in(self._random.uniform(*_REST_S)) if rests else 0
            self._bump, self._steps_since_bump = bumped, 0
        self._steps_since_bump += 1
        if self._bump is None or self._steps_since_bump <= self._reaction_steps:
            return self._meaning.manoeuvre(None)
        if self._steps_since_bump <= self._reaction_steps + self._rest_steps:
            return 0.0, 0.0
        speeds = self._meaning.manoeuvre(self._bump)
        if bumped != self._bump:
            self._bump = None
        return speeds

    def _roughen(self, left: float, right: float) -> Speeds:
        pace, turn = self._pace() * _PACE_WOBBLE, self._turn() * _TURN_WOBBLE
        effort = (abs(left) + abs(right)) / (2 * _FULL_STEERING_DPS)
        steer_dps = self._veer_deg / (2 * _STEER_BACK_S) * (effort if effort < 1 else 1.0)
        left_error, right_error = left * (pace - turn) + steer_dps, right * (pace + turn) - steer_dps
        if not self._rover.touching_wall:
            self._veer_deg += (right_error - left_error) * STEP_S
        return left + left_error, right + right_error


def _towards(now_dps: float, wanted_dps: float) -> float:
    if wanted_dps > now_dps + _MOST_CHANGE_DPS:
        return now_dps + _MOST_CHANGE_DPS
    return wanted_dps if wanted_dps > now_dps - _MOST_CHANGE_DPS else now_dps - _MOST_CHANGE_DPS
