"""Showbot's own programs on the Prime's firmware, and on Pybricks 3.6."""

import asyncio
import json
from functools import partial
from pathlib import Path

import pytest

from showbot_host.body import Device
from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.cli.main import main
from showbot_host.firmware.emulator import Emulator
from showbot_host.firmware.release import Release, packaged_zip
from showbot_host.hubs import HUBS
from showbot_host.lessons.files import load_lesson
from showbot_host.programs import ready_made
from showbot_host.simulation import simulate
from showbot_host.telemetry import Mode
from showbot_host.world.story import click, demonstrate, set_up, wait
from tests.link.build import Build
from tests.link.conftest import desk  # noqa: F401
from tests.robot.bench import CLICK, HOLD, Do, play, probe, show

pytestmark = pytest.mark.usefixtures("firmware")
RELEASE_3_6 = Release(
    "v3.6.0b5", "@pybricks/firmware@7.22.0", "7291caad7806de517fa439e1ff214d17e299eb03370f31a0660f47946c65fc3c"
)


def in_its_scenario(step, *arguments):
    return lambda stage: step(stage.scenario, *arguments)(stage)


def test_both_reports_name_the_firmwares_version(tmp_path, capsys):
    (program := tmp_path / "mine.py").write_text("print(1)\n")
    command = ["sim", str(program), "--hub", "city", "--firmware"]
    main([*command, "--json"])
    assert json.loads(capsys.readouterr().out)["firmware"]["version"] == "4.0.1"
    main(command)
    assert "On the emulated firmware, Pybricks 4.0.1" in capsys.readouterr().out


QUICK = ["gate"]
NOT_TAUGHT_BY_A_CLICK_HERE = ["rilybot_ev3", "calibrate", "mission", "auto_run", "route"]
OTHERS = [name for name in ready_made() if name not in QUICK + NOT_TAUGHT_BY_A_CLICK_HERE]


@pytest.mark.parametrize("program", QUICK + [pytest.param(name, marks=pytest.mark.slow) for name in OTHERS])
def test_a_ready_made_program_is_taught_on_the_prime(program):
    story = [
        in_its_scenario(set_up),
        wait(0.6),
        click(),
        wait(0.6),
        in_its_scenario(demonstrate, 2),
        click(),
        wait(0.5),
    ]
    run = simulate(program, hub="prime", brain=FirmwareBrain, story=story)
    assert (run.outcome.crash, run.outcome.missed_ticks) == (None, 0)
    assert [spell.mode for spell in run.recording.spells[:2]] == [Mode.IDLE, Mode.TEACHING]


@pytest.mark.slow
def test_calibrate_and_the_mission_start_on_the_prime():
    typed = play(
        [Do(0.1, typed=b"1\r"), Do(1), Do(0.1, light=70), Do(0.1, typed=b"2\r"), Do(1)],
        "calibrate",
        "prime",
        FirmwareBrain,
    )
    assert "light C: true = 0.050000 * reading - 1.5000, residual 0.0000" in typed.lines
    mission = play([Do(0.5)], "mission", "prime", FirmwareBrain, sensors={"C": Device.COLOR})
    assert (mission.outcome.crash, mission.recording.status.mode) == (None, Mode.TEACHING)


@pytest.mark.slow
def test_a_bare_upload_to_the_prime_teaches_runs_and_keeps_the_lesson_over_a_power_cycle(desk):  # noqa: F811
    build = Build(desk, "prime")

    async def user():
        await build.until_mode(Mode.IDLE)
        await build.press_for(Mode.TEACHING)
        for step in range(45):
            build.light = 20 + 2 * min(step, 30)
            build.push(200 + 10 * min(max(step - 3, 0), 30))
            await asyncio.sleep(0.1)
        build.push(None)
        await build.press_for(Mode.RUNNING)
        assert await build.speeds_at(50) == pytest.approx([350, 350], abs=35)
        desk.press_ctrl_c()

    run = desk.showbot("upload", "--save-lesson", "kept.json", user=user)
    assert (run.status, run.err) == (0, "") and "Sending auto.py" in run.out
    stored = build.storage()
    assert load_lesson(Path("kept.json")).sealed[:20] in stored
    build.hub.emulator = Emulator("prime", saved_flash=build.hub.emulator.switch_off())
    assert build.storage() == stored


@pytest.mark.slow
@pytest.mark.parametrize("hub", ["move", "technic", "prime"])
def test_a_lesson_is_taught_and_kept_over_a_power_cycle_on_pybricks_3_6(hub, tmp_path):
    (image := tmp_path / "firmware.zip").write_bytes(packaged_zip(HUBS[hub], RELEASE_3_6))
    on_3_6 = partial(play, hub=hub, brain=partial(FirmwareBrain, firmware_zip=image))
    taught = on_3_6([*CLICK, Do(0.6), *show((80, (400, 400)), (10, (100, 100)), seconds=2.5), *CLICK, Do(1.5)])
    again = on_3_6([*HOLD, Do(1), *probe(45)], storage=taught.outcome.storage)
    assert (taught.outcome.crash, again.outcome.crash, taught.words) == (None, None, ["learnt"])
    assert again.outcome.firmware_version == "3.6.0b5"
    assert again.driven[45] == pytest.approx((250, 250), abs=30)
    assert again.outcome.least_free_heap_bytes > 300 and again.outcome.mean_tick_instructions is None
