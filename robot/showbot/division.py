"""Dividing, with every step inside 16 bits."""

from showbot.wide import BIAS, LIMB_BITS, LIMB_MASK, ONE, ZERO_LIMB, accumulate, split, times, to_int, trim


def divide(dividend: bytes, divisor: bytes, point: int) -> bytes:
    """dividend / divisor with `point` limbs of fraction, by long division. The divisor is positive."""
    divisor = ZERO_LIMB + divisor.rstrip(ZERO_LIMB)
    top = len(divisor) - 1
    # Scaled up, the divisor's head lies between 7,900 and 16,200: enough bits to guess each digit to within one.
    scale = split(16000 // to_int(top - 1, divisor))
    divisor = times(divisor, scale)
    head = to_int(top - 1, divisor)
    leading = head >> LIMB_BITS
    remainder = [BIAS] * (max(len(dividend) + point, top) + 5)
    accumulate(remainder, dividend, scale, point + 1)
    quotient = [BIAS] * len(remainder)
    for place in range(len(remainder) - top - 2, -1, -1):
        left = to_int(top + place, remainder)  # Little more than 128 times `leading`: 16,700 at most.
        digit = (left - (left // leading * (head & LIMB_MASK) >> LIMB_BITS) + leading // 2) // leading
        accumulate(quotient, ONE, [BIAS + digit], place)
        accumulate(remainder, divisor, [BIAS - digit], place)
    return trim(quotient)


def share(value: int, part: int, whole: int) -> int:
    """value * part / whole, rounded, for 0 <= part <= whole. It takes `value` a bit at a time, as the product is wide."""
    if whole > 10000:  # So that 2 * rest + part fits.
        part, whole = part >> 2, whole >> 2
    quotient = rest = 0
    for bit in range(14, -1, -1):
        digit, rest = divmod(2 * rest + part * (abs(value) >> bit & 1), whole)
        quotient = 2 * quotient + digit
    quotient += 2 * rest >= whole
    return quotient if value > 0 else -quotient
