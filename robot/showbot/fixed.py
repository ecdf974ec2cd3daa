"""Wide integers with a fraction and the usual operators, so that a formula can be written as one."""

from showbot.division import divide
from showbot.wide import ZERO_LIMB, from_int, held, is_positive, minus, plus, times, to_int

# Limbs of fraction. A slope is then off by 2**-22 at most, which the largest reading turns into 1/128.
POINT = 3


class Fixed:
    """The right side of an operator may be a plain int. Only > compares."""

    def __init__(self, limbs: bytes) -> None:
        self.limbs = limbs

    def __add__(self, other: "Fixed | int") -> "Fixed":
        return Fixed(plus(self.limbs, _limbs(other)))

    def __sub__(self, other: "Fixed | int") -> "Fixed":
        return Fixed(minus(self.limbs, _limbs(other)))

    def __mul__(self, other: "Fixed | int") -> "Fixed":
        return Fixed(times(self.limbs, _limbs(other))[POINT:])

    def __truediv__(self, other: "Fixed | int") -> "Fixed":
        """For a positive divisor."""
        return Fixed(divide(self.limbs, _limbs(other), POINT))

    def __gt__(self, other: "Fixed | int") -> bool:
        return is_positive(minus(self.limbs, _limbs(other)))

    def rounded(self) -> int:
        """Held to 15 bits, so that two can be added."""
        return held(to_int(POINT, self.limbs))


def whole(wide: bytes) -> Fixed:
    return Fixed(ZERO_LIMB * POINT + wide)


def _limbs(value: "Fixed | int") -> bytes:
    return ZERO_LIMB * POINT + from_int(value) if isinstance(value, int) else value.limbs


ZERO = Fixed(b"")
HALF = Fixed(b"\x40\x40\x00\x41")  # 1 - 64 / 128
