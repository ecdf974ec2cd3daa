import pytest
from unicorn import UC_HOOK_CODE

from showbot_host.firmware.devices.motors import TechnicMotor
from showbot_host.firmware.emulator import Emulator

pytestmark = pytest.mark.usefixtures("firmware")
MARKED_LOOPS = """
from pybricks.tools import wait
def spin(turns):
    for turn in range(turns):
        pass
for turns in 0, 1000, 2000, 20000:
    wait(0)
    spin(turns)
wait(0)
"""


@pytest.mark.parametrize("hub", ["move", "technic", "prime"])
def test_the_private_counter_agrees_with_a_code_hook(hub):
    emulator = Emulator(hub)
    cpu, seen = emulator.board.cpu, []
    cpu.engine.hook_add(UC_HOOK_CODE, lambda _engine, address, *_: seen.append(address))
    cpu.engine.ctl_flush_tb()
    before = cpu.instructions
    assert emulator.run("print(sum(n * n for n in range(100)))").output == "328350\n"
    assert cpu.instructions - before == len(seen) > 100_000


@pytest.mark.parametrize("hub", ["move", "technic", "prime"])
def test_own_instructions_grow_with_the_work_alone(firmware, hub):
    none, one, two, twenty = firmware(hub, MARKED_LOOPS).laps
    assert two - one == pytest.approx(one - none, rel=0.001)
    assert twenty - none == pytest.approx(20 * (one - none), rel=0.001)


def test_runs_repeat_exactly(firmware):
    assert firmware("move", MARKED_LOOPS) == firmware("move", MARKED_LOOPS)


@pytest.mark.parametrize("hub", ["move", "technic"])
def test_own_instructions_leave_out_the_work_that_devices_cause(firmware, hub):
    busy = firmware(hub, MARKED_LOOPS, {"C": TechnicMotor(), "D": TechnicMotor()})
    assert busy.laps[-1] == pytest.approx(firmware(hub, MARKED_LOOPS).laps[-1], rel=0.001)
