"""What the robot prints for the computer. Lines that start with ~ carry their own checksum."""

from pybricks.tools import wait

from showbot.decimals import format_decimal
from showbot.inputs import Level
from showbot.packing import checksum
from showbot.platform import IS_MOVE_HUB
from showbot.precision import POINT
from showbot.wide import add_product, split

# Two characters in this time keep a slow Bluetooth link from filling.
BYTE_MS = 8


def describe(wiring: int, inputs: list[Level], outputs: int) -> bytes:
    """The robot's layout. A lesson is driven only by a robot that describes itself in the same way."""
    layout = "%d %d" % (wiring, outputs)
    for source in inputs:
        layout += "|%s %d" % (source.label, source.span_ms)
        if not IS_MOVE_HUB and source.knots:
            layout += " %s%s" % (source.knots, "?" if source.may_be_straight else "")
    return bytes(layout, "utf-8")


def send_layout(layout: bytes) -> None:
    print("~L", str(layout, "utf-8"), checksum(layout))


def send_status(numbers: list[int]) -> None:
    """The mode, the sample count, the readings and the speeds."""
    numbers.append(checksum(numbers))
    print("~", *numbers)


def send_lesson(sealed: bytes) -> None:
    print(end="~")
    for byte in sealed:
        print(end="%02x" % byte)
        wait(BYTE_MS)
    print()


def send_equations(inputs: list[Level], lines: list[list[bytes]]) -> None:
    """Such as `motor 1 = 12.30 + 4.56 * light`. A curve is only named, and takes in the intercept."""
    for motor, line in enumerate(lines):
        intercept = [_hundredths(line[0])]
        terms = []
        column = 1
        for number, source in enumerate(inputs):
            name = source.label or "input %d" % (number + 1)
            if any(line[column + 1 : column + 1 + len(source.knots)]):
                terms.append("curve(%s)" % name)
                intercept = []
            elif line[column]:
                terms.append("%s * %s" % (_hundredths(line[column]), name))
            column += 1 + len(source.knots)
        text = "motor %d = %s" % (motor + 1, " + ".join(intercept + terms).replace("+ -", "- "))
        print(text)
        wait(min(len(text), 1000) * BYTE_MS // 2)


def _hundredths(coefficient: bytes) -> str:
    return format_decimal(add_product(b"", coefficient, split(100), 0)[POINT:], 2)
