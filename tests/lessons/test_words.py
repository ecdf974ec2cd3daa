"""Sentences, equations and advice, for responses that are written out here and so known in advance."""

import pytest

from showbot.lesson import ADDS, HELD, IGNORED, MANOEUVRE, Condition, InputRule, MotorRule
from showbot.lesson import Lesson as Rules
from showbot.packing import check_text
from showbot_host.lessons.explanation import equations, verdict
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.learning import from_rows
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.meaning import response
from showbot_host.lessons.sentences import sentences

LIGHT, FLOOR = "level, C ambient, light", "level, C reflection, floor"
BUMPER, COLOUR = "event 7 0 2400, D touched, bumper", "choice, C color, colour"


def wheels(inputs, pace=(), turn=(), base=200, shown=(10, 90), role=ADDS, stops=(), **settings):
    """A pair whose left motor is mirrored. The curves and settings are those of the first input."""
    layout = Layout.parse(f"|wheel A|wheel B|{inputs}")
    motors = [MotorRule(-1, base, -500, 500), MotorRule(1, 0, -500, 500)]
    rules = [InputRule([[], []], IGNORED) for _ in layout.inputs]
    curves = [list(zip(flat[::2], flat[1::2], strict=True)) for flat in (pace, turn)]
    vars(rules[0]).update(curves=curves, role=role, least=shown[0], most=shown[1], **settings)
    made = Rules(motors, rules, [[Condition(*stop)] for stop in stops], [0, 1])
    return Lesson.of(layout, made)


@pytest.mark.parametrize(
    ("lesson", "equation", "words"),
    [
        (
            wheels(LIGHT, pace=[0, -100, 100, 200], stops=[[0, 9, -1, 4, 27]]),
            "100.00 + 3.00 * light",
            "As light rises from 14 to 90, its forward pace goes from 142 to 370 deg/s. "
            "It stops when light is under 14.",
        ),
        (
            wheels(LIGHT, shown=(40, 390), stops=[[0, 350, 1, 20, 90]], unit=100),
            "200.00",
            "It stops when light is over 3.29. Otherwise it goes forward at 200 deg/s.",
        ),
        (
            wheels(FLOOR, turn=[6, 240, 86, -240], role=HELD),
            "476.00 - 6.00 * floor, up to 500",
            "It keeps floor near 46, at about 200 deg/s forward, and turns left when floor is higher.",
        ),
        (
            wheels(LIGHT, pace=[0, -200, 100, 300], turn=[0, -50, 100, 50], base=0),
            "-250.00 + 6.00 * light",
            "As light rises from 10 to 90, its forward pace goes from -150 to 250 deg/s, and its turn goes from "
            "40 deg/s left to 40 deg/s right. It stands still where light is near 40.",
        ),
        (
            wheels(BUMPER, pace=[950, -250, 1000, 0, 1650, 0, 1700, 250], role=MANOEUVRE),
            "200.00, or curve(bumper) after a hit",
            "After bumper is hit, it backs up for 1.0 s, pauses for 0.7 s, then goes on. "
            "Otherwise it goes forward at 200 deg/s.",
        ),
        (
            wheels(
                COLOUR,
                pace=[0, 100, 1, -60],
                shown=(0, 2),
                stops=[[0, 2, 0, 0, 0]],
                seen=list(map(check_text, ("Color.WHITE", "mine", "Color.RED"))),
            ),
            "300 on white, 140 on value 2, 0 on red",
            "When colour is white, it goes forward at 300 deg/s; when value 2, it goes forward at 140 deg/s; "
            "when red, it stops. On any other colour it stands still.",
        ),
    ],
)
def test_the_words_say_what_drives(lesson, equation, words):
    assert (equations(lesson)[0], " ".join(sentences(lesson))) == (f"motor 1 = {equation}", words)
    assert (verdict(lesson).word, verdict(lesson).advice) == ("learnt", ())


def test_the_charts_line_drops_to_zero_at_a_stop():
    lesson = wheels(LIGHT, pace=[0, -100, 100, 200], stops=[[0, 12, -1, 4, 27]])
    assert response(lesson, 0)[1:] == [(16, [0, 0]), (17, [151, 151]), (90, [370, 370])]


def test_true_or_false_inputs_are_told_with_the_others_false():
    layout = Layout.parse("|wheel A|level, C color, yellow|level, C color, red")
    lesson = from_rows(layout, [([0, 0], [300]), ([100, 0], [160]), ([0, 100], [0])] * 5)
    assert equations(lesson) == ["motor 1 = 300.00 - 1.40 * yellow - 3.00 * red"]
    assert sentences(lesson)[0] == (
        "When yellow is false, motor 1 turns at 300 deg/s; when true, motor 1 turns at 160 deg/s."
    )


def test_a_car_keeps_a_reading_by_its_steering():
    layout = Layout.parse(f"|wheel A|angle B|{FLOOR}")
    motors = [MotorRule(1, 250, 0, 300), MotorRule(1, -5, -35, 25, is_posed=True)]
    made = Rules(motors, [InputRule([[], [(10, 30), (90, -30)]], HELD, least=10, most=90)], [])
    assert sentences(Lesson.of(layout, made)) == [
        "It keeps floor near 50: as that rises, motor 1 stays near 250 deg/s, and motor 2 goes from 25 to -35 degrees."
    ]


def test_an_angle_is_in_degrees():
    lesson = from_rows(Layout.parse("|angle A|level, C distance, far"), [([100], [-40]), ([500], [80])] * 5)
    assert lesson.is_posed(0)
    assert equations(lesson) == ["motor 1 = -70.00 + 0.3000 * far (degrees)"]
    assert sentences(lesson) == ["As far rises from 100 to 500, motor 1 goes from -40 to 80 degrees."]


@pytest.mark.parametrize(
    ("lesson", "advice"),
    [
        (wheels(LIGHT, shown=(40, 41)), "The light never changed by more than noise (it read 40 to 41)"),
        (wheels(LIGHT), "Let the robot rest"),
        (wheels("floor 7 0 100, C reflection, floor|spare, C color, colour"), "weave along its edge"),
        (wheels(BUMPER, shown=(2400, 2400)), "The bumper was never hit"),
        (wheels(COLOUR, shown=(0, 0), seen=[check_text("Color.WHITE")]), "The colour was always white"),
    ],
)
def test_a_steady_lesson_gets_one_piece_of_advice(lesson, advice):
    assert verdict(lesson).word == "steady"
    [given] = verdict(lesson).advice
    assert advice in given


def test_a_clipped_reading_is_reported():
    lesson = wheels(LIGHT, pace=[0, 0, 9000, 100], unit=100, is_clipped=True)
    assert "beyond ±163 and was clipped" in verdict(lesson).advice[0]
