"""What a lesson's numbers mean: its response along each input, its stops, and the names of its values."""

from functools import lru_cache
from itertools import pairwise

from showbot.drive import holds
from showbot.lesson import HELD
from showbot.limits import TRUE_COUNTS
from showbot.packing import check_text
from showbot_host.lessons.lesson import Lesson

_COLOURS = "RED ORANGE YELLOW GREEN CYAN BLUE VIOLET MAGENTA BROWN WHITE GRAY BLACK NONE"
_USUAL_VALUES = (
    *(f"Color.{name}" for name in _COLOURS.split()),
    *(f"Side.{name}" for name in ("TOP", "BOTTOM", "LEFT", "RIGHT", "FRONT", "BACK")),
    "None",
)
_TEXTS = {check_text(text): text for text in _USUAL_VALUES}
_TRUE_OR_FALSE_SENSES = ("pressed", "touched", "presence", "color", "up")
_LARGEST_PLAIN_VALUE = 100  # A hub keeps a whole number as it is, and any other value as a check of up to 8190.
_PROBES = 48

Corners = list[tuple[float, list[int]]]


def stops_alone(lesson: Lesson, source: int, counts: int) -> bool:
    """Whether that reading stops it, whatever the other inputs read."""
    alone = (stop for stop in lesson.rules.stops if len(stop) == 1 and stop[0].source == source)
    return any(holds(stop, [counts] * (source + 1), False) for stop in alone)


def has_curves(lesson: Lesson, source: int) -> bool:
    return any(lesson.rules.inputs[source].curves)


def matters(lesson: Lesson, source: int) -> bool:
    return has_curves(lesson, source) or any(part.source == source for stop in lesson.rules.stops for part in stop)


def shown_inputs(lesson: Lesson) -> list[int]:
    """All but a colour that auto.py kept in reserve and did not use."""
    inputs = enumerate(() if lesson.layout.is_route else lesson.layout.inputs)
    return [at for at, source in inputs if source.kind != "spare" or lesson.roles[at] or matters(lesson, at)]


def held_inputs(lesson: Lesson) -> list[int]:
    """One that it steers to keep at a reading, or two that it keeps level."""
    return [index for index, role in enumerate(lesson.roles) if role == HELD]


def held_reading(lesson: Lesson) -> float | None:
    """That at which it goes straight, if it holds one input."""
    if len(held := held_inputs(lesson)) != 1:
        return None
    if not (pair := lesson.rules.pair):  # A car, whose steering's curve swings about its straight-ahead.
        curve = max(lesson.rules.inputs[held[0]].curves)
        return zero_crossing([(lesson.in_units(held[0], reading), value) for reading, value in curve])
    turns = [(reading, speeds[pair[0]] - speeds[pair[1]]) for reading, speeds in response(lesson, held[0])]
    return zero_crossing(turns)


def zero_crossing(points: list[tuple[float, int]]) -> float | None:
    """Where the values first change sign."""
    for (left, before), (right, after) in pairwise(point for point in points if point[1]):
        if before * after < 0:
            return left + (right - left) * before / (before - after)
    return None


def named_readings(lesson: Lesson, source: int) -> dict[int, str]:
    """Such as {0: "white", 1: "red"} for a Choice, or {0: "false", 100: "true"}. Empty for a number."""
    if lesson.layout.inputs[source].is_choice:
        values = enumerate(lesson.rules.inputs[source].seen)
        return {place: _value_name(value, place, lesson.layout.inputs[source].sense) for place, value in values}
    return {0: "false", TRUE_COUNTS: "true"} if _is_true_or_false(lesson, source) else {}


def _value_name(value: int, place: int, sense: str) -> str:
    if value in _TEXTS:
        return _TEXTS[value].rpartition(".")[2].lower()
    if sense.startswith(_TRUE_OR_FALSE_SENSES) and value in (0, 1):
        return "true" if value else "false"
    return str(value) if value <= _LARGEST_PLAIN_VALUE else f"value {place + 1}"


def _is_true_or_false(lesson: Lesson, source: int) -> bool:
    described = lesson.layout.inputs[source]
    if described.is_event or lesson.unit(source) != 1 or lesson.limits[source] != (0, TRUE_COUNTS):
        return False
    if sums := lesson.five_sums(source, 0):
        return sums.squares == TRUE_COUNTS * sums.readings  # Only if nothing lay between the two.
    return described.sense.startswith(_TRUE_OR_FALSE_SENSES)


def _taught_counts(lesson: Lesson, source: int) -> tuple[int, int]:
    rule = lesson.rules.inputs[source]
    least, most = sorted((rule.least, rule.most))
    return (0, rule.event_ms) if rule.event_ms else (least, most)


@lru_cache(maxsize=8)
def usual_readings(lesson: Lesson) -> tuple[float, ...]:
    """Levels mid-range unless it stops there, events long past, and the first of any named values."""
    readings = []
    for index, source in enumerate(lesson.layout.inputs):
        least, most = _taught_counts(lesson, index)
        wishes = [most] if source.is_event else [*named_readings(lesson, index)] or [(least + most) // 2, least, most]
        counts = min(wishes, key=lambda wish: stops_alone(lesson, index, wish))
        readings.append(lesson.in_units(index, counts))
    return tuple(readings)


def speeds_at(lesson: Lesson, source: int, reading: float) -> list[int]:
    """Counted forwards, while the other inputs are as usual."""
    usual = usual_readings(lesson)
    return lesson.forward_speeds([*usual[:source], reading, *usual[source + 1 :]])


@lru_cache(maxsize=64)
def response(lesson: Lesson, source: int) -> Corners:
    """The corners of what drives as one input crosses its taught range, and the others are as usual.

    Each has every wheel's forward speed there, or a posed motor's angle. Named values have one each.
    """

    def corner(counts: int) -> tuple[float, list[int]]:
        reading = lesson.in_units(source, counts)
        return reading, speeds_at(lesson, source, reading)

    if named := named_readings(lesson, source):
        return list(map(corner, named))
    least, most = _taught_counts(lesson, source)
    conditions = [condition for stop in lesson.rules.stops for condition in stop if condition.source == source]
    edges = [each.reading + way * (each.near + past) for each in conditions for way in (-1, 1) for past in (0, 1)]
    least, most = min(least, *edges, most), max(most, *edges, least)
    places = {least + (most - least) * probe // _PROBES for probe in range(_PROBES + 1)} | {*edges, most - 1}
    places.update(at for curve in lesson.rules.inputs[source].curves for at, _ in curve)
    return _without_straights([corner(place) for place in sorted(places) if least <= place <= most])


def _without_straights(corners: Corners) -> Corners:
    """Leaves out each point that lies on the line between its neighbours, but for rounding."""
    kept, skipped = corners[:1], Corners()
    for point, after in pairwise(corners[1:]):
        skipped.append(point)
        if not all(_lies_between(kept[-1], each, after) for each in skipped):
            kept.append(point)
            skipped.clear()
    return kept + corners[1:][-1:]


def _lies_between(*points: tuple[float, list[int]]) -> bool:
    (left, befores), (reading, values), (right, afters) = points
    share = (reading - left) / (right - left)
    return all(abs(a + (b - a) * share - value) <= 2 for a, value, b in zip(befores, values, afters, strict=True))
