"""A bundle must print what its program prints."""

import ast
import runpy
import sys

import pytest

from showbot_host.bundling import link
from showbot_host.bundling.bundle import bundle
from showbot_host.cli.main import main
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.wiring import wiring_code

# Each case is a program and a module, which is tried both as the user's own and as part of the library.
CASES = {
    "clashing names": (
        "from MODULE import total\nsum = 5\nscale = 7\nprint(total([1, 2]), sum, scale)",
        "scale = [3]\ndef total(items):\n    return sum(items) * scale[0]",
    ),
    "shadowing, closures and comprehensions": (
        "from MODULE import make, N\nf = make(2)\nprint(f(), f(), [N for N in range(3)], N)",
        "N = 4\ndef make(step):\n    count = N\n    def bump():\n        nonlocal count\n        count += step\n"
        "        return [count * N for N in range(step)]\n    return bump",
    ),
    "an imported name is a copy": (
        "from MODULE import bump, count\nprint(bump(), bump(), count)",
        "count = 0\ndef bump():\n    global count\n    count += 1\n    return count",
    ),
    "subclasses, keywords and getattr": (
        "from MODULE import Base\nclass Mine(Base):\n    def part(self):\n        self.id = self.A = 9\n"
        "        return 2\nm = Mine(b=3, a=1)\nprint(m.whole(), getattr(m, 'first'), Base(5).whole())",
        "class Base:\n    def __init__(self, a, b=7):\n        self.first = a\n        self.second = [b]\n"
        "    def part(self):\n        return 1\n    def count(self):\n        return self.second.count(3)\n"
        "    def whole(self):\n        return self.part() + self.count() + self.second[0]",
    ),
    "computed attribute names": (
        "from MODULE import Box\nprint(getattr(Box(), 'wid' + 'th'))",
        "class Box:\n    def __init__(self):\n        self.width = 3",
    ),
    "inlining keeps the order of effects": (
        "from MODULE import go\nprint(go([1, 2, 3, 4, 5, 6], 0), go([9, 8, 7, 6, 5, 4], 1))",
        "def minus(a, b):\n    return b - a\ndef take(items, n):\n    n += 1\n    last = items.pop()\n"
        "    print(n)\n    return last + n\ndef loud(items):\n    print('loud')\n    return items.pop()\n"
        "def grow(items):\n    items.append(0)\n    return 1\ndef go(items, n):\n"
        "    x = minus(items.pop(), items.pop(0))\n    y = take(items, n)\n    z = n and loud(items)\n"
        "    return x, y, z, n, len(items) + grow(items)",
    ),
    "an inlined result does not spoil an argument": (
        "from MODULE import go\nprint(go(3), go(4))",
        "def twice(a, b):\n    a += 1\n    a *= b\n    return a\ndef up(a):\n    a += 2\n    a *= a\n    return a\n"
        "def go(x):\n    x = twice(x, x)\n    x = up(x)\n    return x, x",
    ),
    "an object that is used once": (
        "from MODULE import Job\nprint(Job([1, 2], abs(-3)).go())",
        "class Job:\n    def __init__(self, items, n):\n        self.items = items\n        self.n = n + 1\n"
        "    def go(self):\n        n = self.n\n        self.n += 1\n"
        "        return [n * self.n + x for x in self.items]",
    ),
    "objects that become lists": (
        "from MODULE import Till, ring\ntills = [Till(5), Till(7)]\nprint(ring(tills), ring(tills))",
        "class Till:\n    def __init__(self, price):\n        self.price = self.takings = price\n"
        "        self.slips = []\n    def sell(self, n):\n        self.takings += n * self.price\n"
        "        self.slips.append(n)\n        return self.takings, len(self.slips)\n"
        "def ring(tills):\n    out = []\n    for till in tills:\n        out.append(till.sell(2))\n    return out",
    ),
    "locals that outlive a turn of their loop keep their slot": (
        "from MODULE import go\nprint(go([3, 0, 5]), go([1]))",
        "def go(items):\n    out = []\n    last = None\n    for item in items:\n        first = item * 2\n"
        "        out.append(first * first)\n        if item:\n            kept = [item, last]\n"
        "        second = item + 1\n        out.append((kept, second * second))\n        last = item\n"
        "    third = len(out)\n    return out, item, third * third",
    ),
    "the length of a list that grows": (
        "from MODULE import go, stay\nprint(go([1, 2]), stay([1, 2, 3]))",
        "def grow(items):\n    items.append(0)\ndef go(items):\n    grow(items)\n    grow(items)\n"
        "    return len(items)\ndef stay(items):\n    print(items[0])\n    return len(items)",
    ),
    "a short function copied to its calls": (
        "from MODULE import pair, swap, say\nq = [1, 2, 3, 4]\n"
        "print(pair(q.pop(), pair(q.pop(), 0)), swap(q.pop(), q.pop()), swap(1, 2), say(q))",
        "def pair(a, b):\n    return [a, b]\ndef swap(a, b):\n    return b, a\ndef say(a):\n    len(a)",
    ),
    "constants, defaults and dead branches": (
        "from MODULE import power, LOW\nprint(power(2), power(3), LOW ** 2, 1 - LOW)",
        "LOW = -3\nBIG = LOW > 0\nif BIG:\n    import missing\ndef power(x, y=2, z=None):\n"
        "    if z is None and not BIG:\n        y += 1\n    return x ** y if x or BIG else LOW",
    ),
    "a class attribute named like a global": (
        "from MODULE import *\nclass Mine:\n    size = size\n    double = size * 2\nprint(Mine.double, f'{size:3}')",
        "size = 4",
    ),
}
OWN_MODULE_CASES = {
    "module attributes": (
        "import MODULE\nMODULE.loud = True\ndef f(loud):\n    MODULE.n += loud\nf(2)\nMODULE.say()",
        "loud = False\nn = 1\ndef say():\n    if loud:\n        print(n, __name__)\n"
        "if __name__ == '__main__':\n    say()",
    ),
    "a late import runs once, and late": (
        "def f():\n    from MODULE import x\n    return x\nprint('first')\nprint(f(), f())",
        "print('loading')\nx = 3",
    ),
}
RUNS = [(name, "helper") for name in CASES | OWN_MODULE_CASES] + [(name, "showbot.helper") for name in CASES]


def write(folder, program, helper=""):
    (folder / "helper.py").write_text(helper)
    (folder / "main.py").write_text(program)
    return folder / "main.py"


@pytest.fixture(params=RUNS, ids=" in ".join)
def printed_and_bundled(request, tmp_path, monkeypatch, capsys):
    name, module = request.param
    program, helper = (CASES | OWN_MODULE_CASES)[name]
    monkeypatch.syspath_prepend(tmp_path)
    runpy.run_path(str(write(tmp_path, program.replace("MODULE", "helper"), helper)), run_name="__main__")
    del sys.modules["helper"]
    monkeypatch.setattr(link, "ROBOT_FOLDER", tmp_path)
    path = write(tmp_path, program.replace("MODULE", module), helper)
    return capsys.readouterr().out, bundle(path, HUBS["move"]).source


def test_a_bundle_prints_the_same_in_cpython(printed_and_bundled, capsys):
    printed, source = printed_and_bundled
    exec(source, {})
    assert capsys.readouterr().out == printed != ""
    assert "import helper" not in source


def test_a_bundle_prints_the_same_on_the_firmware(printed_and_bundled, firmware):
    printed, source = printed_and_bundled
    assert firmware("move", source).output == printed


def test_the_real_fit_survives_bundling(tmp_path, firmware, capsys):
    program = (
        "from showbot.sums import Sums\nfrom showbot.fit import fit\nsums = Sums(2, 1)\nfor i in range(20):\n"
        "    sums.add([i, i * i % 7], [30 * i - i * i % 7 * 11])\nprint(fit(sums).predict([10, 3]))"
    )
    assert firmware("move", bundle(write(tmp_path, program), HUBS["move"]).source).output == "[267]\n"


def test_each_line_of_the_users_is_traced_to_its_origin(tmp_path):
    path = write(tmp_path, '"""Title."""\nimport helper\n\nprint(\n    1,\n    abs(-2),\n)', "\n\nmin(1, 2)")
    result = bundle(path, HUBS["move"])
    lines = list(enumerate(result.source.splitlines(), 1))
    origins = [result.origin(number) for word in ("print", "abs", "min") for number, text in lines if word in text]
    assert origins == [(path, 4), (path, 6), (tmp_path / "helper.py", 3)]
    assert result.origin(1) is result.origin(99) is None


def test_the_wiring_code_is_filled_in(tmp_path):
    program = "from showbot.wiring import WIRING\nprint(WIRING)\ndef read(eye): return eye.ambient()"
    assert f"print({wiring_code(ast.parse(program))})" in bundle(write(tmp_path, program), HUBS["move"]).source


def test_a_module_used_as_a_value_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"main\.py:2: .*from helper import NAME"):
        bundle(write(tmp_path, "import helper\nprint(helper)"), HUBS["move"])


def test_the_command_overwrites_only_its_own_bundles(tmp_path):
    path = write(tmp_path, "print(1)", "mine = 1")

    def run(source, name):
        return main(["bundle", str(source), "--hub", "move", "-o", str(tmp_path / name)])

    assert [run(path, name) for name in ("out.py", "out.py", "main.py", "helper.py", "my-robot.py")] == [0, 0, 1, 1, 1]
    assert run(tmp_path / "out.py", "out.py") == 1
    assert (path.read_text(), (tmp_path / "helper.py").read_text()) == ("print(1)", "mine = 1")
    assert run(write(tmp_path, "print(1.5)"), "floats.py") == 1
    assert not (tmp_path / "floats.py").exists()
