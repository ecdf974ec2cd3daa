"""Rough first lessons, as a hurried or unsure person might drag them."""

from random import Random

from tests.studio.rehearsal import Rehearsal


def rough_first_lesson(seed):
    """Gives the robot's light reading and its fastest wheel's speed, 15 s after Go."""
    random, ending = Random(seed), []

    def script(room):
        yield from room.press("teach")
        yield from room.wait(random.uniform(0, 2))
        end = random.uniform(1180, 1560), random.uniform(320, 800)
        bends = [(260 + (end[0] - 260) * third / 3, 560 + random.uniform(-180, 180)) for third in (1, 2)]
        seconds = random.uniform(0.3, 10)
        if random.random() < 0.3:  # Lets go on the way, and takes hold again.
            yield from room.drag(bends[:1], seconds / 3)
            yield from room.wait(random.uniform(0.3, 1.5))
            yield from room.drag([bends[1], end], 2 * seconds / 3)
        else:
            yield from room.drag([*bends, end], seconds)
        yield from room.wait(random.uniform(0.3, 2))
        yield from room.press("go")
        assert room.light_percent > 60
        yield from room.wait(15)
        ending.extend([room.watch.status.readings[0], max(abs(shaft.speed_dps) for shaft in room.shafts.values())])

    Rehearsal(script)
    return tuple(ending)
