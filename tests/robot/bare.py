"""Programs that use `Sums` and `fit` alone, on samples that the hub and the computer can both draw."""

import shutil
import tempfile
from pathlib import Path

from showbot_host.bundling.bundle import bundle
from showbot_host.firmware.emulator import Emulator
from showbot_host.hubs import HUBS

DRAW = """
seed = 1
def draw(count):
    global seed
    seed = seed * 75 % 65537
    return seed % count
"""
READINGS = {
    "a light and two mostly idle bumpers": "[draw(101), draw(20) // 19, draw(20) // 19]",
    "dense, 0 to 100": "[draw(101), draw(101), draw(101)]",
    "dense, 12-bit": "[draw(4096), draw(4096), draw(4096)]",
}
SPEEDS = "[draw(2001) - 1000, draw(2001) - 1000]"


def fitting(readings, samples):
    """Its one lap is the fit. It prints the sums, then the coefficients, one number's limbs to a line."""
    return f"""
from pybricks.tools import wait
from showbot.fit import fit
from showbot.sums import Sums
{DRAW}
sums = Sums(3, 2)
for _ in range({samples}):
    sums.add({readings}, {SPEEDS})
wait(0)
fitted = fit(sums)
wait(0)
for row in range(6):
    for column in range(row + 1):
        print(list(sums.total(row, column)))
for line in fitted.lines:
    for coefficient in line:
        print(list(coefficient))
print(fitted.predict([50, 1, 0]))
"""


def run_bundled(hub, source, *modules):
    with tempfile.TemporaryDirectory() as folder:
        for module in modules:
            shutil.copy(module, folder)
        (program := Path(folder, "bare.py")).write_text(source)
        return Emulator(hub).run(bundle(program, HUBS[hub]).blob, timeout_s=600)
