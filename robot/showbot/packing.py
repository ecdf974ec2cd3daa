"""Wide integers in one run of limbs, where the top bit of a byte marks the last limb of a number."""

from showbot.wide import LIMB_MASK, ONE, ZERO_LIMB, add_product, trim

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

LAST_LIMB = 128
# A prime, so that every single wrong bit shows, and small enough that 4 times it fits.
CHECK_MODULUS = 8191


def pack(groups: "Iterable[Iterable[Sequence[int]]]") -> bytes:
    """The numbers of each group in turn, in their shortest form."""
    packed = b""
    for numbers in groups:
        for number in numbers:
            limbs = list(add_product(b"", ONE, number, 0) or ZERO_LIMB)
            limbs[-1] += LAST_LIMB
            packed += bytes(limbs)
    return packed


def unpack(packed: "Iterable[int]") -> "Iterator[bytes]":
    """One number at a time, because the Move Hub has no room for them all."""
    limbs = []
    for limb in packed:
        limbs.append(limb & LIMB_MASK)
        if limb >= LAST_LIMB:
            yield trim(limbs)
            limbs.clear()


def checksum(numbers: "Iterable[int]") -> int:
    check = 1
    for number in numbers:
        check = (3 * check + number % CHECK_MODULUS) % CHECK_MODULUS
    return check
