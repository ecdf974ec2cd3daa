"""What a pupil does first in each room, and whether the robot then passes that room's own checks for a minute."""

from functools import partial
from math import atan2, cos, dist, pi, radians, sin

from msgspec.structs import replace

from showbot_host.studio.commands import Slide, Steer
from showbot_host.telemetry import Mode
from showbot_host.world.script import Cue
from showbot_host.world.story import watch
from showbot_host.world.visits import Visits
from tests.studio.pupils import Pupil
from tests.studio.rehearsal import Rehearsal


def into_the_shade(pupil):
    pupil.drag_to((pupil.between(1400, 1900), pupil.between(400, 1000)))
    pupil.count_to_three()


def to_the_lamp(pupil):
    """Half put the robot right under it, and half stop short."""
    x_mm, y_mm = pupil.near(pupil.room.rover.room.lamps[0].at_mm, 15)
    pupil.drag_to((x_mm - pupil.random.choice([0, pupil.between(0, 400)]), y_mm))
    pupil.count_to_three()


def across_to_a_stop(pupil):
    pupil.drag_to(pupil.wall_ahead(radians(pupil.between(-8, 8)), pupil.between(100, 350)))
    pupil.count_to_three()


def up_to_the_wall_and_back(pupil):
    pupil.drag_to(pupil.near(pupil.wall_ahead(0, 300), 12))
    pupil.count_to_three()
    pupil.slide("board", 80, 30)
    pupil.room.wait(pupil.between(0.5, 1.2))
    pupil.drag_to(pupil.near(pupil.ahead(-220), 10))
    pupil.count_to_three()


def along_the_line(pupil):
    """Most of a lap, or more. The pointer keeps to the line's middle, or for half of them to where it began."""
    line, start = pupil.room.rover.room.floor.lines[0], pupil.room.here
    points = list(line.points_mm[:-1])
    first = min(range(len(points)), key=lambda index: dist(points[index], pupil.ahead(150)))
    beside_mm = pupil.random.choice([0, line.width_mm / 2 if dist(start, (1000, 700)) > 670 else 0])
    route = []
    for index in range(first, first + round(len(points) * pupil.between(0.6, 1.5))):
        (x0, y0), (x1, y1) = points[index % len(points)], points[(index + 1) % len(points)]
        heading_rad = atan2(y1 - y0, x1 - x0)
        route.append(pupil.near((x0 + beside_mm * sin(heading_rad), y0 - beside_mm * cos(heading_rad)), 1.5))
    pupil.trace(route, most_px_per_s=250)  # Any faster and a hand cannot keep to a line.
    pupil.let_go()
    pupil.room.wait(pupil.between(0.7, 2))


def back_into_the_wall(pupil):
    pupil.drag_to(pupil.wall_ahead(pupil.room.rover.heading_rad + pi, -pupil.between(2, 20) * pupil.pixel_mm))
    pupil.room.catch_up()


def off_the_walls(pupil, as_told=False):
    """One to four bounces. Half always turn the same way, as the room says, and half rebound like a ball."""
    side, heading_rad = (
        pupil.random.choice([-1, 1] if as_told else [-1, 1, 0, 0]),
        pupil.room.rover.heading_rad + radians(pupil.between(-35, 35)),
    )
    for _ in range(3 if as_told else pupil.random.randint(1, 4)):
        x_mm, y_mm = pupil.wall_ahead(heading_rad, -pupil.between(2, 20) * pupil.pixel_mm)
        pupil.trace([(x_mm, y_mm)], most_px_per_s=400)
        is_side_wall = min(x_mm, pupil.size_mm[0] - x_mm) < min(y_mm, pupil.size_mm[1] - y_mm)
        rebound_rad = pi * is_side_wall - heading_rad
        heading_rad = heading_rad + side * radians(pupil.between(100, 170)) if side else rebound_rad
    pupil.trace([pupil.near([side_mm / 2 for side_mm in pupil.size_mm], 80)], most_px_per_s=400)
    pupil.let_go()
    pupil.room.wait(pupil.between(0.7, 2))


def bump_back_pause(pupil):
    for _ in range(pupil.random.randint(3, 4)):
        pupil.trace([pupil.wall_ahead(0, -pupil.between(3, 20) * pupil.pixel_mm)], most_px_per_s=160)
        back_mm = min(pupil.pace_px_per_s, 160) * pupil.pixel_mm * pupil.between(0.6, 1)
        pupil.trace([pupil.near((pupil.size_mm[0] - 80 - back_mm, pupil.room.here[1]), 4)], most_px_per_s=160)
        pupil.room.wait(pupil.between(0.8, 1.3))
    pupil.trace([pupil.wall_ahead(0, 30)], most_px_per_s=160)
    pupil.let_go()
    pupil.room.wait(pupil.between(0.7, 2))


def at_paces(pupil, stages, rests=False):
    """Each stage is how far across the room it ends, and whether it is slow."""
    slow, y_mm = pupil.between(0.25, 0.5), pupil.room.here[1]
    for x_mm, is_slow in stages:
        pupil.trace([pupil.near((x_mm, y_mm), 12)], most_px_per_s=150 if is_slow else 400, share=slow if is_slow else 1)
    pupil.let_go()
    pupil.count_to_three() if rests else pupil.room.wait(pupil.between(0.7, 2))


def through_the_poses(pupil):
    show = pupil.room.stage.scenario.show
    for cue in [step for step in show.steps if isinstance(step, Cue)] * show.rounds[0]:
        pupil.slide("board", cue.board_mm, 4)
        for name, angle_deg in cue.poses_deg.items():
            pupil.slide(name, angle_deg, 2)
        pupil.room.wait(pupil.between(1, 2.5))


def back_on_course(pupil):
    for side in 0, 1, -1, 1, -1:
        if side:
            pupil.slide("skid", side * pupil.between(20, 50))
        x_mm, y_mm = pupil.room.here
        pupil.drag_to((x_mm + pupil.between(400, 900), y_mm))
    pupil.room.wait(pupil.between(0.7, 2))


def curving_with_the_tilt(pupil):
    for side in 0, 1, -1, 1, -1:
        pupil.slide("tilt", -side * pupil.between(20, 30))
        radius_mm, turn_rad = pupil.between(300, 600), radians(pupil.between(60, 110))
        angles_rad = [turn_rad * step / 10 for step in range(1, 11)]
        pupil.trace([pupil.ahead(radius_mm * sin(on), side * radius_mm * (1 - cos(on))) for on in angles_rad], 200)
        pupil.let_go()
    pupil.room.wait(pupil.between(0.7, 2))


def by_the_dial(pupil):
    for angle_deg, pace in (60, {"most_px_per_s": 150, "share": pupil.between(0.25, 0.5)}), (120, {}):
        pupil.slide("dial", angle_deg, 8)
        pupil.drag_to(pupil.ahead(pupil.between(600, 1100)), **pace)
    pupil.slide("dial", 0)
    pupil.count_to_three()


def by_the_arrows(pupil):
    room = pupil.room
    start_mm, stop_mm = room.here, pupil.wall_ahead(room.rover.heading_rad, pupil.between(150, 400))
    room.obey(Steer(1, 0))
    given_up_ms = room.now_ms + 30_000  # On a robot that goes anywhere but ahead.
    room.until(
        lambda: (
            dist(start_mm, room.here) >= dist(start_mm, stop_mm) or room.rover.near_wall or room.now_ms > given_up_ms
        )
    )
    room.wait(pupil.between(0.1, 0.4))
    room.obey(Steer(0, 0))
    pupil.count_to_three()


def through_a_run(pupil):
    """Out to two places, working the arm at each, and home. Half of them slide it without waiting for the robot."""
    room, shown = pupil.room, Visits(pupil.room.rover)

    def step():
        Rehearsal.step(room)
        if room.notebook.mode == Mode.TEACHING and not room.assistant.task:
            shown.watch()

    room.step, room.stage.shown = step, shown
    for arm_deg in pupil.between(60, 110), 0:
        pupil.drag_to((pupil.between(700, 2200), pupil.between(150, 1000)))
        if pupil.random.random() < 0.5:
            pupil.slide("arm", arm_deg)
        else:
            room.wait(pupil.between(0.5, 1.2))
            room.obey(Slide("arm", round(arm_deg)))
        room.catch_up()
        room.wait(pupil.between(0.7, 2))
    pupil.drag_to(pupil.near((250, 250), 30))
    room.wait(pupil.between(0.7, 2))


FIRST_LESSONS = {
    "dark-seeker": into_the_shade,
    "light-seeker": to_the_lamp,
    "stop-at-wall": across_to_a_stop,
    "bounce": off_the_walls,
    "follow-line": along_the_line,
    "two-sensor-line": along_the_line,
    "slow-in-shade": partial(at_paces, stages=[(820, False), (1580, True), (2200, False)]),
    "steer-to-lamp": to_the_lamp,
    "keep-distance": up_to_the_wall_and_back,
    "reverse-pause-go": bump_back_pause,
    "bump-and-turn": off_the_walls,
    "half-light": partial(
        at_paces, stages=[(650, True), (1700, False), (2220, True), (1700, True), (650, False), (180, True)] * 2
    ),
    "colours": partial(at_paces, stages=[(660, False), (1060, True), (1750, False)], rests=True),
    "pointer": through_the_poses,
    "gate": through_the_poses,
    "hold-heading": back_on_course,
    "tilt-steer": curving_with_the_tilt,
    "dial": by_the_dial,
    "remote": by_the_arrows,
    "route": through_a_run,
}


# These checks ask for the very turns and paces of the room's teacher, where a pupil chooses their own.
_OWN_BOUNDS = {
    "turn when tilted a little to the right": {"at_least": None, "at_most": -5},
    "turn when tilted to the left": {"at_least": 10, "at_most": None},
    "turn when level": {"at_least": -10, "at_most": 10},
    "speed at a third": {"at_least": None, "at_most": 75},
    "speed at three quarters": {"at_least": 40, "at_most": None},
}


def first_lesson(name, seed):
    """Gives the room, just after Go."""
    pupil = Pupil(name, seed)
    pupil.room.press("teach")
    pupil.room.wait(pupil.between(0.5, 2))
    FIRST_LESSONS[name](pupil)
    pupil.room.press("go")
    return pupil.room


def judged(room):
    """From where the studio set the robot down. A pupil may turn either way after a bump, and show only the front."""
    scenario = room.stage.scenario
    checks = [replace(check, **_OWN_BOUNDS.get(check.name, {})) for check in scenario.success]
    if any(check.measure == "bumps" for check in checks):
        checks = [check for check in checks if check.measure != "turn" and check.sensor != "rear"]
        scenario = replace(scenario, drive=replace(scenario.drive, scenes=()))
    for _ in watch(replace(scenario, success=tuple(checks)))(room.stage):
        room.tick()
    return room.stage.results[-1]
