"""Fitted lines, and the speeds that they give.

A line is a list of wide integers, the intercept and then the slopes, each with `point` limbs of fraction.
"""

from showbot.wide import ZERO_LIMB, accumulate, split, to_int


def with_room(line: list[bytes]) -> list[bytes]:
    """Pads the intercept, so that `predict` can add any slope times any reading to a copy of it."""
    line[0] += ZERO_LIMB * (max(map(len, line)) + 3 - len(line[0]))
    return line


def predict(lines: list[list[bytes]], readings: list[int], point: int) -> list[int]:
    speeds = []
    for line in lines:
        total = list(line[0])
        column = 0
        for reading in readings:
            column += 1
            accumulate(total, line[column], split(reading), 0)
        speeds.append(to_int(point, total))
    return speeds


class Lines:
    def __init__(self, lines: list[list[bytes]], point: int) -> None:
        self.lines = lines
        self.point = point

    def predict(self, readings: list[int]) -> list[int]:
        """One speed for each output, rounded and held to 16 bits."""
        return predict(self.lines, readings, self.point)
