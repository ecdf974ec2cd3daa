"""A quick way into the sums of a robot with one or two motors.

Carrying is most of the cost of a sum. So readings are cut into digits of 7 bits and speeds into digits of 5, whose
products are small enough to pile up in plain variables for about twenty samples before they join the wide sums.
"""

from showbot.wide import BIAS, LIMB_BITS, LIMB_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from showbot.sums import Sums

    Pile = Any

# Sums are full when this limb of n reaches this value, at 5,234,624 samples: 29 hours at 50 a second.
FULL_PLACE = 3
FULL_LIMB = BIAS + 3

SPEED_BITS = 5
SPEED_MASK = 31
# A speed's digits are at most 32 in size, so the product of two is at most 1,024, and 31 of those fit.
SAMPLES_PER_CARRY = 31
# A reading's digits are carried once they add up to more than this: 1,023 at most, and 1,023 * 32 fits.
MOST_DIGIT_SUM = 896

# A pile is a list that belongs to one digit of one reading. First come its running totals,
SUM = 0
SQUARES = 1
SQUARES_OVER = 2  # In units of 32.
FIRST_HIGH = 3  # Its products with the high digit of the first speed, and so on.
FIRST_LOW = 4
SECOND_HIGH = 5
SECOND_LOW = 6
# then where they belong in the limbs,
ROW = 7  # The start of its reading's row, plus the digit's place.
COLUMN = 8  # How far along any row its reading's products are, plus the digit's place.
HIGHER = 9  # The pile of the reading's next digit.
# and then, during a sample, its digit and the pile of the digit before it.
DIGIT = 10
EARLIER = 11


class Tally:
    """Totals that are waiting to join `limbs`, which are laid out as in `Sums`."""

    def __init__(self, limbs: list[int], stride: int, inputs: int) -> None:
        self.limbs = limbs
        self.piles = []
        start = stride
        for column in range(1, inputs + 1):
            pile: Pile = None
            for place in 2, 1, 0:
                pile = [0, 0, 0, 0, 0, 0, 0, start + place, column * stride + place, pile, 0, None]
            self.piles.append(pile)
            start += (column + 1) * stride
        self.motor_rows = list(range(start, len(limbs), (inputs + 2) * stride))
        self.square_column = (inputs + 1) * stride

    def pile_up(self, sums: "Sums") -> "Generator[bool, Any, None]":
        """Set `sums.speeds` and send the readings; the answer is whether it took them. Send None to carry it all.

        It is a generator because a hub reaches locals in a fraction of the time that it takes for anything else.
        """
        # The first sixteen locals are the quickest.
        pile: Pile = None
        digit = total = first_high = first_low = second_high = second_low = first = second = reading = column = 0
        limbs = self.limbs
        piles = self.piles
        is_taken = True
        while True:
            room = SAMPLES_PER_CARRY
            first_sum = first_highs = first_mixed = first_lows = 0
            second_sum = second_highs = second_mixed = second_lows = 0
            while room:
                readings = yield is_taken
                if not readings:
                    for pile in piles:
                        while pile:
                            self._carry_pile(pile)
                            pile = pile[HIGHER]
                    break
                speeds = sums.speeds
                first = speeds[0]
                second = speeds[-1]  # With one motor this is the first again, and its totals are dropped.
                first_high = first >> SPEED_BITS
                second_high = second >> SPEED_BITS
                if (first_high + 32 | second_high + 32) >> 6 or limbs[FULL_PLACE] == FULL_LIMB:
                    is_taken = False
                    continue
                is_taken = True
                room -= 1
                limbs[0] = total = limbs[0] + 1
                if total > LIMB_MASK:
                    carry(limbs, 0)
                first_low = first & SPEED_MASK
                first_sum += first
                first_highs += first_high * first_high
                first_mixed += first_high * first_low
                first_lows += first_low * first_low
                second_low = second & SPEED_MASK
                second_sum += second
                second_highs += second_high * second_high
                second_mixed += second_high * second_low
                second_lows += second_low * second_low
                column = 0
                latest: Pile = None
                for reading in readings:
                    if reading:
                        pile = piles[column]
                        others = latest
                        while True:
                            digit = reading
                            reading >>= LIMB_BITS
                            if reading:
                                if pile[HIGHER]:
                                    digit &= LIMB_MASK
                                    # (digit + 128 rest)² also holds 128 * 2 * digit * rest.
                                    total = digit * reading
                                    _deposit(limbs, pile[ROW] + pile[COLUMN] + 1, total >> 4, (total & 15) * 2)
                                else:  # A third digit of -1 or -2. It must not hide earlier digits from the check.
                                    self._carry_pile(pile)
                                    reading = 0
                            pile[FIRST_HIGH] += digit * first_high
                            pile[FIRST_LOW] += digit * first_low
                            pile[SECOND_HIGH] += digit * second_high
                            pile[SECOND_LOW] += digit * second_low
                            total = pile[SQUARES] + digit * digit
                            if total > 16000:
                                pile[SQUARES_OVER] += total >> SPEED_BITS
                                total &= SPEED_MASK
                            pile[SQUARES] = total
                            pile[SUM] = total = pile[SUM] + digit
                            if total > MOST_DIGIT_SUM:
                                self._carry_pile(pile)
                            other = others
                            while other:
                                place = pile[ROW] + other[COLUMN]
                                limbs[place] = total = limbs[place] + digit * other[DIGIT]
                                if total + 8192 >> 14:
                                    carry(limbs, place)
                                other = other[EARLIER]
                            pile[DIGIT] = digit
                            pile[EARLIER] = latest
                            latest = pile
                            if not reading:
                                break
                            pile = pile[HIGHER]
                    column += 1
            self._carry_speed(self.motor_rows[0], first_sum, first_highs, first_mixed, first_lows)
            if len(self.motor_rows) > 1:
                self._carry_speed(self.motor_rows[1], second_sum, second_highs, second_mixed, second_lows)

    def _carry_speed(self, row: int, total: int, highs: int, mixed: int, lows: int) -> None:
        """(32 high + low)² = 128 (8 high² + high low / 2) + low²"""
        limbs = self.limbs
        _deposit(limbs, row, 0, total)
        row += self.square_column
        _deposit(limbs, row + 1, highs >> 2, (highs & 3) * 8 + (mixed >> 1))
        _deposit(limbs, row, (mixed & 1) * 2, lows)

    def _carry_pile(self, pile: "Pile") -> None:
        limbs = self.limbs
        column = pile[COLUMN]
        _deposit(limbs, pile[ROW], 0, pile[SUM])
        _deposit(limbs, pile[ROW] + column, pile[SQUARES_OVER], pile[SQUARES])
        high = FIRST_HIGH
        for row in self.motor_rows:
            _deposit(limbs, row + column, pile[high], pile[high + 1])
            high = SECOND_HIGH
        pile[SUM] = pile[SQUARES] = pile[SQUARES_OVER] = 0
        pile[FIRST_HIGH] = pile[FIRST_LOW] = pile[SECOND_HIGH] = pile[SECOND_LOW] = 0


def _deposit(limbs: list[int], place: int, high: int, low: int) -> None:
    """Adds 32 high + low at `place`. Limbs may swell to 8,192 in size, which leaves room for any one product."""
    total = limbs[place] + (low & LIMB_MASK) + (high & 3) * 32
    limbs[place] = total & LIMB_MASK
    place += 1
    limbs[place] = total = limbs[place] + (total >> LIMB_BITS) + (low >> LIMB_BITS) + (high >> 2)
    if total + 8192 >> 14:
        carry(limbs, place)


def carry(limbs: list[int], place: int) -> None:
    """Brings a swollen limb, and those that it spills into, back to 7 bits."""
    while over := limbs[place] >> LIMB_BITS:
        limbs[place] &= LIMB_MASK
        place += 1
        limbs[place] += over
