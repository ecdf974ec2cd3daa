"""A lesson as a plain Pybricks program: its numbers, and the robot's own code that drives them."""

import re
import textwrap
from copy import deepcopy
from pathlib import Path

from showbot.lesson import ADDS, HELD, IGNORED, LINE, MANOEUVRE, RIM, WALL, InputRule
from showbot.lesson import Lesson as Rules
from showbot.limits import FIRST_READING_TICKS, TICK_MS
from showbot_host.hubs import Hub
from showbot_host.lessons import meaning
from showbot_host.lessons.device_setup import DeviceSetup, find_device_setup
from showbot_host.lessons.export_code import driving_code, global_names
from showbot_host.lessons.export_names import Names, identifier, joined
from showbot_host.lessons.export_trim import Facts, facts_of
from showbot_host.lessons.layout import Input
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.route import RouteLesson
from showbot_host.lessons.route_export import export_route
from showbot_host.lessons.sentences import sentences
from showbot_host.lessons.small_format import SMALL_FORMAT

_WIDTH = 100
_OWN_NAMES = (
    "lesson inputs outputs driver readings speeds speed source rule output until pace wait taught const follower "
    "memory overshoot is_backing"
)
_ROLES = {IGNORED: "IGNORED", ADDS: "ADDS", HELD: "HELD", MANOEUVRE: "MANOEUVRE"}
_FUNCTION = '''
def {name}(until=None, pace={pace}):
    """Drives until `until()` is true. `pace` is in percent of the speeds that it was taught."""
    lesson, inputs, outputs = taught()
    {begin}
    driver = Driver(patience_ticks={patience_ticks}){helpers}
    while not (until and until()):
        readings = [source.sample(source.read()) for source in inputs]{remember}
        speeds = paced({speeds}, inputs, outputs, pace){back_up}{follow}
        for output, speed in zip(outputs, speeds):
            output.turn(speed)
        wait({tick_ms})
    for output in outputs:
        output.turn(None){lost}
'''
_FOLLOWING = {
    "helpers": "\n    follower = Follower(lesson)",
    "follow": """
        follower.steer(lesson, readings, speeds, pace, {is_overruled})
        if follower.is_lost:
            break""",
    "lost": '\n    if follower.is_lost:\n        raise OSError("It lost its line or its wall.")',
}
_REMEMBERING = "\n        readings = memory.as_taught(lesson, inputs, readings)"
_WITH_ANGLES = {
    "begin": "begin_run(lesson, inputs, outputs)\n"
    f"    while awaits_a_hand(inputs + outputs) and not (until and until()):\n        wait({TICK_MS})",
    "speeds": "speeds_for(lesson, driver, readings, outputs)",
}
# What those come to where no motor's angle matters. Each function less leaves the Move Hub 100 bytes more.
_WITHOUT_ANGLES = {
    "begin": 'for source, rule in zip(inputs, lesson["inputs"]):\n        source.begin(rule)',
    "speeds": "driver.targets(lesson, readings)",
}
_NUMBERS = """
def taught():
    lesson = {{
        # Speeds are in deg/s forward, and a posed motor's angles in degrees.
        # Each motor drives its base plus its curves, but no less than least and no more than most.
        "motors": [{motors}
        ],{pair}
        # Each input has a curve for each motor, which goes straight from one (reading, value) to the
        # next. Readings are first multiplied by the unit, and most is the highest that it was shown.
        "inputs": [{inputs}
        ],{stops}{top}{follows}
    }}
    inputs = [{sources}]
    outputs = [{outputs}]
    return lesson, inputs, outputs
"""
_PAIR = """
        # Of these two wheels, the first one's base and curves give the pace, and the second's the turn.
        "pair": {},"""
_STOPS = """
        # It stops where all that is in one row holds: an input (the first is source 0) is near a
        # reading, or anywhere to that side of it. It goes on once the input is far from the reading.
        "stops": [{}
        ],"""
_START = """
if __name__ == "__main__":
    wait(1000)  # Time to let go.
    {name}()
"""
_OWN_CODE = "\n\n# The rest is the code by which the robot itself drives, less what this lesson has no use for.\n\n"


def export(lesson: Lesson, program: Path, hub: Hub | None = None) -> str:
    """`program` is the one that the lesson was taught with. It supplies the sensors and the motors."""
    if isinstance(lesson, RouteLesson):
        return export_route(lesson, program)
    return export_with(lesson, find_device_setup(program, lesson), hub)


def export_with(lesson: Lesson, setup: DeviceSetup, hub: Hub | None = None) -> str:
    """The Move Hub has room to drive by the curves alone, which is all that the small robot ever does."""
    used, has_room = used_inputs(lesson), not (hub.is_move if hub else lesson.sealed.startswith(SMALL_FORMAT))
    rules = _as_exported(lesson, used, setup)
    if not (has_room and rules.pair):
        rules.follows, rules.practised_percent = 0, 100
    lights = [index for index in used if has_room and rules.stops and lesson.layout.is_room_light(index)]
    stopping = [lesson.layout.inputs[used[part.source]].as_robot_input() for stop in rules.stops for part in stop]
    has_marks = has_room and bool(stopping) and all(source.sees_marks for source in stopping)
    names = Names(" ".join([_OWN_NAMES, *global_names()]))
    function, bindings = names.new(identifier(lesson.layout.name, "drive")), {}

    def bind(wish: str, expression: str) -> str:
        if expression not in bindings:
            bindings[expression] = names.new(wish)
        return bindings[expression]

    sources, outputs = [], []
    for index, rule in zip(used, rules.inputs, strict=True):
        source, reader = lesson.layout.inputs[index], setup.readers[index]
        wish = identifier(source.name, f"input_{index + 1}")
        is_light = index in lights
        if source.kind == "dial":
            sources.append(f"Dial({bind(wish, reader.removesuffix('.angle'))})")
        elif method := re.fullmatch(r"(\w+\(Port\.\w+[\w., ]*\))\.(\w+)", reader):
            sources.append(_input_text(source, rule, is_light, f"{bind(f'{wish}_sensor', method[1])}.{method[2]}"))
        else:
            sources.append(_input_text(source, rule, is_light, bind(f"read_{wish}", reader)))
    for motor, expression in enumerate(setup.motors):
        kind = "Angle" if rules.motors[motor].is_posed else "Wheel"
        outputs.append(f"{kind}({bind(_motor_name(rules, motor), expression)})")
    has_dial = any(lesson.layout.inputs[index].kind == "dial" for index in used)
    facts = facts_of(rules, has_dial, ".reset_angle(" in setup.setup)
    numbers = _numbers(rules, facts, [lesson.layout.inputs[index].name for index in used], sources, outputs)
    steps = (_WITHOUT_ANGLES if ".home" in facts else _WITH_ANGLES) | _helpers(rules, bool(lights), has_marks)
    own = f"{numbers}\n{_FUNCTION.format(name=function, patience_ticks=FIRST_READING_TICKS, tick_ms=TICK_MS, **steps)}"
    code = own + _OWN_CODE + driving_code(own, facts) + "\n" + _START.format(name=function)
    about = ["A robot that was taught with Showbot. Change the numbers and see what it does.", ""]
    about += [line for text in sentences(lesson) for line in textwrap.wrap(text, _WIDTH - 2)]
    opening = "\n".join(f"# {line}".rstrip() for line in about)
    return f"{opening}\n\n{joined(setup.setup, [(name, each) for each, name in bindings.items()], code)}"


def _helpers(rules: Rules, has_light: bool, has_marks: bool) -> dict[str, str]:
    """The lines for what drives with a memory, as the robot's ticker has them."""
    lines = dict.fromkeys(("helpers", "remember", "back_up", "follow", "lost"), "")
    lines["pace"] = str(rules.practised_percent)
    if rules.follows in (LINE, WALL):
        lines |= {key: text.format(is_overruled=has_marks and "is_backing") for key, text in _FOLLOWING.items()}
    if has_marks:
        lines["helpers"] += "\n    overshoot = Overshoot(lesson)"
        lines["back_up"] = "\n        is_backing = overshoot.back_up(lesson, driver, readings, speeds)"
    if rules.follows == RIM or has_light:
        lines["helpers"] += f"\n    memory = {'Recoil' if rules.follows == RIM else 'Daylight'}()"
        lines["remember"] = _REMEMBERING
    return lines


def used_inputs(lesson: Lesson) -> list[int]:
    """A Choice also stops the robot on a value that it was never shown."""
    inputs = enumerate(lesson.layout.inputs)
    return [at for at, source in inputs if meaning.matters(lesson, at) or (source.is_choice and lesson.roles[at])]


def _as_exported(lesson: Lesson, used: list[int], setup: DeviceSetup) -> Rules:
    rules = deepcopy(lesson.rules)
    rules.inputs = [rules.inputs[index] for index in used]
    for condition in (condition for stop in rules.stops for condition in stop):
        condition.source = used.index(condition.source)
    if len(setup.motors) < len(rules.motors):  # One motor drives both wheels, at their pace.
        rules.motors, rules.pair = rules.motors[:1], []
        for source in rules.inputs:
            source.curves = source.curves[:1]
    for motor, rule in enumerate(rules.motors):
        rule.forward = -1 if motor in setup.backward else 1
    return rules


def _motor_name(rules: Rules, motor: int) -> str:
    if motor in rules.pair:
        return "left_motor" if motor == rules.pair[0] else "right_motor"
    if rules.motors[motor].is_posed:
        return "steering" if sum(not rule.is_posed for rule in rules.motors) == 1 else "arm"
    return f"motor_{motor + 1}"


def _input_text(source: Input, rule: InputRule, is_light: bool, read: str) -> str:
    """Only how it reads matters here, and not how it learnt."""
    if source.is_event:
        return f"Event({read}, span_ms={source.span_ms})"
    if source.is_choice or source.kind == "change":
        return f"{'Choice' if source.is_choice else 'Change'}({read})"
    return f"{'Follow' if rule.is_relative else 'Light' if is_light else 'Level'}({read})"


def _numbers(rules: Rules, facts: Facts, names: list[str], sources: list[str], outputs: list[str]) -> str:
    def entries(record: object, *words: str) -> str:
        return ", ".join(f'"{word}": {getattr(record, word)}' for word in words if f".{word}" not in facts)

    motors = [f"{{{entries(each, 'base', 'least', 'most', 'forward', 'is_posed')}}}," for each in rules.motors]
    inputs = []
    for name, rule in zip(names, rules.inputs, strict=True):
        inputs += [f"{{  # For {name}", '    "curves": [', *(f"        {curve}," for curve in rule.curves), "    ],"]
        inputs += [f'    "role": {_ROLES[rule.role]},']
        shown = ["most"] if ".home" in facts and not rules.stops else ["least", "most"]
        inputs += [f"    {entries(rule, 'unit', *shown, 'seen', 'is_relative', 'event_ms')},", "},"]
    stops = [", ".join(f"{{{entries(each, *vars(each))}}}" for each in stop) for stop in rules.stops]
    return _NUMBERS.format(
        motors=_indented(motors),
        pair=_PAIR.format(rules.pair) * bool(rules.pair),
        inputs=_indented(inputs),
        stops=_STOPS.format(_indented([f"[{stop}]," for stop in stops])) * bool(stops),
        top=f"\n        {entries(rules, 'top_dps')},  # How fast a posed motor may turn." * (".is_posed" not in facts),
        follows=f'\n        "follows": {"LINE" if rules.follows == LINE else "WALL"},'
        * (rules.follows in (LINE, WALL)),
        sources=", ".join(sources),
        outputs=", ".join(outputs),
    )


def _indented(lines: list[str]) -> str:
    return "".join(f"\n{' ' * 12}{line}" for line in lines)
