"""A program that `check` only just accepts does not run out of heap on the Technic Hub's firmware."""

from bisect import bisect

import pytest

from showbot_host.checking.check import check, pasting_problem
from showbot_host.hubs import HUBS
from tests.robot.sequences import GESTURES, play_sequence

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("firmware")]
PROGRAM = """from pybricks.parameters import Port
from pybricks.pupdevices import ColorSensor, Motor
from showbot.inputs import Curve, Level
from showbot.robot import Robot
eye, left, right = ColorSensor(Port.C), Motor(Port.A), Motor(Port.B)
{padding}
Robot(inputs=[{inputs}], motors=[left, right]).main()
"""
LEVELS = [f"Level(lambda: eye.ambient() * {factor} % 97)" for factor in (2, 3)]
INPUTS = {
    "three levels": ["Level(eye.ambient)", *LEVELS],
    "a curve and a level": ["Curve(eye.ambient)", LEVELS[0]],
}
PADDINGS = {
    "messages": "if eye.ambient() > 100:\n    print('Step number {n} is done')",
    "functions": "def move_{n}(speed):\n    left.run_angle(speed, {n})\n    right.run_angle(speed, -{n})",
    "settings": "speed_{n} = {n}",
}
MOST_PADDINGS = 1000


def write_fullest(program, inputs, padding, is_pasted):
    def is_refused(count):
        lines = "\n".join(padding.format(n=n) for n in range(count))
        program.write_text(PROGRAM.format(padding=lines, inputs=", ".join(inputs)))
        verdict = check(program, HUBS["technic"])
        return bool(verdict.problems or (is_pasted and pasting_problem(verdict.bundle)))

    most = bisect(range(MOST_PADDINGS), False, key=is_refused) - 1
    assert most > 0
    assert (is_refused(most + 1), is_refused(most)) == (True, False)


@pytest.mark.parametrize(
    ("inputs", "padding", "is_pasted"),
    [
        ("three levels", "functions", False),
        ("a curve and a level", "settings", False),
        ("a curve and a level", "messages", True),
    ],
)
def test_the_fullest_program_lasts_through_every_gesture(tmp_path, inputs, padding, is_pasted):
    write_fullest(program := tmp_path / "full.py", INPUTS[inputs], PADDINGS[padding], is_pasted)
    bench = play_sequence(program, 0, len(GESTURES), is_pasted=is_pasted)
    assert bench.outcome.crash is None
    assert len(bench.words) >= len(GESTURES) - 1
    assert set(bench.words) <= {"learnt", "steady", "undone"}
