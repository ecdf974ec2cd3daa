"""Picks out of a person's pushing the part that was meant."""

from showbot.inputs import Level
from showbot.lesson import learn
from showbot.sums import Sums

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

# In samples of 100 ms. Hands react after 100 to 500 ms, so a level is paired with the speeds 300 ms later.
REACTION_SAMPLES = 3
# A sample is learnt only once this many more have come, so the reach back to the button never is.
REACH_SAMPLES = 12


def follow(
    samples: "Iterable[tuple[list[int], list[int], bool]]", inputs: list[Level], limits: list[int], sums: Sums
) -> None:
    """Learns from samples of the readings, the speeds and whether the hand is still."""
    queue: list[int] = []
    for readings, speeds, still in samples:
        if queue or not still:  # The wait before the first push is not learnt.
            queue += readings + speeds
            later = (len(readings) + len(speeds)) * REACTION_SAMPLES
            if len(queue) > later * (1 + REACH_SAMPLES // REACTION_SAMPLES):
                readings = []
                is_free = True
                for source in inputs:
                    # An event's clock has already waited for the hand.
                    reading = queue[source.span_ms and later]
                    queue.pop(0)
                    readings.append(reading)
                    if source.span_ms and not reading:
                        is_free = False
                for motor in range(len(speeds)):
                    speeds[motor] = queue[later]
                    queue.pop(0)
                if is_free and not learn(inputs, limits, sums, readings, speeds):
                    print("full")
