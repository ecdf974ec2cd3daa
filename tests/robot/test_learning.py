"""Each clause of the learning rule, on the robot's own classes under the 16-bit guard."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest

from showbot.samples import apart
from showbot_host.brains.guard import GuardedRobot
from showbot_host.lessons.limbs import wide_value

_ROBOT = GuardedRobot()
inputs, wheel, angle, found, lessons, learners, demonstrations, driving, encoding = (
    _ROBOT.module(f"showbot.{name}")
    for name in ("inputs", "wheel", "angle", "found", "lesson", "learner", "demonstration", "drive", "encoding")
)
Level, Follow, Curve, Choice, Event = inputs.Level, inputs.Follow, inputs.Curve, inputs.Choice, inputs.Event
Wheel, Angle, Either = wheel.Wheel, angle.Angle, angle.WheelOrAngle
STILL = (0, 0)


def sensor(kind=Level, values=None, unit=1, **arguments):
    made = kind(lambda: 0, **arguments)
    made.begin(lessons.InputRule([], unit=unit, seen=values))
    return made


class Pupil:
    """A sample is (readings, speeds), ten to a second. Its left wheel is mirrored unless it is told otherwise."""

    def __init__(self, sensors=None, motors=(Wheel, Wheel), signs=(-1, 1), lesson=None):
        self.sensors, self.motors, self.signs = sensors or [sensor()], motors, signs[-len(motors) :]
        self.outputs, self.angles = [kind("") for kind in motors], [0] * len(motors)
        for each in self.sensors * (lesson is None):
            each.rule.curves = [[]] * len(motors)
        blank = lessons.Lesson([lessons.MotorRule() for _ in motors], [each.rule for each in self.sensors], [])
        for source, rule in zip(self.sensors, (lesson or blank).inputs, strict=True):
            source.begin(rule)
        self.learner = learners.Learner(self.outputs, self.sensors, lesson or blank)

    lesson = property(lambda self: self.learner.lesson)
    is_learnt = property(lambda self: lessons.is_learnt(self.lesson))

    def teach(self, *spells, weight=1):
        demonstration = demonstrations.Demonstration(self.learner)
        for readings, speeds in (sample for spell in spells for sample in spell):
            speeds = [round(speed) * sign for speed, sign in zip(speeds, self.signs, strict=False)]
            self.angles = [angle + speed / 10 for angle, speed in zip(self.angles, speeds, strict=True)]
            angles = [max(-16383, min(round(angle), 16383)) for angle in self.angles]
            counts = [round(reading) for reading in np.ravel(readings).tolist()]
            list(demonstration.take_sample(speeds, angles, counts, weight))
        self.is_enough = demonstration.is_enough()
        if self.is_enough:
            list(self.learner.fit())
        return self

    def restarted(self):
        parts = self.outputs + self.sensors
        stored = encoding.decode(encoding.encode(self.lesson, parts), parts, len(self.outputs))
        other = Pupil(self.sensors, self.motors, self.signs, stored)
        other.angles = self.angles
        list(other.learner.replay())
        return other

    def drive(self, *readings, ticks=1, goes_on=False, patience_ticks=0):
        if not goes_on:
            self.driver = driving.Driver(patience_ticks)
        for _ in range(ticks):
            targets = self.driver.targets(self.lesson, list(readings))
        return tuple(target and target * sign for target, sign in zip(targets, self.signs, strict=True))


def spell(seconds, readings, speeds=STILL):
    return [(readings, speeds)] * round(seconds * 10)


def push(seconds, first, last, speed=200, wobble=20, seed=0):
    draw = random.Random(seed).uniform
    ramp = np.linspace(first, last, round(seconds * 10))
    return [(reading, (speed + draw(-wobble, wobble), speed + draw(-wobble, wobble))) for reading in ramp]


def answered(readings, hand):
    """The hand is 300 ms late."""
    late = [(now, hand(then)) for now, then in zip(readings, [readings[0]] * 3 + readings, strict=False)]
    return late + late[-1:] * 12


INTO_SHADE = push(5, 60, 60) + push(2, 60, 10) + push(1, 10, 10)


def test_a_hand_that_follows_the_readings_gets_numpys_least_squares_line():
    draw = random.Random(1)
    readings = [(draw.randint(0, 100), draw.randint(0, 100)) for _ in range(200)]

    def hand(pair):
        return 150 + 3 * pair[0] - pair[1] + draw.randint(-30, 30), 300 - 2 * pair[0] + pair[1] + draw.randint(-30, 30)

    shown = answered(readings, hand)
    pupil = Pupil([sensor(), sensor()]).teach(shown)
    rows, speeds = [(1, *pair) for pair in readings[:1] * 3 + readings[:-3]], [speeds for _, speeds in shown[:200]]
    lines = np.linalg.lstsq(np.array(rows), np.array(speeds), rcond=None)[0]
    for probe in (10, 90), (50, 50), (80, 30):
        assert pupil.drive(*probe) == pytest.approx(np.array((1, *probe)) @ lines, abs=2.5)


@pytest.mark.parametrize("signs", [(1, 1), (-1, 1), (1, -1), (-1, -1)])
def test_a_wobbly_straight_push_goes_straight_whichever_way_the_motors_face(signs):
    pupil = Pupil(signs=signs).teach(push(10, 40, 60, wobble=60))
    left, right = pupil.drive(50)
    assert left == right == pytest.approx(200, abs=10)
    assert [rule.forward for rule in pupil.lesson.motors] == list(signs)
    assert not pupil.is_learnt


def test_a_gentle_turn_is_kept_if_the_reading_explains_it():
    shown = answered([-20] * 40 + [0] * 40 + [20] * 40, lambda tilt: (300 + tilt * 1.5, 300 - tilt * 1.5))
    assert Pupil([sensor()]).teach(shown).drive(20) == pytest.approx((330, 270), abs=2)


def test_a_plain_and_steady_veer_is_kept():
    assert Pupil().teach(spell(6, 50, (300, 150))).drive(50) == (300, 150)


@pytest.mark.parametrize("motors", [(Wheel, Wheel), (Either, Either)])
def test_it_stops_dead_where_it_rested_and_goes_when_the_reading_is_clearly_different(motors):
    pupil = Pupil(motors=motors).teach(spell(1, 60), INTO_SHADE, spell(2, 10))
    assert pupil.is_learnt
    assert pupil.drive(25) == pytest.approx((200, 200), abs=10)
    assert pupil.drive(14) == pupil.drive(2) == pupil.drive(25, ticks=9, goes_on=True) == STILL
    assert pupil.drive(60, ticks=4, goes_on=True) == STILL != pupil.drive(60, goes_on=True)


@pytest.mark.parametrize(("bright", "dark", "unit"), [(400, 50, 100), (4, 1, 1)])
def test_a_dim_room_can_be_taught(bright, dark, unit):
    pupil = Pupil([sensor(unit=unit)])
    pupil.teach(push(4, bright, bright), push(3, bright, dark), spell(2, dark))
    assert pupil.drive(dark) == STILL != pupil.drive(bright)


@pytest.mark.parametrize(("reading", "seconds"), [(10, 1.7), (60, 8), (45, 8)])
def test_a_pause_does_not_teach_it_to_freeze(reading, seconds):
    there_and_back = push(3, 60, reading), spell(seconds, reading), push(2, reading, 10), push(3, 10, 60)
    assert not Pupil().teach(*there_and_back, spell(1, 60)).lesson.stops


@pytest.mark.parametrize("then", [push(3, 10, 60), push(3, 60, 60), push(2, 10, 10)], ids=["out", "moved", "on"])
def test_a_rest_of_two_seconds_counts_whatever_follows_it(then):
    pupil = Pupil().teach(INTO_SHADE, spell(2, 10), then)
    assert pupil.drive(10) == STILL != pupil.drive(60)


def test_turning_a_dial_up_and_waiting_before_a_fast_push_is_no_rest():
    turning = [(reading, STILL) for reading in range(30, 120, 15)]
    pupil = Pupil().teach(spell(5, 30, (100, 100)), turning, spell(3.5, 120), spell(5, 120, (400, 400)))
    assert pupil.drive(120) == pytest.approx((400, 400), abs=25)


@pytest.mark.parametrize("kind", [Level, found.Eye])
def test_slowing_to_a_rest_in_even_light_is_steady(kind):
    slowing = [(550 - step, (400 - 12 * step,) * 2) for step in range(30)]
    assert not Pupil([sensor(kind, unit=10)]).teach(push(4, 570, 550, 400), slowing, spell(3, 520)).is_learnt


def test_pulling_back_more_than_pushing_on_does_not_swap_forward_and_back():
    distances = [*range(500, 300, -5), *[*range(300, 100, -10), *range(100, 300, 5)] * 3]
    pupil = Pupil().teach(answered(distances, lambda mm: (2 * mm - 520,) * 2))
    assert [rule.forward for rule in pupil.lesson.motors] == [-1, 1]
    assert pupil.drive(120) == pytest.approx((-280, -280), abs=10)


def test_teaching_more_with_a_rest_where_it_starts_is_refused_with_the_reason(capsys):
    pupil = Pupil().teach(INTO_SHADE, spell(2, 10)).teach(spell(3, 60))
    assert pupil.drive(10) == STILL != pupil.drive(60)
    assert "cannot stop here" in capsys.readouterr().out


def test_carrying_it_back_after_a_rest_keeps_the_rest():
    carried = [(reading, STILL) for reading in range(10, 60, 4)] + spell(2, 60)
    pupil = Pupil().teach(INTO_SHADE, spell(2, 10), carried, push(3, 60, 60))
    assert pupil.drive(10) == STILL != pupil.drive(60)


def test_setting_a_dial_before_the_next_push_is_no_rest():
    slow, fast = spell(4, 60, (100, 100)), spell(4, 120, (300, 300))
    pupil = Pupil([sensor()]).teach(slow, fast, spell(1.2, 120), spell(2.5, 60), slow)
    assert pupil.drive(120) == pytest.approx((300, 300), abs=20)


@pytest.mark.parametrize("restarts", [False, True])
def test_teaching_more_adds_a_rest_with_no_push(restarts):
    pupil = Pupil().teach(INTO_SHADE)
    before = pupil.drive(60)
    pupil = (pupil.restarted() if restarts else pupil).teach(spell(3, 10))
    assert (pupil.drive(10), pupil.drive(60)) == (STILL, before)


def test_a_line_that_backs_away_rests_where_it_crosses_zero_without_hunting():
    distances = [*range(600, 100, -5), *range(100, 600, 5)]
    pupil = Pupil([sensor()]).teach(answered(distances, lambda mm: (2 * mm - 600,) * 2))
    assert pupil.drive(150) == pytest.approx((-300, -300), abs=10)
    assert pupil.drive(305) == pupil.drive(320, goes_on=True) == STILL != pupil.drive(340, goes_on=True)


def test_a_slight_turn_is_dropped_also_where_the_pace_averages_zero():
    distances = [*range(600, 0, -5), *range(0, 600, 5)]
    shown = answered(distances, lambda mm: (2.05 * (mm - 300), 1.95 * (mm - 300)))
    assert not Pupil().teach(shown).lesson.inputs[0].curves[1]


def test_a_curve_puts_its_corners_where_the_readings_are_and_stays_straight_if_it_can():
    readings = [*range(1000, 1100), *range(1100, 1000, -1)]
    bent = Pupil([sensor(Curve)]).teach(answered(readings, lambda at: (400 - 6 * abs(at - 1050),) * 2))
    assert [bent.drive(at)[0] for at in (1015, 1035, 1070, 1085)] == pytest.approx([190, 310, 280, 190], abs=15)
    straight = Pupil([sensor(Curve)]).teach(answered(readings, lambda at: (3 * at - 2900,) * 2))
    assert len(straight.lesson.inputs[0].curves[0]) == 2


def test_two_curves_both_bend():
    draw = random.Random(2)
    readings = [(draw.randint(0, 100), draw.randint(0, 100)) for _ in range(600)]
    shown = answered(readings, lambda pair: (100 + 4 * abs(pair[0] - 50) + 3 * abs(pair[1] - 50),) * 2)
    pupil = Pupil([sensor(Curve), sensor(Curve)]).teach(shown)
    driven = [pupil.drive(*pair)[0] for pair in ((35, 35), (10, 35), (35, 90), (90, 10))]
    assert driven == pytest.approx([205, 305, 280, 380], abs=25)


def test_a_manoeuvre_follows_its_event_and_may_stand_still():
    def bump():
        speeds = [(-200, -200)] * 8 + [STILL] * 8 + [(150, -150)] * 8
        return spell(2, 2400, (200, 200)) + spell(0.5, 0) + [(100 * at + 20, own) for at, own in enumerate(speeds)]

    pupil = Pupil([sensor(Event)]).teach(bump() * 3, spell(3, 2400, (200, 200)))
    assert [pupil.drive(ms) for ms in (0, 1100, 2100, 2400)] == [(-200, -200), STILL, (150, -150), (200, 200)]
    assert pupil.restarted().teach(spell(3, 2400, (200, 200))).drive(2100) == pytest.approx((150, -150), abs=3)


def along_an_edge(side, is_car=False):
    """A weave on a long bend. Turning right takes the sensor towards white if `side` is 1."""
    for step in range(200):
        reading, turn = 45 + side * 30 * math.sin(step / 3), 25 * math.cos(step / 3) + 15
        yield reading, (200, -80 * math.sin(step / 3)) if is_car else (200 + turn, 200 - turn)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_reading_that_was_held_is_steered_back_to_its_middle_also_after_a_restart(side):
    pupil = Pupil([sensor(Follow)]).teach(along_an_edge(side), spell(3, 72))
    again = pupil.restarted().teach(spell(3, 45, (200, 200)))
    for each in pupil, again:
        assert each.drive(45) == pytest.approx((200, 200), abs=8)
        assert (each.drive(90)[::side], each.drive(0)[::side]) == ((-50, 200), (200, -50))


@pytest.mark.parametrize("side", [-1, 1])
def test_a_car_holds_a_line_within_the_angles_that_it_was_shown(side):
    pupil = Pupil([sensor(Follow)], (Wheel, Angle), (1, 1)).teach(along_an_edge(side, is_car=True))
    pupil.learner.holding.draw_rule(pupil.lesson, -side)  # As a probe would find.
    ends = pupil.lesson.motors[1].least, pupil.lesson.motors[1].most
    assert (pupil.drive(90)[1], pupil.drive(0)[1])[::side] == pytest.approx(ends, abs=1)


def test_a_level_is_a_plain_line_even_along_an_edge():
    readings = [45 + 35 * math.sin(step / 4) for step in range(200)]
    pupil = Pupil().teach(answered(readings, lambda at: (110 + 2 * at, 290 - 2 * at)))
    assert pupil.drive(70) == pytest.approx((250, 150), abs=3)
    assert Pupil().teach(along_an_edge(1)).lesson.inputs[0].role == lessons.ADDS


@pytest.mark.parametrize("kind", [Level, found.Floor])
@pytest.mark.parametrize("seed", range(5))
def test_a_straight_push_over_stripes_is_not_taken_for_a_line(kind, seed):
    draw = random.Random(seed)
    stripes = ([85] * 9 + [35] * 9 + [8] * 4) * 9

    def hand(reading):
        return [(350 if reading == 35 else 200) + draw.uniform(-25, 25) for _ in range(2)]

    pupil = Pupil([sensor(kind)]).teach(answered(stripes, hand))
    assert pupil.lesson.inputs[0].role == lessons.ADDS
    assert all(left == right > 150 for left, right in map(pupil.drive, (8, 35, 85)))


def test_the_line_of_one_input_is_that_of_its_five_sums():
    draw = random.Random(3)
    shown = answered([draw.randint(0, 100) for _ in range(200)], lambda at: (100 + 3 * at + draw.randint(-40, 40),))
    pupil = Pupil(motors=(Wheel,)).teach(shown)
    n, sum_l, sum_ll, sum_m, sum_lm = map(wide_value, apart(pupil.learner.pushes.rows[1]))
    slope = Fraction(n * sum_lm - sum_l * sum_m, n * sum_ll - sum_l**2)
    assert n == 200
    for reading in 10, 50, 90:
        assert pupil.drive(reading)[0] == pytest.approx(float((sum_m - slope * sum_l) / n + slope * reading), abs=2)


@pytest.mark.parametrize(("steered", "inner_dps"), [((100, 300), -116), ((50, 350), -168), ((200, 200), -14)])
def test_a_correction_makes_a_follower_steer_as_much_harder_or_softer_as_was_steered(steered, inner_dps):
    pupil = Pupil([sensor(Follow)]).teach(along_an_edge(1)).restarted()
    assert pupil.drive(90) == (-50, 200)
    pupil.teach(spell(3, 80, steered), weight=6)
    assert pupil.drive(90) == pytest.approx((inner_dps, 200), abs=20)
    assert pupil.restarted().teach(spell(2.5, 45, (200, 200))).drive(90) == pytest.approx(pupil.drive(90), abs=3)


def test_a_correction_counts_against_a_long_lesson():
    pupil = Pupil().teach(spell(30, 80, (400, 400)), spell(30, 20, (200, 200)))
    assert pupil.teach(spell(3.5, 20, (50, 50)), weight=16).drive(20)[0] < 130


WHITE, YELLOW, RED = range(3)
COLOURS = [*spell(4, WHITE, (300, 300)), *spell(4, YELLOW, (100, 100)), *spell(4, WHITE, (300, 300))]


def test_a_choice_has_a_response_for_each_value_and_stands_on_one_that_it_never_saw():
    pupil = Pupil([sensor(Choice, [11, 12, 13])]).teach(COLOURS, spell(1, RED, (300, 300)), spell(3, RED))
    for each in pupil, pupil.restarted().teach(spell(3, WHITE, (300, 300))):
        speeds = [each.drive(value)[0] for value in (WHITE, YELLOW, RED, driving.UNSEEN)]
        assert speeds == pytest.approx([300, 100, 0, 0], abs=20)


def test_a_choice_does_not_stop_on_a_value_where_it_moved_more_than_it_stood():
    pupil = Pupil([sensor(Choice, [11, 12])]).teach(COLOURS, spell(2, YELLOW, (100, 100)), spell(2, YELLOW))
    assert not pupil.lesson.stops


@pytest.mark.parametrize(("values", "roles"), [([1941, 12], [0, 1]), ([1941, 231], [1, 0])])
def test_auto_goes_by_colours_only_if_it_saw_more_than_black_and_white(values, roles):
    shown = [((90 - 30 * value, value), speeds) for value, speeds in COLOURS]
    assert [rule.role for rule in floor_and_colour(*values).teach(shown).lesson.inputs] == roles


def floor_and_colour(*codes):
    floor, spare = sensor(found.Floor), sensor(_ROBOT.module("showbot.floor_colour").FloorColour, list(codes))
    spare.floor = floor
    return Pupil([floor, spare])


@pytest.mark.parametrize(("patch_percent", "source"), [(70, 0), (12, 1)])
def test_auto_stops_on_black_by_its_reflection_unless_a_colour_is_as_dark(patch_percent, source):
    white, patch = spell(3, (90, 0), (200, 200)), spell(2, (patch_percent, 1), (200, 200))
    pupil = floor_and_colour(1941, 12, 444).teach(white, patch, white, spell(3, (8, 2)))
    assert [[part.source for part in stop] for stop in pupil.lesson.stops] == [[source]]
    assert pupil.drive(8, 2) == (0, 0)
    assert pupil.drive(patch_percent, 1) == pupil.drive(60, driving.UNSEEN) == pytest.approx((200, 200), abs=3)


def posed(poses, order, wait_s=1.6):
    """From no board at -60 degrees, through (mm, degrees), with a wait between moving the one and the other."""
    shown, was_mm, was_deg = spell(1.5, 1000, (0,)), 1000, -60
    for (mm, deg), is_board_first in zip(poses, order, strict=True):
        slide = [(at, (0,)) for at in np.linspace(was_mm, mm, 8)]
        turn = spell(1, mm if is_board_first else was_mm, (deg - was_deg,))
        first, second = (slide, turn) if is_board_first else (turn, slide)
        shown += first + spell(wait_s, first[-1][0], (0,)) + second + spell(1.8, mm, (0,))
        was_mm, was_deg = mm, deg
    return shown


POSES = [(100, -80), (200, -20), (300, 20), (400, 45), (500, 60)]


def pointer(kind=Angle):
    pupil = Pupil([sensor(Curve)], (kind,))
    pupil.angles = [-60]
    return pupil


@pytest.mark.parametrize("order", [(1, 1, 1, 1, 1), (1, 0, 0, 0, 0), (1, 0, 1, 1, 0)])
@pytest.mark.parametrize("kind", [Angle, Either])
def test_a_pointer_learns_the_poses_and_not_the_waits_between_them(kind, order):
    pupil, probes = pointer(kind).teach(posed(POSES, order)), [100, 150, 250, 300, 350, 450, 500]
    for each in pupil, pupil.restarted():
        assert [each.drive(mm)[0] for mm in probes] == pytest.approx(
            np.interp(probes, *zip(*POSES, strict=True)), abs=3
        )


def test_the_untouched_start_of_a_pointer_is_no_pose_unless_only_one_other_was_set():
    wait = spell(4, 1000, (0,))
    assert pointer().teach(wait, posed(POSES, [1] * 5)).drive(1000)[0] == pytest.approx(60, abs=3)
    gate = pointer().teach(wait, posed([(100, 30)], [1]))
    assert (gate.drive(100)[0], gate.drive(1000)[0]) == pytest.approx((30, -60), abs=12)


def test_a_first_pose_counts_though_the_pointer_already_stood_right_for_it():
    first = spell(1.5, 1000, (0,)) + spell(3, 500, (0,))
    others = spell(1, 300, (60,)) + spell(2, 300, (0,)) + spell(1, 100, (60,)) + spell(2, 100, (0,))
    pupil = pointer().teach(first, others)
    assert [pupil.drive(mm)[0] for mm in (500, 300, 100)] == pytest.approx([-60, 0, 60], abs=3)


def test_a_pose_for_no_echo_holds_for_anything_that_is_far_off():
    near, nothing = (spell(1, mm, (dps,)) + spell(2, mm, (0,)) for mm, dps in ((150, 90), (2000, -90)))
    pupil = pointer().teach(spell(1, 2000, (0,)), near, nothing, near, nothing)
    for each in pupil, pupil.restarted().teach(near):
        assert [each.drive(mm)[0] for mm in (100, 150, 600, 2000)] == pytest.approx([30, 30, -60, -60], abs=6)


def test_a_pointer_learns_a_smooth_sweep():
    sweep = [(100 + 5 * step, (20 * (step > 2),)) for step in range(80)]  # The hand is a little late.
    pupil = pointer().teach(spell(1, 100, (0,)), sweep, spell(1, 500, (0,)))
    assert [pupil.drive(mm)[0] for mm in (200, 300, 400)] == pytest.approx([-20, 20, 60], abs=3)


def test_teaching_an_angle_more_after_a_restart_keeps_its_poses():
    pupil = pointer().teach(posed(POSES, [1] * 5)).restarted()
    pupil.teach(spell(1, 700, (0,)), spell(1, 700, (-60,)), spell(2, 700, (0,)))
    assert [pupil.drive(mm)[0] for mm in (100, 300, 500, 700)] == pytest.approx([-80, 20, 60, 0], abs=3)


def test_a_gripper_is_learnt_at_the_rest_without_slowing_the_wheels():
    pupil = Pupil([sensor(Curve)], (Wheel, Wheel, Angle), (-1, 1, 1))
    approach = [(mm, (*speeds, 0)) for mm, speeds in push(6, 900, 100)]
    pupil.teach(approach, spell(1, 100, (0, 0, 70)), spell(2, 100, (0, 0, 0)))
    assert pupil.drive(600) == pytest.approx((200, 200, 0), abs=8)
    assert pupil.drive(100) == pytest.approx((0, 0, 70), abs=4)


@pytest.mark.parametrize("motors", [(Wheel, Wheel), (Either, Either), (Angle, Angle)])
def test_a_nudge_is_nothing_also_when_teaching_more(motors):
    nudge = spell(1.5, 60), spell(0.1, 60, (50, 50)), spell(4, 60)
    pupil = Pupil(motors=motors)
    assert not pupil.teach(*nudge).is_enough
    assert pupil.teach(INTO_SHADE, spell(3, 10)).is_enough
    assert not pupil.restarted().teach(*nudge).is_enough


def cleaned(values, kind=Level):
    source = sensor(kind, unit=sensor(kind).unit_for(values[0]))
    return [source.sample(value, True) for value in values]


@pytest.mark.parametrize(("usual", "glitch", "ticks"), [(300, 2000, 50), (10, 90, 20)])
def test_a_missed_echo_or_a_flash_is_believed_only_once_it_has_lasted(usual, glitch, ticks):
    assert set(cleaned([usual] + [glitch] * ticks + [usual])) == {usual}
    assert cleaned([usual] + [glitch] * (ticks + 1))[-1] == glitch


def test_a_flash_as_the_very_first_reading_does_not_set_it_off():
    pupil = Pupil().teach(INTO_SHADE, spell(2, 10))
    assert pupil.drive(100, ticks=25, patience_ticks=25) == pupil.drive(10, goes_on=True) == STILL
    assert pupil.drive(100, ticks=26, patience_ticks=25) != STILL


def test_a_float_keeps_its_decimals_and_a_choice_ignores_a_passing_value():
    assert cleaned([0.5, 3.75]) == [50, 375]
    assert cleaned([13] * 20 + [99] * 5 + [20] * 20, Choice) == [0] * 40 + [1] * 5


def _wild(draw, limit):
    return draw.choice([-limit, limit, 0, draw.randint(-limit, limit), draw.randint(-99, 99)])


@pytest.mark.parametrize("seed", range(40))
def test_no_lesson_leaves_16_bits(seed):
    draw = random.Random(seed)
    kinds = [Level, Follow, inputs.Change, found.Floor, found.Eye, Curve, Event, Choice]
    unit, chosen = draw.choice([1, 10, 100]), draw.choices(kinds, [3, 3, 1, 1, 1, 4, 1, 1], k=draw.randint(1, 2))
    sensors = [sensor(kind, [5, 6, 7] * (kind is Choice), unit if kind.is_level else 1) for kind in chosen]
    motors = draw.choices([Wheel, Either, Angle], [4, 1, 1], k=draw.choice([1, 2, 2, 2, 3]))
    pupil = Pupil(sensors, motors, (1, 1, 1))

    def readings():
        return [
            draw.randint(0, 2) * (each.span_ms // 2 or 1) if not each.is_level else _wild(draw, 16383)
            for each in sensors
        ]

    for _ in range(2):
        speeds = ([_wild(draw, 16383) for _ in motors] for _ in range(7))
        spells = [spell(draw.choice([0.1, 0.3, 1]), readings(), own) for own in speeds]
        pupil.teach(*spells, spell(2, readings(), [0] * len(motors)), weight=draw.choice([1, 1, 16]))
        for _ in range(5):
            targets = driving.Driver(0).targets(pupil.lesson, readings())
            for rule, target in zip(pupil.lesson.motors, targets, strict=True):
                assert not target or rule.least <= target * rule.forward <= rule.most
        pupil = pupil.restarted()


def test_a_lesson_of_days_is_still_exact():
    pupil = Pupil([sensor(Curve)])
    for reading, speed in [(-16383, 100), (0, 16383), (16383, 300)] * 100:
        list(pupil.learner.pushes.include([-speed, speed, reading], 16383, None))
    pupil.teach(spell(3, 0, (16383, 16383)))
    for each in pupil, pupil.restarted().teach(spell(3, 0, (16383, 16383))):
        assert [each.drive(reading)[0] for reading in (-16383, 0, 16383)] == pytest.approx([100, 16383, 300], abs=2)
