"""Random library code, full of jumps and effects, does the same once it is shrunk. Set SEEDS to try more."""

import os
import random
import textwrap

import pytest

from showbot_host.bundling import link
from showbot_host.bundling.bundle import bundle
from showbot_host.hubs import HUBS
from tests.bundling.deliveries import write

START = """
LOG = [1]
ON, OFF, LIMIT = True, False, 3
def note(value):
    LOG.append(value % 97)
    return len(LOG) % 5
def risk(value):
    if note(value) == 2:
        raise KeyError
    return value
class Box:
    tally = spare = 0
    def __init__(self, size, mark=2):
        self.size = size
        self.mark = note(mark) + self.size
    def grow(self, by, unread=0):
        self.size = (self.size + by) % 97
        return self.size + self.tally
class Bag:
    spare = 1
    def __init__(self, size):
        self.size, self.load = size, 4
    def weigh(self):
        return self.load + self.spare
BOX, BAG = Box(1), Bag(2)
def same(value):
    return value
def three(value):
    return 3
"""
EXPRESSIONS = [
    "({e} + {e}) % 97",
    "note({e})",
    "note({e})",
    "risk({e})",
    "LOG[-1] + {e}",
    "({e} if {e} else {e})",
    "({e} and {e})",
    "(ON and {e} or OFF)",
    "(0 < {v} < {e})",
    "sum([{v} + k + note(k) for k in range(LIMIT) if k != {v}])",
    "sum([sum([k * j + LOG[-1] for j in (1, {v})]) for k in [{v}, 2]])",
    "(lambda: {v})()",
    "({v} := {e})",
    "Box({e}).mark",
    "Box({v}, {e}).grow(1)",
    "BOX.grow({e}, {e})",
    "(BOX if {e} else BAG).size",
    "BAG.weigh()",
    "same({e})",
    "three({e})",
    *["{call}"] * 8,
]
SIMPLE = ["{new} = {e}", "{new} = {e}", "{new} = {v}", "{v} += {e}", "{v}, {new} = {e}, {e}", "note({e})", "{call}"]
SIMPLE += ["BOX.tally = {e}", "BOX.spare, {new} = {e}, {e}", "BAG.load += {e}", "Bag({e}).spare = {v}"]
COMPOUND = [
    "if {e}:\n{block}",
    "if not {e}:\n{block}\nelse:\n{block}",
    "if OFF:\n{block}\nelif {e}:\n{block}",
    "if {e}:\n    return {e}",
    "for {v} in range({e} % 3):\n{loop}\nelse:\n{block}",
    "for _ in 'ab':\n{loop}",
    "while note({v}):\n    if len(LOG) > 300:\n        break\n{loop}",
    "try:\n{block}\nexcept KeyError:\n{block}",
    "try:\n{block}\nfinally:\n    note({v})",
]


class Writer:
    """Fills in templates. Each function has one caller, and each variable is set before it is read."""

    def __init__(self, seed):
        self.dice, self.functions, self.spare_functions = random.Random(seed), [], 8

    def fill(self, template, known, depth, in_loop=False):
        new = f"v{self.dice.randrange(12)}"
        makers = {
            "e": lambda: self.expression(known, depth),
            "v": lambda: self.dice.choice(known),
            "new": lambda: new,
            "call": lambda: self.call(known, depth),
            "block": lambda: self.block(known, depth - 1, in_loop),
            "loop": lambda: self.block(known, depth - 1, True),
        }
        text = template.format_map(type("Fields", (), {"__getitem__": lambda _, field: makers[field]()})())
        known += [new] * ("{new}" in template)
        return text

    def expression(self, known, depth):
        is_leaf = depth <= 0 or self.dice.random() < 0.45
        return self.fill(self.dice.choice(["{v}", "{v}", "LIMIT", "0"] if is_leaf else EXPRESSIONS), known, depth - 1)

    def call(self, known, depth):
        if not self.spare_functions:
            return "1"
        self.spare_functions -= 1
        name = f"f{self.spare_functions}"
        self.functions.append(f"def {name}(a, b, c=2):\n{self.block(['a', 'b', 'c'], 2)}\n    return a + b")
        return self.fill(name + self.dice.choice(["({e}, {e})", "({e}, 1, {e})"]), known, depth - 1)

    def block(self, known, depth, in_loop=False):
        known, jumps = known[:], ["if {e}:\n    break", "if {e}:\n    continue"] * in_loop
        templates = self.dice.choices(SIMPLE + jumps + COMPOUND * (depth > 0), k=self.dice.randint(1, 4))
        lines = [self.fill(template, known, max(depth, 1), in_loop) for template in templates]
        return textwrap.indent("\n".join([*lines, f"note({self.dice.choice(known)})"]), "    ")


def printed(source, capsys):
    exec(source, {})
    return capsys.readouterr().out


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 25))))
def test_shrinking_keeps_every_effect_in_its_order(seed, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(link, "ROBOT_FOLDER", tmp_path)
    writer = Writer(seed)
    body = "\n".join(writer.block(["x", "y"], 3) for _ in range(2))
    library = "\n".join([START, *writer.functions, f"def go(x, y):\n{body}\n"])
    main = "for n in range(9):\n    try: print(go(n, n % 3))\n    except KeyError: print('raised')\nprint(LOG)"
    program = write(tmp_path, {"main": f"from showbot.kit import LOG, go\n{main}", "kit": library})
    assert printed(bundle(program, HUBS["prime"]).source, capsys) == printed(library + main, capsys)
