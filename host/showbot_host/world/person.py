"""One seed's teacher: their habits, their unsteady hand, and their late, inexact eye."""

from collections import deque
from math import exp, sqrt
from random import Random

from showbot_host.body import STEP_S, steps_in
from showbot_host.world.script import Habits

REACTION_MS = (100, 500)
WOBBLE_S = 0.55  # About as long as a wobble lasts in a real log (docs/evidence.md).
_AIM_S = 2.0


class Drift:
    """Noise of a given standard deviation that takes about `seconds` to change. Call it once a step."""

    def __init__(self, deviation: float, seconds: float, random: Random) -> None:
        self._memory = exp(-STEP_S / seconds)
        self._kick = deviation * sqrt(1 - self._memory**2)
        self._gauss = random.gauss
        self._value = random.gauss(0.0, deviation)

    def __call__(self) -> float:
        self._value = self._value * self._memory + self._gauss(0.0, self._kick)
        return self._value


class Late:
    """Gives back what it was given `seconds` ago. Call it once a step."""

    def __init__(self, seconds: float) -> None:
        self._seen: deque[float] = deque(maxlen=steps_in(seconds) + 1)

    def __call__(self, value: float) -> float:
        self._seen.append(value)
        return self._seen[0]


class Person:
    def __init__(self, habits: Habits, seed: int, reaction_ms: float, random: Random) -> None:
        draw = Random(f"habits {seed}").uniform  # Its own stream: the same person teaches all of a seed's lessons.
        self.pace_mm_per_s = draw(*habits.pace_mm_per_s)
        self.foresight_s = draw(*habits.foresight_s)
        self.reaction_s = reaction_ms / 1000
        # People who see late correct gently, or they would swing from side to side.
        self.correction_s = draw(0.5, 0.9) + 1.5 * self.reaction_s
        self.aim_mm = Drift(draw(*habits.aim_mm), _AIM_S, random)
        wobble = draw(*habits.wobble)
        self.pace_wobble, self.turn_wobble = Drift(wobble, WOBBLE_S, random), Drift(wobble, WOBBLE_S, random)
        self._pause_chance = draw(*habits.pauses_a_minute) * STEP_S / 60
        self.aim_deg = draw(*habits.aim_deg)
        self._pause_s = habits.pause_s
        self._pause_steps = 0
        self._random = random

    def pauses(self) -> bool:
        """Whether they have stopped for a moment, to shift their grip or look round. Call it once a step."""
        if self._pause_steps:
            self._pause_steps -= 1
        elif self._random.random() < self._pause_chance:
            self._pause_steps = steps_in(self._random.uniform(*self._pause_s))
        return self._pause_steps > 0
