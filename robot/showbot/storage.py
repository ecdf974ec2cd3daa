"""The header that ties a stored lesson to its format and to one robot."""

from showbot.packing import checksum
from showbot.wide import LIMB_BITS, LIMB_MASK

FORMAT_1 = 0xB1
HEADER_BYTES = 5


def seal(wiring: int, layout: bytes, lesson: bytes) -> bytes:
    check = checksum(layout + lesson)
    return bytes([FORMAT_1, wiring & LIMB_MASK, wiring >> LIMB_BITS, check & LIMB_MASK, check >> LIMB_BITS]) + lesson
