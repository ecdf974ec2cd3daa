"""The ready-made programs on the official firmware, from the command line to the saved lesson and back."""

import asyncio
from pathlib import Path

import pytest
from showbot_host.wiring import wiring_code

from showbot_host.body import Quantity
from showbot_host.firmware.devices.motors import TechnicMotor
from showbot_host.firmware.devices.sensors import ColorDistanceSensor, ForceSensor
from showbot_host.lessons.files import load_lesson, save_lesson
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.programs import find_program, parse_source
from showbot_host.tables.recorded import load_recording
from showbot_host.telemetry import Mode
from tests.link.hub import EmulatedHub

MOST_BYTES_A_SECOND = 300


class Build:
    """Two motors and a light sensor that sees the room, and on the Technic Hub a bumper."""

    def __init__(self, desk, kind, link="bluetooth"):
        self.desk, self.light = desk, 20
        devices = {"C": ColorDistanceSensor(lambda quantity: self.light * (quantity == Quantity.AMBIENT_PERCENT))}
        motors = {port: TechnicMotor() for port in "AB" if kind == "technic"}
        self.hub = EmulatedHub(kind, devices | motors | ({"D": ForceSensor(lambda _: 0)} if motors else {}))
        self.rotors = [motor.rotor for motor in (motors or self.hub.board.built_in_motors).values()]
        self.link = desk.attach(self.hub, link)

    async def until_mode(self, mode):
        start = len(self.hub.printed)
        await self.desk.until(lambda: b"~ %d " % mode in self.hub.printed[start:])

    def push(self, speed_dps):
        for rotor in self.rotors:
            rotor.hand_dps = speed_dps

    async def speeds_at(self, light):
        self.light = light
        await asyncio.sleep(0.6)
        return [rotor.speed_dps for rotor in self.rotors]

    def busiest_second_bytes(self):
        pieces = self.hub.printed_at
        return max(sum(size for at, size in pieces if start <= at < start + 1) for start, _ in pieces)


def saved_lesson(program="light_seeker", sensor="light"):
    layout = Layout.parse(f"{wiring_code(parse_source(find_program(program)))} 2|{sensor} 0")
    samples = [([light], [100 + 5 * light, -4 * light]) for light in range(10, 90)]
    save_lesson(Lesson.from_samples(layout, samples), Path("given.json"))
    return "given.json"


@pytest.mark.parametrize(("kind", "program"), [("technic", "auto.py"), ("move", "light_seeker.py")])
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
    for phrase in f"Sending {program}", "teaching, ", "running: light", "The fitted lines", "Verdict: learnt":
        assert phrase in run.out
    assert not any(rotor.powered for rotor in build.rotors)
    (recorded,) = tmp_path.glob("showbot-*.csv")
    recording, lesson = load_recording(recorded), load_lesson(recorded.with_suffix(".lesson.json"))
    assert [spell.mode for spell in recording.spells] == list(Mode)
    assert lesson.sealed == recording.lessons[-1].lesson.sealed
    assert lesson.speeds([50, 2400][: len(lesson.layout.inputs)]) == pytest.approx([350, 350], abs=25)
    assert recorded.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
    assert build.busiest_second_bytes() < MOST_BYTES_A_SECOND


@pytest.mark.parametrize(("kind", "link"), [("technic", "serial"), ("move", "bluetooth")])
def test_an_uploaded_lesson_runs_at_a_hold_and_survives_a_lost_link(desk, firmware, kind, link):
    build = Build(desk, kind, link)

    async def user():
        await build.until_mode(Mode.IDLE)
        await desk.press(build.hub, 1)
        await build.until_mode(Mode.RUNNING)
        assert await build.speeds_at(60) == pytest.approx([400, -240], abs=25)
        build.link.cut()

    run = desk.showbot("upload", "--lesson", saved_lesson(), "--save-lesson", "back.json", user=user)
    run.fails_with("link to the hub was lost")
    assert "Sending light_seeker.py" in run.out and "Verdict: learnt" in run.out
    assert Path("back.json").read_bytes() == Path("given.json").read_bytes()


def test_a_lesson_for_another_program_is_refused_before_any_hub_is_sought(desk):
    desk.showbot("upload", "keep_distance", "--lesson", saved_lesson()).fails_with("other sensors", "light_seeker")
    assert desk.now_s == 0


def test_a_lesson_for_another_sensor_is_named_once_the_hub_describes_itself(desk, firmware):
    build = Build(desk, "technic")
    run = desk.showbot("upload", "--lesson", saved_lesson(sensor="brightness"))
    run.fails_with("with brightness and 2 motors", "has light and 2 motors")
    assert not build.hub.running


def test_a_missing_sensor_is_explained_at_the_programs_line(desk, firmware):
    desk.attach(EmulatedHub("technic"))
    run = desk.showbot("upload", "keep_distance")
    assert run.status == 1 and "keep_distance.py:" in run.out and "Check the cable" in run.out
