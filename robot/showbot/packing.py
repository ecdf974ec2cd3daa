"""Numbers in one run of bytes: a limb a byte, where the top bit marks the last limb of a number."""

from showbot.wide import LIMB_MASK, ZERO_LIMB, from_int, trim

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import TypeVar

    Item = TypeVar("Item")

LAST_LIMB = 128
# A prime, so that every single wrong bit shows, and small enough that 4 times it fits.
CHECK_MODULUS = 8191


def pack(values: "Iterable[int]") -> bytes:
    packed = b""
    for value in values:
        limbs = list(from_int(value) or ZERO_LIMB)
        limbs[-1] += LAST_LIMB
        packed += bytes(limbs)
    return packed


def unpack(packed: "Iterable[int]") -> "Iterator[bytes]":
    """Wide integers, one at a time, so that they need not all be in memory."""
    limbs = []
    for limb in packed:
        limbs.append(limb & LIMB_MASK)
        if limb >= LAST_LIMB:
            yield trim(limbs)
            limbs.clear()


def take(items: "list[Item]", count: int) -> "list[Item]":
    """Takes them off the front."""
    taken = items[:count]
    del items[:count]
    return taken


def checksum(numbers: "Iterable[int]") -> int:
    check = 1
    for number in numbers:
        check = (3 * check + number % CHECK_MODULUS) % CHECK_MODULUS
    return check


def check_text(text: str) -> int:
    return checksum(bytes(text, "utf-8"))
