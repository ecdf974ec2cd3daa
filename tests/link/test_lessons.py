"""The ready-made programs on the official firmware, from the command line to the saved lesson and back."""

import asyncio
import json
from pathlib import Path

import pytest

from showbot_host.hubs import HUBS
from showbot_host.lessons.files import load_lesson, load_sealed
from showbot_host.lessons.storing import stored_with
from showbot_host.tables.recorded import load_recording
from showbot_host.telemetry import Mode
from tests.link.build import Build, light_lesson, saved
from tests.link.hub import EmulatedHub

MOST_BYTES_A_SECOND = 350


@pytest.mark.parametrize(
    ("kind", "program"), [pytest.param("technic", "auto.py", marks=pytest.mark.slow), ("move", "light_seeker.py")]
)
def test_a_bare_upload_teaches_runs_and_keeps_the_lesson(desk, firmware, tmp_path, kind, program):
    build = Build(desk, kind)

    async def user():
        await build.until_mode(Mode.IDLE)
        await asyncio.sleep(0.5)
        await desk.press(build.hub)
        await build.until_mode(Mode.TEACHING)
        for step in range(45):
            build.light = 20 + 2 * min(step, 30)
            build.push(200 + 10 * min(max(step - 3, 0), 30))  # The hand is 300 ms late.
            await asyncio.sleep(0.1)
        build.push(None)
        await desk.press(build.hub)
        await build.until_mode(Mode.RUNNING)
        assert await build.speeds_at(50) == pytest.approx([350, 350], abs=35)
        desk.press_ctrl_c()

    run = desk.showbot("upload", user=user)
    assert (run.status, run.err) == (0, "")
    for phrase in f"Sending {program}", "teaching, ", "running: light", "motor 1 = ", "Verdict: learnt":
        assert phrase in run.out
    build.hub.pass_time(0.01)  # For the rotors to feel it.
    assert not any(rotor.powered for rotor in build.rotors)
    (recorded,) = tmp_path.glob("showbot-*.csv")
    recording, lesson = load_recording(recorded), load_lesson(recorded.with_suffix(".lesson.json"))
    assert {spell.mode for spell in recording.spells} == {Mode.IDLE, Mode.TEACHING, Mode.RUNNING}
    assert lesson.sealed == recording.lessons[-1].lesson.sealed
    assert lesson.speeds([50, 0][: len(lesson.layout.inputs)]) == pytest.approx([350, 350], abs=25)
    assert recorded.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
    if kind != "move":  # It prints its lesson in one go, while its motors are stopped.
        assert build.busiest_second_bytes() < MOST_BYTES_A_SECOND


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "link"), [("prime", "serial"), ("move", "bluetooth")])
def test_an_uploaded_lesson_runs_at_a_hold_and_survives_a_lost_link(desk, firmware, kind, link):
    build = Build(desk, kind, link)

    async def user():
        await build.until_mode(Mode.IDLE)
        await desk.press(build.hub, 1)
        await build.until_mode(Mode.RUNNING)
        await asyncio.sleep(1)  # For the lesson to come back.
        assert await build.speeds_at(60) == pytest.approx([400, -240], abs=25)
        build.link.cut()

    run = desk.showbot("upload", "--lesson", saved(light_lesson()), "--save-lesson", "back.json", user=user)
    run.fails_with("link to the hub was lost")
    assert "Sending light_seeker.py" in run.out and "Verdict: learnt" in run.out
    assert load_lesson(Path("back.json")).speeds([60]) == pytest.approx([400, -240], abs=2)
    assert not list(Path().glob("replaced*"))


def test_a_lesson_for_another_program_is_refused_before_any_hub_is_sought(desk):
    desk.showbot("upload", "keep_distance", "--lesson", saved(light_lesson())).fails_with(
        "other sensors", "light_seeker"
    )
    assert desk.now_s == 0


def stocked(desk, *lessons):
    """A Technic Hub with those lessons, and a byte of another program's."""
    build, storage = Build(desk, "technic"), b"\x07"
    for lesson in lessons:
        storage, _ = stored_with(storage, lesson, HUBS["technic"])
    return build, build.storage(storage)


def upload_until_idle(desk, build, *words):
    async def user():
        await build.until_mode(Mode.IDLE)
        desk.press_ctrl_c()

    run = desk.showbot("upload", *words, user=user)
    assert (run.status, run.err) == (0, "")
    return run


@pytest.mark.slow
def test_a_lesson_for_another_sensor_leaves_the_hubs_own_intact(desk, firmware):
    build, before = stocked(desk, light_lesson())
    other = light_lesson(parts="wheel A|wheel B|level, C ambient, brightness")
    run = desk.showbot("upload", "light_seeker", "--lesson", saved(other))
    run.fails_with("with brightness (C ambient) and motors A, B", "has light (C ambient)", "keeps the lessons")
    assert not build.hub.running and build.storage() == before
    assert [load_lesson(path).sealed for path in Path().glob("replaced*")] == [light_lesson().sealed]


@pytest.mark.slow
def test_another_robots_lesson_is_saved_before_it_is_replaced_and_can_be_put_back(desk, firmware, tmp_path):
    build, before = stocked(desk, light_lesson(2, parts="wheel -C|wheel D|level, A distance, mm"))
    run = upload_until_idle(desk, build, "--lesson", saved(light_lesson()))
    (replaced,) = tmp_path.glob("replaced-*.lesson.json")
    assert replaced.name in run.out and build.storage() != before
    upload_until_idle(desk, build, "light_seeker", "--lesson", replaced)
    assert build.storage() == before


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["technic", "move"])
def test_a_version_1_lesson_on_the_hub_drives_as_it_did(desk, firmware, kind):
    old = bytes.fromhex(json.loads((Path(__file__).parents[1] / "robot/version_1.json").read_text())[0]["storage"])
    build = Build(desk, kind)
    build.storage(HUBS[kind].whole_storage(old))

    async def user():
        await build.until_mode(Mode.IDLE)
        await build.press_for(Mode.RUNNING, 1)
        assert await build.speeds_at(90) == pytest.approx([400, -300], abs=25)
        desk.press_ctrl_c()

    assert desk.showbot("upload", "light_seeker", user=user).status == 0
    assert [load_sealed(path) for path in Path().glob("replaced*")] == [old]


MISSION = """
from pybricks.parameters import Port
from pybricks.pupdevices import ColorDistanceSensor, Motor
from pybricks.tools import StopWatch
from showbot.inputs import Level
from showbot.robot import Robot
eye, motors = ColorDistanceSensor(Port.C), [Motor(Port.A), Motor(Port.B)]
for name in "out", "back":
    watch = StopWatch()
    Robot(inputs=[Level(eye.ambient, "light")], motors=motors, name=name).run(until=lambda: watch.time() > 900)
"""


@pytest.mark.slow
def test_named_lessons_share_a_hub_with_the_one_that_it_has(desk, firmware):
    out, back = light_lesson(5, "out"), light_lesson(10, "back")
    build, _ = stocked(desk, out)

    async def user():
        for speed in (200, 300):
            await desk.until(lambda speed=speed: abs(build.speeds[0] - speed) < 5)

    options = "--lesson", saved(back, "back.json")
    assert desk.showbot("upload", desk.program(MISSION), *options, user=user).status == 0
    before = build.storage()
    assert before[0] == 7 and out.sealed in before and back.sealed in before
    desk.showbot("upload", "--lesson", saved(light_lesson())).fails_with("free", "forget")
    assert build.storage() == before


def test_a_missing_sensor_is_explained_at_the_programs_line(desk, firmware):
    desk.attach(EmulatedHub("move"))
    run = desk.showbot("upload", "keep_distance")
    assert run.status == 1 and "keep_distance.py:" in run.out and "Check the cable" in run.out


def test_a_forgotten_lesson_is_saved_first_and_a_misspelt_name_changes_nothing(desk, firmware):
    out, back = light_lesson(5, "out"), light_lesson(10, "back")
    build, before = stocked(desk, out, back)
    desk.showbot("upload", "light_seeker", "--forget", "out", "--forget", "bak").fails_with("no lesson named 'bak'")
    assert build.storage() == before and not list(Path().glob("replaced*"))
    upload_until_idle(desk, build, "light_seeker", "--forget", "out")
    after = build.storage()
    assert after[0] == 7 and out.sealed not in after and back.sealed in after
    assert [load_sealed(path) for path in Path().glob("replaced*")] == [out.sealed]
