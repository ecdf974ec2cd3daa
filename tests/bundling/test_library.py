"""The library shrinks, and still does the same."""

from unittest.mock import Mock

import pytest

from showbot_host.bundling import link, shrink
from showbot_host.bundling.bundle import bundle
from showbot_host.hubs import HUBS
from tests.bundling.deliveries import printed_each_way, write

# A program, and the module showbot.kit.
CASES = {
    "clashing names": (
        "from showbot.kit import total\nsum = 5\nscale = 7\nprint(total([1, 2]), sum, scale)",
        "scale = [3]\ndef total(items):\n    return sum(items) * scale[0]",
    ),
    "shadowing, closures and comprehensions": (
        "from showbot.kit import make, N\nf = make(2)\nprint(f(), f(), [N for N in range(3)], N)",
        "N = 4\ndef make(step):\n    count = N\n    def bump():\n        nonlocal count\n        count += step\n"
        "        return [count * N for N in range(step)]\n    return bump",
    ),
    "an imported name is a copy": (
        "from showbot.kit import bump, count\nprint(bump(), bump(), count)",
        "count = 0\ndef bump():\n    global count\n    count += 1\n    return count",
    ),
    "subclasses, keywords and getattr": (
        "from showbot.kit import Base\nclass Mine(Base):\n    def part(self):\n        self.id = self.A = 9\n"
        "        return 2\nm = Mine(b=3, a=1)\nprint(m.whole(), getattr(m, 'first'), Base(5).whole())",
        "class Base:\n    def __init__(self, a, b=7):\n        self.first = a\n        self.second = [b]\n"
        "    def part(self):\n        return 1\n    def count(self):\n        return self.second.count(3)\n"
        "    def whole(self):\n        return self.part() + self.count() + self.second[0]",
    ),
    "computed attribute names": (
        "from showbot.kit import Box\nprint(getattr(Box(), 'wid' + 'th'))",
        "class Box:\n    def __init__(self):\n        self.width = 3",
    ),
    "objects": (
        "from showbot.kit import Till, ring\ntills = [Till(5), Till(7)]\nprint(ring(tills), ring(tills))",
        "class Till:\n    def __init__(self, price):\n        self.price = self.takings = price\n"
        "        self.slips = []\n    def sell(self, n):\n        self.takings += n * self.price\n"
        "        self.slips.append(n)\n        return self.takings, len(self.slips)\n"
        "def ring(tills):\n    out = []\n    for till in tills:\n        out.append(till.sell(2))\n    return out",
    ),
    "constants, defaults and dead branches": (
        "from showbot.kit import power, LOW\nprint(power(2), power(3), LOW ** 2, 1 - LOW)",
        "LOW = -3\nBIG = LOW > 0\nif BIG:\n    import missing\ndef power(x, y=2, z=None):\n"
        "    if z is None and not BIG:\n        y += 1\n    return x ** y if x or BIG else LOW",
    ),
    "a class attribute named like a global": (
        "from showbot.kit import *\nclass Mine:\n    size = size\n    double = size * 2\n"
        "print(Mine.double, f'{size:3}')",
        "size = 4",
    ),
    "a generator whose only yield is for another hub": (
        "from showbot.kit import steps\nprint(list(steps()))",
        "BIG = False\ndef steps():\n    print('ran')\n    if BIG:\n        yield 1",
    ),
    "a keyword that only one of two calls gives": (
        "from showbot.kit import Car\nprint(Car().go(), Car(remote=5).go())",
        "class Car:\n    def __init__(self, *, remote=None, name='car'):\n        self.remote = remote\n"
        "        self.name = name\n    def go(self):\n        return self.name, self.remote or 0",
    ),
    "comprehensions keep their place among the effects": (
        "from showbot.kit import go\nprint(go([1, 2, 3, 4, 5, 6, 7, 8], 2), go([9, 8, 7, 6, 5, 4], 0))",
        "def go(q, n):\n    a = q.pop(), [q.pop() for _ in range(2)], [n for n in q]\n"
        "    b = q[-1], [q.pop() for _ in 'x']\n    c = n and [q.pop() for _ in 'x']\n"
        "    q = [n + x for x in q]\n    fs = [(lambda: x) for x in q]\n    more = [x * 2 for x in q]\n"
        "    return a, b, c, q, [f() for f in fs], more",
    ),
    "comprehensions in comprehensions, loops and generators": (
        "from showbot.kit import go\nprint(list(go([[1, 2], [3, 4, 5]])))",
        "def go(rows):\n    for row in [[x * y for x in r if x != 4] for r in rows for y in [z for z in (1, -1)]]:\n"
        "        yield [a + b for a, b in zip(row, [c for c in row])] + [len(row) for _ in row]\n"
        "    if [r for r in rows if not r]:\n        yield 0\n    elif [r for r in rows]:\n        yield 1",
    ),
    "assignments in a row, and comparisons in a chain": (
        "from showbot.kit import go\nprint(go(1, 2, [5, 6]), go(3, 0, [7, 8]))",
        "def go(a, b, q):\n    a, b = b, a + b\n    q[0], q[1] = q[1], q[0]\n    c, d = q.pop(), q[-1]\n"
        "    if not 0 < a <= b:\n        q.append(a)\n    return a, b, c, d, q, 0 < q.pop() < 9",
    ),
    "kinds that this program has, and lacks": (
        "from showbot.kit import Arm, Wheel, kinds\nprint(kinds([Arm(), Wheel()]))",
        "class Wheel:\n    kind = 'wheel'\nclass Arm(Wheel):\n    kind = 'arm'\nclass Dial(Arm):\n    kind = 'dial'\n"
        "def kinds(parts: 'list[Wheel]'):\n    return [(p.kind == 'arm', p.kind != 'dial') for p in parts]",
    ),
    "methods with one caller": (
        "from showbot.kit import go\nprint(go(), go())",
        "class Till:\n    def ring(self, n=2):\n        return n\n    def note(self, n, slips=[]):\n"
        "        slips.append(n)\n        return len(slips)\n    def twice(self, n=4):\n        return 2 * n\n"
        "def go():\n    till = Till()\n    a = Till.ring(till)\n    b = till.note(a)\n    return till.twice(), a, b",
    ),
    "keywords from a dictionary": (
        "from showbot.kit import go\nprint(go(**{'pace': 3}))",
        "def go(*, pace=1):\n    return pace",
    ),
    "an attribute that the user sets": (
        "from showbot.kit import Car\ncar = Car()\ncar.loud = True\nprint(car.go())",
        "class Car:\n    loud = False\n    def go(self):\n        return 'toot' if self.loud else ''",
    ),
    "an object that passes for one of the firmware's": (
        "from showbot.kit import Arm, halt\nprint(halt([Arm()]))",
        "class Arm:\n    def stop(self):\n        return 'held'\n"
        "def halt(outputs: 'list[Arm]'):\n    return [output.stop() for output in outputs]",
    ),
    "plain classes, which become lists": (
        "from showbot.kit import go\nprint(go(2), go(5))",
        "class Leg:\n    worn = 1\n    def __init__(self, size, slips=None):\n        self.size = size\n"
        "        self.slips = slips or []\n        self.twice = self.size * 2\n    def walk(self, n, far=3):\n"
        "        self.worn += n\n        self.slips.append(far)\n        return self.worn\n"
        "class Arm:\n    size = 7\nclass Nothing:\n    pass\n"
        "def go(n):\n    leg, arm = Leg(n), Arm()\n    arm.size += leg.walk(n) + leg.walk(1, far=n)\n"
        "    return [each.size for each in (leg, arm)], leg.twice, leg.slips, Arm().size, bool(Nothing())",
    ),
    "an attribute that one class only sets, and another reads": (
        "from showbot.kit import go\nprint(go(3))",
        "class Note:\n    tally = 0\n    def __init__(self, word):\n        self.word = word\n"
        "class Till:\n    def __init__(self, n):\n        self.tally = n\n    def ring(self):\n"
        "        return self.tally\ndef go(n):\n    note = Note(n)\n    note.tally = n + 1\n"
        "    return note.word, Till(n).ring(), Till(1).ring()",
    ),
    "classes that only look plain": (
        "from showbot.kit import go\nprint(go(3))",
        "class Asked:\n    def __init__(self, n):\n        self.wide = n\n"
        "class Cut:\n    def __init__(self, n):\n        self.one, self.two = n, n + 1\n"
        "class Again:\n    def __init__(self, n):\n        self.depth = n\n"
        "class Sized:\n    SIZE = 2\n    def grow(self, n=SIZE):\n        self.SIZE = n + 1\n        return self.SIZE\n"
        "class Split:\n    head, tail = 'xy'\n"
        "def go(n):\n    cut, again = Cut(n), Again(n)\n    one = cut.one\n    del cut.one\n    again.__init__(9)\n"
        "    return getattr(Asked(n), 'wide'), one, cut.two, again.depth, Sized().grow(), Split().tail",
    ),
    "parameters that are always the same, or never read": (
        "from showbot.kit import go\nprint(go(1), go(4))",
        "LOG = []\ndef note(n):\n    LOG.append(n)\n    return n\ndef same(a):\n    return a\n"
        "def five(a):\n    return 5\ndef step(a, unread, by, far=2):\n    by += a\n    return by * far\n"
        "def bump(a, b):\n    a += note(b)\n"
        "def go(n):\n    bump(n, n)\n    bump(1, 2)\n"
        "    return same(same(n)), same(2), five(n), five(note(n)), step(n, n, 1), step(2, note(7), 1, 2), LOG[-3]",
    ),
    "a generator that only returns a constant on this hub": (
        "from showbot.kit import go\nprint(list(go()))",
        "BIG = False\ndef steps():\n    if BIG:\n        yield 1\n    return 5\n"
        "def go():\n    yield (yield from steps())\n    yield (yield from steps())",
    ),
    "effects beside an attribute that nothing reads": (
        "from showbot.kit import go\nprint(go(2))",
        "class Box:\n    unread = at = 0\nBOXES = []\ndef made():\n    BOXES.append(Box())\n    return BOXES[-1]\n"
        "def go(n):\n    made().unread = n\n    made().unread, m = n, n\n    box = made()\n"
        "    for box.at in range(n):\n        pass\n    return len(BOXES), m, box.at",
    ),
    "a row of assignments with a row inside": (
        "from showbot.kit import go\nprint(go(1, (2, 3)), go(4, (5, 6)))",
        "def go(a, q):\n    (a, b), c = q, a\n    return a, b, c",
    ),
    "a loop that only advances a generator": (
        "from showbot.kit import go\nprint(go())",
        "def steps():\n    yield print('ran')\ndef go():\n    job = steps()\n    for _ in job:\n        pass",
    ),
    "values that are only carried to the next statement": (
        "from showbot.kit import go\nprint(go([1, 2, 3, 4, 5, 6]), go([6, 5, 4, 3, 2, 1]))",
        "def go(q):\n    a = q.pop()\n    b = q[-1] - a\n    c = q[-1]\n    d = q.pop() * c\n    e = q.pop()\n"
        "    f = b > 0 and e\n    for g in [q.pop()]:\n        q.append(-g)\n    return b, d, f, q",
    ),
    "a name that the library lacks on this hub": (
        "try:\n    from showbot.kit import big\nexcept ImportError:\n    print('none')",
        "BIG = False\nif BIG:\n    def big():\n        pass",
    ),
}
KIT = """
from pybricks import version
from showbot.parts import Arm
if version[0] == "movehub":
    from showbot.small import greeting
else:
    from showbot.large import greeting
class Robot:
    def __init__(self, motors, *, remote=None):
        self.motors, self.hello = motors, greeting()
        self.remote = remote
    def main(self):
        for motor in self.motors:
            motor.run("<arm>" if isinstance(motor, Arm) else 0)
        if self.remote:
            from showbot.parts import steer
            steer(self.remote)
    def run(self):
        print("<run>")
"""
PARTS = "class Arm:\n    pass\ndef steer(remote):\n    print('<steer>')"


@pytest.fixture(autouse=True)
def own_library(tmp_path, monkeypatch):
    monkeypatch.setattr(link, "ROBOT_FOLDER", tmp_path)


@pytest.mark.parametrize("name", CASES)
def test_the_shrunk_library_prints_the_same(name, tmp_path, firmware):
    plain, *bundled = printed_each_way("move", tmp_path, dict(zip(("main", "showbot.kit"), CASES[name], strict=True)))
    assert bundled == [plain] * 3
    assert plain and "Error" not in plain


def test_a_subclass_in_another_module_keeps_what_only_its_base_reads(tmp_path, firmware):
    modules = {
        "main": "from showbot.kit import Bent\nprint(Bent(3).tell())",
        "showbot.kit": "from showbot.parts import Line\nclass Bent(Line):\n    def __init__(self, n):\n"
        "        self.bends = n",
        "showbot.parts": "class Line:\n    bends = 0\n    def tell(self):\n        return self.bends",
    }
    assert printed_each_way("move", tmp_path, modules) == ["3"] * 4


@pytest.mark.parametrize(
    ("hub", "call", "kept"),
    [
        ("move", "Robot([]).main()", {"small"}),
        ("technic", "Robot([]).main()", {"large"}),
        ("technic", "Robot([Arm()]).main()", {"large", "arm"}),
        ("technic", "Robot([], remote=1).main()", {"large", "steer"}),
        ("technic", "Robot([Arm()], remote=1).run()", {"large", "run"}),
    ],
)
def test_a_program_pays_only_for_what_it_uses(tmp_path, hub, call, kept):
    # A module's own statements run whether or not anything is taken from it.
    sized = {size: f"print('<{size}>')\ndef greeting():\n    return 1" for size in ("small", "large")}
    main = f"from showbot.kit import Arm, Robot\n{call}"
    source = bundle(write(tmp_path, {"main": main, "kit": KIT, "parts": PARTS, **sized}), HUBS[hub]).source
    assert {word for word in ("small", "large", "arm", "steer", "run") if f"<{word}>" in source} == kept


def test_a_loop_goes_once_nothing_is_left_in_it(tmp_path):
    kit = "OFF = False\ndef go(parts):\n    for part in parts:\n        if OFF:\n            print(part)"
    program = write(tmp_path, {"main": "from showbot.kit import go\ngo([1])", "kit": kit})
    assert not any("for " in text for text, _ in bundle(program, HUBS["technic"]).library.lines)


def test_an_edit_has_the_library_shrunk_again_only_if_it_matters(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setattr(shrink, "inline", inline := Mock(wraps=shrink.inline))
    kit = "class Car:\n    def go(self):\n        return 'go'\n    def toot(self):\n        return 'toot'"

    def output(line, kit=kit):
        program = write(tmp_path, {"main": f"from showbot.kit import Car\nresult = {line}", "kit": kit})
        exec(bundle(program, HUBS["prime"]).source, found := {})
        return found["result"], inline.call_count

    assert output("Car().go()") == ("go", 1)
    assert output("Car().go().upper() * 2") == ("GOGO", 1)
    assert output("Car().toot()") == ("toot", 2)
    assert output("Car().toot()", kit.replace("'toot'", "'beep'")) == ("beep", 3)
    for file in (tmp_path / "cache" / "libraries").iterdir():
        file.write_bytes(file.read_bytes()[:-9])
    assert output("Car().go()") == ("go", 4)
