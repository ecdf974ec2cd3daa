"""Calibrates sensors against typed reference values, by the same sums and the same fit."""

from pybricks.tools import read_input_byte, wait

from showbot.decimals import DECIMALS, format_decimal, parse_decimal
from showbot.fit import solve
from showbot.inputs import TICK_MS, Level
from showbot.wide import BIAS, LIMB_BITS, MINUS_ONE, ONE, add_product, from_int

SAMPLES_PER_POINT = 25
LIVE_TICKS = 50
MAX_LINE = 100
POINT = 3
GUARD_LIMBS = 6
PLACES = 13


class Channel:
    """The sums of one sensor's readings L and the references M, which are too wide for `Sums`."""

    def __init__(self, source: Level) -> None:
        self.source = source
        self.cells: list[bytes] = [b""] * 6  # n, ΣL, ΣL², ΣM, ΣLM, ΣM²
        self.earlier_cells = self.cells
        self.line: list[bytes] = []

    def read(self) -> bytes:
        return from_int(self.source.sample(False))

    def add(self, reference: bytes) -> None:
        reading = self.read()
        lefts = ONE, ONE, reading, ONE, reading, reference
        rights = ONE, reading, reading, reference, reference, reference
        self.cells = [add_product(cell, left, right, 0) for cell, left, right in zip(self.cells, lefts, rights)]

    def refit(self) -> str:
        residuals: list[bytes] = []
        intercept, slope = solve(iter(self.cells), 1, 1, GUARD_LIMBS, PLACES, POINT, 0, None, residuals)[0]
        count, _, _, total, _, squares = self.cells
        # With one reference value so far, n·ΣM² equals (ΣM)², and any slope is the sensor's noise.
        if not slope or add_product(b"", count, squares, 0) == add_product(b"", total, total, 0):
            self.line = []
            return self.source.label + ": needs a point where both it and the reference differ"
        self.line = [intercept, slope]
        text = ": true = %s * reading + %s, residual %s" % (
            format_decimal(add_product(b"", slope, from_int(100), 0)[POINT:], DECIMALS + 2),
            format_decimal(intercept[POINT:], DECIMALS),
            format_decimal(_root_mean(residuals[0][GUARD_LIMBS:], count), DECIMALS),
        )
        return self.source.label + text.replace("+ -", "- ")

    def corrected(self) -> str:
        intercept, slope = self.line
        value = add_product(intercept, slope, self.read(), 0)
        return self.source.label + " " + format_decimal(value[POINT:], DECIMALS)


def _root_mean(total: bytes, count: bytes) -> bytes:
    """The square root of total / count, rounded down, found one bit at a time."""
    root = b""
    for bit in range(LIMB_BITS * (len(total) // 2 + 1), -1, -1):
        trial = add_product(root, ONE, [BIAS + (1 << bit % LIMB_BITS)], bit // LIMB_BITS)
        spare = add_product(total, add_product(b"", trial, trial, 0), add_product(b"", count, MINUS_ONE, 0), 0)
        if not spare or spare[-1] > BIAS:
            root = trial
    return root


def _obey(channels: list[Channel], line: str) -> None:
    if line.lower() == "undo":
        for channel in channels:
            channel.cells = channel.earlier_cells
    else:
        try:
            references = [parse_decimal(word) for word in line.split()]
        except ValueError:
            references = []
        if len(references) not in (1, len(channels)):
            print("Type one number such as 1250.5 (up to 6 digits and 4 decimals), or one for each sensor, or undo.")
            return
        for channel in channels:
            channel.earlier_cells = channel.cells
        for _ in range(SAMPLES_PER_POINT):
            for channel, reference in zip(channels, references * len(channels)):
                channel.add(reference)
            wait(TICK_MS)
    for channel in channels:
        print(channel.refit())


def calibrate(sources: list[Level]) -> None:
    """Never returns. Each typed line is one point; the corrected readings are printed once a second."""
    if not sources:
        raise ValueError("There is no distance or light sensor. Plug one in and start the program again.")
    channels = [Channel(source) for source in sources]
    print("Calibrating " + ", ".join([source.label for source in sources]) + ".")
    print("Hold still at a known value, type it and press Enter. Type undo to take the last one back.")
    line = ""
    tick = 0
    while True:
        while (byte := read_input_byte()) is not None:
            if byte not in (10, 13):
                line = (line + chr(int(byte)))[:MAX_LINE]
            else:
                if line.strip():
                    _obey(channels, line.strip() if len(line) < MAX_LINE else "")
                line = ""
        tick = (tick + 1) % LIVE_TICKS
        if not tick and any(channel.line for channel in channels):
            print("now:", ", ".join([channel.corrected() for channel in channels if channel.line]))
        wait(TICK_MS)
