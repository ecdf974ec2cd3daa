"""When a sensor misses its echo or sees a flash."""

from random import Random

from showbot_host.body import STEP_MS
from showbot_host.world.build import Sensor


class Faults:
    """They come at random moments, and at the same ones however often a program looks."""

    def __init__(self, sensor: Sensor, seed: int) -> None:
        self._sensor = sensor
        self._random = Random(f"faults {seed} {sensor.name}")
        self._from_ms = self._to_ms = 0.0

    def is_on(self, steps: int) -> bool:
        now_ms = steps * STEP_MS
        while now_ms >= self._to_ms:
            self._from_ms = self._to_ms + self._random.expovariate(self._sensor.faults_per_minute / 60_000)
            self._to_ms = self._from_ms + self._random.uniform(*self._sensor.fault_ms)
        return now_ms >= self._from_ms
