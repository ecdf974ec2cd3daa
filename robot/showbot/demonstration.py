"""Picks out of a person's pushing the part that was meant."""

from showbot.inputs import Level
from showbot.lesson import learn
from showbot.sums import Sums

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

# In samples of 100 ms. Hands react after 100 to 500 ms, so a level is paired with the speeds 300 ms later.
REACTION_SAMPLES = 3
# An event's clock has already waited for the hand. It leads only by what `speed()` and the motors lag.
MOTOR_SAMPLES = 1
# A sample is learnt only once this many more have come, so the reach back to the button never is.
REACH_SAMPLES = 12


def empty_queue(width: int) -> list[int]:
    """For samples of `width` readings and speeds. False marks an empty place."""
    return [False] * (width * (REACTION_SAMPLES + REACH_SAMPLES))


def follow(
    samples: "Iterable[tuple[list[int], list[int], bool]]",
    queue: list[int],
    inputs: list[Level],
    limits: list[int],
    sums: Sums,
) -> None:
    """Learns from samples of the readings, the speeds and whether the hand is still."""
    width = len(queue) // (REACTION_SAMPLES + REACH_SAMPLES)
    for readings, speeds, still in samples:
        if queue[-1] is not False or not still:  # The wait before the first push is not learnt.
            newest = readings + speeds
            is_meant: int = queue[0] is not False
            readings = []
            for source in inputs:
                if source.span_ms:
                    readings.append(queue[width * (REACTION_SAMPLES - MOTOR_SAMPLES)])
                    # Nothing is learnt while a bumper holds its clock at 0.
                    is_meant = is_meant and readings[-1] and queue[width * REACTION_SAMPLES]
                else:
                    readings.append(queue[0])
                queue.pop(0)
            for motor in range(len(speeds)):
                speeds[motor] = queue[width * REACTION_SAMPLES]
                queue.pop(0)
            queue += newest
            if is_meant:
                learn(inputs, limits, sums, readings, speeds)
    queue.clear()  # Frees it even if a stale word on the stack still points to it.
