"""A lesson in plain words. Of a pair of wheels, the first is taken for the left one."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from showbot.lesson import MANOEUVRE, RIM, Condition
from showbot.limits import STILL_DPS
from showbot_host.lessons import meaning
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.route import RouteLesson

_NOTICEABLE_DPS, _NOTICEABLE_DEG = 30, 5
_PAUSE_DPS = 45
_PHASE_STEP_MS, _SHORTEST_PHASE_MS = 50, 250
_GOING_ON, _FORWARD = "goes on", "goes forward"


def sentences(lesson: Lesson) -> list[str]:
    """What it holds, what each other input that matters does, and where it stops."""
    if isinstance(lesson, RouteLesson):
        return lesson.sentences()
    if lesson.rules.follows == RIM:
        bumpers = [at for at, role in enumerate(lesson.roles) if role == MANOEUVRE]
        return [_rim(lesson), *(text for at in bumpers for text in _effects(lesson, at))]
    held = meaning.held_inputs(lesson)
    texts = [_holding(lesson, held)] if held else []
    for index, source in enumerate(lesson.layout.inputs):
        if (
            source.is_choice
            and (lesson.roles[index] or meaning.matters(lesson, index))
            and meaning.named_readings(lesson, index)
        ):
            texts.append(_values(lesson, index))
        elif index not in held and meaning.has_curves(lesson, index):
            texts += _effects(lesson, index)
    has_usual_speed = any(
        not source.is_event and _is_told(lesson, at) for at, source in enumerate(lesson.layout.inputs)
    )
    stops = [stop for stop in lesson.rules.stops if not _is_one_value(lesson, stop)]
    texts += [_stop(lesson, stop) for stop in stops]
    if not has_usual_speed:
        opening = "Otherwise" if texts else "Whatever the sensors read,"
        texts.append(f"{opening} {_state(lesson, lesson.forward_speeds(meaning.usual_readings(lesson)))}.")
    return texts


def number(lesson: Lesson, source: int, reading: float) -> str:
    return f"{round(reading, len(str(lesson.unit(source))) - 1) + 0:g}"


def _is_told(lesson: Lesson, source: int) -> bool:
    return meaning.has_curves(lesson, source) or (
        lesson.layout.inputs[source].is_choice and meaning.matters(lesson, source)
    )


def _is_one_value(lesson: Lesson, stop: list[Condition]) -> bool:
    return len(stop) == 1 and lesson.layout.inputs[stop[0].source].is_choice


def _pace_and_turn(lesson: Lesson, speeds: Sequence[int]) -> tuple[int, int]:
    """A turn to the right is positive."""
    left, right = (speeds[motor] for motor in lesson.rules.pair)
    return round((left + right) / 2), round((left - right) / 2)


def _others(lesson: Lesson) -> list[tuple[int, str, str]]:
    """The motors that are not one of a pair, each with its name and unit."""
    names = enumerate(lesson.layout.motor_names)
    pair = lesson.rules.pair
    return [(at, name, "degrees" if lesson.is_posed(at) else "deg/s") for at, name in names if at not in pair]


def _side(turn_dps: int) -> str:
    return "right" if turn_dps > 0 else "left"


def _state(lesson: Lesson, speeds: Sequence[int]) -> str:
    parts = []
    if lesson.rules.pair:
        pace, turn = _pace_and_turn(lesson, speeds)
        moves = [f"goes {'forward' if pace > 0 else 'backward'} at {abs(pace)} deg/s"] * bool(pace)
        moves += [f"turns {_side(turn)} by {abs(turn)} deg/s"] * (2 * abs(turn) >= _NOTICEABLE_DPS)
        parts.append(f"it {' and '.join(moves) or 'stops'}")
    for motor, name, unit in _others(lesson):
        verb = "goes to" if lesson.is_posed(motor) else "turns at"
        parts.append(f"{name} {verb} {speeds[motor]} {unit}" if speeds[motor] or unit == "degrees" else f"{name} stops")
    return " and ".join(parts)


def _values(lesson: Lesson, source: int) -> str:
    names, name = meaning.named_readings(lesson, source), lesson.layout.inputs[source].name
    cases = [f"{names[int(at)]}, {_state(lesson, speeds)}" for at, speeds in meaning.response(lesson, source)]
    unseen = f" On any other {name} it stands still." * bool(
        lesson.layout.inputs[source].is_choice and lesson.roles[source]
    )
    return f"When {name} is {'; when '.join(cases)}.{unseen}"


def _rim(lesson: Lesson) -> str:
    (source,) = meaning.held_inputs(lesson)
    paces, turns = (lesson.rules.inputs[source].curves[motor] for motor in lesson.rules.pair)
    change = "rises" if paces[0][1] > 0 else "falls"
    name, side = lesson.layout.inputs[source].name, _side(turns[1][1])
    pace = max(pace for _, pace in paces)
    return f"It goes forward at {pace} deg/s. When {name} {change}, it backs away and turns {side}."


def _holding(lesson: Lesson, held: list[int]) -> str:
    names = [lesson.layout.inputs[index].name for index in held]
    corners = _moving(lesson, held[0])
    reading, usual = meaning.held_reading(lesson), list(meaning.usual_readings(lesson))
    if reading is None:
        aim = f"keeps {' and '.join(names)} level" if held[1:] else f"steers by {names[0]}"
    else:
        aim, usual[held[0]] = f"keeps {names[0]} near {number(lesson, held[0], reading)}", reading
    if not lesson.rules.pair:
        courses = [f"{name} {_course([row[at] for _, row in corners], unit)}" for at, name, unit in _others(lesson)]
        return f"It {aim}: as that rises, {', and '.join(courses)}."
    side = _side(_pace_and_turn(lesson, corners[-1][1])[1] - _pace_and_turn(lesson, corners[0][1])[1])
    pace, _ = _pace_and_turn(lesson, lesson.forward_speeds(usual))
    percent = lesson.rules.practised_percent
    practised = f" Having practised, it goes at {percent}% of that speed." * (percent != 100)
    return f"It {aim}, at about {round(pace, -1)} deg/s forward, and turns {side} when {names[0]} is higher.{practised}"


def _moving(lesson: Lesson, source: int) -> meaning.Corners:
    """The response, outside the stops that this input makes by itself."""
    corners, unit = meaning.response(lesson, source), lesson.unit(source)
    return [corner for corner in corners if not meaning.stops_alone(lesson, source, round(corner[0] * unit))] or corners


def _effects(lesson: Lesson, index: int) -> Iterator[str]:
    source = lesson.layout.inputs[index]
    if meaning.named_readings(lesson, index):
        yield _values(lesson, index)
        return
    corners = _moving(lesson, index)
    courses, standing = [], None
    if lesson.rules.pair and lesson.roles[index] == MANOEUVRE:
        courses.append(f"it {_manoeuvre(lesson, index)}")
    elif lesson.rules.pair:
        paces, turns = zip(*(_pace_and_turn(lesson, speeds) for _, speeds in corners), strict=True)
        courses.append(f"its forward pace {_course(paces, 'deg/s')}")
        if 2 * max(map(abs, turns)) >= _NOTICEABLE_DPS:
            ends = [f"{abs(turn)} deg/s {_side(turn)}" if turn else "straight" for turn in _landmarks(turns, STILL_DPS)]
            courses.append(f"its turn {'goes from' if ends[1:] else 'stays near'} {' to '.join(ends)}")
        standing = meaning.zero_crossing([(at, pace) for (at, _), pace in zip(corners, paces, strict=True)])
    for motor, name, unit in _others(lesson):
        courses.append(f"{name} {_course([speeds[motor] for _, speeds in corners], unit)}")
    low, high = (number(lesson, index, corners[end][0]) for end in (0, -1))
    opening = f"After {source.name} is hit" if source.is_event else f"As {source.name} rises from {low} to {high}"
    yield f"{opening}, {', and '.join(courses)}."
    if standing is not None and not lesson.rules.stops:
        yield f"It stands still where {source.name} is near {number(lesson, index, standing)}."


def _landmarks(values: Sequence[int], noticeable: int) -> list[int]:
    """The ends, and a peak or dip that lies well beyond both; or one value if it hardly changes."""
    first, last, swing = values[0], values[-1], max(values) - min(values)
    if swing < noticeable:
        return [(first + last) // 2]
    margin = max(noticeable, swing // 3)
    peaks = [at for at in (min(values), max(values)) if not min(first, last) - margin < at < max(first, last) + margin]
    return [first, *sorted(peaks, key=values.index), last]


def _course(values: Sequence[int], unit: str) -> str:
    marks = _landmarks(values, _NOTICEABLE_DEG if unit == "degrees" else _NOTICEABLE_DPS)
    return f"{'goes from' if marks[1:] else 'stays near'} {' to '.join(map(str, marks))} {unit}"


def _manoeuvre(lesson: Lesson, source: int) -> str:
    """Such as "backs up for 0.9 s, pauses for 0.7 s, then goes on"."""
    moves = []
    for time_ms in range(0, lesson.layout.inputs[source].span_ms, _PHASE_STEP_MS):
        pace, turn = _pace_and_turn(lesson, meaning.speeds_at(lesson, source, time_ms))
        if max(abs(pace), abs(turn)) < _PAUSE_DPS:
            moves.append("pauses")
        else:
            moves.append(f"turns {_side(turn)}" if 2 * abs(turn) > abs(pace) else "backs up" if pace < 0 else _FORWARD)
    runs = [list(run) for _, run in groupby(moves)]
    lasting = [move for run in runs if len(run) * _PHASE_STEP_MS >= _SHORTEST_PHASE_MS for move in run]
    phases = [(move, len(list(run)) * _PHASE_STEP_MS) for move, run in groupby(lasting)]
    if phases and phases[-1][0] == _FORWARD:
        phases.pop()
    steps = "".join(f"{move} for {time_ms / 1000:.1f} s, " for move, time_ms in phases)
    return f"{steps}then {_GOING_ON}" if steps else _GOING_ON


def _stop(lesson: Lesson, stop: list[Condition]) -> str:
    conditions = []
    for each in stop:
        source, reading, side, near = each.source, each.reading, each.side, each.near
        if names := meaning.named_readings(lesson, source):
            where = names[min(names, key=lambda value: abs(value - reading))]
        elif lesson.layout.inputs[source].is_event:
            where = "pressed"
        else:
            edge = number(lesson, source, lesson.in_units(source, reading - side * (near + 1)))
            where = f"{('under', 'near', 'over')[max(-1, min(side, 1)) + 1]} {edge}"
        conditions.append(f"{lesson.layout.inputs[source].name} is {where}")
    return f"It stops when {' and '.join(conditions)}."
