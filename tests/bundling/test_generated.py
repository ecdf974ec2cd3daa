"""Random programs whose modules, and a library, all want the same few names. Set SEEDS to try more."""

import os
import random
import textwrap

import pytest

from showbot_host.bundling import link
from tests.bundling.deliveries import printed_each_way

# Builtins, names from `import *`, the library's own, those that it is renamed to, and the one-file bundle's.
WORDS = ["sum", "max", "dir", "id", "pi", "e", "pow", "wait", "speed", "total", "Box", "_", "_0", "_take", "_builtins"]
LIBRARY = """
from pybricks.tools import wait
from umath import pi
speed = 7
def total(*items, scale=2):
    wait(0)
    return sum([max(speed, int(pi))] * len(items)) * scale
class Box:
    def __init__(self, *ignored):
        self.hidden = [id(1) * 0, 4]
    def speed(self):
        return self.hidden[1]
"""
VALUES = ["{n}", "{n}", "'text {n}'", "False", "True", "{a}", "lambda *_: {n}", "[{a} for {a} in range({n})]"]
SAFE = [
    "{a} = {n}",
    "{a} = False",
    "{a}: int = {n}",
    "def {a}(*rest):\n    return {b}",
    "def {a}({b}={n}):\n    return [{b}, {n}]",
    "def {a}(*rest):\n    global {b}\n    {b} = {n}\n    return {n}",
    "def {a}(*rest):\n    if {b}:\n        yield {n}",
    "def {a}(*rest):\n    {b} = {n}\n    def {c}():\n        return {b} is {c}\n    return {c}()",
    "def {a}(*rest):\n    import {m}\n    return {m}.{b}",
    "def {a}(*rest):\n    from showbot.kit import total\n    return total({n})",
    "class {a}:\n    {b} = {n}\n    def {c}(self):\n        return {b}",
    "for {a} in range({n}):\n    pass",
    "from umath import *",
    "from pybricks.tools import *",
    "from pybricks.tools import wait",
    "from umath import e as {a}",
    "from showbot.kit import Box, total",
    "from showbot.kit import total as {a}",
    "from showbot.kit import speed",
    "from showbot.kit import *",
    "import {m}",
    "import {m} as {a}",
    "from {m} import *",
    "if __name__ == '__main__':\n    {a} = {n}",
    "if __name__ == '__main__':\n    from {m} import *",
    "K{serial} = const({n})\n{a} = K{serial} + 1",
]
RISKY = [
    "{a} = {value}",
    "{a}, {b} = {value}, {n}",
    "{a} += {n}",
    "del {a}",
    "from {m} import {a}, {b} as {c}",
    "import {m}\n{m}.{a} = {n}",
    "import {m}\nSHOW({m}.{a})",
    "import {m}\nSHOW({m}.{a}())",
    "if {a}:\n    import {m} as {b}\nelse:\n    {b} = {n}",
    "if ({a} := {n}) > 4:\n    SHOW({a})",
    "{a}\nclass Holder:\n    {a} = {a}\nSHOW(Holder.{a})",  # MicroPython loses its way after an error in a class.
    "print(f'{{{a} is None}} {{{b} is {c}}}')",
    "SHOW({a}(1).{b})",
    "print(f'''é {{{a} is None}}\n  {{[{b}] == 1}} {{{n}:{{len([{c}])}}}}''' ' and')",
    *["SHOW({a})", "SHOW({a}(1))", "SHOW({a}([{n}, 1]))"] * 3,
]
# Addresses differ from one run to the next, and so does the id() of a list.
SHOW = """def SHOW(x):
    if type(x) == type((lambda: (yield))()):
        x = len(list(x))
    print(x if isinstance(x, (str, float)) or isinstance(x, int) and x < 9999 else callable(x))
"""


def generate(seed):
    dice = random.Random(seed)
    words, names = dice.sample(WORDS, 6), ["main", "left", "right"]

    def statement():
        a, b, c = dice.sample(words, 3)
        fields = {"a": a, "b": b, "c": c, "n": dice.randint(1, 9), "m": dice.choice(names[1:])}
        fields |= {"serial": dice.getrandbits(30), "value": dice.choice(VALUES).format(**fields)}
        if dice.random() < 0.5:
            return dice.choice(SAFE).format(**fields)
        body = textwrap.indent(dice.choice(RISKY).format(**fields), "    ")
        return f"try:\n{body}\nexcept Exception as error:\n    print(type(error))"

    modules = {name: SHOW + "".join(statement() + "\n" for _ in range(20)) for name in names}
    modules["main"] += "import left, right\nprint('end')\n"
    return modules | {"showbot.kit": LIBRARY}


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 12))))
def test_a_program_prints_the_same_however_it_is_sent(seed, tmp_path, monkeypatch, firmware):
    monkeypatch.setattr(link, "ROBOT_FOLDER", tmp_path)
    plain, *bundled = printed_each_way("technic", tmp_path, generate(seed))
    assert plain.endswith("end")
    assert bundled == [plain] * 3
