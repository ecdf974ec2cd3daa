"""The ways in which a simulated robot falls short, and the older files in which it does not."""

from math import cos, degrees, pi, radians
from pathlib import Path

import pytest
from msgspec.structs import asdict

from showbot_host.body import Quantity
from showbot_host.errors import UserError
from showbot_host.simulation.fitting import states_its_robot
from showbot_host.world import story
from showbot_host.world.build import Build, Sensor
from showbot_host.world.flaws import FLAWLESS, REAL_SENSORS, USUAL_FLAWS, Flaws, draw_flaws
from showbot_host.world.room import Room
from showbot_host.world.room_plan import FloorPlan, RoomPlan, Wall
from showbot_host.world.rover import Rover
from showbot_host.world.scenario import load_scenario, read_scenario, scenario_names
from showbot_host.world.trial import Trial
from tests.world.drivers import drive_by_hand_written_program, drive_straight
from tests.world.old_files import EVERY_FLAW
from tests.world.test_builds import run

SAMPLE = load_scenario(EVERY_FLAW)
TURN_MM = 56 * pi


def robot(**flaws):
    return Rover(Room(RoomPlan((9000, 9000))), Build(), 0, Flaws(**{key: (at, at) for key, at in flaws.items()}))


def read(text):
    return read_scenario(text.encode(), Path("mine.toml"))


def test_a_pushed_wheel_that_slips_turns_less_than_it_goes():
    rover = robot(push_slip_percent=10)
    rover.pushed_dps = (360, 360)
    run(rover, 20)
    assert (rover.x_mm - 4500, rover.heading_rad) == pytest.approx((20 * TURN_MM, 0), abs=1e-6)
    assert rover.left.angle_deg == pytest.approx(0.9 * 7200, rel=0.01)
    assert rover.left.angle_deg != rover.right.angle_deg


def test_a_driven_wheel_that_slips_goes_less_than_it_turns():
    rover = robot(drive_slip_percent=5)
    rover.left.driven_dps = rover.right.driven_dps = 360
    run(rover, 10)
    assert (rover.left.angle_deg, rover.shafts["A"].overpowered) == (pytest.approx(3600), False)
    assert rover.x_mm - 4500 == pytest.approx(0.95 * 10 * TURN_MM, rel=0.01)


def test_a_larger_left_wheel_veers_right_when_driven_and_turns_less_when_pushed():
    rover = robot(left_wheel_percent=1)
    rover.pushed_dps = (360, 360)
    run(rover, 1)
    assert (rover.left.angle_deg, rover.right.angle_deg, rover.heading_rad) == pytest.approx((360 / 1.01, 360, 0))
    rover.left.driven_dps = rover.right.driven_dps = 360
    run(rover, 10)
    assert rover.heading_rad == pytest.approx(-0.01 * 10 * TURN_MM / 112)


def test_a_gyro_miscounts_a_turn_and_drifts_at_rest():
    rover = robot(gyro_scale_percent=2, gyro_drift_deg_per_min=6)
    rover.pushed_dps = (180, -180)
    run(rover, 4)
    assert (degrees(rover.heading_rad), rover.motion().rates_dps[2]) == pytest.approx((-360, -91.9))
    rover.pushed_dps = None
    run(rover, 56)
    assert rover.motion().heading_deg == pytest.approx(360 * 1.02 + 6)


def test_light_and_floor_change_for_the_drive_and_change_back_for_a_lesson():
    trial = Trial(SAMPLE, 0, [story.set_up(SAMPLE), story.watch(SAMPLE), story.set_up(SAMPLE)])
    seen = []
    while not trial.finished:
        seen.append((trial.sense("D", Quantity.AMBIENT_PERCENT), trial.sense("C", Quantity.REFLECTION_PERCENT)))
        trial.step()
    assert (seen[0], seen[1], seen[-1]) == ((40, 10), (68, 5), (40, 10))


def test_the_frozen_version_3_sample_runs_as_it_did():
    result = drive_straight(SAMPLE, 0, 200)
    assert result.success and result.flaws == (10, 5, 0.5, 2, 6, 6, 170, 50)


def sonar_mm(heading_deg, at_mm=(3500, 1500), walls=()):
    rover = Rover(Room(RoomPlan(walls=walls)), Build((Sensor("sonar", "ultrasonic", "C"),)), 0, REAL_SENSORS)
    rover.place(*at_mm, radians(heading_deg))
    return rover.measure(rover.build.sensors[0], Quantity.DISTANCE_MM)


@pytest.mark.parametrize("heading_deg", [0, 20, -34])
def test_a_sonar_hears_the_nearest_point_of_a_wall_in_its_cone(heading_deg):
    assert sonar_mm(heading_deg) == pytest.approx(500 - 80 * cos(radians(heading_deg)))


@pytest.mark.parametrize("heading_deg", [36, -50])
def test_a_wall_met_at_a_shallow_angle_gives_no_echo(heading_deg):
    assert sonar_mm(heading_deg) == 2000


def test_a_sonar_hears_a_post_to_one_side_and_a_board_that_it_touches():
    assert sonar_mm(0, walls=(Wall((3820, 1570), (3820, 1600)),)) == pytest.approx(250, abs=0.1)
    assert sonar_mm(0, walls=(Wall((3580, 1000), (3580, 2000)),)) == pytest.approx(0, abs=1e-6)


def test_a_slanting_board_gives_no_echo_and_hides_the_wall_behind_it():
    assert sonar_mm(0, walls=(Wall((3500, 1300), (3950, 1600)),)) == 2000


def test_black_can_read_zero():
    eye = Sensor("eye", "color", "C", looks="down")
    rover = Rover(Room(RoomPlan(floor=FloorPlan(1))), Build((eye,)), 0, REAL_SENSORS)
    assert min(rover.sense("C", Quantity.REFLECTION_PERCENT) for _ in range(100)) == 0


def test_a_floor_that_spans_ten_points_can_be_followed():
    assert drive_by_hand_written_program(load_scenario(EVERY_FLAW.with_name("faint-line.toml")), 0).success


def test_every_shipped_scenario_has_a_little_of_each_flaw():
    assert {load_scenario(name).flaws for name in scenario_names()} == {USUAL_FLAWS}
    assert all(usual != getattr(FLAWLESS, key) for key, usual in asdict(USUAL_FLAWS).items())
    assert draw_flaws(USUAL_FLAWS, 1) == draw_flaws(USUAL_FLAWS, 1) != draw_flaws(USUAL_FLAWS, 2)


def test_a_file_that_states_one_flaw_has_its_versions_others():
    old, new = (read(f"version = {version}\nflaws.battery_volts = [6, 6]").flaws for version in (2, 3))
    assert old == Flaws(battery_volts=(6, 6))
    assert asdict(new) == asdict(USUAL_FLAWS) | {"battery_volts": (6, 6)}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("flaws.battery_volts = [8, 6]", "flaws.battery_volts: .*Swap"),
        ("flaws.battery_volts = 6", "flaws.battery_volts: .*list of 2 numbers"),
        ("flaws.drive_slip_percent = [0, 99]", r"flaws.drive_slip_percent\[2\]: .*0 to 50"),
        ("flaws.gyro_scale = [1, 1]", "flaws.gyro_scale: .*Did you mean gyro_scale_percent"),
        ("flaws = false", "flaws: .*a table with the keys"),
        ('like = "avoid-walls"', "like: must name a shipped scenario"),
        ('like = ["gate"]', "like: must name a shipped scenario"),
    ],
)
def test_a_mistake_is_named(line, message):
    with pytest.raises(UserError, match=f"mine.toml: {message}"):
        read(f"version = 3\n{line}")


# Where the teacher of seed 1 left the robot under the last release of version 2. Before changing a shipped scenario
# that old files may be `like`, copy it to scenarios/version_2.
ENDS_MM = {
    "avoid-walls": (275.0, 666.6),
    "bounce": (747.6, 446.6),
    "bump-and-turn": (791.5, 504.2),
    "car": (1180.8, 1151.7),
    "colours": (1684.2, 252.1),
    "dark-seeker": (1416.1, 604.1),
    "dial": (883.9, 919.2),
    "dim-room": (1416.1, 604.1),
    "flashes": (1416.1, 604.1),
    "follow-line": (1110.6, 1161.0),
    "gate": (400.0, 400.0),
    "go-straight": (1750.0, 1760.9),
    "half-light": (2227.8, 803.4),
    "hold-heading": (1580.1, 1380.3),
    "keep-distance": (1797.6, 737.9),
    "light-seeker": (1415.9, 692.8),
    "line-middle": (1202.0, 402.3),
    "missed-echoes": (2147.2, 574.3),
    "pointer-sweep": (400.0, 500.0),
    "pointer": (400.0, 500.0),
    "remote-line": (1678.4, 663.6),
    "remote": (799.5, 652.2),
    "reverse-pause-go": (1348.4, 455.5),
    "shade-twice": (1667.7, 583.2),
    "sloppy-edge": (1226.4, 1159.9),
    "sloppy-line": (640.1, 336.3),
    "slow-in-shade": (2222.3, 838.3),
    "steer-to-lamp": (1422.8, 816.4),
    "stop-at-wall": (2147.2, 574.3),
    "take-over": (1304.2, 308.2),
    "thin-line": (1044.7, 1123.6),
    "tilt-steer": (853.0, 1533.5),
    "two-sensor-line": (1202.0, 402.3),
    "two-sensor-wide-line": (1202.0, 402.3),
    "weave-line": (1172.5, 1168.2),
    "wide-line-middle": (1221.2, 423.6),
}


@pytest.mark.parametrize("name", ENDS_MM)
def test_a_version_2_file_that_is_like_a_shipped_one_plays_as_it_did(name):
    scenario = read(f'version = 2\nlike = "{name}"')
    assert scenario.flaws == FLAWLESS and not states_its_robot(scenario)
    trial = Trial(scenario, 1, [story.demonstrate(scenario)])
    while not trial.finished:
        trial.step()
    assert (trial.rover.x_mm, trial.rover.y_mm) == pytest.approx(ENDS_MM[name], abs=0.06)


@pytest.mark.parametrize("name", ["pointer", "pointer-sweep"])
def test_a_version_2_file_that_is_like_a_pointer_keeps_its_probes(name):
    scenes = read(f'version = 2\nlike = "{name}"').drive.scenes
    assert [scene.board_mm for scene in scenes] == [260, 470, 140, 330]
