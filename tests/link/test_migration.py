"""Lessons of version 1 are converted on each hub's own firmware, however the converter gets there."""

import json
from pathlib import Path

import pytest

from showbot.old.messages import CONVERTED, NOT_FOUND
from showbot.packing import checksum
from showbot.records import HEADER_BYTES
from showbot_host.body import Quantity
from showbot_host.bundling.bundle import bundle
from showbot_host.bundling.version_1 import version_1_codes
from showbot_host.cli.main import main
from showbot_host.errors import UserError
from showbot_host.firmware.devices import sensors
from showbot_host.firmware.devices.motors import TechnicMotor
from showbot_host.firmware.emulator import Emulator
from showbot_host.hubs import HUBS
from showbot_host.lessons.files import lesson_text, load_lesson
from showbot_host.lessons.installing import install
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.storage_programs import printed_storage, storage_program
from showbot_host.programs import find_program, parse_source
from showbot_host.studio.commands import Upload
from showbot_host.studio.sending import programs_for

TESTS = Path(__file__).parents[1]
LINE = load_lesson(TESTS / "lessons/version_1_light_seeker.json")
CURVE = load_lesson(TESTS / "lessons/version_1_curve.json")
STORED = json.loads((TESTS / "robot/version_1.json").read_text())
SENSORS = {"color": sensors.ColorSensor, "color-distance": sensors.ColorDistanceSensor, "force": sensors.ForceSensor}
LIGHT = 50
KINDS = ["move", *(pytest.param(kind, marks=pytest.mark.slow) for kind in ("city", "technic", "prime"))]


def with_one_motor(lesson, layout):
    """Its limits lose the second motor's two, and its triangle of sums that motor's row."""
    numbers, number = [], b""
    for limb in lesson.sealed[HEADER_BYTES:]:
        number += bytes([limb])
        if limb > 127:
            numbers, number = [*numbers, number], b""
    body = b"".join(numbers[:4] + numbers[6 : -3 - len(lesson.layout.inputs[0].knots)])
    code, check = int(layout.split()[0]), checksum(layout.encode() + body)
    return Lesson(Layout.parse(layout), bytes([0xB1, code & 127, code >> 7, check & 127, check >> 7]) + body)


ONE_LINE = with_one_motor(LINE, f"{version_1_codes(parse_source(find_program('one_motor')))[0]} 1|light 0")
ONE_CURVE = with_one_motor(CURVE, CURVE.layout.text.replace("0 2|brightness C", "0 1|brightness B"))


class Rig:
    def __init__(self, kind, plugged, stored=b""):
        self.hub, self.said = HUBS[kind], []
        sense = {Quantity.AMBIENT_PERCENT: LIGHT}
        devices = {port: SENSORS[name](lambda quantity: sense.get(quantity, 0)) for port, name in plugged.items()}
        motors = {port: TechnicMotor() for port in "AB" if kind != "move" and port not in plugged}
        self.emulator = Emulator(kind, devices | motors)
        self.rotors = [motor.rotor for motor in (motors or self.emulator.board.built_in_motors).values()]
        self.before = self.storage(self.hub.whole_storage(stored))

    def storage(self, write=None):
        return printed_storage(self.hub, self.run(storage_program(self.hub, write)))

    def run(self, program):
        self.said += (output := self.emulator.run(program).output).splitlines()
        return output.encode()

    def upload(self, program, *lessons):
        errands, printed = install(find_program(program), self.hub, lessons), None
        with pytest.raises(StopIteration):
            while True:
                printed = self.run(errands.send(printed).blob)

    def send_from_studio(self, program, lesson=None):
        text = lesson_text(lesson) if lesson else ""
        views = programs_for(
            Upload(
                kind=self.hub.kind_id,
                firmware="4.0.1",
                most_bytes=self.hub.max_program_bytes,
                program=program,
                lesson=text,
            )
        )
        view = next(views)
        while not view["upload"].get("is_robot"):
            view = views.send(self.run(view["upload"]["blob"]))

    def paste_converter(self, program, folder):
        assert main(["bundle", program, "--hub", self.hub.name, "--convert", "-o", str(folder / "convert.py")]) == 0
        self.run((folder / "convert.py").read_text())

    def driven(self, program):
        """After a hold of the button, unless it sets off by itself."""
        emulator = self.emulator
        emulator.load(bundle(find_program(program), self.hub).blob)
        emulator.computer.start()
        for is_down, seconds in (False, 1), (program != "auto_run", 1), (False, 2.5):
            emulator.board.press_button(is_down)
            emulator.pass_time(seconds)
        assert emulator.computer.running, emulator.computer.take_output()
        return [abs(rotor.speed_dps) for rotor in self.rotors]


def as_it_did(lesson):
    return pytest.approx(list(map(abs, lesson.speeds([LIGHT]))), abs=25)


@pytest.mark.parametrize("way", ["stored", "file", "studio", "studio with a file", "pasted"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_line_drives_as_it_did(firmware, tmp_path, kind, way):
    program, lesson, port = ("one_motor", ONE_LINE, "B") if kind == "city" else ("light_seeker", LINE, "C")
    given = [lesson] * ("file" in way)
    rig = Rig(kind, {port: "color-distance"}, b"" if given else lesson.sealed)
    if way == "pasted":
        rig.paste_converter(program, tmp_path)
    else:
        (rig.send_from_studio if "studio" in way else rig.upload)(program, *given)
    assert CONVERTED in rig.said
    assert rig.driven(program) == as_it_did(lesson)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "program", "lesson", "port"),
    [("city", "auto_run", ONE_CURVE, "B"), ("technic", "auto", CURVE, "C"), ("prime", "auto", CURVE, "C")],
)
def test_a_curve_too_large_for_the_storage_drives_as_it_did(firmware, kind, program, lesson, port):
    rig = Rig(kind, {port: "color"})
    rig.upload(program, lesson)
    assert rig.driven(program) == as_it_did(lesson)


@pytest.mark.slow
@pytest.mark.parametrize("old", STORED[2:], ids=lambda old: f"{old['program']}-{old['hub']}")
def test_the_pasted_converter_has_the_memory_for_curves_and_events(firmware, tmp_path, old):
    rig = Rig(old["hub"], old["sensors"], bytes.fromhex(old["storage"]))
    rig.paste_converter(old["program"], tmp_path)
    assert CONVERTED in rig.said and rig.storage() != rig.before


@pytest.mark.parametrize("kind", KINDS)
def test_with_another_sensor_the_storage_stays_as_it_was(firmware, tmp_path, kind):
    program, lesson, port = ("one_motor", ONE_LINE, "B") if kind == "city" else ("light_seeker", LINE, "C")
    rig = Rig(kind, {port: "color"}, lesson.sealed)
    rig.upload(program)
    rig.paste_converter(program, tmp_path)
    with pytest.raises(UserError, match="Plug them in as they were"):
        rig.upload(program, lesson)
    assert (rig.said.count(NOT_FOUND), rig.storage()) == (3, rig.before)
