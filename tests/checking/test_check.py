"""Each rule, and the official firmware's agreement with it."""

import pytest

from showbot_host import hub_python
from showbot_host.checking.check import check
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS

MOVE, BOTH, NEITHER = ("move",), ("move", "technic"), ()
# A program that prints "ok" where it works, and the hubs on which it does not.
RULES = [
    ("def unused(): return 1.5", MOVE),
    ("a = 4; a /= 2", MOVE),
    ("a = 4; a ** -1", MOVE),
    ("a = [1, 2]; a[1:]", MOVE),
    ("a = {1, 2}; assert a != -126", MOVE),
    ("enumerate([])", MOVE),
    ("property", BOTH),
    ("misspelt", BOTH),
    ("__file__", BOTH),
    ("pow(2, 3, 5)", BOTH),
    ("def unused(): return 1 << 30", BOTH),
    ("def unused(): return 32767 * 32767 * 2", BOTH),
    ("assert min(-1073741824, (1 << 30) - 1) < 0", NEITHER),
    ("import ustruct", MOVE),
    ("from micropython import const", MOVE),
    ("import typing", BOTH),
    ("from __future__ import annotations", BOTH),
    ("from pybricks import tools", BOTH),
    ("import pybricks.tools; pybricks.tools.wait", BOTH),
    ("from . import other", BOTH),
    ("from pybricks.hubs import TechnicHub", MOVE),
    ("from pybricks.tools import Matrix", MOVE),
    ("from pybricks.parameters import Port; Port.E", BOTH),
    ("from pybricks.parameters import Button; Button.UP", MOVE),
    ("from pybricks.hubs import ThisHub; hub = ThisHub(); hub.speaker", BOTH),
    ("'a'.encode()", BOTH),
    ("b'a'.decode()", BOTH),
    ("(5).bit_length()", BOTH),
    ("[].__class__", BOTH),
    ("class Both(list, dict): pass", BOTH),
    ("SIZE = const(3); assert SIZE == 3", NEITHER),
    ("def f(x: 1.5) -> set[int]: pass", NEITHER),
    ("try: import ustruct\nexcept ImportError: pass", NEITHER),
    ("from pybricks import version\nif version[0] != 'movehub': [1.5][1:]", NEITHER),
]


def checked(folder, source, hub):
    (folder / "main.py").write_text(source)
    return check(folder / "main.py", HUBS[hub])


@pytest.mark.parametrize("hub", BOTH)
@pytest.mark.parametrize(("source", "failing"), RULES)
def test_a_problem_is_reported_with_its_line(tmp_path, source, failing, hub):
    problems = checked(tmp_path, f"# Title\n{source}", hub).problems
    assert [problem.line for problem in problems] == [2] * (hub in failing)


@pytest.mark.parametrize("hub", BOTH)
@pytest.mark.parametrize(("source", "failing"), RULES)
def test_the_firmware_agrees(tmp_path, firmware, source, failing, hub):
    bundle = checked(tmp_path, f"{source}\nprint('ok')", hub).bundle
    output = firmware(hub, bundle.source).output
    assert (output != "ok\n") == (hub in failing), output


@pytest.mark.parametrize("hub", BOTH)
def test_the_firmware_has_the_listed_builtins_and_modules(firmware, hub):
    names = hub_python.builtin_names(HUBS[hub]) | hub_python.missing_builtins(HUBS[hub])
    modules = hub_python.modules(HUBS["ev3"]) - {"pybricks.messaging"} | {
        "array",
        "time",
    }  # Not in 4.0.0b5.
    # In parts, to fit the Move Hub's heap.
    calls = "\n".join(f"show({' '.join(sorted(names)[start::8])!r})" for start in range(8))
    source = f"""import builtins
def show(names):
    for name in names.split():
        if hasattr(builtins, name): print(name)
{calls}
for name in {" ".join(modules)!r}.split():
    try: __import__(name); print("import:" + name)
    except ImportError: pass
"""
    expected = hub_python.builtin_names(HUBS[hub]) | {
        f"import:{name}" for name in hub_python.modules(HUBS[hub]) & modules
    }
    assert set(firmware(hub, source).output.split()) == expected


@pytest.mark.parametrize("source", ["x = [*range(3)]", "def f(a, /): pass", "f'{1!r}'", "match 1:\n case x: pass"])
def test_syntax_that_the_compiler_rejects_is_reported(tmp_path, source):
    assert [problem.line for problem in checked(tmp_path, f"print(1)\n\n{source}", "prime").problems] == [3]


def test_size_is_held_to_the_hubs_limit(tmp_path):
    source = f"print({'x' * 4000!r})"
    assert "3,940 bytes" in str(checked(tmp_path, source, "move").problems[0])
    assert not checked(tmp_path, source, "city").problems


@pytest.mark.parametrize("source", ["x = 10**10**10", "x = 1" + " + x" * 3000], ids=["huge", "deep"])
def test_what_would_hang_or_crash_the_tools_is_refused(tmp_path, source):
    with pytest.raises(UserError, match=r"thousand digits|too deeply"):
        checked(tmp_path, source, "prime")
