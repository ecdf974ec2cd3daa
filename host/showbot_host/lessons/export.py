"""A lesson as a plain Pybricks function: whole numbers only, and nothing of Showbot. It follows `Response.drive`."""

import textwrap
from pathlib import Path

from showbot.inputs import TICK_MS
from showbot.response import MANOEUVRE, SURE_TICKS, look_up
from showbot_host.lessons import meaning
from showbot_host.lessons.device_setup import DeviceSetup, find_device_setup
from showbot_host.lessons.export_helpers import HELPERS
from showbot_host.lessons.export_inputs import Draft, add_input
from showbot_host.lessons.export_names import Names, identifier, joined, words
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.sentences import sentences

_WIDTH = 100
_STOPPING_DPS, _WAKING_DPS = 20, 60
_OWN_WORDS = "until pace wait should_stop is_stopped is_idle unsure_ticks"
_FUNCTION = '''
def {name}(until=None, pace=100):
    """Drives until `until()` is true. `pace` is in percent of the speeds that it was taught."""
{body}
'''
_START = """
if __name__ == "__main__":
    wait(1000)  # Time to let go.
    {name}()
"""


def export(lesson: Lesson, program: Path) -> str:
    """`program` is the one that the lesson was taught with. It supplies the sensors and the motors."""
    return export_with(lesson, find_device_setup(program, lesson))


def export_with(lesson: Lesson, setup: DeviceSetup) -> str:
    return _Writer(lesson, setup).text()


class _Writer:
    def __init__(self, lesson: Lesson, setup: DeviceSetup) -> None:
        self._lesson, self._response, self._setup = lesson, lesson.response, setup
        draft = self._draft = Draft(Names(" ".join([_OWN_WORDS, *HELPERS])))
        self._function = draft.names.new(identifier(lesson.layout.name, "drive"))
        self._pair, places = self._response.pair(), range(len(self._response.ways))
        self._wheels = [place for place in places if not lesson.is_posed(place)]
        # For each motor's place: what its curves make, and then what it is told.
        mixed = dict(zip(self._pair, (("forward", "left"), ("turn", "right")), strict=False))
        plain = [f"{'speed' if place in self._wheels else 'angle'}_{place + 1}" for place in places]
        self._targets = [draft.names.new(mixed[at][1] if at in mixed else plain[at]) for at in places]
        self._parts = [draft.names.new(mixed[at][0]) if at in mixed else self._targets[at] for at in places]
        self._readings = {
            index: add_input(draft, lesson, index, reader)
            for index, (source, reader) in enumerate(zip(lesson.layout.inputs, setup.readers, strict=True))
            if meaning.matters(lesson, index) or (source.is_choice and self._response.roles[index])
        }

    def text(self) -> str:
        draft = self._draft
        for place in range(len(self._parts)):
            self._add_part(place)
        manoeuvres = self._add_manoeuvres()
        self._add_limits()
        self._add_stops(manoeuvres)
        motors = self._add_motors()
        loop = textwrap.indent("\n".join([*draft.loop, f"wait({TICK_MS})"]), "    ")
        lines = [*draft.before_loop, "while not (until and until()):", loop, *(f"{name}.stop()" for name in motors)]
        code = _FUNCTION.format(name=self._function, body=textwrap.indent("\n".join(lines), "    "))
        for name, helper in reversed(HELPERS.items()):
            code = f"{helper}\n{code}" if name in words(code) else code
        code = "\n".join(draft.numbers) + f"\n\n{code}\n" + _START.format(name=self._function)
        about = ["A robot that was taught with Showbot. Change the numbers and see what it does.", ""]
        about += [line for text in sentences(self._lesson) for line in textwrap.wrap(text, _WIDTH - 2)]
        opening = "\n".join(f"# {line}".rstrip() for line in about)
        return f"{opening}\n\n{joined(self._setup.setup, draft.bindings, code)}"

    def _what(self, place: int) -> str:
        if place in self._pair:
            return f"the {'turn to the right' if place == self._pair[1] else 'forward speed'} in deg/s"
        return f"motor {place + 1}'s {'speed in deg/s' if place in self._wheels else 'angle'}"

    def _looked_up(self, place: int, index: int, base: int, is_whole: bool) -> str:
        """An expression for one curve, with `base` added into its table."""
        curve, reading = self._response.curves[place][index], self._readings[index]
        wish = f"{self._parts[place]}_by_{reading.variable}"
        what = self._what(place) if is_whole else f"what it adds to {self._what(place)}"
        if reading.known:
            rows = [f"{key}: {base + look_up(curve, at)}" for at, key in enumerate(reading.keys)]
            table = self._draft.constant(wish, _table(rows, "{}"), f"For each {reading.about}, {what}.")
            return f"{table}.get({reading.variable}, 0)"
        rows = [str((at, base + value)) for at, value in zip(curve[::2], curve[1::2], strict=True)]
        table = self._draft.constant(wish, _table(rows, "[]"), f"Each row has {reading.about}, then {what}.")
        return f"look_up({table}, {reading.variable})"

    def _add_part(self, place: int) -> None:
        response, part, base = self._response, self._parts[place], self._response.bases[place]
        sources = [at for at in self._readings if response.curves[place][at] and response.roles[at] != MANOEUVRE]
        terms = [self._looked_up(place, at, base * (at == sources[0]), at == sources[0]) for at in sources]
        terms = terms or [self._draft.constant(part, base, f"{self._what(place).capitalize()}.")]
        self._draft.loop += [f"{part} {'+=' if count else '='} {term}" for count, term in enumerate(terms)]

    def _add_manoeuvres(self) -> list[str]:
        """Gives the conditions that each is under way."""
        events = {at: reading for at, reading in self._readings.items() if self._response.roles[at] == MANOEUVRE}
        loop, conditions = self._draft.loop, [f"{each.variable} < {each.span}" for each in events.values()]
        for count, (index, reading) in enumerate(events.items()):
            later = [each for at, each in events.items() if at > index]
            is_latest = [f"not {each.variable} < min({reading.variable}, {each.span})" for each in later]
            loop.append(f"{'elif' if count else 'if'} {' and '.join([conditions[count], *is_latest])}:")
            for place, part in enumerate(self._parts):
                has_curve = self._response.curves[place][index]
                loop.append(f"    {part} = {self._looked_up(place, index, 0, True) if has_curve else 0}")
        return conditions

    def _add_limits(self) -> None:
        draft, response, values = self._draft, self._response, list(self._parts)
        if self._pair:
            forward, turn = (self._parts[place] for place in self._pair)
            values[self._pair[0]], values[self._pair[1]] = f"{forward} + {turn}", f"{forward} - {turn}"
        draft.numbers.append("# It keeps within what it was shown.")
        self._ranges = []
        for target, value, least, most in zip(self._targets, values, response.least, response.most, strict=False):
            ends = ", ".join(draft.names.new(f"{target}_{end}".upper()) for end in ("least", "most"))
            draft.numbers.append(f"{ends} = {least}, {most}")
            draft.loop.append(f"{target} = limit({value}, {ends})")
            self._ranges.append(ends)

    def _add_stops(self, manoeuvres: list[str]) -> None:
        draft, wheels, reasons = self._draft, [self._targets[place] for place in self._wheels], []
        if not wheels:
            return
        if stops := meaning.stops(self._lesson):
            tests = [" and ".join(map(self._condition, stop)) for stop in stops]
            draft.before_loop.append(f"is_stopped, unsure_ticks = False, {SURE_TICKS}")
            draft.loop += [
                f"should_stop = {' or '.join(f'({test})' if tests[1:] else test for test in tests)}",
                "unsure_ticks = 0 if should_stop == is_stopped else unsure_ticks + 1",
                f"if unsure_ticks >= {SURE_TICKS}:",
                "    is_stopped, unsure_ticks = should_stop, 0",
            ]
            reasons.append("is_stopped")
        if self._may_idle():
            fastest = f"max({', '.join(f'abs({wheel})' for wheel in wheels)})" if wheels[1:] else f"abs({wheels[0]})"
            first = self._wheels[0]
            reverses = self._response.least[first] < -_WAKING_DPS and self._response.most[first] > _WAKING_DPS
            least = f"({_WAKING_DPS} if is_idle else {_STOPPING_DPS})" if reverses else _STOPPING_DPS
            draft.before_loop += ["is_idle = False"] * reverses
            draft.loop.append(f"is_idle = {fastest} < {least}  # Too slow to bother.")
            reasons.append("is_idle")
        if reasons:
            reason = " or ".join(reasons)
            condition = f"({reason}) and not ({' or '.join(manoeuvres)})" if manoeuvres else reason
            draft.loop += [f"if {condition}:", f"    {' = '.join(wheels)} = 0"]

    def _may_idle(self) -> bool:
        response, first = self._response, (self._pair or self._wheels)[0]
        curves = [
            curve for curve, role in zip(response.curves[first], response.roles, strict=True) if role != MANOEUVRE
        ]
        slowest = response.bases[first] + sum(min(curve[1::2], default=0) for curve in curves)
        return min(response.most[first], slowest) < _STOPPING_DPS

    def _condition(self, condition: meaning.Condition) -> str:
        index, at, side, near, far = condition
        reading, draft = self._readings[index], self._draft
        name = reading.variable
        if reading.known:
            return f"{name} == {reading.keys[at]}" if 0 <= at < len(reading.keys) else "False"
        if side:
            ways = ("rises", "under") if side > 0 else ("falls", "over")
            stop = draft.constant(f"{name}_stop", at - side * near, f"It stops when {reading.about} {ways[0]} to this,")
            go = draft.constant(f"{name}_go", at - side * far, f"and goes again when it is {ways[1]} this.")
            return f"{name} {'>=' if side > 0 else '<='} ({go} if is_stopped else {stop})"
        stop = draft.constant(f"{name}_stop", at, f"It stops near this for {reading.about}.")
        return f"abs({name} - {stop}) <= ({far} if is_stopped else {near})"

    def _add_motors(self) -> list[str]:
        draft, setup, targets = self._draft, self._setup, dict(enumerate(self._targets))
        if len(setup.motors) == 1 and len(self._wheels) == len(targets) == 2:
            targets = {0: f"({targets[0]} + {targets[1]}) // 2"}
        names, moves = [], []
        for (place, target), motor in zip(targets.items(), setup.motors, strict=True):
            wish = f"{target}_motor" if place in self._pair and targets.keys() > {0} else f"motor_{place + 1}"
            if place not in self._wheels:
                wish = "steering" if len(self._wheels) == 1 else "arm"
            names.append(name := draft.bind(wish, motor))
            if place in self._wheels:
                moves.append(f"{name}.run({'-' * (place in setup.backward)}{target} * pace // 100)")
                continue
            top = draft.constant(f"{name}_top_speed", self._response.top_dps)
            stalls = draft.names.new(f"{name}_stalls")
            draft.before_loop += [f"line_up({name}, {self._ranges[place]})", f"{stalls} = 0"]
            moves.append(f"{stalls} = turn_to({name}, {target}, {top}, {stalls})")
        if unseen := [f"{each.variable} not in {each.known}" for each in self._readings.values() if each.known]:
            stands = [f"    {name}.{'run(0)' if at in self._wheels else 'stop()'}" for at, name in enumerate(names)]
            moves = [f"if {' or '.join(unseen)}:", *stands, "else:", *(f"    {move}" for move in moves)]
        draft.loop += moves
        return names


def _table(rows: list[str], brackets: str) -> str:
    if len(rows) <= 3:
        return f"{brackets[0]}{', '.join(rows)}{brackets[1]}"
    return "\n".join([brackets[0], *(f"    {row}," for row in rows), brackets[1]])
