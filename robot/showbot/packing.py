"""A list of wide integers as one run of bytes. The top bit of a byte marks the last limb of a number."""

from showbot.platform import IS_MOVE_HUB
from showbot.wide import ZERO_LIMB

LAST_LIMB = 128
LAST_ZERO_LIMB = b"\xc0"
# A prime, so that every single wrong bit shows, and small enough that 4 times it fits.
CHECK_MODULUS = 8191


def pack(numbers: list[bytes]) -> bytes:
    """Ends each number but the last with a zero limb of its own, which takes the least code to write and read."""
    return LAST_ZERO_LIMB.join(numbers)


def pack_tightly(numbers: list[bytes]) -> bytes:
    """A byte shorter for each number, but the Move Hub cannot read it."""
    ended = [number[:-1] + bytes([number[-1] + LAST_LIMB]) if number else LAST_ZERO_LIMB for number in numbers[:-1]]
    return b"".join(ended) + numbers[-1]


def unpack(packed: bytes) -> list[bytes]:
    if IS_MOVE_HUB:
        return packed.split(LAST_ZERO_LIMB)
    numbers = []
    start = 0
    for end, byte in enumerate(packed):
        if byte >= LAST_LIMB:
            numbers.append((packed[start:end] + bytes([byte - LAST_LIMB])).rstrip(ZERO_LIMB))
            start = end + 1
    return numbers + [packed[start:]]


def checksum(numbers: "bytes | list[int]") -> int:
    check = 1
    for number in numbers:
        check = (3 * check + number % CHECK_MODULUS) % CHECK_MODULUS
    return check
