"""A lesson as the bytes that a hub keeps."""

from showbot.lesson import FRACTION_LIMBS, Lesson
from showbot.lines import Lines
from showbot.sums import Sums
from showbot.wide import HALF_LIMB, LIMB_MASK, split, tidy, to_int

FORMAT = 0xB1
HEADER_BYTES = 3
LAST_LIMB = 128
CHECK_MODULUS = 8191


def checksum(numbers: "bytes | list[int]") -> int:
    check = 1
    for number in numbers:
        check = (3 * check + number % CHECK_MODULUS) % CHECK_MODULUS
    return check


def header(layout: bytes, body: bytes) -> bytes:
    return bytes([FORMAT] + split(checksum(layout + body)))


def pack(lesson: Lesson, layout: bytes, size: int) -> bytes:
    body = b""
    for numbers in list(map(split, lesson.limits)) + lesson.lines.coefficients, lesson.sums.cells:
        longer = body
        for number in numbers:
            limbs = tidy(number + []) or [0]
            limbs[-1] += LAST_LIMB
            for limb in limbs:
                longer += bytes([limb + HALF_LIMB])
        if len(longer) > size - HEADER_BYTES:
            break
        body = longer
    body += bytes(size - HEADER_BYTES - len(body))
    return header(layout, body) + body


def unpack(lesson: Lesson, body: bytes, outputs: int) -> None:
    numbers = []
    number = []
    for byte in body:
        number.append((byte & LIMB_MASK) - HALF_LIMB)
        if byte >= LAST_LIMB:
            numbers.append(tidy(number))
            number = []
    if numbers:
        for _ in range(2 * (len(lesson.inputs) + outputs)):
            lesson.limits.append(to_int(numbers.pop(0), 0))
        features = len(lesson.features(lesson.limits))
        coefficients = []
        for _ in range((features + 1) * outputs):
            coefficients.append(numbers.pop(0))
        lesson.lines = Lines(coefficients, FRACTION_LIMBS)
        if numbers:
            lesson.sums = Sums(features, outputs)
            lesson.sums.cells = numbers
