from math import pi, radians
from pathlib import Path
from statistics import mean, stdev

import pytest
from msgspec.structs import replace
from PIL import Image

from showbot_host.body import Quantity
from showbot_host.world.floor import Floor
from showbot_host.world.room import Room
from showbot_host.world.room_plan import FloorPlan, Wall
from showbot_host.world.rover import Rover
from showbot_host.world.scenario import load_scenario

SAMPLE = load_scenario(Path(__file__).with_name("version_1.toml"))


@pytest.fixture
def rover():
    return Rover(Room(SAMPLE.room), SAMPLE.build)


def run(rover, steps):
    for _ in range(steps):
        rover.step()


def reading(rover, name):
    sensor = rover.build.sensor(name)
    return rover.measure(sensor, sensor.quantity)


def test_one_turn_of_the_wheels_rolls_one_circumference(rover):
    rover.pushed_dps = (360, 360)
    run(rover, 50)
    assert (rover.x_mm, rover.y_mm, rover.left.angle_deg) == pytest.approx((1000 + 56 * pi, 750, 360))


def test_the_right_wheel_alone_swings_it_left_round_the_other(rover):
    rover.pushed_dps = (0, 360)
    run(rover, 50)
    assert (rover.x_mm, rover.y_mm, rover.heading_rad) == pytest.approx((1056, 806, pi / 2), abs=0.01)


def test_a_wall_stops_pushed_wheels_but_driven_wheels_slip(rover):
    rover.place(1400, 300, 0)
    rover.pushed_dps = (200, 200)
    run(rover, 50)
    assert (rover.x_mm, rover.left.speed_dps, reading(rover, "bumper")) == pytest.approx((1420, 0, 10))
    rover.left.driven_dps = rover.right.driven_dps = 200
    run(rover, 50)
    assert (rover.x_mm, rover.left.speed_dps) == pytest.approx((1420, 200))


def test_no_push_is_hard_enough_to_cross_a_wall(rover):
    geared_up = Rover(rover.room, replace(rover.build, gear_ratio=0.1))
    for robot in (rover, geared_up):
        robot.place(1400, 300, 0)
        robot.pushed_dps = (1e6, 1e6)
        run(robot, 10)
        assert robot.x_mm == pytest.approx(1420)


def test_it_slides_along_a_wall_that_it_grazes(rover):
    rover.place(300, 81, radians(-10))
    rover.pushed_dps = (360, 360)
    run(rover, 50)
    assert rover.x_mm > 470 and rover.y_mm == pytest.approx(80)


@pytest.mark.parametrize(("x_mm", "heading", "newtons"), [(1414, 0, 0), (1417.5, 0, 5), (1420, 0, 10), (1420, pi, 0)])
def test_a_bumper_gives_over_its_travel_and_only_on_its_own_side(rover, x_mm, heading, newtons):
    rover.place(x_mm, 300, heading)
    assert reading(rover, "bumper") == pytest.approx(newtons)


def test_the_sonar_measures_to_the_first_wall_even_one_just_added(rover):
    rover.place(1000, 300, 0)
    assert reading(rover, "sonar") == pytest.approx(420)
    rover.room.walls.append(Wall((1200, 0), (1200, 900)))
    assert reading(rover, "sonar") == pytest.approx(120)
    rover.place(1000, 1000, 0)
    assert reading(rover, "sonar") == pytest.approx(920)


def test_a_lamp_is_brighter_ahead_than_behind_and_can_be_moved(rover):
    rover.place(400, 750, 0)
    ahead = reading(rover, "eye")
    rover.room.lamps[0] = replace(rover.room.lamps[0], at_mm=(-40, 750))
    assert 10 < reading(rover, "eye") < ahead / 2


def test_shade_lets_its_share_through(rover):
    shaded = rover.room.light_percent(300, 1200)
    rover.room.shades.clear()
    assert shaded == pytest.approx(rover.room.light_percent(300, 1200) / 4)


def test_reflection_is_zero_in_open_air_and_at_least_five_on_black(rover):
    rover.place(500, 500, 0)
    assert {rover.sense("C", Quantity.REFLECTION_PERCENT) for _ in range(100)} == {0}
    assert min(rover.sense("E", Quantity.REFLECTION_PERCENT) for _ in range(100)) == 5


def test_readings_scatter_round_the_truth(rover):
    readings = [rover.sense("C", Quantity.AMBIENT_PERCENT) for _ in range(1000)]
    assert (mean(readings), stdev(readings)) == pytest.approx((reading(rover, "eye"), 0.7), abs=0.1)


def test_the_floor_shows_lines_patches_and_blurred_edges(rover):
    places = [(700, 500), (700, 520), (700, 530), (200, 200), (300, 200)]
    assert [rover.room.floor.percent_at(*place) for place in places] == pytest.approx([0, 45, 90, 40, 65])


@pytest.mark.parametrize(
    ("mode", "grey", "white"), [("L", 51, 255), ("I;16", 13107, 65535), ("RGBA", (51, 51, 51, 255), (0, 0, 0, 0))]
)
def test_a_picture_lies_on_the_floor_the_right_way_up(tmp_path, mode, grey, white):
    picture = Image.new(mode, (40, 40), white)
    picture.paste(Image.new(mode, (20, 20), grey))
    picture.save(tmp_path / "floor.png")
    floor = Floor(FloorPlan(image=str(tmp_path / "floor.png")), (800, 400))
    places = [(100, 350), (100, 50), (700, 350)]
    assert [floor.percent_at(*place) for place in places] == pytest.approx([20, 100, 100], abs=0.5)
