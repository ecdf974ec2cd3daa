"""How a lesson's five sums give its line, in its own numbers, and what drives where that line does not."""

from dataclasses import replace
from fractions import Fraction

from showbot.lesson import HELD, MANOEUVRE, RIM, Condition
from showbot_host.lessons import meaning
from showbot_host.lessons.lesson import FiveSums, Lesson
from showbot_host.lessons.sentences import number

_ROUNDING = 3  # In deg/s or degrees: the hub keeps only whole speeds for the two ends of a line.
_TIMES = "\N{MULTIPLICATION SIGN}"


def forward_sums(lesson: Lesson, source: int, motor: int) -> FiveSums | None:
    """With a mirrored motor counted forwards, as it is in the equations."""
    sums, sign = lesson.five_sums(source, motor), lesson.forward[motor]
    return sums and replace(sums, speeds=sign * sums.speeds, products=sign * sums.products)


def worked_example(lesson: Lesson) -> list[str]:
    """For the first sensor that matters, and the first motor."""
    sources = sorted(meaning.shown_inputs(lesson), key=lambda source: not meaning.matters(lesson, source))
    return [text for source in sources[:1] for text in (*arithmetic(lesson, source, 0), *conclusion(lesson, source, 0))]


def arithmetic(lesson: Lesson, source: int, motor: int) -> list[str]:
    """Steps that a calculator can check, each from the exact sums. Empty if the sums are gone."""
    if not (sums := forward_sums(lesson, source, motor)) or not sums.count:
        return []
    steps = [f"average = ΣM ÷ n = {sums.speeds:,} ÷ {sums.count:,} = {sums.speeds / sums.count:.1f}"]
    if not (line := _line(lesson, source, sums)):
        return steps
    terms = {"n": sums.count, "ΣL": sums.readings, "ΣM": sums.speeds, "ΣL²": sums.squares, "ΣLM": sums.products}

    def cross(*symbols: str) -> tuple[str, str]:
        figures = [f"({terms[each]:,})" if terms[each] < 0 else f"{terms[each]:,}" for each in symbols]
        pattern = f"{{}} {_TIMES} {{}} - {{}} {_TIMES} {{}}"
        return pattern.format(*symbols), pattern.format(*figures)

    spread, (intercept, slope) = _spread(sums), line
    return [
        *steps,
        "spread = {} = {} = {:,}".format(*cross("n", "ΣL²", "ΣL", "ΣL"), spread),
        "slope = ({}) ÷ spread = ({}) ÷ {:,} = {}".format(*cross("n", "ΣLM", "ΣL", "ΣM"), spread, _figure(slope)),
        "start = ({}) ÷ spread = ({}) ÷ {:,} = {}".format(*cross("ΣL²", "ΣM", "ΣL", "ΣLM"), spread, _figure(intercept)),
    ]


def conclusion(lesson: Lesson, source: int, motor: int) -> list[str]:
    """The line that the sums give, whether it drives, and what the stops do."""
    if not (sums := forward_sums(lesson, source, motor)) or not sums.count:
        return restarts(lesson)
    texts, line = [], _line(lesson, source, sums)
    if line:
        intercept, slope = line[0], line[1] * lesson.unit(source)
        rise = f"{'-' if slope < 0 else '+'} {_figure(abs(slope))} {_TIMES} {lesson.layout.inputs[source].name}"
        texts.append(f"So the sums give this line: {lesson.layout.motor_names[motor]} = {_figure(intercept)} {rise}.")
    return [*texts, _what_drives(lesson, source, motor, line), *restarts(lesson)]


def restarts(lesson: Lesson) -> list[str]:
    return [
        "At readings like those where it rested, a stop drives instead. It sets off again when "
        f"{' or '.join(_restart(lesson, condition) for condition in stop)}."
        for stop in lesson.rules.stops
    ]


def restart_readings(lesson: Lesson, source: int) -> list[float]:
    """Where a stopped robot sets off again. That is well past where it stopped, so that it does not dither."""
    conditions = [each for stop in lesson.rules.stops for each in stop if each.source == source]
    is_a_measure = not (meaning.named_readings(lesson, source) or lesson.layout.inputs[source].is_event)
    return [at for each in conditions for _, at in _edges(lesson, each) if is_a_measure]


def _edges(lesson: Lesson, condition: Condition) -> list[tuple[str, float]]:
    ways = [(word, way) for word, way in (("under", -1), ("over", 1)) if way * condition.side <= 0]
    return [(word, lesson.in_units(condition.source, condition.reading + way * condition.far)) for word, way in ways]


def _restart(lesson: Lesson, condition: Condition) -> str:
    source = condition.source
    name = lesson.layout.inputs[source].name
    if meaning.named_readings(lesson, source):
        return f"{name} changes"
    if lesson.layout.inputs[source].is_event:
        return f"{name} is let go"
    return f"{name} is " + " or ".join(f"{word} {number(lesson, source, at)}" for word, at in _edges(lesson, condition))


def _spread(sums: FiveSums) -> int:
    return sums.count * sums.squares - sums.readings**2


def _line(lesson: Lesson, source: int, sums: FiveSums) -> tuple[Fraction, Fraction] | None:
    """The intercept and the slope for L. None if L never changed, or is not a measure of anything."""
    described = lesson.layout.inputs[source]
    if described.is_event or described.is_choice or not (spread := _spread(sums)):
        return None
    intercept = sums.squares * sums.speeds - sums.readings * sums.products
    return Fraction(intercept, spread), Fraction(sums.count * sums.products - sums.readings * sums.speeds, spread)


def _figure(value: Fraction) -> str:
    return f"{float(value):.{2 if abs(value) >= 1 else 4}f}"


def _what_drives(lesson: Lesson, source: int, motor: int, line: tuple[Fraction, Fraction] | None) -> str:
    described, role, driven = lesson.layout.inputs[source], lesson.roles[source], lesson.lines[motor]
    name = described.name
    if lesson.rules.follows == RIM:
        return "No line drives, as you went on backing and turning after the rim was out of sight. It repeats that."
    if role == HELD:
        return (
            "A following rule drives instead. You steered by what you could see ahead, which the robot cannot, "
            f"so this line is too weak. The rule steers hard to keep the {name} where it should be."
        )
    if role == MANOEUVRE:
        return f"No line drives after the {name} is hit. It repeats what you showed, by the time since the hit."
    if described.is_choice and meaning.matters(lesson, source):
        return f"No line drives, as nothing lies between one {name} and the next. It keeps an average for each."
    if driven.bends[source]:
        return "A line with bends drives instead, as no straight line fits what you showed."
    if not (line and driven.slopes[source]):
        why = "The slope is no more than a hand's wobble" if line else f"The {name} shows no slope"
        steady = "" if any(driven.slopes) or any(driven.bends) else f", and keeps to {float(driven.intercept):.0f}"
        return f"{why}, so the robot leaves it out{steady}."
    if (
        sum(meaning.has_curves(lesson, each) for each in range(len(driven.slopes)) if lesson.roles[each] != MANOEUVRE)
        > 1
    ):
        return "Other sensors matter too. It fits them all together, so the line that drives differs from this one."
    gap = driven.intercept - line[0], driven.slopes[source] - line[1] * lesson.unit(source)
    if all(abs(gap[0] + gap[1] * Fraction(reading)) <= _ROUNDING for reading in lesson.limits[source]):
        return "This line drives it, once the hub has rounded it to whole numbers."
    if motor in lesson.rules.pair:
        return "It blends this line with the other wheel's, to leave out your hand's wobble. The blend drives it."
    return "The hub holds this line within the speeds that it can drive."
