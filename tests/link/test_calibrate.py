"""programs/calibrate.py through `showbot upload`, on the Technic Hub's firmware."""

import asyncio
import math
import re

import numpy as np
import pytest

from showbot_host.firmware.devices.sensors import UltrasonicSensor
from tests.link.hub import EmulatedHub

# Counts for each centimetre, and counts at none.
GAINS_AND_OFFSETS = {"C": (10.4, 23), "D": (9.1, -15)}
TYPED = {"12.5": 12.5, "40,25": 40.25, "+87.125 87.125": 87.125, "150": 150}


@pytest.mark.slow
def test_two_sensors_of_known_gain_and_offset_are_calibrated_from_typed_decimals(desk, firmware):
    true_cm = 0

    def reading(port, cm):
        gain, offset = GAINS_AND_OFFSETS[port]
        return round(gain * cm + offset)

    sensors = {port: UltrasonicSensor(lambda _, port=port: reading(port, true_cm)) for port in GAINS_AND_OFFSETS}
    hub = EmulatedHub("technic", sensors)
    desk.attach(hub)

    async def answer(line, reply):
        start = len(hub.printed)
        desk.type(line.encode() + b"\n")
        await desk.until(lambda: re.search(reply, hub.printed[start:]))

    async def user():
        nonlocal true_cm
        await desk.until(lambda: b"press Enter" in hub.printed)
        for mistake in "twelve", "1.2.3", "1 2 3", "0.00001", "é", "1+2", "1,250", "-":
            await answer(mistake, rb"Type one number.*\n")
        await answer("undo", rb"distance D: needs.*\n")
        for line, true_cm in TYPED.items():  # noqa: B007
            await answer(line, rb"distance D: .*\n")
        await answer("-999", rb"distance D: .*\n")
        await answer("undo", rb"distance D: .*\n")
        true_cm = 66.6
        await asyncio.sleep(1.1)
        desk.press_ctrl_c()

    run = desk.showbot("upload", "calibrate", user=user)
    assert run.status == 0 and "distance C: needs a point" in run.out
    live = run.out.partition("Printed by")[0]
    for port, (gain, offset) in GAINS_AND_OFFSETS.items():
        printed = re.findall(rf"distance {port}: true = (\S+) \* reading ([-+] \S+), residual (\S+)", live)[-1]
        slope, intercept, residual = (float(number.replace(" ", "")) for number in printed)
        references = list(TYPED.values())
        line, (squares,), *_ = np.polyfit([reading(port, cm) for cm in references], references, 1, full=True)
        assert (slope, intercept) == (pytest.approx(line[0], abs=1e-6), pytest.approx(line[1], abs=1e-4))
        assert residual == pytest.approx(math.sqrt(squares / len(references)), abs=2e-4)
        assert (slope, intercept) == (pytest.approx(1 / gain, rel=1e-3), pytest.approx(-offset / gain, abs=0.1))
        assert float(re.findall(rf"now:.*distance {port} ([\d.]+)", live)[-1]) == pytest.approx(66.6, abs=0.1)
