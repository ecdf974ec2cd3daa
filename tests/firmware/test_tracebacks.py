from pathlib import Path

import pytest

from showbot_host.errors import Crash
from showbot_host.firmware.tracebacks import TRACEBACK_HEADER, find_crash
from showbot_host.programs import ROBOT_FOLDER

MINE = Path("mine.py")
ORIGINS = {3: (MINE, 13), 4: (MINE, 7), 5: (ROBOT_FOLDER / "inputs.py", 40)}


def origin(line, file):
    return ORIGINS.get(line)


def traceback(exception, *lines):
    frames = [f'  File "__main__", line {line}, in a' for line in lines]
    return "\r\n".join(["earlier output", TRACEBACK_HEADER, *frames, exception, ""])


def test_the_innermost_line_of_the_user_is_named():
    assert find_crash(traceback("ValueError: mine", 3, 5, 4), origin) == Crash("ValueError: mine", MINE, 7)


def test_the_robot_file_is_named_if_it_arose_there():
    crash = find_crash(traceback("ZeroDivisionError: ", 3, 5), origin)
    assert (crash.file, crash.line) == (MINE, 13)
    assert "divided by zero" in crash.message and "showbot/inputs.py, near line 40" in crash.message


def test_an_unknown_line_gives_no_place():
    assert find_crash(traceback("Jammed", 99), origin) == Crash("Jammed")


def test_a_traceback_that_was_cut_short_still_counts():
    assert find_crash(traceback("", 3), origin).line == 13


@pytest.mark.parametrize("output", ["", "~ 1 2 3\r\n", "TypeError\r\n", "The program was stopped (SystemExit).\r\n"])
def test_ordinary_output_is_no_crash(output):
    assert find_crash(output, origin) is None


@pytest.mark.parametrize(
    ("hub", "statement", "explanation", "line"),
    [
        ("move", "a / 2", "use `//`", 2),
        ("move", "enumerate(a)", "also lacks `enumerate`", 2),
        ("move", "import umath", "no such module", 2),
        ("move", "a.b", "no such attribute", 2),
        ("move", "a << 30", "past about a billion", 2),
        ("move", "[0] * 9999", "memory is full", 2),
        ("move", "f = lambda: f(); f()", "recursion depth", 2),
        ("move", "raise ValueError('my words')", "ValueError: my words", 2),
        ("move", "ForceSensor(Port.C)", "Check the cable", 2),
        ("move", "ForceSensor(Port.A)", "cannot do that", 2),
        ("move", "b = 0.5", "decimal point", None),
        ("move", "b = 1 << 30", "holds a constant", None),
        ("technic", "ForceSensor(Port.C)", "Check the cable", 2),
        ("technic", "a.b", "no attribute 'b'", 2),
        ("technic", "b = 1 << 30", "holds a constant", None),
    ],
)
def test_the_firmwares_own_tracebacks_are_explained(firmware, hub, statement, explanation, line):
    setup = "from pybricks.parameters import Port; from pybricks.pupdevices import ForceSensor; a = 1"
    crash = find_crash(firmware(hub, f"{setup}\n{statement}").output, lambda line, _: (MINE, line))
    assert explanation in crash.message and "\n" not in crash.message
    assert crash.line == line
