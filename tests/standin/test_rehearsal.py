import textwrap

import pytest

from showbot_host.body import Device
from showbot_host.hubs import HUBS
from showbot_host.programs import find_program
from showbot_host.standin.program_facts import program_facts
from showbot_host.standin.rehearsal import rehearse
from tests.standin.bench import PRELUDE

IMPORTS = PRELUDE + "from showbot.inputs import Level; from showbot.robot import Robot\n"
PARTS = "eye, bumper, dial = ColorSensor(Port.C), ForceSensor(Port.D), Motor(Port.B)\n"


@pytest.fixture
def write(tmp_path):
    def write(source, name="main.py"):
        (tmp_path / name).write_text(IMPORTS + textwrap.dedent(source))
        return tmp_path / name

    return write


def readings(program, hub="prime"):
    return program_facts(program, HUBS[hub])["READINGS"]


@pytest.mark.parametrize(
    ("read", "text"),
    [
        ("eye.ambient", "C ambient"),
        ("lambda: 2 * eye.reflection() - 7", "C reflection"),
        ("eye.color", "C color"),
        ("lambda: eye.color() == Color.RED", "C color"),
        ("lambda: eye.color(surface=False)", "C color(False)"),
        ("lambda: eye.hsv().h", "C hsv[0]"),
        ("lambda: bumper.pressed(5) and dial.angle()", "B angle+D pressed"),
        ("lambda: bumper.touched() or eye.ambient()", "C ambient+D touched"),
        ("Motor(Port.E, Direction.COUNTERCLOCKWISE).angle", "E reversed angle"),
        ("hub.imu.heading", "imu heading"),
        ("lambda: hub.imu.tilt()[1]", "imu tilt[1]"),
        ("lambda: abs(hub.imu.tilt()[0]) > 70", "imu tilt[0]"),
        ("lambda: hub.imu.angular_velocity(-Axis.Z)", "imu angular_velocity(0,0,-1)"),
        ("lambda: Button.LEFT in hub.buttons.pressed()", "buttons pressed[LEFT]"),
        ("lambda: bool(hub.buttons.pressed())", "buttons pressed"),
        ("lambda: eye.ambient() / 0", "C ambient"),
        ("lambda: 3", ""),
    ],
)
def test_an_input_is_known_by_what_it_really_reads(write, read, text):
    assert readings(write(f"{PARTS}Robot([Level({read})], [Motor(Port.A)]).main()")) == {"": (text,)}


@pytest.mark.parametrize("hub", ["move", "technic", "prime"])
def test_prints_names_modules_and_hubs_leave_the_text_alone(write, hub):
    write("lamp = ColorSensor(Port.C)", "parts.py")
    program = write("""
        from parts import lamp
        wheel = Motor(Port.A)
        def unused():
            return lamp.reflection()
        def light():
            print("at", wheel.angle())
            hub.light.on(Color.RED)
            return lamp.ambient()
        Robot(motors=[wheel], inputs=[Level(light, "light"), Level(lambda: hub.imu.tilt()[0])]).main()
    """)
    assert readings(program, hub) == {"": ("C ambient", "imu tilt[0]")}
    assert program_facts(program, HUBS[hub])["FIRST_READING"] == "C ambient"


def test_a_rehearsal_is_kept_until_any_of_its_files_changes(write):
    write("eye = ColorSensor(Port.C)", "parts.py")
    program = write("from parts import eye\nRobot([Level(eye.ambient)], []).main()")
    assert rehearse(program, HUBS["prime"]) is rehearse(program, HUBS["prime"])
    write("eye = ColorSensor(Port.D)", "parts.py")
    assert readings(program) == {"": ("D ambient",)}


def test_a_mission_is_followed_past_its_waits_moves_and_lessons(write):
    program = write("""
        left, right = Motor(Port.A, Direction.COUNTERCLOCKWISE), Motor(Port.B)
        base, arm = DriveBase(left, right, 56, 112), Motor(Port.F, gears=[12, 36])
        eye, bumper, mark = ColorSensor(Port.C), ForceSensor(Port.D), ColorSensor(Port.E)
        base.use_gyro(True)
        while Button.RIGHT not in hub.buttons.pressed(): pass
        while not bumper.pressed(): wait(10)
        while eye.color() != Color.RED: wait(10)
        arm.run_until_stalled(100)
        wait(600_000)
        for _ in range(50): base.straight(2000); base.turn(90)
        async def light():
            return await eye.ambient()
        async def main():
            follow = Robot([Level(lambda: eye.reflection() - 50)], [left, right], name="follow")
            await multitask(follow.teach(), wait(5000))
            await follow.run(until=lambda: mark.reflection() < 20)
            await Robot([Level(light)], [right], name="hide").run()
        run_task(main())
    """)
    found = rehearse(program, HUBS["prime"])
    assert found.crash is None
    assert readings(program) == {"follow": ("C reflection",), "hide": ("C ambient",)}
    assert found.calls == [("follow", "teach"), ("follow", "run"), ("hide", "run")]
    assert (found.drive_base, found.sets_stop_button) == (("A", "B", 56, 112), False)
    assert [motor.port for motor in found.robots[0].motors] == ["A", "B"]
    assert (found.devices["A"].direction, found.devices["F"].gear_ratio, found.devices["F"].variable) == (-1, 3, "arm")
    assert (found.devices["F"].methods, found.devices["E"].methods) == ({"run_until_stalled"}, {"reflection"})


@pytest.mark.parametrize(
    "choose",
    [
        "is_first = hub_menu('1', '2') == '1'",
        "while not (down := hub.buttons.pressed()): wait(10)\nis_first = Button.LEFT in down",
    ],
)
def test_each_branch_of_a_menu_is_rehearsed(write, choose):
    robots = "Robot([Level(eye.ambient)], [], name='a') if is_first else Robot([Level(dial.angle)], [], name='b')"
    assert readings(write(f"{PARTS}{choose}\n({robots}).main()")) == {"a": ("C ambient",), "b": ("B angle",)}


def test_run_task_is_noticed_in_a_module_that_the_rehearsal_never_reaches(write):
    program = write("import main\ndef later():\n import tasks")
    write("", "tasks.py")
    assert not program_facts(program, HUBS["prime"])["USES_RUN_TASK"]
    write("run_task(wait(1))", "tasks.py")
    assert program_facts(program, HUBS["prime"])["USES_RUN_TASK"]


def test_a_car_with_a_remote_is_told(write):
    program = write("Remote(); Car(Motor(Port.C), [Motor(Port.A)]); hub.system.set_stop_button(None); input()")
    found = rehearse(program, HUBS["technic"])
    assert (found.crash, found.car, found.controller) == (None, ("C", ("A",)), "remote")
    assert found.sets_stop_button
    assert found.reads_input


def test_a_program_that_looks_for_its_devices_finds_none():
    found = rehearse(find_program("auto"), HUBS["prime"])
    assert (found.crash, found.devices, found.robots[0].inputs) == (None, {}, ())
    assert "find_motors" in found.probes


def test_given_devices_are_all_that_there_is(write):
    program = write("try: ColorDistanceSensor(Port.C)\nexcept OSError: ColorSensor(Port.C)")
    assert rehearse(program, HUBS["technic"]).devices["C"].device is Device.COLOR_DISTANCE
    assert rehearse(program, HUBS["technic"], {"C": Device.COLOR}).devices["C"].device is Device.COLOR


@pytest.mark.parametrize(
    "ending",
    [
        "1 // 0",
        "import nowhere",
        "raise BaseException",
        "raise KeyboardInterrupt",
        "def f(): f()\nf()",
        "while True: print('again')",
        "while True:\n try: wait(1)\n except: pass",
        "[0 for _ in range(10**9)]",
        "Robot(None, None)",
        "Robot([3], ['wheel']).main()",
    ],
)
def test_a_faulty_program_gives_what_was_found(write, ending, capsys):
    assert list(rehearse(write(f"Motor(Port.A)\n{ending}"), HUBS["technic"]).devices) == ["A"]
    assert capsys.readouterr() == ("", "")


LINE, DARK = "Robot([Level(eye.reflection, 'floor')], [dial])", "Robot([Level(eye.ambient, 'light')], [dial])"


@pytest.mark.parametrize(
    "choice",
    [
        f"{LINE} if input() == 'line' else {DARK}",
        f"{LINE} if input().lower() in ('l', 'line') else {DARK}",
        f"{LINE} if int(input()) == 2 else {DARK}",
        f"{DARK} if hub_menu('D', 'L') == 'D' else {LINE}",
        f"{LINE} if bumper.pressed() else {DARK}",
        f"{{'1': {DARK}, 'line': {LINE}}}[input()]",
    ],
)
def test_robots_of_one_name_each_have_their_own_readings(write, choice):
    facts = program_facts(write(f"{PARTS}({choice}).main()"), HUBS["prime"])
    assert facts["READINGS"] == {"": ("C ambient",)}
    assert facts["BRANCH_READINGS"] == {("", "levelfloor"): ("C reflection",)}


def test_a_robot_whose_lessons_were_stored_without_readings_gets_none(write):
    program = write(f"{PARTS}if input() == 'go': Robot([Level(eye.ambient)], [dial], name='late').main()")
    facts = program_facts(program, HUBS["prime"])
    assert (facts["READINGS"], facts["BRANCH_READINGS"]) == (None, None)


def test_the_ev3_takes_either_kind_of_light_sensor_for_its_own(tmp_path):
    (program := tmp_path / "eye.py").write_text(
        "from pybricks.ev3devices import ColorSensor\nfrom pybricks.parameters import Port\nColorSensor(Port.S1)\n"
    )
    assert rehearse(program, HUBS["ev3"], {"S1": Device.COLOR_DISTANCE}).devices["S1"].device is Device.COLOR
