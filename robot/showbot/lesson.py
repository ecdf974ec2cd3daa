"""What one robot was taught: the sums, the range of all that it saw, and the lines fitted to them."""

from showbot.fit import fit
from showbot.inputs import Level
from showbot.lines import Lines
from showbot.sums import Sums
from showbot.wide import clamp

FRACTION_LIMBS = 2
GUARD_LIMBS = 3


class Lesson:
    def __init__(self, inputs: list[Level]) -> None:
        self.inputs = inputs
        self.sums: Sums | None = None
        self.lines: Lines | None = None
        self.limits: list[int] = []  # The least and the most of each reading, then of each speed.

    def features(self, readings: list[int]) -> list[int]:
        features = []
        limits = iter(self.limits)
        for source, reading in zip(self.inputs, readings):
            reading = clamp(reading, next(limits), next(limits))
            features.append(reading)
            for knot in source.knots:
                features.append(knot - reading if reading < knot else 0)
        return features

    def learn(self, readings: list[int], speeds: list[int]) -> bool:
        limits = self.limits
        if not limits:
            for value in readings + [0] * len(speeds):
                limits += value, value
        index = 0
        for value in readings + speeds:
            if value < limits[index]:
                limits[index] = value
            index += 1
            if value > limits[index]:
                limits[index] = value
            index += 1
        features = self.features(readings)
        self.sums = self.sums or Sums(len(features), len(speeds))
        return self.sums.add(features, speeds)

    def fit(self) -> None:
        stiffness = []
        for source in self.inputs:
            stiffness += [0] + [100] * len(source.knots)
        self.lines = None
        self.lines = fit(self.sums, FRACTION_LIMBS, GUARD_LIMBS, stiffness)

    def speeds(self, readings: list[int]) -> list[int]:
        speeds = []
        index = 2 * len(readings)
        for speed in self.lines.predict(self.features(readings)):
            speeds.append(clamp(speed, self.limits[index], self.limits[index + 1]))
            index += 2
        return speeds
