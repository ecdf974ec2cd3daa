"""Dividing, with every step inside 16 bits."""

from showbot.wide import BIAS, LIMB_BITS, LIMB_MASK, ONE, ZERO_LIMB, accumulate, split, times, to_int


def divide(dividend: bytes, divisor: bytes, point: int) -> bytes:
    """dividend / divisor with `point` limbs of fraction, by long division. The divisor is positive."""
    divisor = ZERO_LIMB + divisor.rstrip(ZERO_LIMB)
    top = len(divisor) - 1
    # Scaled up, the divisor's head lies between 7,900 and 16,200: enough bits to guess each digit to within one.
    scale = split(16000 // to_int(top - 1, divisor))
    divisor = times(divisor, scale)
    head = to_int(top - 1, divisor)
    leading = head >> LIMB_BITS
    remainder = [BIAS] * (max(len(dividend) + point, top) + 4)
    accumulate(remainder, dividend, scale, point + 1)
    digits: list[int] = []
    for place in range(len(remainder) - top - 2, -1, -1):
        left = to_int(top + place, remainder)  # Little more than 128 times `leading`: 16,700 at most.
        digit = (left - (left // leading * (head & LIMB_MASK) >> LIMB_BITS) + leading // 2) // leading
        digits.insert(0, BIAS + digit)
        accumulate(remainder, divisor, (BIAS - digit,), place)
    remainder.clear()  # The Move Hub needs its memory.
    return times(ONE, digits)


def share(value: int, part: int, whole: int) -> int:
    """value * part / whole, rounded, for 0 <= part <= whole. The product itself may be too wide."""
    if value < 0:
        return -share(-value, part, whole)
    if whole > 8000:  # So that the base is at least 2.
        part, whole = part >> 3, whole >> 3
    # As in long division, it takes one digit of the value at a time, in the largest base that fits.
    base = 16383 // whole
    size = 1
    while size <= value // base:
        size *= base
    quotient = rest = 0
    while size:
        rest = rest * base + value // size % base * part
        quotient = quotient * base + rest // whole
        rest %= whole
        size //= base
    return quotient + (2 * rest >= whole)


def percent_of(value: int, percent: int) -> int:
    """For any percent, so long as the answer fits."""
    return value * (percent // 100) + share(value, percent % 100, 100)
