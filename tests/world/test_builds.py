from math import atan, degrees, pi, radians

import numpy as np
import pytest
from PIL import Image

from showbot_host.body import Quantity
from showbot_host.world.build import Accessory, Build, FreeMotor, Sensor
from showbot_host.world.build_errors import in_build, in_floor
from showbot_host.world.floor import Floor
from showbot_host.world.room import Room
from showbot_host.world.room_plan import FloorPlan, Line, Patch, Ramp, RoomPlan
from showbot_host.world.rover import Rover

ARM = FreeMotor("arm", "C", start_deg=10, stops_deg=(0, 90))
EYE = Sensor("eye", "color", "D", looks="down")
RGB = (Quantity.RED_PERCENT, Quantity.GREEN_PERCENT, Quantity.BLUE_PERCENT)


def robot(room=None, **build):
    return Rover(Room(room or RoomPlan((2000, 2000))), Build(**build))


def run(rover, seconds):
    for _ in range(round(seconds * 50)):
        rover.step()


@pytest.mark.parametrize(
    ("mirrored", "a", "b"), [(None, 1, 1), ("none", 1, 1), ("left", -1, 1), ("right", 1, -1), ("both", -1, -1)]
)
def test_a_mirrored_motor_turns_anticlockwise_to_go_forward(mirrored, a, b):
    rover = robot(mirrored=mirrored)
    rover.pushed_dps = (360, 360)
    run(rover, 1)
    assert [shaft.angle_deg for shaft in rover.shafts.values()] == pytest.approx([360 * a, 360 * b])
    rover.shafts["A"].driven_dps, rover.shafts["B"].driven_dps = 360 * a, 360 * b
    run(rover, 1)
    assert (rover.x_mm, rover.y_mm, rover.left.angle_deg) == pytest.approx((1000 + 112 * pi, 1000, 720))


def test_a_geared_build_drives_but_cannot_be_pushed():
    rover = robot(geared=True, gear_ratio=3)
    rover.pushed_dps = (360, 360)
    run(rover, 1)
    assert (rover.x_mm, rover.left.angle_deg) == (1000, 0)
    rover.left.driven_dps = rover.right.driven_dps = 360
    run(rover, 3)
    assert rover.x_mm == pytest.approx(1000 + 56 * pi)


def test_wheels_that_do_not_slip_stall_at_a_wall():
    rover = robot(slips=False)
    rover.left.driven_dps = rover.right.driven_dps = 1000
    run(rover, 3)
    assert (rover.x_mm, rover.left.speed_dps, rover.shafts["A"].overpowered) == (pytest.approx(1920), 0, True)


def test_an_arm_is_posed_stays_put_and_stalls_at_its_stop():
    rover = robot(wheels=False, motors=(ARM,))
    arm = rover.shafts["C"]
    rover.posed_deg["arm"] = 50
    run(rover, 1)
    rover.posed_deg.clear()
    run(rover, 1)
    assert (list(rover.devices), arm.angle_deg, arm.overpowered, rover.driven) == (["C"], 50, False, False)
    arm.driven_dps = 200
    run(rover, 1)
    assert (arm.angle_deg, arm.speed_dps, arm.overpowered, rover.driven) == (90, 0, True, True)


def test_a_geared_arm_is_posed_and_stopped_by_its_own_angle():
    rover = robot(motors=(FreeMotor("arm", "C", start_deg=10, stops_deg=(0, 90), gear_ratio=3),))
    arm = rover.motors["arm"]
    for posed_deg, pose_deg in (50, 50), (120, 90):
        rover.posed_deg["arm"] = posed_deg
        run(rover, 1)
        assert (arm.pose_deg, arm.angle_deg) == pytest.approx((pose_deg, 3 * pose_deg))


def test_a_hand_does_not_overrule_a_motor():
    rover = robot(motors=(ARM,))
    rover.left.driven_dps = rover.right.driven_dps = rover.motors["arm"].driven_dps = 0
    rover.pushed_dps, rover.posed_deg["arm"] = (100, 100), 40
    run(rover, 1)
    assert (rover.left.speed_dps, rover.motors["arm"].angle_deg) == (0, 10)


@pytest.mark.parametrize(("steers", "side"), [("right", -1), ("left", 1)])
def test_a_car_goes_round_the_circle_that_its_wheelbase_gives(steers, side):
    steering = FreeMotor("steering", "B", start_deg=degrees(atan(150 / 336)), steers=steers)
    rover = robot(right_motor="A", motors=(steering,))
    rover.left.driven_dps = 360
    run(rover, 3)  # Three turns of a 56 mm wheel are a quarter of a circle of radius 336 mm.
    assert (rover.x_mm, rover.y_mm) == pytest.approx((1336, 1000 + 336 * side), abs=0.1)
    assert rover.motion().heading_deg == pytest.approx(-90 * side)


def test_the_gyro_feels_turns_and_skids_but_not_where_the_robot_starts():
    rover = robot()
    rover.place(500, 500, 2)
    rover.pushed_dps = (180, -180)
    run(rover, 5)
    assert (rover.motion().heading_deg, rover.motion().rates_dps[2]) == pytest.approx((450, -90))
    rover.pushed_dps = None
    rover.twist(radians(30))
    run(rover, 1)
    assert (rover.motion().heading_deg, rover.left.angle_deg) == pytest.approx((420, 900))


@pytest.mark.parametrize(("heading_deg", "tilt_deg"), [(90, (-15, 0)), (270, (15, 0)), (0, (0, 15))])
def test_a_ramp_lifts_the_uphill_side(heading_deg, tilt_deg):
    rover = robot(RoomPlan((2000, 2000), ramps=(Ramp((0, 900), (2000, 1100), 15, uphill_deg=90),)))
    rover.place(1000, 1000, radians(heading_deg))
    rover.step()
    assert rover.motion()[1:3] == pytest.approx(tilt_deg)


def test_tilting_by_hand_shows_in_the_rates():
    rover = robot()
    rover.tilt_deg = (2, 0)
    rover.step()
    assert rover.motion().rates_dps == pytest.approx((0, 100, 0))


def test_a_sensor_sees_the_colour_under_its_own_place():
    floor = FloorPlan(color="blue", patches=(Patch((900, 1020), (980, 1100), color="#ff3300"),))
    eye = Sensor("eye", "color", "D", looks="down", at_mm=(50, 60), noise=0)
    rover = robot(RoomPlan((2000, 2000), floor=floor), sensors=(eye,))
    assert [rover.sense("D", band) for band in RGB] == [8, 18, 76]
    rover.place(1000, 1000, pi / 2)
    assert [rover.sense("D", band) for band in (*RGB, Quantity.REFLECTION_PERCENT)] == pytest.approx([100, 20, 5, 40])


def test_a_picture_on_the_floor_keeps_its_colours(tmp_path):
    Image.new("RGB", (8, 8), (255, 102, 0)).save(tmp_path / "mat.png")
    assert Floor(FloorPlan(image=str(tmp_path / "mat.png")), (800, 400)).rgb_at(99, 99) == pytest.approx((100, 40, 0))


def test_echoes_are_missed_as_often_and_as_long_as_stated():
    rover = robot(sensors=(Sensor("sonar", "ultrasonic", "C", faults_per_minute=30, fault_ms=(100, 100)),))
    missed = np.array([rover.step() or rover.sense("C", Quantity.DISTANCE_MM) == 2000 for _ in range(30_000)])
    faults = np.count_nonzero(missed[1:] & ~missed[:-1])
    assert (faults / 10, missed.sum() * 20 / faults) == pytest.approx((30, 100), rel=0.15)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (Build(motors=(ARM,), accessories=(Accessory("light", "C"),)), "accessories[1].port: C is already in use"),
        (Build(motors=(ARM, FreeMotor("arm", "D"))), 'motors[2].name: two motors are called "arm"'),
        (Build(motors=(FreeMotor("arm", "D", stops_deg=(10, 90)),)), "start_deg: 0 is beyond a stop"),
        (Build(motors=(FreeMotor("arm", "D", stops_deg=(90, -90)),)), "stops_deg: the first number is the larger"),
        (Build(right_motor="A", mirrored="right"), "one motor drives both wheels"),
    ],
)
def test_a_build_that_cannot_be_meant_is_explained(build, message):
    assert message in next(in_build(build))
    assert not list(in_build(Build((EYE,), (ARM,))))


def test_an_unknown_colour_is_explained():
    (message,) = in_floor(FloorPlan(color="RED", lines=(Line(((0, 0),), color="puce"),)))
    assert message.startswith('room.floor.lines[1].color: there is no colour "puce"')


def test_a_clutch_holds_for_two_seconds_and_then_slips():
    rover = robot(motors=(FreeMotor("arm", "C", stops_deg=(-90, 0), clutch=True),))
    arm = rover.motors["arm"]
    arm.driven_dps = 100
    run(rover, 1.9)
    assert arm.angle_deg == 0
    run(rover, 1.1)
    assert (arm.angle_deg, *arm.stops_deg) == pytest.approx((100, 10, 100), abs=3)
