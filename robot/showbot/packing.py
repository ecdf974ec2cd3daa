"""Wide integers as bytes: one byte a limb, with the top bit set on the last limb of each number."""

from showbot.wide import HALF_LIMB, LIMB_MASK, tidy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

LAST_LIMB = 128
# A prime, so that every single wrong bit shows, and small enough that 4 times it fits.
CHECK_MODULUS = 8191


def pack(numbers: list[list[int]]) -> bytes:
    packed = b""
    for number in numbers:
        limbs = tidy(number + []) or [0]
        limbs[-1] += LAST_LIMB
        for limb in limbs:
            packed += bytes([limb + HALF_LIMB])
    return packed


def unpack(packed: bytes) -> "Iterator[list[int]]":
    number = []
    for byte in packed:
        number.append((byte & LIMB_MASK) - HALF_LIMB)
        if byte >= LAST_LIMB:
            yield tidy(number)
            number = []


def checksum(numbers: "bytes | list[int]") -> int:
    check = 1
    for number in numbers:
        check = (3 * check + number % CHECK_MODULUS) % CHECK_MODULUS
    return check
