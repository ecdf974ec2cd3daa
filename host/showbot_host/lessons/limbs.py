"""The robot's wide integers, to and from Python's own."""

from collections.abc import Iterable

from showbot.wide import BIAS, LIMB_BITS, LIMB_MASK


def wide_value(limbs: Iterable[int]) -> int:
    return sum(limb - BIAS << LIMB_BITS * place for place, limb in enumerate(limbs))


def to_limbs(value: int, count: int) -> list[int]:
    """Raises ValueError if it needs more."""
    limbs = []
    for _ in range(count):
        limbs.append(value + BIAS & LIMB_MASK)
        value = value + BIAS >> LIMB_BITS
    if value:
        raise ValueError("too large a sum")
    return limbs
