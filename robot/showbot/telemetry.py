"""What the robot prints for the computer. Lines that start with ~ carry their own checksum."""

from pybricks.tools import wait

from showbot.inputs import Level
from showbot.packing import checksum
from showbot.platform import IS_MOVE_HUB

# Two characters in this time keep a slow Bluetooth link from filling.
BYTE_MS = 8


def describe(wiring: int, inputs: list[Level], outputs: int) -> bytes:
    """The robot's layout. A lesson is driven only by a robot that describes itself in the same way."""
    layout = "%d %d" % (wiring, outputs)
    for source in inputs:
        layout += "|%s %d" % (source.name, source.span_ms)
        if not IS_MOVE_HUB and source.knots:
            layout += " %s%s" % (source.knots, "?" if source.may_be_straight else "")
    return bytes(layout, "utf8")


def send_layout(layout: bytes) -> None:
    print("~L", str(layout, "utf8"), checksum(layout))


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
