"""A lesson as a short, plain Pybricks program: whole numbers only, and nothing of Showbot."""

import ast
import builtins
import keyword
import re
import textwrap
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

from showbot.inputs import READING_MAX, TICK_MS
from showbot_host.errors import UserError
from showbot_host.hubs import HUB_INT_MAX
from showbot_host.lessons.device_setup import DeviceSetup, find_device_setup
from showbot_host.lessons.explanation import sentences
from showbot_host.lessons.lesson import Lesson

_COMMENT_WIDTH = 88
_NUMERIC_READINGS = ("ambient", "reflection", "distance", "force")
_HELPERS = {
    "limit": """def {limit}(value, least, most):
    return max(least, min(value, most))""",
    "number": '''def {number}(reading):
    """True counts as 100."""
    return 100 if reading is True else int(reading)''',
    "look_up": '''def {look_up}(table, reading, column):
    """Follows straight lines from row to row, and stays level beyond the ends."""
    before = table[0]
    for row in table:
        if row[0] > reading > before[0]:
            rise = row[column] - before[column]
            return before[column] + rise * (reading - before[0]) // (row[0] - before[0])
        if row[0] <= reading:
            before = row
    return before[column]''',
}
_MOTOR_SEARCH = """# The motors are numbered in the order of their ports.
{motors} = []
for {letter} in "{letters}":
    try:
        {motors}.append(Motor(getattr(Port, {letter})))
    except (OSError, AttributeError):
        pass"""


def export(lesson: Lesson, program: Path) -> str:
    """`program` is the one that the lesson was taught with. It supplies the sensors and the motors."""
    return _Writer(lesson, find_device_setup(program, lesson.layout)).text()


class _Writer:
    def __init__(self, lesson: Lesson, parts: DeviceSetup) -> None:
        self._lesson, self._parts = lesson, parts
        self._taken = {*dir(builtins), *keyword.kwlist, *_words([*parts.setup, *parts.readers, parts.motors])}
        self._taken |= {"wait", "StopWatch", "Motor", "Port"}
        self._helpers: dict[str, str] = {}
        self._devices: list[str] = []
        self._numbers: list[str] = []
        self._before_loop: list[str] = []
        self._loop: list[str] = []
        self._watch = ""
        self._motors = range(len(lesson.lines))
        self._bases = [line.intercept for line in lesson.lines]
        self._terms: list[list[str]] = [[] for _ in self._motors]

    def text(self) -> str:
        for index, source in enumerate(self._lesson.layout.inputs):
            name = re.sub(r"[^a-z0-9]+", "_", source.name.lower()).strip("_")[:24]
            name = name if name[:1].isalpha() else f"input_{index + 1}"
            if source.is_event or any(line.bends[index] for line in self._lesson.lines):
                self._add_table(index, name)
            else:
                self._add_lines(index, name)
        self._add_motors()
        own = [ast.unparse(statement) for statement in self._parts.setup if not _is_plain_import(statement)]
        loop = textwrap.indent("\n".join([*self._loop, f"wait({TICK_MS})"]), "    ")
        start = "\n".join(["wait(1000)  # Time to let go.", *self._before_loop, "while True:", loop])
        helpers = [_HELPERS[helper].format_map(self._helpers) for helper in _HELPERS if helper in self._helpers]
        body = "\n\n\n".join(["\n\n".join(["\n".join(own + self._devices), *self._numbers]), *helpers, start])
        opening = "# A robot that was taught with Showbot. Change the numbers and see what it does.\n#\n"
        about = "\n".join(map(_comment, sentences(self._lesson)))
        return f"{opening}{about}\n\n{_imports(self._parts.setup, body)}\n\n{body}\n"

    def _name(self, wish: str) -> str:
        while wish in self._taken:
            wish += "_"
        self._taken.add(wish)
        return wish

    def _helper(self, helper: str) -> str:
        if helper not in self._helpers:
            self._helpers[helper] = self._name(helper)
        return self._helpers[helper]

    def _call(self, index: int, name: str) -> str:
        """The expression that reads an input."""
        match reader := self._parts.readers[index]:
            case ast.Lambda(body=body) if not reader.args.args:
                return ast.unparse(body)
            case ast.Name() | ast.Attribute(value=ast.Name() | ast.Attribute(value=ast.Name())):
                return f"{ast.unparse(reader)}()"
            case ast.Attribute(value=device, attr=reading):
                self._devices.append(f"{(sensor := self._name(f'{name}_sensor'))} = {ast.unparse(device)}")
                return f"{sensor}.{reading}()"
        self._devices.append(f"{(read := self._name(f'read_{name}'))} = {ast.unparse(reader)}")
        return f"{read}()"

    def _level(self, index: int, name: str) -> str:
        is_numeric = getattr(self._parts.readers[index], "attr", "") in _NUMERIC_READINGS
        return f"{'int' if is_numeric else self._helper('number')}({self._call(index, name)})"

    def _held_range(self, index: int) -> tuple[int, int]:
        """As `showbot.lesson.speeds_for` holds a reading, and within what the input can give."""
        (least, most), span_ms = self._lesson.limits[index], self._lesson.layout.inputs[index].span_ms
        margin = (most - least) // 4
        return max(least - margin, 0 if span_ms else -READING_MAX), min(most + margin, span_ms or READING_MAX)

    def _effect(self, index: int, motor: int, reading: int) -> Fraction:
        line = self._lesson.lines[motor]
        return line.slopes[index] * reading + sum(b * max(0, knot - reading) for knot, b in line.bends[index].items())

    def _add_lines(self, index: int, name: str) -> None:
        least, most = self._held_range(index)
        # Enough decimal places that rounding a slope moves no speed by more than a quarter of a deg/s.
        scale = 10 ** len(str(most - least))
        reading, ends = self._name(name), [self._name(f"{name}_{end}".upper()) for end in ("least", "most")]
        title = self._lesson.layout.inputs[index].name
        numbers = [
            _comment(f"Readings of {title} are held to this range, a little wider than was taught."),
            f"{', '.join(ends)} = {least}, {most}",
            _comment(f"The speed that each motor gains when {title} rises by {scale}."),
        ]
        for motor in self._motors:
            gain = round(self._lesson.lines[motor].slopes[index] * scale)
            _check_fits(gain * max(-least, most))
            middle = (least + most) // 2
            self._bases[motor] += self._effect(index, motor, middle) - Fraction(gain * middle, scale)
            numbers.append(f"{(slope := self._name(f'MOTOR_{motor + 1}_PER_{name.upper()}'))} = {gain}")
            self._terms[motor].append(f"{slope} * {reading} // {scale}")
        self._numbers.append("\n".join(numbers))
        self._loop.append(f"{reading} = {self._helper('limit')}({self._level(index, name)}, {', '.join(ends)})")

    def _add_table(self, index: int, name: str) -> None:
        source, (least, most) = self._lesson.layout.inputs[index], self._held_range(index)
        is_alone = len(self._lesson.layout.inputs) == 1
        # Alone, a table holds the speeds themselves. Otherwise it adds nothing in its last row.
        zeros = [-self._bases[motor] if is_alone else self._effect(index, motor, most) for motor in self._motors]
        self._bases = [base + zero for base, zero in zip(self._bases, zeros, strict=True)]
        rows = [
            (reading, *(round(self._effect(index, motor, reading) - zeros[motor]) for motor in self._motors))
            for reading in sorted({least, most, *(knot for knot in source.knots if least < knot < most)})
        ]
        _check_fits(max(max(column) - min(column) for column in list(zip(*rows, strict=True))[1:]) * (most - least))
        table, reading = self._name(f"{name.upper()}_TABLE"), self._name(f"{name}_ms" if source.is_event else name)
        first = f"the milliseconds since {source.name} was hit" if source.is_event else f"a reading of {source.name}"
        about = _comment(f"In each row: {first}, then {'the speed of' if is_alone else 'what it adds to'} each motor.")
        self._numbers.append("\n".join([about, f"{table} = [", *(f"    {row}," for row in rows), "]"]))
        for motor in self._motors:
            self._terms[motor].append(f"{self._helper('look_up')}({table}, {reading}, {motor + 1})")
        if not source.is_event:
            self._loop.append(f"{reading} = {self._level(index, name)}")
            return
        if not self._watch:
            self._watch = self._name("watch")
            self._before_loop.append(f"{self._watch} = StopWatch()")
        hit, now = self._name(f"{name}_hit_at"), f"{self._watch}.time()"
        self._before_loop.append(f"{hit} = -{table}[-1][0]  # Long ago.")
        self._loop += [f"if {self._call(index, name)}:", f"    {hit} = {now}", f"{reading} = {now} - {hit}"]

    def _add_motors(self) -> None:
        names, motors = [self._name(f"motor_{motor + 1}") for motor in self._motors], self._parts.motors
        if isinstance(motors, ast.List):
            self._devices += [f"{name} = {ast.unparse(made)}" for name, made in zip(names, motors.elts, strict=True)]
        elif isinstance(motors, str):
            found = self._name("motors")
            self._devices.append(_MOTOR_SEARCH.format(motors=found, letter=self._name("letter"), letters=motors))
            self._devices.append(f"[{', '.join(names)}] = {found}")
        else:
            self._devices.append(f"[{', '.join(names)}] = {ast.unparse(motors)}")
        bases, ranges = ["# The speeds in degrees a second, before the sensors add to them."], []
        for motor, name in enumerate(names):
            terms, prefix, speed = self._terms[motor], f"MOTOR_{motor + 1}", self._name(f"speed_{motor + 1}")
            if self._bases[motor] or len(terms) > 1 or " * " in terms[0]:
                bases.append(f"{(base := self._name(f'{prefix}_BASE'))} = {round(self._bases[motor])}")
                terms = [f"{base} + {terms[0]}", *terms[1:]]
            ends = ", ".join(self._name(f"{prefix}_{end}") for end in ("LEAST", "MOST"))
            least, most = self._lesson.limits[len(self._lesson.layout.inputs) + motor]
            ranges.append(f"{ends} = {least}, {most}")
            self._loop += [f"{speed} {'+=' if index else '='} {term}" for index, term in enumerate(terms)]
            self._loop.append(f"{name}.run({self._helper('limit')}({speed}, {ends}))")
        self._numbers += ["\n".join(bases)] * (len(bases) > 1)
        self._numbers.append("\n".join(["# A motor never turns faster than it was shown, either way.", *ranges]))


def _comment(text: str) -> str:
    return textwrap.fill(text, _COMMENT_WIDTH, initial_indent="# ", subsequent_indent="# ")


def _check_fits(product: int) -> None:
    if abs(product) > HUB_INT_MAX:
        raise UserError(
            "This lesson's lines are too steep for a plain program's numbers. "
            "Teach it again, changing each sensor by itself, or upload it with --lesson."
        )


def _words(code: list[ast.AST | str]) -> set[str]:
    return {word for part in code if isinstance(part, ast.AST) for word in re.findall(r"\w+", ast.unparse(part))}


def _is_plain_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and all(n.name != "*" and not n.asname for n in statement.names)


def _imports(setup: list[ast.stmt], body: str) -> str:
    """Only what `body` uses."""
    used, offered = _words([ast.parse(body)]), defaultdict(set, {"pybricks.tools": {"StopWatch", "wait"}})
    for statement in setup:
        if isinstance(statement, ast.ImportFrom) and _is_plain_import(statement):
            offered[statement.module or ""].update(alias.name for alias in statement.names)
    needed = {module: sorted(names & used) for module, names in sorted(offered.items())}
    return "\n".join(f"from {module} import {', '.join(names)}" for module, names in needed.items() if names)
