"""Integers of any size, by shift and add, with every step inside 16 bits.

A wide integer is a list of limbs, lowest first, each worth 128 times the one before. In a tidy one every limb lies
in [-64, 63] and the last is not zero. So zero is [], the last limb gives the sign, and cutting off low limbs rounds.
"""

LIMB_BITS = 7
LIMB_MASK = 127
HALF_LIMB = 64
INT_MAX = 32767


def clamp(value: int, low: int, high: int) -> int:
    return low if value < low else high if value > high else value


def split(value: int) -> list[int]:
    """Any 16-bit value as two limbs in [-256, 255], small enough to be the multiplier of `accumulate`."""
    return [value & LIMB_MASK, value >> LIMB_BITS]


def tidy(wide: list[int]) -> list[int]:
    """Carries, in place. Limbs may start as large as 32,000."""
    carry = 0
    for place in range(len(wide)):
        carry += wide[place] + HALF_LIMB
        wide[place] = (carry & LIMB_MASK) - HALF_LIMB
        carry >>= LIMB_BITS
    if carry:
        wide.append(carry)
        return tidy(wide)
    while wide and not wide[-1]:
        wide.pop()
    return wide


def accumulate(total: list[int], wide: list[int], multiplier: list[int], shift: int) -> None:
    """total += wide * multiplier * 128**shift, for a tidy `wide` and a `total` that is long enough.

    What a negative shift pushes below the first limb is dropped. The total is left untidy.
    """
    for digit in multiplier:
        if digit:
            place = shift
            carry = 0
            for limb in wide:
                if place >= 0:
                    # The product is at most 64 * 256 = 16,384, which leaves as much again for the rest.
                    carry += total[place] + limb * digit
                    total[place] = carry & LIMB_MASK
                    carry >>= LIMB_BITS
                place += 1
            if carry:
                total[place] += carry
        shift += 1


def add_product(total: list[int], wide: list[int], multiplier: list[int], shift: int) -> list[int]:
    """Like `accumulate`, but gives a new tidy integer of whatever length it takes."""
    total = total + [0] * (len(wide) + len(multiplier) + shift - len(total))
    accumulate(total, wide, multiplier, shift)
    return tidy(total)


def head(wide: list[int]) -> int:
    """The two highest limbs: between 64 and 8,256 in size."""
    return (wide[-1] << LIMB_BITS) + wide[-2]


def minus_reciprocal(divisor: list[int], places: int) -> list[int]:
    """-128**places / divisor by long division, for a positive divisor of two limbs or more."""
    length = len(divisor)
    # Scaled up, the divisor starts with a limb's worth of bits (62 to 125), so each guessed digit is nearly right.
    scale = 16000 // head(divisor)
    leading = scale * head(divisor) >> LIMB_BITS
    divisor = add_product([], divisor, [scale], 0)
    remainder = tidy([0] * places + [scale])
    quotient = [0] * places
    while len(remainder) > length:
        shift = len(remainder) - length - 1
        digit = (leading // 2 - head(remainder)) // leading  # At most 8,256 / 62 = 133 in size, and never 0.
        quotient[shift] += digit
        remainder = add_product(remainder, divisor, [digit], shift)
    return tidy(quotient)


def to_int(wide: list[int], places: int) -> int:
    """wide / 128**places, rounded down and held to 16 bits. Limbs may be untidy, up to 6,000."""
    value = 0
    place = len(wide)
    while place > places:
        place -= 1
        limb = wide[place]
        if value or limb:
            # Half of the next value always fits, and shows whether all of it will.
            half = clamp(value, -400, 400) * HALF_LIMB + (limb >> 1)
            value = clamp(half, -16384, 16383) * 2 + (limb & 1)
    return value
