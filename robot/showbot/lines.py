"""Fitted lines, and the speeds that they give."""

from showbot.wide import HALF_LIMB, LIMB_BITS, accumulate, split, to_int


class Lines:
    """`coefficients` has each output's intercept, then its slopes: tidy wide integers over 128**fraction_limbs."""

    def __init__(self, coefficients: list[list[int]], fraction_limbs: int) -> None:
        self.coefficients = coefficients
        self.fraction_limbs = fraction_limbs
        self.room = [0] * (max(max(map(len, coefficients)), fraction_limbs) + 2)

    def predict(self, readings: list[int]) -> list[int]:
        """One speed for each output, rounded and held to 16 bits."""
        speeds = []
        point = self.fraction_limbs
        coefficients = iter(self.coefficients)
        for intercept in coefficients:
            total = self.room + []
            accumulate(total, intercept, [1], 0)
            for reading in readings:
                accumulate(total, next(coefficients), split(reading), 0)
            total[point] += total[point - 1] + HALF_LIMB >> LIMB_BITS
            speeds.append(to_int(total, point))
        return speeds
