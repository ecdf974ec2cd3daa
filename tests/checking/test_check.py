"""Each rule, and the official firmware's agreement with it."""

from dataclasses import replace

import pytest

from showbot_host.checking.check import check
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.programs import find_program
from tests.bundling.deliveries import printed, unbundled, write

ALL, SMALL, MOVE, NONE = ("move", "technic", "prime"), ("move", "technic"), ("move",), ()
HUB = "from pybricks.hubs import ThisHub; hub = ThisHub()"
# A program that prints "ok" where it works, and the hubs on which it does not.
RULES = [
    ("def unused(): return 1.5", MOVE),
    ("a = 4; a /= 2", MOVE),
    ("a = 4; a ** -1", MOVE),
    ("a = [1, 2]; a[1:]", MOVE),
    ("a = {1, 2}; assert a != -126", MOVE),
    ("enumerate([])", MOVE),
    ("property", ALL),
    ("misspelt", ALL),
    ("__file__", ALL),
    ("pow(2, 3, 5)", ALL),
    ("def unused(): return 1 << 30", ALL),
    ("def unused(): return 32767 * 32767 * 2", ALL),
    ("assert min(-1073741824, (1 << 30) - 1) < 0", NONE),
    ("import ustruct", MOVE),
    ("from micropython import const", MOVE),
    ("import typing", ALL),
    ("from __future__ import annotations", ALL),
    ("from pybricks import tools", ALL),
    ("import pybricks.tools; pybricks.tools.wait", ALL),
    ("from . import other", ALL),
    ("from pybricks.hubs import TechnicHub", ("move", "prime")),
    ("from pybricks.tools import Matrix", MOVE),
    ("from pybricks.parameters import Port; Port.E", SMALL),
    ("from pybricks.parameters import Button; Button.UP", MOVE),
    (f"{HUB}; hub.speaker", SMALL),
    ("'a'.encode()", ALL),
    ("b'a'.decode()", ALL),
    ("(5).bit_length()", ALL),
    ("[].__class__", ALL),
    ("class Both(list, dict): pass", ALL),
    ("SIZE = const(3); assert SIZE == 3", NONE),
    ("def f(x: 1.5) -> set[int]: pass", NONE),
    ("try: import ustruct\nexcept ImportError: pass", NONE),
    ("from pybricks import version\nif version[0] != 'movehub': [1][1:]", NONE),
    ("if False: 1.5", NONE),
    ("def unused(): return misspelt", NONE),
    ("def used(): return misspelt\nused()", ALL),
    ("BIG = const(40000); x = BIG * BIG", ALL),
    ("from pybricks.pupdevices import TouchSensor", ALL),
    ("from pybricks.parameters import Icon", SMALL),
    ("from pybricks.tools import DataLog, hub_menu", ALL),
    ("from pybricks.tools import hub_menu", SMALL),
    ("from pybricks.tools import *; wait(1); vector", MOVE),
    ("from pybricks.tools import *; Motor", ALL),
    ("from pybricks.parameters import *; Color.PURPLE", ALL),
    ("from pybricks.parameters import Color; Color.PURPLE = Color(280); Color.PURPLE", NONE),
    ("from pybricks.tools import StopWatch; StopWatch().start()", ALL),
    ("import umath; umath.tau", ALL),
    ("'5'.zfill(2)", ALL),
    ("def cut(text): text.partition(',')\ncut('a')", ALL),
    ("class Song:\n def title(self): pass\nfor song in [Song()]: song.title()", NONE),
    (f"def show(brick): brick.display\n{HUB}; show(hub)", SMALL),
    (f"{HUB}; hub.imu.heading()", MOVE),
    (f"{HUB}; light = hub.light; light.of()", ALL),
    (f"{HUB}; hasattr(hub, 'display') and hub.display.off()", NONE),
    ("try: from pybricks.hubs import PrimeHub\nexcept ImportError: from pybricks.hubs import ThisHub", NONE),
    ("try: from pybricks.hubs import ThisHub\nexcept ImportError: from pybricks.hubs import EV3Brick", NONE),
    ("try: import umath; BIG = True\nexcept ImportError: BIG = False\nif BIG: enumerate([])", NONE),
    ("from pybricks import version\nif version[0].startswith('prime'): from pybricks.parameters import Icon", NONE),
    ("def f(): return enumerate\ntry: f()\nexcept NameError: pass", NONE),
]


def checked(folder, source, hub):
    return check(write(folder, {"main": source}), HUBS[hub])


@pytest.mark.parametrize("hub", ALL)
@pytest.mark.parametrize(("source", "failing"), RULES)
def test_a_problem_is_reported_where_the_firmware_fails(tmp_path, firmware, source, failing, hub):
    program = f"# Title\n{source}\nprint('ok')"
    assert [problem.line for problem in checked(tmp_path, program, hub).problems] == [2] * (hub in failing)
    assert (printed(hub, unbundled({"main": program})) != "ok") == (hub in failing)


@pytest.mark.parametrize(
    ("main", "helper", "words"),
    [
        ("from helper import go\nsize = 56", "from main import size\ndef go(): pass", "import each other"),
        ("import helper\nsize = 56", "from __main__ import size", "import each other"),
        ("import helper\nsize = 56", "import __main__ as top\ntop.size", "import each other"),
        ("import helper\nsize = 56\nhelper.go()", "from __main__ import *\ndef go(): size", "import each other"),
        ("from helper import stop", "def go(): pass", "`stop` is not defined in helper"),
        ("import helper\nhelper.speeed", "speed = 1", "there is `speed`"),
        ("from helper import hub\nhub.display", HUB, "has no `hub.display`"),
        ("size = 56\nimport helper", "from __main__ import size", None),
        ("import helper\nsize = 56\nhelper.go()", "def go():\n from __main__ import size", None),
        ("from helper import go\ngo()", f"{HUB}\ndef go(): pass\ndef beep(): hub.speaker.beep()", None),
    ],
)
def test_modules_are_judged_together(tmp_path, firmware, main, helper, words):
    modules = {"main": main + "\nprint('ok')", "helper": helper}
    problems = check(write(tmp_path, modules), HUBS["technic"]).problems
    assert [words in str(problem) for problem in problems] == [True] * bool(words)
    assert (printed("technic", unbundled(modules)) != "ok") == bool(words)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("from pybricks.parameters import SoundFile", "no `SoundFile`"),
        ("ColorSensor(Port.A)", "port A is for motors only"),
        ("EYE = Port.D; ColorSensor(port=EYE)", "port D is for motors only"),
        ("Motor(Port.S1)", "port S1 is for sensors only"),
        ("EV3Brick().imu", "no `hub.imu`"),
        ("ColorSensor(Port.S1).hsv()", "no `ColorSensor.hsv`"),
        ("ColorSensor(Port.S1).rgb(); Motor(Port.A).control.limits(); EV3Brick().speaker.beep()", None),
    ],
)
def test_the_ev3_is_judged_by_its_build_settings(tmp_path, line, words):
    imports = "".join(f"from pybricks.{module} import *\n" for module in ("ev3devices", "hubs", "parameters"))
    assert [words in problem.cause for problem in checked(tmp_path, imports + line, "ev3").problems] == [True] * bool(
        words
    )


@pytest.mark.parametrize(("version", "problems"), [((3, 6), 3), ((4, 0), 0), ((4, 1), 0), ((5, 2), 0)])
def test_a_hub_is_judged_by_its_firmware_version(tmp_path, version, problems):
    program = write(tmp_path, {"main": "from pybricks.messaging import BLERadio\nimport math\nmemoryview(b'')"})
    found = check(program, replace(HUBS["prime"], firmware_version=version)).problems
    assert ["with Pybricks 3.6" in problem.cause for problem in found] == [True] * problems


@pytest.mark.parametrize("source", ["x = [*range(3)]", "def f(a, /): pass", "f'{1!r}'", "match 1:\n case x: pass"])
def test_syntax_that_the_compiler_rejects_is_reported(tmp_path, source):
    assert [problem.line for problem in checked(tmp_path, f"print(1)\n\n{source}", "prime").problems] == [3]


def test_a_part_of_the_library_that_a_hub_cannot_run_is_one_problem():
    causes = [problem.cause for problem in check(find_program("calibrate"), HUBS["move"]).problems]
    assert sum("cannot run showbot/" in cause for cause in causes) == 1


def test_size_is_held_to_the_hubs_limit(tmp_path):
    source = f"print({'x' * 4000!r})"
    assert "3,940 bytes" in str(checked(tmp_path, source, "move").problems[0])
    assert not checked(tmp_path, source, "city").problems


@pytest.mark.parametrize("source", ["x = 10**10**10", "x = 1" + " + x" * 3000], ids=["huge", "deep"])
def test_what_would_hang_or_crash_the_tools_is_refused(tmp_path, source):
    with pytest.raises(UserError, match=r"thousand digits|too deeply"):
        checked(tmp_path, source, "prime")
