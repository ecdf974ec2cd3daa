"""The whole job on the City and Essential Hubs, with a motor on A and a sensor on B."""

import asyncio

import pytest

from showbot_host.body import Device, Quantity
from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.cli.main import main
from showbot_host.firmware.devices.sensors import ColorDistanceSensor
from showbot_host.firmware.emulator import Emulator
from showbot_host.firmware.release import BOARDS
from showbot_host.simulation import simulate
from showbot_host.telemetry import Mode
from tests.link.conftest import desk  # noqa: F401
from tests.link.hub import EmulatedHub
from tests.robot.bench import HOLD, Do, play, probe, show, teach

pytestmark = [pytest.mark.usefixtures("firmware"), pytest.mark.parametrize("hub", ["city", "essential"])]
both_programs = pytest.mark.parametrize("program", ["one_motor", "auto"])


@pytest.mark.slow
@both_programs
def test_it_is_taught_in_a_room_and_then_finds_the_shade(hub, program):
    run = simulate(program, "dark-seeker", hub, brain=FirmwareBrain)
    assert (run.outcome.crash, run.outcome.missed_ticks) == (None, 0)
    assert run.result.success, run.result.reason


@both_programs
@pytest.mark.slow
def test_a_lesson_drives_again_after_a_switch_off(hub, program):
    def on_the_hub(script, storage=b""):
        return play(script, program, hub, FirmwareBrain, storage, sensors={"B": Device.COLOR_DISTANCE})

    taught = on_the_hub([*teach(show((80, (400, 0)), (10, (100, 0)), seconds=3)), Do(2.5, button=True), Do(1)])
    assert (taught.outcome.crash, taught.words, taught.finished) == (None, ["learnt"], False)
    again = on_the_hub([*HOLD, Do(1), *probe(80, 10)], taught.outcome.storage)
    assert again.outcome.crash is None
    assert [again.driven[light][0] for light in (80, 10)] == pytest.approx([400, 100], abs=30)


@pytest.mark.slow
@both_programs
def test_an_upload_starts_the_robot_and_the_hub_keeps_the_program(hub, program, desk):  # noqa: F811
    def devices():
        eye = ColorDistanceSensor(lambda quantity: 40 * (quantity == Quantity.AMBIENT_PERCENT))
        return {"A": BOARDS[hub].motor(), "B": eye}

    async def user():
        await desk.until(lambda: idle in emulated.printed)
        await desk.press(emulated)
        await desk.until(lambda: b"~ %d " % Mode.TEACHING in emulated.printed)
        await asyncio.sleep(0.5)
        desk.press_ctrl_c()

    emulated, idle = EmulatedHub(hub, devices()), b"~ %d " % Mode.IDLE
    desk.attach(emulated)
    run = desk.showbot("upload", program, user=user)
    assert (run.status, run.err) == (0, "") and f"Sending {program}.py" in run.out
    restarted = Emulator(hub, devices(), saved_flash=emulated.emulator.switch_off())
    restarted.computer.start()
    restarted.computer.wait(2)
    assert idle in restarted.computer.take_output()


@pytest.mark.slow
def test_the_demo_learns_both_lessons(hub, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["demo", "--hub", hub, "--firmware"]) == 0
    assert "has one motor and" in capsys.readouterr().out
