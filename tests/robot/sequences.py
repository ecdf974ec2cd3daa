"""Any order of teach, teach more, correct, undo and run, on the firmware, which shows what a robot's heap can bear."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

from showbot_host.body import Device, Motion, Quantity, Shaft
from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.bundling.bundle import bundle
from showbot_host.hubs import HUBS
from showbot_host.programs import find_program
from showbot_host.standin.rehearsal import rehearse
from showbot_host.telemetry import drive_keys
from tests.robot.bench import CLICK, HOLD, START, UNDO, Bench, Do

WHEELS = {"A": Device.MOTOR, "B": Device.MOTOR}
# The hungriest builds for a program that finds its own devices, on four ports.
BUILDS = {
    "a floor sensor": WHEELS | {"C": Device.COLOR},
    "two floor sensors": WHEELS | {"C": Device.COLOR, "D": Device.COLOR},
    "two bumpers": WHEELS | {"C": Device.FORCE, "D": Device.FORCE},
    "a floor sensor and a bumper": WHEELS | {"C": Device.COLOR, "D": Device.FORCE},
    "three motors": WHEELS | {"C": Device.COLOR, "D": Device.MOTOR},
}
GESTURES = ("teach", "more", "correct", "undo", "run")
AFTER_LESSON_S = 4.6  # A follower probes first, and a click would only end that.


class BusyBench(Bench):
    """Every sensor follows the script's light, and the floor is near."""

    def __post_init__(self):
        super().__post_init__()
        self.motion = lambda: Motion(self.light - 50, 0, self.light / 2 - 25)

    def sense(self, port, quantity):
        if quantity == Quantity.FORCE_NEWTONS:
            return 8 * (self.do.bump and (port == "C") == (self.light < 50))
        light = max(super().sense(port, Quantity.AMBIENT_PERCENT), 5)
        return 20 * light if quantity == Quantity.DISTANCE_MM else light if port == "C" else 105 - light


def gestures(seed, count):
    """A lesson first, and then each gesture at least once."""
    draw = random.Random(seed)
    others = [*GESTURES[1:], *draw.choices(GESTURES, k=count - len(GESTURES))]
    return ["teach", *draw.sample(others, len(others))]


def script(seed, count, motors):
    draw, steps = random.Random(seed), []

    def pushing():
        for turn in range(6):
            pace = draw.randint(150, 700)
            push = tuple(pace + draw.randint(-300, 300) for _ in range(motors))
            yield Do(0.1, push, light := draw.randint(5, 95), bump=turn == 3)
            yield Do(draw.uniform(0.4, 1), push, light, flicker=2)
        yield Do(draw.choice((0.2, 2.2)), (0,) * motors)

    for gesture in gestures(seed, count):
        if gesture == "undo":
            steps += [*UNDO[:-1], Do(1.5)]
            continue
        if gesture in ("teach", "more"):
            steps += [*CLICK * (1 + (gesture == "more")), Do(1), *pushing(), *CLICK, Do(AFTER_LESSON_S)]
        else:
            steps += [*HOLD, Do(1.4)]
        if gesture == "correct":
            keys = drive_keys(1, draw.choice((-1, 1)))
            steps += [Do(1, light=draw.randint(5, 95), typed=keys), Do(0.2, typed=drive_keys(0, 0)), Do(2.6)]
        steps += [Do(0.4, flicker=9), *CLICK, Do(0.5)]
    return [Do(**vars(do) | {"push": (*do.push, *[0] * motors)[:motors]}) for do in START + steps]


def play_sequence(program, seed, count, build=None, hub="technic", is_pasted=False):
    """With no build, it has the devices that the program asks for."""
    path, kind = find_program(str(program)), HUBS[hub]
    devices = dict(build or {port: use.device for port, use in rehearse(path, kind).devices.items()})
    shafts = {port: Shaft() for port, device in devices.items() if device == Device.MOTOR}
    bench = BusyBench(script(seed, count, len(shafts)), devices, shafts)
    bench.brain = FirmwareBrain(kind)
    with TemporaryDirectory() as folder:
        if is_pasted:
            for name, text in bundle(path, kind).pasted("robot.py").texts.items():
                Path(folder, name).write_text(text)
            path = Path(folder, "robot.py")
        bench.outcome = bench.brain.run(path, bench, bench)
    return bench
