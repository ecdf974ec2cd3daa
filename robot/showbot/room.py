"""Whether a robot can be taught on this hub, asked before anyone spends a minute teaching it."""

from showbot.inputs import Level
from showbot.platform import STORAGE_BYTES
from showbot.storage import HEADER_BYTES
from showbot.sums import MAX_INPUTS

MAX_SENSORS = 8
# The fit's time grows with the cube of the slopes, and this many take the smaller hubs under two seconds.
QUICK_SLOPES = 12 if STORAGE_BYTES < 512 else 21
# Measured on the firmware: the peak of teaching or fitting, for each sum.
HEAP_BYTES_PER_SUM = 64
BLOCK_BYTES = 960


def storable_slopes(inputs: int, outputs: int) -> int:
    """For each motor. A stored limit takes 2 bytes, an intercept 5, and a slope 3 with a few to spare."""
    return ((STORAGE_BYTES - HEADER_BYTES - 4 * (inputs + outputs)) // outputs - 5) // 3


def most_slopes(inputs: int, outputs: int) -> int:
    return min(storable_slopes(inputs, outputs), QUICK_SLOPES)


def check_room(inputs: list[Level], outputs: int) -> None:
    """Raises ValueError with the cause and the cure."""
    if not outputs:
        raise ValueError("There is no motor. Plug one in and start the program again.")
    if not inputs:
        raise ValueError("There is no sensor. Plug one in, or swap a motor for one, and start the program again.")
    if len(inputs) > MAX_SENSORS:
        raise ValueError("A robot takes at most 8 inputs. Leave some out.")
    if any("|" in source.label or "\n" in source.label for source in inputs):
        raise ValueError("An input's name holds a | or a line break. Rename it.")
    slopes = sum(1 + len(source.knots) for source in inputs)
    if slopes > min(storable_slopes(len(inputs), outputs), MAX_INPUTS):
        raise ValueError("This hub could not store so large a lesson. Use fewer inputs, pieces or motors.")
    sums = (slopes + 2) * (slopes + 1 + 2 * outputs) // 2
    trial = []
    try:
        for _ in range(2 + sums // (BLOCK_BYTES // HEAP_BYTES_PER_SUM)):
            trial.append(bytes(BLOCK_BYTES))
    except MemoryError:
        trial.clear()
        raise ValueError("This hub has too little memory for so large a lesson. Use fewer inputs or pieces.") from None
    trial.clear()
