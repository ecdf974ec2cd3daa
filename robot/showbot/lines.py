"""Fitted lines, and the speeds that they give.

A line is a list of wide integers, the intercept and then the slopes, each with `point` limbs of fraction.
"""

from showbot.wide import HALF_LIMB, LIMB_BITS, accumulate, split, to_int


def with_room(line: list[list[int]], point: int) -> list[list[int]]:
    """Pads the intercept, so that `predict` can add any slope times any reading to a copy of it."""
    line[0] += [0] * (max(point, max(map(len, line))) + 2 - len(line[0]))
    return line


def predict(lines: list[list[list[int]]], readings: list[int], point: int) -> list[int]:
    speeds = []
    for line in lines:
        total = line[0] + []
        column = 0
        for reading in readings:
            column += 1
            if reading:
                accumulate(total, line[column], split(reading), 0)
        total[point] += total[point - 1] + HALF_LIMB >> LIMB_BITS  # Round to the nearest.
        speeds.append(to_int(total, point))
    return speeds


class Lines:
    def __init__(self, lines: list[list[list[int]]], point: int) -> None:
        self.lines = lines
        self.point = point

    def predict(self, readings: list[int]) -> list[int]:
        """One speed for each output, rounded and held to 16 bits."""
        return predict(self.lines, readings, self.point)
